-- rt.physics: gravity, forces and queries.
local arguments = require("retrace.features.physics.arguments")
local contacts = require("retrace.features.physics.contacts")
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local new_table = require("table.new")
local phase = require("retrace.core.sim.phase")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("geometry/polygon.h")
local C = native.C

---Points and directions are in world space. Queries see every change made before the call.
---@class retrace.physics
local api = {}

---@class retrace.BodyContact
---@field object retrace.Object
---@field point retrace.Vec
---@field normal retrace.Vec out of that object

---@class retrace.BodyHit : retrace.BodyContact
---@field distance number

local DEFAULT_RANGE = 10000

-- What stands on an object is not inside it.
local CLEARANCE = 0.01

local first, second = native.new("Vec2"), native.new("Vec2")
local corners = native.new("Vec2[4]")
local hit = native.new("BodyHit")

---@param target any a C `Vec2`
---@param value retrace.Vec
---@return any target
local function put(target, value)
  target.x, target.y = value.x, value.y
  return target
end

---The z of the last hit: the query's own, kept within the body. One with no height has none.
---@param z number
---@return number
local function level_of_hit(z)
  local height = core_component.values(store.components[hit.slot].body).height
  if height == 0 then
    return 0
  end
  local bottom = store.objects[hit.slot].world_position.z
  return (math.min(math.max(z, bottom), bottom + height))
end

---@param z number
---@return retrace.BodyHit
local function last_hit(z)
  return {
    object = store.objects[hit.slot] --[[@as retrace.Object]],
    point = vec(hit.point.x, hit.point.y, level_of_hit(z)),
    normal = vec(0 + hit.normal.x, 0 + hit.normal.y), -- never -0
    distance = hit.distance,
  }
end

---@param call string
---@param point retrace.VecLike?
---@return any point a C `Vec2`, or nil for the centre of mass
local function point_of_push(call, point)
  if point == nil then
    return nil
  end
  return put(first, arguments.vec(call, "point", point))
end

---None or one is the common case, and takes no loop.
---@param count integer
---@return retrace.Object[]
local function found(count)
  if count == 0 then
    return {}
  end
  local objects = new_table(count, 0)
  objects[1] = store.objects[C.physics_found(simulation.physics, 0)]
  for index = 2, count do
    objects[index] = store.objects[C.physics_found(simulation.physics, index - 1)]
  end
  return objects
end

---Pixels a second squared.
---@return retrace.Vec
function api.gravity()
  return simulation.state.gravity
end

---Changes gravity until the scene ends.
---@param gravity retrace.VecLike
function api.set_gravity(gravity)
  phase.require_simulating()
  simulation.state.gravity = arguments.vec("set_gravity", "gravity", gravity)
end

---Pushes a dynamic body for one step, at its centre of mass or at a point.
---@param object retrace.Object
---@param force retrace.VecLike
---@param point? retrace.VecLike
function api.force(object, force, point)
  phase.require_simulating()
  local slot = arguments.body("force", "object", object)
  local push = arguments.vec("force", "force", force)
  C.physics_add_force(simulation.physics, slot, push.x, push.y, point_of_push("force", point))
  C.physics_add_force_z(simulation.physics, slot, push.z)
end

---Changes a dynamic body's velocity at once, by impulse / mass.
---@param object retrace.Object
---@param impulse retrace.VecLike
---@param point? retrace.VecLike
function api.impulse(object, impulse, point)
  phase.require_simulating()
  local slot = arguments.body("impulse", "object", object)
  local push = arguments.vec("impulse", "impulse", impulse)
  C.physics_add_impulse(simulation.physics, slot, push.x, push.y, point_of_push("impulse", point))
  C.physics_add_impulse_z(simulation.physics, slot, push.z)
end

---Turns a dynamic body for one step. A positive torque is clockwise.
---@param object retrace.Object
---@param torque number
function api.torque(object, torque)
  phase.require_simulating()
  local slot = arguments.body("torque", "object", object)
  C.physics_add_torque(simulation.physics, slot, arguments.number("torque", "torque", torque))
end

---For one step, a dynamic body ignores gravity and moves at this velocity relative to the carrier,
---however the carrier turns out to move in that step.
---@param object retrace.Object
---@param carrier retrace.Object
---@param velocity retrace.VecLike
function api.ride(object, carrier, velocity)
  phase.require_simulating()
  local slot = arguments.body("ride", "object", object)
  local own = arguments.vec("ride", "velocity", velocity)
  C.physics_ride(simulation.physics, slot, arguments.body("ride", "carrier", carrier), own.x, own.y)
end

---How fast a point of a body moved in the last step, counting its spin and its parents' motion.
---@param object retrace.Object
---@param point retrace.VecLike
---@return retrace.Vec
function api.velocity_at(object, point)
  local slot = arguments.body("velocity_at", "object", object)
  local at = arguments.vec("velocity_at", "point", point)
  C.physics_velocity_at(simulation.physics, slot, at.x, at.y, first)
  return vec(first.x, first.y)
end

---What a body touched at the end of the last step, in spawn order. Normals point toward it.
---@param object retrace.Object
---@return retrace.BodyContact[]
function api.contacts(object)
  local slot, list = arguments.body("contacts", "object", object), {}
  for index = 0, C.physics_contact_count_of(simulation.physics, slot) - 1 do
    local contact = C.physics_contact(simulation.physics, index)
    local is_first = contact.first.slot == slot
    local own = contacts.object_of(is_first and contact.first or contact.second)
    local other = contacts.object_of(is_first and contact.second or contact.first)
    if own and other and store.is_alive(other) then
      local described = contacts.describe(contact, is_first and 1 or -1)
      list[#list + 1] = { object = other, point = described.point, normal = described.normal }
    end
  end
  return list
end

---The first body on a ray. One that the ray starts inside is skipped.
---@param origin retrace.VecLike
---@param direction retrace.VecLike
---@param range? number 10,000 by default
---@param options? retrace.BodyFilter
---@return retrace.BodyHit?
function api.ray(origin, direction, range, options)
  local start = arguments.vec("ray", "origin", origin)
  put(first, start)
  local way = arguments.vec("ray", "direction", direction)
  way = vec(way.x, way.y):normalized()
  if way:length() == 0 then
    arguments.refuse("ray", "direction", wording.expected("a vec that is not zero", direction))
  end
  put(second, way * arguments.length("ray", "range", range or DEFAULT_RANGE))
  local filter, radius = arguments.filter("ray", options, start.z)
  if not C.physics_cast_ray(simulation.physics, first, second, radius, filter, hit) then
    return nil
  end
  return last_hit(filter.low)
end

---The first thing that would stop a body if it moved so. Surfaces that it only slides along do not
---count, and the distance is a little below zero for one that it rests against.
---@param object retrace.Object
---@param motion retrace.VecLike
---@return retrace.BodyHit?
function api.sweep(object, motion)
  local slot = arguments.body("sweep", "object", object)
  local move = arguments.vec("sweep", "motion", motion)
  if not C.physics_cast_body(simulation.physics, slot, move.x, move.y, hit) then
    return nil
  end
  return last_hit(object.world_position.z)
end

---The highest top beneath a body with a height: what it stands on, or would land on. The distance
---is how far below its foot that is, and is 0 when it stands there.
---@param object retrace.Object
---@return retrace.BodyHit?
function api.ground(object)
  if
    not C.physics_find_ground(simulation.physics, arguments.body("ground", "object", object), hit)
  then
    return nil
  end
  return {
    object = store.objects[hit.slot] --[[@as retrace.Object]],
    point = vec(hit.point.x, hit.point.y, hit.z),
    normal = vec(0, 0, 1),
    distance = hit.distance > CLEARANCE and hit.distance or 0,
  }
end

---The bodies at a point, in spawn order.
---@param point retrace.VecLike
---@param options? retrace.BodyFilter
---@return retrace.Object[]
function api.at_point(point, options)
  local at = arguments.vec("at_point", "point", point)
  local x, y = at.x, at.y -- read after a call to C, they would need the vec to be really made
  local filter = arguments.filter("at_point", options, at.z)
  return found(C.physics_find_in_circle(simulation.physics, x, y, 0, filter))
end

---The bodies that reach into a circle, in spawn order.
---@param centre retrace.VecLike
---@param radius number
---@param options? retrace.BodyFilter
---@return retrace.Object[]
function api.in_circle(centre, radius, options)
  local at = arguments.vec("in_circle", "centre", centre)
  local size = arguments.length("in_circle", "radius", radius)
  local x, y = at.x, at.y -- as in at_point
  local filter = arguments.filter("in_circle", options, at.z)
  return found(C.physics_find_in_circle(simulation.physics, x, y, size, filter))
end

---The bodies that reach into a box with its top left at (x, y), in spawn order.
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? retrace.BodyFilter
---@return retrace.Object[]
function api.in_box(x, y, width, height, options)
  local left, top = arguments.number("in_box", "x", x), arguments.number("in_box", "y", y)
  local right = left + arguments.length("in_box", "width", width)
  local bottom = top + arguments.length("in_box", "height", height)
  put(corners[0], vec(left, top))
  put(corners[1], vec(right, top))
  put(corners[2], vec(right, bottom))
  put(corners[3], vec(left, bottom))
  local filter = arguments.filter("in_box", options)
  return found(C.physics_find_in_area(simulation.physics, corners, 4, 0, filter))
end

---The bodies that reach into a polygon, which may be concave, in spawn order.
---@param points retrace.VecLike[]
---@param options? retrace.BodyFilter
---@return retrace.Object[]
function api.in_polygon(points, options)
  if not tables.is_list(points) or #points > C.SHAPE_MAX_POINTS then
    local wanted = ("a list of at most %d points"):format(C.SHAPE_MAX_POINTS)
    arguments.refuse("in_polygon", "points", wording.expected(wanted, points))
  end
  local outline = native.new("Vec2[?]", #points)
  for index, point in ipairs(points) do
    put(outline[index - 1], arguments.vec("in_polygon", "point " .. index, point))
  end
  local count = C.polygon_tidy(outline, #points)
  if not C.polygon_check(outline, count, native.error) then
    arguments.refuse("in_polygon", "points", native.error_message())
  end
  local filter = arguments.filter("in_polygon", options)
  return found(C.physics_find_in_area(simulation.physics, outline, count, 0, filter))
end

---The bodies that reach into an object's shape, in spawn order. The object needs no body.
---@param object retrace.Object
---@param options? retrace.BodyFilter
---@return retrace.Object[]
function api.overlapping(object, options)
  local slot = arguments.object("overlapping", "object", object)
  local body = store.components[slot].body
  local height = body and body.height or 0
  local z = height > 0 and object.world_position.z or nil
  local filter = arguments.filter("overlapping", options, z, math.max(height - CLEARANCE, 0))
  return found(C.physics_find_overlapping(simulation.physics, slot, filter))
end

return api
