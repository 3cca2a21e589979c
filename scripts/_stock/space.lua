-- Carries offsets and velocities between the world and a parent's space, which may be turned,
-- scaled or mirrored.
local rt = require("retrace")

local space = {}

---@param parent retrace.Object? nil for the world
---@param offset retrace.Vec in its space
---@return retrace.Vec
function space.offset_to_world(parent, offset)
  while parent do
    local scale = parent.scale
    offset = rt.vec(offset.x * scale.x, offset.y * scale.y, offset.z):rotated(parent.angle)
    parent = parent.parent
  end
  return offset
end

---Along an axis with zero scale it is 0.
---@param parent retrace.Object? nil for the world
---@param offset retrace.Vec in the world
---@return retrace.Vec
local function offset_to_local(parent, offset)
  if not parent then
    return offset
  end
  local turned, scale = offset_to_local(parent.parent, offset):rotated(-parent.angle), parent.scale
  local x = scale.x ~= 0 and turned.x / scale.x or 0
  local y = scale.y ~= 0 and turned.y / scale.y or 0
  return rt.vec(x, y, offset.z)
end

---The object's own velocity along the world's axes. A parent's motion is no part of it.
---@param object retrace.Object
---@return retrace.Vec
function space.world_velocity(object)
  return space.offset_to_world(object.parent, object.velocity)
end

---@param object retrace.Object
---@param velocity retrace.Vec along the world's axes
function space.set_world_velocity(object, velocity)
  object.velocity = offset_to_local(object.parent, velocity)
end

return space
