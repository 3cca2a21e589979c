-- What the joint components share.
--
-- What a joint is not told, it measures when it is tied: where its far end is, how long it is
-- and at what angle it stands. Those measurements are state, so a rewind puts back the same joint.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local core_component = require("retrace.core.objects.core_component")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local pose = require("retrace.core.pose")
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
---@field keeps_angle? boolean whether it measures the angle between the two when it is tied
---@field fill fun(settings: any, values: table) writes its own part of a C `JointSettings`

---@type table<integer, retrace.JointKind> by their codes
joint.kinds = {}

---`pinned` has the joints, by their values, that are pinned to the spot where their object stood. A
---teleport takes the pin along, so that dragging a door or editing its position moves its hinge.
---@type {pinned: table<table, {code: integer, slot: integer, teleports: integer}>}
joint.runtime = { pinned = {} }

---@param object retrace.Object?
---@return retrace.Pose
local function pose_of(object)
  return pose.of(object and store.is_readable(object) and object.slot or 0)
end

---@param object retrace.Object? nil for the world
---@param point retrace.Vec in its own space
---@return retrace.Vec
function joint.to_world(object, point)
  return pose.to_world(pose_of(object), point) * { 1, 1, 0 }
end

---@param object retrace.Object?
---@param point retrace.Vec
---@return retrace.Vec
local function to_local(object, point)
  return pose.to_local(pose_of(object), point) * { 1, 1, 0 }
end

---The object whose body a joint holds: its own, or else its nearest ancestor with one.
---@param object retrace.Object
---@return retrace.Object
local function holder_of(object)
  local holder = object ---@type retrace.Object?
  while holder and not store.components[holder.slot].body do
    holder = holder.parent
  end
  return holder or object
end

---The held body's angle less the other's, as it would be under a parent that is not mirrored.
---@param object retrace.Object
---@param other retrace.Object?
---@return number
local function angle_between(object, other)
  local holder = holder_of(object)
  local angle = pose_of(holder).angle - pose_of(other).angle
  if not numbers.is_finite(angle) then
    return 0
  end
  local scale = pose_of(holder.parent).scale
  return (scale.x < 0) ~= (scale.y < 0) and -angle or angle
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
  if kind.keeps_angle then
    core_component.write(component, "tied_angle", angle_between(component.object, values.other))
  end
  core_component.write(component, "tied_to", far)
  core_component.write(component, "span", span)
end

---@param kind retrace.JointKind
---@param slot integer
---@param values table
local function mirror(kind, slot, values)
  if values.enabled and not values.other and not values.other_anchor then
    joint.runtime.pinned[values] =
      { code = kind.code, slot = slot, teleports = store.world.teleports[slot] }
  else
    joint.runtime.pinned[values] = nil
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
  settings.collide, settings.break_force = values.collide, values.break_force
  settings.angle = values.tied_angle or 0
  kind.fill(settings, values)
  C.physics_set_joint(simulation.physics, slot, kind.code, settings)
end

---@param object retrace.Object
---@param values table
---@return string? problem why the joint does not do what it seems to say, and the remedy
local function find_problem(object, values)
  local holder = holder_of(object)
  if not store.components[holder.slot].body then
    return 'holds nothing: give its object a "body", or put the joint on the body that it is to hold'
  elseif values.other == holder then
    return 'ties a body to itself: make "other" the far end, or leave it out for the world'
  end
  for _, what in ipairs({ "angle", "travel" }) do
    local lower, upper = values["min_" .. what], values["max_" .. what]
    if lower and upper and lower > upper then
      return ("cannot move: make min_%s less than max_%s"):format(what, what)
    end
  end
end

---It is no error, since a script may yet put it right.
---@param kind retrace.JointKind
---@param slot integer
---@param values table
local function warn_of_problem(kind, slot, values)
  local object = store.objects[slot] --[[@as retrace.Object]]
  local problem = values.enabled and find_problem(object, values)
  if problem then
    local named = object.name or holder_of(object).name
    local whose = named and named ~= "" and ('"%s"'):format(named) or "an object with no name"
    log.warn(("the %s of %s %s"):format(kind.name, whose, problem))
  end
end

---@param kind retrace.JointKind
---@return retrace.Definition
function joint.define(kind)
  joint.kinds[kind.code] = kind
  return core_component.define({
    name = kind.name,
    doc = kind.doc,
    order = 1,
    properties = tables.copy(kind.properties, {
      other = { type = "object", doc = "What it is tied to; with none, the world" },
      anchor = { type = "vec", doc = "Where it is on this object, in its own space" },
      other_anchor = { type = "vec", optional = true, doc = "Where it is on the other" },
      collide = { default = kind.collide, doc = "Whether the two bodies hit each other" },
      break_force = { default = 0, min = 0, doc = "It breaks under more than this; 0 is never" },
    }),
    state = {
      tied_to = { type = "vec", optional = true, doc = "The far end, in the other's space" },
      span = { default = 0, doc = "How far apart the ends were when it was tied" },
      tied_angle = kind.keeps_angle and { type = "angle", doc = "Its angle less the other's then" }
        or nil,
    },
    apply = function(slot, values, changed)
      if TIED_BY[changed] and (clock.runs(slot) or not clock.is_rewinding) then
        tie(kind, slot, values)
      else
        mirror(kind, slot, values)
      end
    end,
    start = function(slot, values)
      warn_of_problem(kind, slot, values)
      tie(kind, slot, values)
    end,
    detach = function(slot, values)
      joint.runtime.pinned[values] = nil
      C.physics_remove_joint(simulation.physics, slot, kind.code)
    end,
  })
end

---Ties each pinned joint again whose object has been teleported.
function joint.follow_teleports()
  for values, pin in next, joint.runtime.pinned do
    local teleports = store.world.teleports[pin.slot]
    if pin.teleports ~= teleports and not clock.is_rewinding then
      tie(joint.kinds[pin.code], pin.slot, values)
    end
    pin.teleports = teleports
  end
end

---Disables the joints that the last step broke, and calls `on_joint_break`.
function joint.announce_breaks()
  if simulation.report.broken_count == 0 then
    return
  end
  local report, breaks = simulation.report, {}
  for index = 0, report.broken_count - 1 do
    local broken = report.broken[index]
    local component = store.components[broken.owner.slot][joint.kinds[tonumber(broken.kind)].name]
    core_component.write(component, "enabled", false)
    breaks[index + 1] = { component, store.objects[broken.body.slot], broken.force }
  end
  for _, each in ipairs(breaks) do
    local component, holder, force = unpack(each)
    callbacks.notify(component.object, "on_joint_break", component, force)
    if holder ~= component.object then
      callbacks.notify(holder, "on_joint_break", component, force)
    end
  end
end

---Writes a joint's limits, of which either or both may be nil.
---@param settings any a C `JointSettings`
---@param lower number?
---@param upper number?
function joint.fill_limits(settings, lower, upper)
  settings.limited = (lower or upper) ~= nil
  settings.lower, settings.upper = lower or -math.huge, upper or math.huge
end

---The field for one end of the travel along an axis.
---@param which "least"|"most"
---@return table
function joint.travel_limit(which)
  local doc = ("The %s that it may go along the axis"):format(which)
  return { type = "number", optional = true, doc = doc }
end

---A field's `check` for an axis.
---@param axis retrace.Vec
---@return retrace.Vec?, string?
function joint.check_axis(axis)
  if axis.x == 0 and axis.y == 0 then
    return nil, "expected a direction, such as [1, 0], not a zero vec"
  end
  return axis
end

return joint
