-- Poses as plain tables, for code that is not hot. world/pose.h has the rules.
local native = require("retrace.base.native")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local C = native.C

---@class retrace.Pose
---@field position retrace.Vec
---@field angle number
---@field scale retrace.Vec
---@field shear? number

local pose = {}

---@type retrace.Pose
pose.WORLD = { position = vec.zero, angle = 0, scale = vec(1, 1) }

local first, second, result = native.new("Pose"), native.new("Pose"), native.new("Pose")

---@param target any a C `Pose`
---@param source retrace.Pose
---@return any target
local function write(target, source)
  target.position.x, target.position.y = source.position.x, source.position.y
  target.scale.x, target.scale.y = source.scale.x, source.scale.y
  target.z, target.angle, target.shear = source.position.z, source.angle, source.shear or 0
  return target
end

---@return retrace.Pose
local function read_result()
  return {
    position = vec(result.position.x, result.position.y, result.z),
    angle = result.angle,
    scale = vec(result.scale.x, result.scale.y),
    shear = result.shear,
  }
end

---@param slot integer 0 for the world
---@return retrace.Pose
function pose.of(slot)
  C.world_read_pose(store.world, slot, result)
  return read_result()
end

---@param parent retrace.Pose
---@param own retrace.Pose
---@return retrace.Pose
function pose.compose(parent, own)
  C.pose_compose(write(first, parent), write(second, own), result)
  return read_result()
end

---A pose in the world, as a child of this parent would have to say it.
---@param parent retrace.Pose
---@param placed retrace.Pose
---@return retrace.Pose
function pose.within(parent, placed)
  C.pose_within(write(first, parent), write(second, placed), result)
  return read_result()
end

---@param space retrace.Pose
---@param point retrace.Vec in that space
---@return retrace.Vec
function pose.to_world(space, point)
  local x = point.x * space.scale.x + point.y * (space.shear or 0)
  return space.position + vec(x, point.y * space.scale.y, point.z):rotated(space.angle)
end

---A displacement in the world, in the pose's space. Along an axis with zero scale it is 0.
---@param space retrace.Pose
---@param offset retrace.Vec
---@return retrace.Vec
function pose.offset_to_local(space, offset)
  local turned, scale = offset:rotated(-space.angle), space.scale
  local y = scale.y ~= 0 and turned.y / scale.y or 0
  return vec(scale.x ~= 0 and (turned.x - y * (space.shear or 0)) / scale.x or 0, y, offset.z)
end

---@param space retrace.Pose
---@param point retrace.Vec in the world
---@return retrace.Vec
function pose.to_local(space, point)
  return pose.offset_to_local(space, point - space.position)
end

---The direction in the world of a direction in the pose's space.
---@param space retrace.Pose
---@param angle number
---@return number
function pose.angle_to_world(space, angle)
  return (C.pose_angle_to_world(write(first, space), angle))
end

return pose
