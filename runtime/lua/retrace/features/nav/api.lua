-- rt.nav: shortest paths over `walkable` shapes and round `obstacle` ones, in world space.
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local navigator = require("retrace.features.nav.navigator")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

local REMEMBERED_PATHS = 16

local ends = native.new("Vec2[2]")

---@class retrace.nav
local api = {}

---@param what string
---@param value any
---@return retrace.Vec
local function point_from(what, value)
  local point = vec.convert(value)
  if point and math.abs(point.x) + math.abs(point.y) <= types.LARGEST then
    return point
  end
  return raise("%s: %s", what, wording.expected("a point of finite numbers", value)) --[[@as any]]
end

---@param radius any
local function require_radius(radius)
  if type(radius) ~= "number" or not (radius >= 0 and radius <= types.LARGEST) then
    raise("radius: %s", wording.expected("a number of at least 0", radius))
  end
end

---@param ignoring any
---@return integer slot 0 for none
local function ignored_slot(ignoring)
  if rawequal(ignoring, nil) then
    return 0
  elseif not store.is_object(ignoring) then
    raise("ignoring: %s", wording.expected("an object", ignoring))
  end
  return store.is_alive(ignoring) and ignoring.slot or 0
end

---@param radius any
---@param ignoring any
local function prepare(radius, ignoring)
  require_radius(radius)
  if not C.nav_prepare(navigator.nav, radius, ignored_slot(ignoring), native.error) then
    raise("%s", native.error_message())
  end
end

---The shortest path that keeps `radius` clear of every wall, both ends included. Its z is 0.
---@param from retrace.VecLike
---@param to retrace.VecLike
---@param radius? number 0 by default
---@param ignoring? retrace.Object an obstacle to leave out, such as the agent itself
---@return retrace.Vec[]? points nil if an end is off the mesh, or there is no way
function api.path(from, to, radius, ignoring)
  local start, goal = point_from("from", from), point_from("to", to)
  radius = radius or 0
  prepare(radius, ignoring)
  local count = C.nav_path(navigator.nav, start.x, start.y, goal.x, goal.y)
  local points, path = C.nav_points(navigator.nav), {}
  for at = 1, count do
    path[at] = vec(points[at - 1].x, points[at - 1].y)
  end

  local recent = navigator.recent
  if #recent == REMEMBERED_PATHS then
    table.remove(recent, 1)
  end
  local shown = count > 0 and table.move(path, 1, count, 1, {}) or { start, goal }
  recent[#recent + 1] = { radius = radius, points = shown, found = count > 0, tick = clock.tick }
  return count > 0 and path or nil
end

---The nearest place where an agent of this radius can stand: the point itself, if it can.
---@param point retrace.VecLike
---@param radius? number 0 by default
---@param ignoring? retrace.Object an obstacle to leave out, such as the agent itself
---@return retrace.Vec? place nil if there is nowhere at all
function api.nearest(point, radius, ignoring)
  local wanted = point_from("point", point)
  prepare(radius or 0, ignoring)
  if not C.nav_nearest(navigator.nav, wanted.x, wanted.y) then
    return nil
  end
  local place = C.nav_points(navigator.nav)[0]
  return vec(place.x, place.y)
end

---Whether a round agent can go straight from one point to another. It is much cheaper than a path.
---@param from retrace.VecLike
---@param to retrace.VecLike
---@param radius? number 0 by default
---@param ignoring? retrace.Object an obstacle to leave out, such as the agent itself
---@return boolean
function api.is_clear(from, to, radius, ignoring)
  local start, goal = point_from("from", from), point_from("to", to)
  radius = radius or 0
  require_radius(radius)
  ends[0].x, ends[0].y, ends[1].x, ends[1].y = start.x, start.y, goal.x, goal.y
  local line = C.nav_line(navigator.nav, ends, radius, ignored_slot(ignoring), native.error)
  if line == C.NAV_LINE_FAILED then
    raise("%s", native.error_message())
  end
  return line == C.NAV_LINE_CLEAR
end

---A number that stands for the present shapes. A path stays good while this stays the same.
---@return integer
function api.revision()
  return C.nav_revision(navigator.nav)
end

return api
