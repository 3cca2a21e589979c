-- Where entries start, in the world and relative to each other. Play has no part in it.
local document = require("retrace.scene.document")
local plain = require("retrace.core.schema.plain")
local schema = require("retrace.core.schema")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")
local vec = require("retrace.base.vec")

---@class retrace.StartingPose
---@field position retrace.Vec
---@field angle number
---@field scale retrace.Vec

local poses = {}

local FIELDS = unsaved.schema_of(nil).by_name
local WORLD = { position = vec.zero, angle = 0, scale = vec(1, 1) }

---Without the noise that turning and scaling leave in the last digits.
---@param number number
---@return number
function poses.tidy(number)
  return math.floor(number * 1e4 + 0.5) / 1e4
end

local tidy = poses.tidy

---@param entry retrace.Entry
---@return retrace.StartingPose
function poses.own(entry)
  local given, pose = document.values(entry).fields, {}
  for key in pairs(WORLD) do
    pose[key] = schema.pick(FIELDS[key], given)
  end
  return pose
end

---@param pose retrace.StartingPose
---@param point retrace.Vec in its space
---@return retrace.Vec
function poses.to_world(pose, point)
  local flat = vec(point.x * pose.scale.x, point.y * pose.scale.y):rotated(pose.angle)
  return pose.position + vec(flat.x, flat.y, point.z)
end

---@param a number
---@param b number
---@return number
local function divide(a, b)
  return b ~= 0 and tidy(a / b) or 0
end

---@param pose retrace.StartingPose
---@param point retrace.Vec in the world
---@return retrace.Vec
function poses.to_local(pose, point)
  local offset = point - pose.position
  local flat = vec(offset.x, offset.y):rotated(-pose.angle)
  return vec(divide(flat.x, pose.scale.x), divide(flat.y, pose.scale.y), tidy(offset.z))
end

---@param entry retrace.Entry? nil for the world itself
---@return retrace.StartingPose
function poses.in_world(entry)
  if not entry then
    return WORLD
  end
  local outer, own = poses.in_world(entry.parent), poses.own(entry)
  return {
    position = poses.to_world(outer, own.position),
    angle = outer.angle + own.angle,
    scale = vec(outer.scale.x * own.scale.x, outer.scale.y * own.scale.y),
  }
end

---A pose in the world, as a child of this parent would have to say it.
---@param parent retrace.Entry?
---@param pose retrace.StartingPose
---@return retrace.StartingPose
function poses.within(parent, pose)
  local outer = poses.in_world(parent)
  return {
    position = poses.to_local(outer, pose.position),
    angle = math.rad(tidy(math.deg(pose.angle - outer.angle))),
    scale = vec(divide(pose.scale.x, outer.scale.x), divide(pose.scale.y, outer.scale.y)),
  }
end

---Tweaks those of an entry's fields that differ from a pose.
---@param scene retrace.Document
---@param entry retrace.Entry
---@param pose retrace.StartingPose
function poses.set(scene, entry, pose)
  for key, value in pairs(poses.own(entry)) do
    if not plain.equal(value, pose[key]) then
      values.put(scene, { entry = entry, field = FIELDS[key] } --[[@as retrace.Change]], pose[key])
    end
  end
end

return poses
