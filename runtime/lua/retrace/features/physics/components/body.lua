-- The `body` component: physics moves the object, or other bodies meet its shape.
local contacts = require("retrace.features.physics.contacts")
local core_component = require("retrace.core.objects.core_component")
local groups = require("retrace.features.physics.groups")
local native = require("retrace.base.native")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")

local C = native.C

local TYPES = { dynamic = C.BODY_DYNAMIC, kinematic = C.BODY_KINEMATIC, static = C.BODY_STATIC }
local NO_GROUPS = {}

local settings = native.new("BodySettings")

---@param slot integer
---@param values table
local function apply(slot, values)
  if not values.enabled then
    C.physics_remove_body(simulation.physics, slot)
    return
  end
  for _, name in ipairs(values.hits or NO_GROUPS) do
    groups.claim(name)
  end
  settings.group, settings.hits = groups.claim(values.group), groups.mask(values.hits)
  settings.type, settings.mass = TYPES[values.type], values.mass
  settings.friction, settings.bounce = values.friction, values.bounce
  settings.gravity_scale, settings.damping = values.gravity_scale, values.damping
  settings.sensor, settings.fixed_rotation = values.sensor, values.fixed_rotation
  settings.one_way, settings.falls_through = values.one_way, values.falls_through
  C.physics_set_body(simulation.physics, slot, settings)
end

return core_component.define({
  name = "body",
  doc = "Makes the shape solid, and lets it fall, push and be pushed",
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
    group = { default = "default", doc = "The name that others' hits and queries know it by" },
    hits = {
      type = "table",
      optional = true,
      check = groups.check_list,
      doc = "The groups that it meets; all, if there is no list",
    },
  },
  apply = apply,
  detach = function(slot)
    C.physics_remove_body(simulation.physics, slot)
    if not store.has(slot, C.OBJECT_ALIVE) then
      contacts.part_with_the_dead()
    end
  end,
})
