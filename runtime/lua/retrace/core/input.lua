-- The game's input record, and the names by which scripts ask about it.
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

---@type table<string, integer[]> the codes for every action and button
local meanings = {}

---@type table<integer, true> buttons that stay hidden until they are let go
input.swallowed = {}

local OTHER_NAMES = { ["return"] = "enter" }

---A button's code, by any of its names.
---@param name any
---@return integer?
function input.button_code(name)
  return input.codes[OTHER_NAMES[name] or name]
end

---An action hides a button of the same name.
---@param actions table<string, string[]>
function input.set_actions(actions)
  meanings = {}
  for name in next, tables.copy(input.codes, OTHER_NAMES) do
    meanings[name] = { input.button_code(name) }
  end
  for name, buttons in next, actions do
    meanings[name] = {}
    for at, button in ipairs(buttons) do
      meanings[name][at] = input.button_code(button)
    end
  end
end

input.set_actions({})

---The codes of an action's or a button's name, or nil.
---@param name any
---@return integer[]?
---@return string? problem
function input.lookup(name)
  local codes = meanings[name]
  if not codes then
    return nil, wording.unknown("input or action", name, meanings)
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
---@param parts {code: integer?, x: number?, y: number?, text: string?}
---@return any
function input.event(kind, parts)
  event.kind, event.code = kind, parts.code or 0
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

---@param code integer
local function hide(code)
  record.buttons[code], record.strength[code] = 0, 0
end

function input.begin_tick()
  C.input_begin_tick(input.state)
  for code in next, input.swallowed do
    local is_pressed_again = has_state(code, C.BUTTON_PRESSED)
    if is_pressed_again or not has_state(code, C.BUTTON_DOWN) then
      input.swallowed[code] = nil
    end
    if not is_pressed_again then
      hide(code)
    end
  end
end

---Hides a button from the rest of this tick, and from later ones until it has been let go.
---@param code integer
function input.swallow(code)
  if has_state(code, C.BUTTON_DOWN) then
    input.swallowed[code] = true
  end
  hide(code)
end

---Hides just the press, from the rest of this tick.
---@param code integer
function input.consume_press(code)
  record.buttons[code] = bit.band(record.buttons[code], bit.bnot(C.BUTTON_PRESSED))
end

---Whether any of the name's buttons is in a state.
---@param name string
---@param button_state integer a `ButtonState`
---@return boolean
function input.is(name, button_state)
  local codes, states = input.codes_of(name), 0
  for at = 1, #codes do
    states = bit.bor(states, record.buttons[codes[at]])
  end
  return bit.band(states, button_state) ~= 0
end

---Where the pointer is in the view.
---@return retrace.Vec
function input.view_pointer()
  return vec(record.pointer.x, record.pointer.y)
end

---Lets go of everything.
function input.reset()
  ffi.fill(input.state, ffi.sizeof(input.state) --[[@as integer]])
  tables.refill(input.swallowed, {})
end

return input
