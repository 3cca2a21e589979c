-- The `particles` component. Its particles live in C and are no part of the simulation's state.
local canvas = require("retrace.features.display.canvas")
local core_component = require("retrace.core.objects.core_component")
local emitters = require("retrace.features.display.emitters")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local sheets = require("retrace.features.display.sheets")
local store = require("retrace.core.store")
local wording = require("retrace.base.wording")

local C = native.C

local MOST, LARGEST = C.EMITTER_MAX_PARTICLES, 1e6
local LOOKS = {
  glow = C.PARTICLE_GLOW,
  circle = C.PARTICLE_CIRCLE,
  square = C.PARTICLE_SQUARE,
  spark = C.PARTICLE_SPARK,
}
local CLEAR = { 0, 0, 0, 0 }

---@class retrace.Particles : retrace.Component
local Particles = {}

---Emits some particles at once.
---@param count integer
function Particles:emit(count)
  phase.require_simulating()
  if type(count) ~= "number" or count ~= count or count < 0 then
    raise("emit: %s", wording.expected("a number of particles", count))
  end
  local slot = store.slot_of(self.object)
  if emitters.by_slot[slot] then
    C.emitter_burst(emitters.by_slot[slot], store.world, slot, math.min(count, MOST))
  end
end

---@param slot integer
local function detach(slot)
  if emitters.by_slot[slot] then
    C.looks_show(canvas.looks, slot, C.LOOK_PARTICLES, false)
    C.emitter_destroy(emitters.by_slot[slot])
    emitters.set(slot, nil)
  end
end

---@param slot integer
---@param values table
local function apply(slot, values)
  if not values.enabled then
    detach(slot)
    return
  end
  if not emitters.by_slot[slot] then
    emitters.set(slot, C.emitter_create(store.world.spawn_number[slot]))
  end
  local settings = emitters.by_slot[slot].settings
  settings.limit, settings.lifetime, settings.size = values.limit, values.lifetime, values.size
  settings.speed, settings.variation, settings.drag = values.speed, values.variation, values.drag
  settings.direction, settings.spread, settings.spin = values.direction, values.spread, values.spin
  settings.rate, settings.end_size =
    values.emitting and values.rate or 0, values.end_size or values.size
  settings.area.x, settings.area.y = values.area.x, values.area.y
  settings.gravity.x, settings.gravity.y = values.gravity.x, values.gravity.y
  canvas.set_color(settings.color, values.color)
  canvas.set_color(settings.end_color, values.end_color or CLEAR)
  settings.look, settings.sheet = LOOKS[values.look], values.image and sheets.get(values.image).cut
  settings.blend, settings.is_relative = canvas.BLENDS[values.blend], values.relative
  canvas.looks.emitters[slot] = emitters.by_slot[slot]
  C.looks_show(canvas.looks, slot, C.LOOK_PARTICLES, true)
end

return core_component.define({
  name = "particles",
  doc = "Emits particles, which are drawn and affect nothing",
  ignores_repeats = true,
  properties = {
    emitting = { default = true, doc = "Whether new particles come at the rate" },
    rate = { default = 30, min = 0, max = LARGEST, doc = "Particles a second" },
    burst = { type = "integer", min = 0, max = MOST, doc = "How many come at once when it starts" },
    limit = {
      type = "integer",
      default = 1000,
      min = 0,
      max = MOST,
      doc = "How many may live together",
    },
    lifetime = { default = 1, min = 0, max = 3600, doc = "In seconds" },
    speed = { default = 80, min = -LARGEST, max = LARGEST, doc = "Pixels a second" },
    variation = {
      default = 0.5,
      min = 0,
      max = 1,
      doc = "How much lifetime, speed and size may fall short",
    },
    direction = { type = "angle", doc = "Which way they leave, relative to the object" },
    spread = { type = "angle", default = 2 * math.pi, doc = "The width of the fan" },
    area = {
      type = "vec",
      uniform = true,
      min = 0,
      max = LARGEST,
      doc = "The size of the box in which they appear",
    },
    gravity = { type = "vec", doc = "Pixels a second squared" },
    drag = { default = 0, min = 0, doc = "How quickly they slow down" },
    spin = {
      default = 0,
      min = 0,
      max = LARGEST,
      doc = "The fastest that one turns, in radians a second",
    },
    size = { default = 8, min = 0, max = LARGEST, doc = "How wide they start" },
    end_size = {
      type = "number",
      optional = true,
      min = 0,
      max = LARGEST,
      doc = "How wide they end",
    },
    color = { default = "#ffffff", doc = "The colour that they start with" },
    end_color = {
      type = "color",
      optional = true,
      doc = "The one that they end with; by default they fade out",
    },
    look = {
      default = "glow",
      options = { "glow", "circle", "square", "spark" },
      doc = "Their shape",
    },
    image = {
      type = "asset",
      doc = "A picture to draw instead; an export's frames play over a lifetime",
    },
    blend = {
      default = "add",
      options = canvas.BLEND_NAMES,
      doc = "How it is combined with what is behind",
    },
    relative = { default = false, doc = "Whether they move with the object" },
  },
  methods = Particles,
  apply = apply,
  start = function(slot, values)
    if emitters.by_slot[slot] then
      C.emitter_burst(emitters.by_slot[slot], store.world, slot, values.burst)
    end
  end,
  detach = detach,
})
