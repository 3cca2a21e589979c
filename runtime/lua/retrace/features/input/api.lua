-- rt.input: what the player is doing in this tick.
local camera = require("retrace.features.display.camera")
local ffi = require("ffi")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local vec = require("retrace.base.vec")

local C, record = native.C, input.state.tick

---A name is an action from assets/project.json, or a button: `space`, `a`, `mouse_left`, `pad_a`...
---@class retrace.input
local api = {}

---Whether it is held.
---@param name string
---@return boolean
function api.down(name)
  return input.is(name, C.BUTTON_DOWN)
end

---Whether it went down in this tick, even if it has come up again.
---@param name string
---@return boolean
function api.pressed(name)
  return input.is(name, C.BUTTON_PRESSED)
end

---Whether it came up in this tick.
---@param name string
---@return boolean
function api.released(name)
  return input.is(name, C.BUTTON_RELEASED)
end

---How far it is pushed, from 0 to 1. Only sticks and triggers give values between.
---@param name string
---@return number
function api.strength(name)
  local codes, strongest = input.codes_of(name), 0
  for at = 1, #codes do
    strongest = math.max(strongest, record.strength[codes[at]])
  end
  return strongest
end

---From -1 to 1.
---@param negative string
---@param positive string
---@return number
function api.axis(negative, positive)
  return api.strength(positive) - api.strength(negative)
end

---Where the pointer is in the world.
---@return retrace.Vec
function api.pointer()
  return camera.to_world(input.view_pointer())
end

---Where the pointer is in the view.
---@return retrace.Vec
function api.view_pointer()
  return input.view_pointer()
end

---How many notches the wheel turned in this tick: x to the right, and y down.
---@return retrace.Vec
function api.wheel()
  return vec(record.wheel.x, record.wheel.y)
end

---What was typed in this tick.
---@return string
function api.text()
  return ffi.string(record.text)
end

---Hides a press from whatever runs later in this tick.
---@param name string
function api.consume(name)
  for _, code in ipairs(input.codes_of(name)) do
    input.consume_press(code)
  end
end

return api
