-- The game's input record, and the names by which scripts ask about it.
local bindings = require("retrace.core.bindings")
local ffi = require("ffi")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("input/input.h")
local C = native.C

local input = {}

---The game's `Input`. `input.state.tick` is the record of the running tick.
input.state = native.new("Input")

---@type table<string, integer> every button's code, by name
input.codes = {}
for code = 0, C.input_button_count() - 1 do
  input.codes[ffi.string(C.input_button_name(code))] = code
end

local record = input.state.tick
local event = native.new("InputEvent")

local OTHER_NAMES = { ["return"] = "enter" }

---A button's code, by any of its names.
---@param name any
---@return integer?
function input.button_code(name)
  return input.codes[OTHER_NAMES[name] or name]
end

---@type table<string, integer[]> a list of one code, by every name of every button
local button_codes = {}
for name in next, tables.copy(input.codes, OTHER_NAMES) do
  button_codes[name] = { input.button_code(name) }
end

---@type table<string[], integer[]>
local codes_by_list = setmetatable({}, { __mode = "k" })

---@param buttons string[] a list that is never changed
---@return integer[]
function input.codes_in(buttons)
  local codes = codes_by_list[buttons]
  if not codes then
    codes = {}
    for _, button in ipairs(buttons) do
      codes[#codes + 1] = input.button_code(button)
    end
    codes_by_list[buttons] = codes
  end
  return codes
end

---The codes of an action's or a button's name, or nil. An action hides a button of the same name.
---@param name any
---@return integer[]?
---@return string? problem
function input.lookup(name)
  local buttons = bindings.now(name)
  local codes = buttons and input.codes_in(buttons) or button_codes[name]
  if not codes and type(name) ~= "string" then
    local hint = type(name) == "table" and "; call it with a dot, not a colon" or ""
    return nil, wording.expected("the name of an action or a button", name) .. hint
  elseif not codes then
    local names = tables.append(bindings.actions(), tables.keys(button_codes))
    return nil, wording.unknown("input or action", name, names)
  end
  return codes
end

---The same, but an unknown name raises.
---@param name string
---@return integer[]
function input.codes_of(name)
  local codes, problem = input.lookup(name)
  return codes or raise("%s", problem)
end

---An `InputEvent` from its parts. It is valid until the next call.
---@param kind integer an `InputEventKind`
---@param parts {code: integer?, x: number?, y: number?, text: string?, pad: integer?}
---@return any
function input.event(kind, parts)
  event.kind, event.code, event.pad = kind, parts.code or 0, parts.pad or 0
  event.value.x, event.value.y = parts.x or 0, parts.y or 0
  ffi.copy(event.text, (parts.text or ""):sub(1, C.INPUT_TEXT_SIZE - 1))
  return event
end

---@param code integer
---@param button_state integer a `ButtonState`
---@return boolean
local function has_state(code, button_state)
  return bit.band(record.buttons[code], button_state) ~= 0
end

---Takes some states from a button. Those of any pad and of each pad stand for each other.
---@param code integer
---@param states integer `ButtonState` bits
local function clear(code, states)
  local pad = C.input_button_pad(code)
  for other = 0, pad < 0 and 0 or C.INPUT_PADS do
    if pad <= 0 or other == 0 or other == pad then
      local each = pad < 0 and code or C.input_button_on_pad(code, other)
      record.buttons[each] = bit.band(record.buttons[each], bit.bnot(states))
      record.strength[each] = bit.band(states, C.BUTTON_DOWN) == 0 and record.strength[each] or 0
    end
  end
end

local EVERY_STATE = 0xff

---Hides a button from the rest of this tick.
---@param code integer
function input.hide(code)
  clear(code, EVERY_STATE)
end

function input.begin_tick()
  C.input_begin_tick(input.state)
  bindings.begin_tick()
end

---Hides just the press, from the rest of this tick.
---@param code integer
function input.consume_press(code)
  clear(code, C.BUTTON_PRESSED)
end

---Whether any of these buttons is in a state.
---@param codes integer[]
---@param button_state integer a `ButtonState`
---@return boolean
function input.any(codes, button_state)
  local states = 0
  for at = 1, #codes do
    states = bit.bor(states, record.buttons[codes[at]])
  end
  return bit.band(states, button_state) ~= 0
end

---@param name string
---@param button_state integer
---@return boolean
function input.is(name, button_state)
  return input.any(input.codes_of(name), button_state)
end

---The last button to go down in this tick, of those that nothing has used up.
---@return integer? code
function input.last_pressed()
  if has_state(record.last_pressed, C.BUTTON_PRESSED) then
    return record.last_pressed
  end
  for code = C.input_button_count() - 1, 0, -1 do
    if has_state(code, C.BUTTON_PRESSED) then
      return code
    end
  end
  return nil
end

---@type table<integer, string> by key
local US_CHARACTERS = {}
for code = 0, C.INPUT_KEYS - 1 do
  local byte = C.input_us_character(code)
  US_CHARACTERS[code] = byte ~= 0 and string.char(byte) or nil
end

---What a key has on it in the player's layout, if that is a character.
---@param from any an `InputRecord`
---@param code integer
---@return string?
function input.character(from, code)
  if US_CHARACTERS[code] and from.labels[code][0] ~= 0 then
    return ffi.string(from.labels[code])
  end
  return US_CHARACTERS[code]
end

---The key for a shortcut: the one that bears this key's US character in the player's layout. If none
---does, as in Russian, it is this key.
---@param from any an `InputRecord`
---@param code integer
---@return integer code
function input.shortcut_key(from, code)
  local wanted = US_CHARACTERS[code]
  if wanted and from.labels[code][0] ~= 0 then
    for other = 0, C.INPUT_KEYS - 1 do
      if from.labels[other][0] == wanted:byte() then
        return other
      end
    end
  end
  return code
end

---Where the pointer is in the view.
---@return retrace.Vec
function input.view_pointer()
  return vec(record.pointer.x, record.pointer.y)
end

---Lets go of everything.
function input.reset()
  ffi.fill(input.state, ffi.sizeof(input.state) --[[@as integer]])
end

return input
