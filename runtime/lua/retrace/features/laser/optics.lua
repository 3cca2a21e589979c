-- The world's `Optics *`, and the checks that every ray goes through on its way to C.
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("laser/beam.h")

local LARGEST = 1e39 -- beyond any stored position

local optics = {}

---@type any
optics.all = nil

---@param world any the `World *`
function optics.open(world)
  optics.all = native.C.laser_create(world)
end

---@param value any
---@param what string who wants it, for the message
---@return number x
---@return number y
function optics.origin(value, what)
  local point = vec.convert(value)
  if not (point and math.abs(point.x) + math.abs(point.y) < LARGEST) then
    raise("%s: origin: %s", what, wording.expected("a finite vec or {x, y}", value))
  end
  ---@cast point -nil
  return point.x, point.y
end

---@param value any
---@param what string
---@return number x
---@return number y
function optics.direction(value, what)
  local direction = vec.convert(value)
  local size = direction and math.abs(direction.x) + math.abs(direction.y)
  if not (size and size < math.huge) then
    raise("%s: direction: %s", what, wording.expected("a finite vec or {x, y}", value))
  elseif size == 0 then
    raise("%s: the direction is zero; give one such as rt.vec.from_angle(angle)", what)
  end
  ---@cast direction -nil
  return direction.x, direction.y
end

return optics
