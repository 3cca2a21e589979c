-- What the `pivot` and `spring` components share.
--
-- What a joint is not told, it measures when it is tied: where its far end is, and how long it is.
-- Those measurements are state, so a rewind puts back the same joint.
local clock = require("retrace.core.sim.clock")
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

local C = native.C

local joint = {}

local TIED_BY = { other = true, anchor = true, other_anchor = true, enabled = true }

---@class retrace.JointKind
---@field name string
---@field doc string
---@field code integer the C `JointKind`
---@field properties table<string, any>
---@field collide boolean the default
---@field goes_to_centre boolean whether its far end is the other's centre by default
---@field fill fun(settings: any, values: table) writes its own part of a C `JointSettings`

---Joints that are pinned to the spot where their object stood. A teleport takes the pin along, so
---that dragging a door or editing its position moves its hinge.
---@type table<table, {kind: retrace.JointKind, slot: integer, teleports: integer}>
local pinned = {}

---@param object retrace.Object?
---@return retrace.Vec position
---@return number angle
---@return retrace.Vec scale
local function pose_of(object)
  local pose = C.world_pose(store.world, object and store.is_readable(object) and object.slot or 0)
  return vec(pose.position.x, pose.position.y), pose.angle, vec(pose.scale.x, pose.scale.y)
end

---@param object retrace.Object? nil for the world
---@param point retrace.Vec in its own space
---@return retrace.Vec
function joint.to_world(object, point)
  local position, angle, scale = pose_of(object)
  return position + (point * scale):rotated(angle)
end

---@param object retrace.Object?
---@param point retrace.Vec
---@return retrace.Vec
local function to_local(object, point)
  local position, angle, scale = pose_of(object)
  return (point - position):rotated(-angle) / scale
end

---@param kind retrace.JointKind
---@param slot integer
---@param values table
local function tie(kind, slot, values)
  local component = store.components[slot][kind.name]
  local near = joint.to_world(component.object, values.anchor)
  local far
  if values.other_anchor then
    far = values.other_anchor
  elseif kind.goes_to_centre and values.other then
    far = vec.zero
  else
    far = to_local(values.other, near)
  end
  local span = near:distance(joint.to_world(values.other, far))
  if not numbers.is_finite(span) then -- an object with no size has no points but its origin
    far, span = vec.zero, 0
  end
  core_component.write(component, "tied_to", far)
  core_component.write(component, "span", span)
end

---@param kind retrace.JointKind
---@param slot integer
---@param values table
local function mirror(kind, slot, values)
  if values.enabled and not values.other and not values.other_anchor then
    pinned[values] = { kind = kind, slot = slot, teleports = store.world.teleports[slot] }
  else
    pinned[values] = nil
  end
  if not (values.enabled and values.tied_to) then
    C.physics_remove_joint(simulation.physics, slot, kind.code)
    return
  end
  local settings = native.new("JointSettings")
  if values.other then
    settings.other.slot, settings.other.generation = values.other.slot, values.other.generation
  end
  settings.anchor.x, settings.anchor.y = values.anchor.x, values.anchor.y
  settings.other_anchor.x, settings.other_anchor.y = values.tied_to.x, values.tied_to.y
  settings.collide = values.collide
  kind.fill(settings, values)
  C.physics_set_joint(simulation.physics, slot, kind.code, settings)
end

---@param kind retrace.JointKind
---@return retrace.Definition
function joint.define(kind)
  return core_component.define({
    name = kind.name,
    doc = kind.doc,
    order = 1,
    properties = tables.copy(kind.properties, {
      other = { type = "object", doc = "What it is tied to; with none, the world" },
      anchor = { type = "vec", doc = "Where it is on this object, in its own space" },
      other_anchor = { type = "vec", optional = true, doc = "Where it is on the other" },
      collide = { default = kind.collide, doc = "Whether the two bodies hit each other" },
    }),
    state = {
      tied_to = { type = "vec", optional = true, doc = "The far end, in the other's space" },
      span = { default = 0, doc = "How far apart the ends were when it was tied" },
    },
    apply = function(slot, values, changed)
      if TIED_BY[changed] and (clock.runs(slot) or not clock.is_rewinding) then
        tie(kind, slot, values)
      else
        mirror(kind, slot, values)
      end
    end,
    start = function(slot, values)
      tie(kind, slot, values)
    end,
    detach = function(slot, values)
      pinned[values] = nil
      C.physics_remove_joint(simulation.physics, slot, kind.code)
    end,
  })
end

---Ties each pinned joint again whose object has been teleported.
function joint.follow_teleports()
  for values, pin in next, pinned do
    local teleports = store.world.teleports[pin.slot]
    if pin.teleports ~= teleports and not clock.is_rewinding then
      tie(pin.kind, pin.slot, values)
    end
    pin.teleports = teleports
  end
end

return joint
