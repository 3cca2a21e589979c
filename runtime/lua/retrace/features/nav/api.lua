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

---@param what string
---@param value any
local function require_length(what, value)
  if type(value) ~= "number" or not (value >= 0 and value <= types.LARGEST) then
    raise("%s: %s", what, wording.expected("a number of at least 0", value))
  end
end

---@param agent any
---@param sight any
---@return integer slot 0 for none
---@return number sight
local function outlook(agent, sight)
  sight = sight or math.huge
  if rawequal(agent, nil) and sight == math.huge then
    return 0, sight
  elseif not store.is_object(agent) then
    raise("agent: %s", wording.expected("an object", agent))
  elseif sight ~= math.huge then
    require_length("sight", sight)
  end
  if not store.is_alive(agent) then
    return 0, math.huge
  end
  return agent.slot, sight
end

---@param radius any
---@param agent any
---@param sight any
local function prepare(radius, agent, sight)
  require_length("radius", radius)
  local slot, reach = outlook(agent, sight)
  if not C.nav_prepare(navigator.nav, radius, slot, reach, native.error) then
    raise("%s", native.error_message())
  end
end

---The shortest path that keeps `radius` clear of every wall, both ends included. Its z is 0.
---@param from retrace.VecLike
---@param to retrace.VecLike
---@param radius? number 0 by default
---@param agent? retrace.Object who is asking; it is no obstacle to itself
---@param sight? number `passing` obstacles count only when nearer than this to the agent
---@return retrace.Vec[]? points nil if an end is off the mesh, or there is no way
function api.path(from, to, radius, agent, sight)
  local start, goal = point_from("from", from), point_from("to", to)
  radius = radius or 0
  prepare(radius, agent, sight)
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
---@param agent? retrace.Object who is asking; it is no obstacle to itself
---@param sight? number `passing` obstacles count only when nearer than this to the agent
---@return retrace.Vec? place nil if there is nowhere at all
function api.nearest(point, radius, agent, sight)
  local wanted = point_from("point", point)
  prepare(radius or 0, agent, sight)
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
---@param agent? retrace.Object who is asking; it is no obstacle to itself
---@param sight? number `passing` obstacles count only when nearer than this to the agent
---@return boolean
function api.is_clear(from, to, radius, agent, sight)
  local start, goal = point_from("from", from), point_from("to", to)
  radius = radius or 0
  require_length("radius", radius)
  local slot, reach = outlook(agent, sight)
  ends[0].x, ends[0].y, ends[1].x, ends[1].y = start.x, start.y, goal.x, goal.y
  local line = C.nav_line(navigator.nav, ends, radius, slot, reach, native.error)
  if line == C.NAV_LINE_FAILED then
    raise("%s", native.error_message())
  end
  return line == C.NAV_LINE_CLEAR
end

---A number that stands for the present shapes. A path stays good while this stays the same.
---@param agent? retrace.Object who is asking; it is no obstacle to itself
---@param sight? number `passing` obstacles count only when nearer than this to the agent
---@return integer
function api.revision(agent, sight)
  return (C.nav_revision(navigator.nav, outlook(agent, sight)))
end

return api
