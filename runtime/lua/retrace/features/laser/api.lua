-- rt.laser: rays and beams among the objects that have an `optic`.
local Options = require("retrace.core.schema.options")
local native = require("retrace.base.native")
local optics = require("retrace.features.laser.optics")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local touches = require("retrace.features.laser.touches")
local tracer = require("retrace.features.laser.trace")

local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---@class retrace.RayHit
---@field object retrace.Object
---@field point retrace.Vec
---@field normal retrace.Vec faces the ray
---@field distance number

---What `route_beam` and `on_beam_enter` are given.
---@class retrace.BeamHit
---@field object retrace.Object
---@field point retrace.Vec
---@field normal retrace.Vec faces the beam
---@field direction retrace.Vec
---@field color retrace.Color
---@field laser? retrace.Object the emitter

---@class retrace.BeamRun
---@field from retrace.Vec
---@field to retrace.Vec
---@field direction retrace.Vec
---@field color retrace.Color
---@field object? retrace.Object what ended it; nil at the end of the range
---@field normal? retrace.Vec of that object, at `to`
---@field through retrace.Object[] the glass that it crossed
---@field crossings {object: retrace.Object, point: retrace.Vec, normal: retrace.Vec}[] and where

---@class retrace.BeamOptions
---@field range? number along each branch; 10,000 by default
---@field max_segments? integer 1,024 by default
---@field color? retrace.ColorLike
---@field laser? retrace.Object the emitter, whose own optic the beam starts clear of

---Queries use world space, and see every change made before the call.
---@class retrace.laser
local api = {}

local OPTIONS = Options.new({
  range = { default = 10000, min = 0 },
  max_segments = { type = "integer", default = 1024, min = 1, max = C.BEAM_MAX_RUNS },
  color = "#ffffff",
  laser = { type = "object" },
})

local found = native.new("LaserHit")

---The nearest optic of any kind. A surface that the origin lies on is passed over.
---@param origin retrace.VecLike
---@param direction retrace.VecLike of any length but zero
---@param range? number no limit by default
---@return retrace.RayHit?
function api.cast(origin, direction, range)
  local x, y = optics.origin(origin, "rt.laser.cast")
  local dx, dy = optics.direction(direction, "rt.laser.cast")
  range = range or math.huge
  local is_length = type(range) == "number" and range >= 0
  if not is_length then
    raise("rt.laser.cast: range: %s", wording.expected("a length of 0 or more", range))
  end
  if not C.laser_cast(optics.all, x, y, dx, dy, range, found) then
    return nil
  end
  return {
    object = store.objects[found.slot],
    point = vec(found.point.x, found.point.y),
    normal = vec(found.normal.x, found.normal.y),
    distance = found.distance,
  }
end

---The whole beam, as straight runs in breadth-first order. It changes nothing.
---@param origin retrace.VecLike
---@param direction retrace.VecLike of any length but zero
---@param options? retrace.BeamOptions
---@return retrace.BeamRun[]
function api.trace(origin, direction, options)
  if type(options) == "table" and options.range == math.huge then
    raise("rt.laser.trace: range: a beam that meets nothing must end somewhere; give a finite one")
  end
  local checked = OPTIONS:read("rt.laser.trace", options)
  if type(checked.laser) == "string" then
    raise("rt.laser.trace: laser: %s", wording.expected("an object", checked.laser))
  end
  return tracer.trace(origin, direction, checked)
end

---Says that the object is emitting this beam, and sends `on_beam_exit` and `on_beam_enter` to the
---optics that it has left and reached. Call it in every tick: when it stops, the beam goes out.
---@param laser retrace.Object
---@param runs retrace.BeamRun[] from `trace`
function api.shine(laser, runs)
  phase.require_simulating()
  if not store.is_object(laser) then
    raise("rt.laser.shine: %s", wording.expected("the emitting object", laser))
  elseif type(runs) ~= "table" then
    raise("rt.laser.shine: %s", wording.expected("the runs from rt.laser.trace", runs))
  end
  touches.update(laser, runs)
end

return api
