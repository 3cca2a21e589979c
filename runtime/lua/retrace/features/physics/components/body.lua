-- The `body` component: physics moves the object, or other bodies meet its shape.
local clock = require("retrace.core.sim.clock")
local contacts = require("retrace.features.physics.contacts")
local core_component = require("retrace.core.objects.core_component")
local groups = require("retrace.features.physics.groups")
local native = require("retrace.base.native")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")

local C = native.C

local TYPES = { dynamic = C.BODY_DYNAMIC, kinematic = C.BODY_KINEMATIC, static = C.BODY_STATIC }

local settings = native.new("BodySettings")

---Zeroes some of an object's rates, unless a rewind is putting them back as they were.
---@param slot integer
---@param rates integer C `ImpliedRate` bits
local function halt(slot, rates)
  if rates ~= 0 and (clock.runs(slot) or not clock.is_rewinding) then
    C.physics_halt(simulation.physics, slot, rates)
  end
end

---Without the body, rates that only reported a script's moves would start to move the object.
---@param slot integer
---@param values table
local function remove(slot, values)
  if store.has(slot, C.OBJECT_SIMULATED) and store.has(slot, C.OBJECT_IN_PLAY) then
    halt(slot, values.implied)
  end
  C.physics_remove_body(simulation.physics, slot)
  C.height_set(store.world, slot, 0, false)
end

---@param slot integer
---@param values table
---@param changed string?
local function apply(slot, values, changed)
  if not values.enabled then
    remove(slot, values)
    return
  elseif changed == "implied" then
    C.physics_set_implied(simulation.physics, slot, values.implied)
    return
  elseif changed and values.type == "static" and store.has(slot, C.OBJECT_SIMULATED) then
    halt(slot, C.IMPLIED_ALL)
  end
  groups.claim_all(values.hits)
  settings.group, settings.hits = groups.claim(values.group), groups.mask(values.hits)
  settings.type, settings.mass = TYPES[values.type], values.mass
  settings.friction, settings.bounce = values.friction, values.bounce
  settings.gravity_scale, settings.damping = values.gravity_scale, values.damping
  settings.sensor, settings.fixed_rotation = values.sensor, values.fixed_rotation
  settings.one_way, settings.falls_through = values.one_way, values.falls_through
  settings.bullet, settings.height = values.bullet, values.height
  settings.step_height = values.step_height
  C.physics_set_body(simulation.physics, slot, settings)
  C.height_set(store.world, slot, values.height, not values.sensor)
  C.physics_set_implied(simulation.physics, slot, values.implied)
end

return core_component.define({
  name = "body",
  doc = "Makes the shape solid, and lets it fall, push and be pushed",
  is_shareable = true,
  properties = {
    type = {
      type = "enum",
      options = { "dynamic", "kinematic", "static" },
      doc = "Moved by physics, by scripts, or not at all",
    },
    mass = {
      default = 1,
      min = 1 / C.PHYSICS_MAX_MASS,
      max = C.PHYSICS_MAX_MASS,
      step = 0.1,
      doc = "How hard it is to push",
    },
    friction = {
      default = 0.6,
      min = 0,
      max = 100,
      step = 0.05,
      doc = "0 is ice; a pair uses the geometric mean",
    },
    bounce = {
      default = 0,
      min = 0,
      max = 1,
      doc = "The share of speed kept; a pair uses the larger",
    },
    damping = {
      default = 0,
      min = 0,
      max = 1000,
      step = 0.1,
      doc = "How fast its motion dies away",
    },
    gravity_scale = { default = 1, min = -1000, max = 1000, step = 0.1, doc = "Times gravity" },
    sensor = { default = false, doc = "Reports bodies of every type, and stops none" },
    fixed_rotation = { default = false, doc = "Collisions never turn it" },
    one_way = { default = false, doc = "Solid only from above" },
    falls_through = { default = false, doc = "Passes one-way bodies from above too" },
    bullet = { default = false, doc = "However fast, it never misses another dynamic body" },
    height = {
      default = 0,
      min = 0,
      max = C.PHYSICS_MAX_SIZE,
      doc = "It fills z to z + height, and falls along z; with 0 it is at every height",
    },
    step_height = {
      default = 0,
      min = 0,
      max = C.PHYSICS_MAX_SIZE,
      doc = "How far up or down it steps to another top, if it has a height",
    },
    group = { default = "default", doc = "The name that others' hits and queries know it by" },
    hits = {
      type = "table",
      optional = true,
      check = groups.check_list,
      doc = "The groups that it meets; all, if there is no list",
    },
  },
  state = {
    implied = {
      type = "integer",
      min = 0,
      max = C.IMPLIED_ALL,
      doc = "The rates of a kinematic body that only report a script's moves: 1 x, 2 y, 4 spin",
    },
  },
  apply = apply,
  detach = function(slot, values)
    remove(slot, values)
    if not store.has(slot, C.OBJECT_ALIVE) then
      contacts.part_with_the_dead()
    end
  end,
})
