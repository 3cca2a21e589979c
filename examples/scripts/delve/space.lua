-- Questions about who is where. They are all asked on the ground, whatever anyone's height.
local rt = require("retrace")

local space = {}

local ROCK = { groups = { "rock" } }

---@alias delve.Place retrace.Object|retrace.Vec

---@param thing delve.Place
---@return retrace.Vec
function space.spot(thing)
  return rt.vec(thing.x, thing.y)
end

---@param from delve.Place
---@param to delve.Place
---@return retrace.Vec
function space.offset(from, to)
  return rt.vec(to.x - from.x, to.y - from.y)
end

---@param from delve.Place
---@param to delve.Place
---@return number
function space.distance(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
end

---@param from delve.Place
---@param to delve.Place
---@return boolean
function space.can_see(from, to)
  local distance = space.distance(from, to)
  return distance < 1
    or not rt.physics.ray(space.spot(from), space.offset(from, to), distance, ROCK)
end

---@param tag string
---@param from delve.Place
---@param reach? number
---@param accepts? fun(from: delve.Place, object: retrace.Object): boolean
---@return retrace.Object?
function space.nearest(tag, from, reach, accepts)
  local best, least = nil, reach or math.huge
  for _, object in ipairs(rt.tagged(tag)) do
    local distance = space.distance(from, object)
    if distance < least and (not accepts or accepts(from, object)) then
      best, least = object, distance
    end
  end
  return best
end

---Iterates over the objects with a tag that are within reach.
---@param tag string
---@param from delve.Place
---@param reach number
---@return fun(): retrace.Object?
function space.around(tag, from, reach)
  local objects, index = rt.tagged(tag), 0
  return function()
    repeat
      index = index + 1
      local object = objects[index]
    until not object or object:alive() and space.distance(from, object) <= reach
    return objects[index]
  end
end

---The first enemy that something small is touching, and that is not in the set.
---@param object retrace.Object
---@param except? table<retrace.Object, boolean>
---@return delve.Enemy?
function space.enemy_at(object, except)
  for _, other in ipairs(rt.tagged("enemy")) do
    local enemy = other:get("delve/enemy")
    if space.distance(object, other) < enemy.size + 4 and not (except and except[other]) then
      return enemy
    end
  end
  return nil
end

return space
