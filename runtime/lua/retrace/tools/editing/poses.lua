-- Where entries start, in the world and relative to each other. Play has no part in it.
local document = require("retrace.scene.document")
local plain = require("retrace.core.schema.plain")
local pose = require("retrace.core.pose")
local schema = require("retrace.core.schema")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")
local vec = require("retrace.base.vec")

local poses = {}

local FIELDS = unsaved.schema_of(nil).by_name

---Without the noise that turning and scaling leave in the last digits.
---@param number number
---@return number
function poses.tidy(number)
  return math.floor(number * 1e4 + 0.5) / 1e4
end

local tidy = poses.tidy

---@param v retrace.Vec
---@return retrace.Vec
function poses.tidy_vec(v)
  return vec(tidy(v.x), tidy(v.y), tidy(v.z))
end

---@param entry retrace.Entry
---@return retrace.Pose
function poses.own(entry)
  local given, own = document.values(entry).fields, {}
  for key in pairs(pose.WORLD) do
    own[key] = schema.pick(FIELDS[key], given)
  end
  return own
end

---@param entry retrace.Entry? nil for the world itself
---@return retrace.Pose
function poses.in_world(entry)
  return entry and pose.compose(poses.in_world(entry.parent), poses.own(entry)) or pose.WORLD
end

---A pose in the world, as a child of this parent would have to say it. No entry has a shear.
---@param parent retrace.Entry?
---@param placed retrace.Pose
---@return retrace.Pose
function poses.within(parent, placed)
  local own = pose.within(poses.in_world(parent), placed)
  return {
    position = poses.tidy_vec(own.position),
    angle = math.rad(tidy(math.deg(own.angle))),
    scale = poses.tidy_vec(own.scale),
  }
end

---Tweaks those of an entry's fields that differ from a pose.
---@param scene retrace.Document
---@param entry retrace.Entry
---@param own retrace.Pose
function poses.set(scene, entry, own)
  for key, value in pairs(poses.own(entry)) do
    if not plain.equal(value, own[key]) then
      values.put(scene, { entry = entry, field = FIELDS[key] }, own[key])
    end
  end
end

return poses
