-- What a tween does on each tick. core/timers/init.lua decides when.
local color = require("retrace.base.color")
local components = require("retrace.core.objects.components")
local easing = require("retrace.core.timers.easing")
local fields = require("retrace.core.objects.fields")
local keys = require("retrace.base.keys")
local numbers = require("retrace.base.numbers")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.Tween
---@field target {value: any} boxed, so that rewind keeps the table itself rather than a copy
---@field from table<string, any>
---@field to table<string, any>
---@field ease string
---@field length integer in ticks

local tweens = {}

local Box = {}

---@param from any
---@param to any
---@return any from
---@return any to nil if the two cannot be blended
local function as_pair(from, to)
  if type(from) == "number" and numbers.is_finite(to) then
    return from, to
  elseif vec.is(from) and type(to) == "number" then
    return from, vec(to, to)
  elseif vec.is(from) then
    return from, vec.convert(to)
  elseif color.convert(from) then
    return color.convert(from), color.convert(to)
  end
  return nil, nil
end

local add_fields = unrolled.record(function(key, goal, tween)
  local now = tween.target.value[key]
  tween.from[key], tween.to[key] = as_pair(now, goal)
  if rawequal(tween.to[key], nil) then
    local message = "tween: cannot take %s from %s to %s; use numbers, vecs or colours"
    raise(message, tostring(key), wording.show(now), wording.show(goal))
  end
end)

---Notes where the target's fields are now. A mistake raises.
---@param target any
---@param values table<string, any>
---@param ease? string
---@param length integer
---@return retrace.Tween
function tweens.new(target, values, ease, length)
  if (type(target) ~= "table" and not store.is_object(target)) or type(values) ~= "table" then
    raise("tween: expected an object, component or table, and the values that it is to reach")
  elseif not easing[ease or "linear"] then
    raise("tween: %s", wording.unknown("ease", ease, easing))
  end
  local box = setmetatable({ value = target }, Box)
  local tween = { target = box, from = {}, to = {}, ease = ease or "linear", length = length }
  add_fields(values, tween)
  return tween
end

local AXES = { "x", "y", "z" }

---Whether the tween moves an object's `position`, which is also its `x`, `y` and `z`.
---@param tween retrace.Tween
---@return boolean
local function moves_position(tween)
  return not rawequal(tween.to.position, nil) and store.is_object(tween.target.value)
end

---The fields that the tween writes, with an object's `position` as its three parts.
---@param tween retrace.Tween
---@return any[] # for reading only
function tweens.fields_of(tween)
  if not moves_position(tween) then
    return (keys.sorted(tween.to))
  end
  local list = tables.keys(tween.to)
  table.remove(list, tables.index_of(list, "position"))
  return tables.append(list, AXES)
end

---@param tween retrace.Tween
local function split_position(tween)
  for _, values in ipairs({ tween.from, tween.to }) do
    for _, axis in ipairs(AXES) do
      values[axis] = values[axis] or values.position[axis]
    end
    values.position = nil
  end
end

---A copy of a tween that leaves alone the fields which a newer one of the same target moves.
---@param older retrace.Tween
---@param newer retrace.Tween
---@return retrace.Tween? tween nil if no field is left
function tweens.without(older, newer)
  local tween = unrolled.copy(older)
  tween.from, tween.to = unrolled.copy(older.from), unrolled.copy(older.to)
  for _, key in ipairs(tweens.fields_of(newer)) do
    if tables.index_of(AXES, key) and moves_position(tween) then
      split_position(tween)
    end
    tween.from[key], tween.to[key] = nil, nil
  end
  return keys.count(tween.to) > 0 and tween or nil
end

---@param target any
---@return retrace.Definition? definition if it is a component
local function definition_of(target)
  local metatable = type(target) == "table" and getmetatable(target)
  if type(metatable) ~= "table" then
    return nil
  end
  return (rawget(metatable, "definition"))
end

---Whether the tween's target is still there.
---@param tween retrace.Tween
---@return boolean
function tweens.has_target(tween)
  local target = tween.target.value
  if definition_of(target) then
    return components.is_attached(target)
  end
  return not store.is_object(target) or store.is_alive(target)
end

---@param from any
---@param to any
---@param t number
---@return any
local function blend(from, to, t)
  if color.is(from) then
    return color.mix(from, to, t)
  end
  return from + (to - from) * t
end

---@param field retrace.Field
---@param number number
---@return number
local function fitted_number(field, number)
  number = numbers.clamp(number, field.min, field.max)
  if field.type == "integer" then
    return (math.floor(number + 0.5))
  end
  return number
end

---A value on the way, made to fit its field: whole if it must be, and in range where an easing
---overshoots.
---@param target any
---@param key any
---@param value any
---@return any
local function fitted(target, key, value)
  local declared = store.is_object(target) and fields or definition_of(target)
  local field = declared and declared.schema.by_name[key]
  if field and vec.is(value) then
    return vec(fitted_number(field, value.x), fitted_number(field, value.y), value.z)
  elseif field and type(value) == "number" then
    return fitted_number(field, value)
  end
  return value
end

local write_blends = unrolled.record(function(key, to, target, from, t)
  target[key] = fitted(target, key, blend(from[key], to, t))
end)

local write_goals = unrolled.record(function(key, to, target)
  target[key] = plain.copy(to)
end)

---Writes the values for this many ticks before the end. At 0 they are exactly the goal.
---@param tween retrace.Tween
---@param remaining integer
function tweens.apply(tween, remaining)
  if remaining > 0 then
    local t = easing[tween.ease](1 - remaining / tween.length)
    write_blends(tween.to, tween.target.value, tween.from, t)
  else
    write_goals(tween.to, tween.target.value)
  end
end

return tweens
