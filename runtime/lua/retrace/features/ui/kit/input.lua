-- What widgets see of an input record, and which parts of it they keep from everyone else.
--
-- A button that is `shielded` is hidden from the world but still seen by widgets. One that is
-- `taken` is hidden from later widgets too. Either stays hidden until it has been released.
local bit = require("bit")
local ffi = require("ffi")
local game_input = require("retrace.core.input")
local native = require("retrace.base.native")

native.include("input/input.h")
local C = native.C

local DOWN, PRESSED, RELEASED = C.BUTTON_DOWN, C.BUTTON_PRESSED, C.BUTTON_RELEASED
local STRUCK = bit.bor(PRESSED, C.BUTTON_REPEATED)

local codes, name_of, typing_keys = {}, {}, {}
for code = 0, C.input_button_count() - 1 do
  local name = ffi.string(C.input_button_name(code))
  codes[name], name_of[code] = code, name
  if not (name:find("^f%d") or name:find("^mouse_") or name:find("^pad%d?_")) then
    typing_keys[#typing_keys + 1] = name
  end
end

local MODIFIERS = {
  ctrl = { "left_ctrl", "right_ctrl", "left_super", "right_super" },
  shift = { "left_shift", "right_shift" },
  alt = { "left_alt", "right_alt" },
}
local MOUSE_BUTTONS = { "mouse_left", "mouse_right", "mouse_middle" }

---@class UiInput
---@field x number The pointer
---@field y number
---@field moved boolean
---@field wheel number Notches down that no widget has used
---@field text string
---@field composition string
---@field hidden table<string, true> Buttons that the world must not see in this pass
---@field hides_wheel boolean
---@field hides_text boolean
---@field private taken table<string, true>
---@field private record any
local Input = {}
Input.__index = Input

---@return UiInput
function Input.new()
  local input = { record = native.new("InputRecord"), hidden = {}, taken = {}, x = 0, y = 0 }
  input.hides_wheel = false
  return setmetatable(input, Input)
end

---Starts a pass on a copy of the record.
---@param record any An InputRecord
function Input:read(record)
  ffi.copy(self.record, record, ffi.sizeof("InputRecord") --[[@as integer]])
  if next(self.hidden) then
    for name in next, self.hidden do
      self.taken[name] = nil
      if self:has(name, PRESSED) or not self:has(name, DOWN + RELEASED) then
        self.hidden[name] = nil
      end
    end
  end
  self.moved = self.x ~= record.pointer.x or self.y ~= record.pointer.y
  self.x, self.y, self.wheel = record.pointer.x, record.pointer.y, record.wheel.y
  self.text, self.composition = ffi.string(record.text), ffi.string(record.composition)
  self.hides_wheel, self.hides_text = false, false
end

---@private
function Input:has(name, bits)
  return bit.band(self.record.buttons[codes[name]], bits) ~= 0
end

---@param name string
---@return boolean
function Input:down(name)
  return self:has(name, DOWN)
end

---@param name string
---@return boolean
function Input:pressed(name)
  return self:has(name, PRESSED) and not self.taken[name]
end

---Takes the button if it was just pressed.
---@param name string
---@param repeats? boolean Whether a held key's repeats count too
---@return boolean
function Input:take(name, repeats)
  if self.taken[name] or not self:has(name, repeats and STRUCK or PRESSED) then
    return false
  end
  self.taken[name], self.hidden[name] = true, true
  return true
end

---@param names string[]
---@param repeats? boolean
---@return boolean
function Input:take_any(names, repeats)
  for _, name in ipairs(names) do
    if self:take(name, repeats) then
      return true
    end
  end
  return false
end

---A chord may be struck and let go within one tick, so a press or a release in it counts as held.
---@param record any An InputRecord
---@param modifier "ctrl"|"shift"|"alt"
---@return boolean
function Input.holds_in(record, modifier)
  for _, name in ipairs(MODIFIERS[modifier]) do
    if bit.band(record.buttons[codes[name]], DOWN + PRESSED + RELEASED) ~= 0 then
      return true
    end
  end
  return false
end

---@param modifier "ctrl"|"shift"|"alt"
---@return boolean
function Input:holds(modifier)
  return Input.holds_in(self.record, modifier)
end

---Stricter than `holds`: a slow tick can hold several chords, and each has its own modifiers.
---@param name string A button that was just pressed
---@param modifier "ctrl"|"shift"|"alt"
---@return boolean
function Input:pressed_with(name, modifier)
  local at_press = self.record.modifiers[codes[name]]
  for _, key in ipairs(MODIFIERS[modifier]) do
    local key_bit = bit.lshift(1, codes[key] - codes.left_shift)
    if self:down(key) or bit.band(at_press, key_bit) ~= 0 then
      return true
    end
  end
  return false
end

---Takes a button that is pressed with exactly the named modifiers, as in "ctrl+shift+z".
---A letter means the key that bears it in the player's layout.
---@param chord string
---@return boolean
function Input:take_chord(chord)
  local name = codes[chord] and chord or chord:match("[^+]*$")
  name = name_of[game_input.shortcut_key(self.record, codes[name])]
  if not self:pressed(name) then
    return false
  end
  for modifier in next, MODIFIERS do
    if self:pressed_with(name, modifier) ~= (chord:find(modifier .. "+", 1, true) ~= nil) then
      return false
    end
  end
  return self:take(name)
end

---@private
function Input:shield(names)
  for _, name in ipairs(names) do
    if self:has(name, PRESSED) then
      self.hidden[name] = true
    end
  end
end

function Input:shield_pointer()
  self:shield(MOUSE_BUTTONS)
  self.hides_wheel = true
end

function Input:shield_typing()
  self:shield(typing_keys)
  self.hides_text = true
end

return Input
