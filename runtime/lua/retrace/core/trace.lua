-- A number for each field of the simulation's state, by which a later state can be compared with this
-- one and the first difference be named.
local digest = require("retrace.core.digest")
local ffi = require("ffi")
local fields = require("retrace.core.objects.fields")
local holders = require("retrace.core.holders")
local native = require("retrace.base.native")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.Trace
---@field numbers any a `double[]`
---@field count integer

---@class retrace.Difference
---@field object? retrace.Object
---@field holder string a component's name, or the name of other state; "" for an object's own field
---@field key any
---@field value any what it is now
---@field was? number what it was, if that is known

local trace = {}

local OWN_FIELDS = { "spawn_number", "parent" }
for _, field in ipairs(fields.schema.fields) do
  table.insert(OWN_FIELDS, field.name)
end

-- A digest is told from a number by being far below any that a game uses.
local DIGEST_SCALE = -2 ^ 900

---@param value any
---@return number
local function number_for(value)
  if type(value) == "number" and value == value then
    return value
  end
  digest.begin(0)
  digest.add(value)
  return (digest.number() + 1) * DIGEST_SCALE
end

---@alias retrace.Leaf fun(value: any, object: retrace.Object?, holder: string, key: any)

---@param leaf retrace.Leaf
---@return retrace.StateVisitor
local function visitor_for(leaf)
  local function field(value, object, holder, key)
    if vec.is(value) then
      leaf(value.x, object, holder, key)
      leaf(value.y, object, holder, key)
      value = value.z
    end
    leaf(value, object, holder, key)
  end

  return {
    object = function(object)
      for _, name in ipairs(OWN_FIELDS) do
        field(object[name], object, "", name)
      end
    end,
    component = function(definition, values, component)
      local object = component.object
      leaf(definition.name, object, "", "components")
      for _, declared in ipairs(definition.schema.fields) do
        field(rawget(values, declared.name), object, definition.name, declared.name)
      end
    end,
    part = function(part)
      local counted = part.hashed and part.hashed(part.values) or part.values
      for key, value in pairs(type(counted) == "table" and counted or {}) do
        field(value, nil, part.name, key)
      end
    end,
    shared = function(name, declared)
      for _, key in ipairs(shared.changed_keys(declared)) do
        leaf(key, nil, "shared." .. name, key)
        field(declared.values[key], nil, "shared." .. name, key)
      end
    end,
  }
end

---@param leaf retrace.Leaf
local function walk(leaf)
  digest.forget()
  holders.each(visitor_for(leaf))
  leaf(tonumber(store.world.spawn_count), nil, "the world", "number of objects spawned")
  digest.forget()
end

---@return retrace.Trace
function trace.take()
  local list = {}
  walk(function(value)
    list[#list + 1] = number_for(value)
  end)
  return { numbers = native.new("double[?]", #list, list), count = #list }
end

---@param taken retrace.Trace
---@return string
function trace.digest(taken)
  local size = taken.count * ffi.sizeof("double")
  return bit.tohex(native.C.hash_bytes(0, taken.numbers, size), 16)
end

---The first field that is not now as it was.
---@param taken retrace.Trace
---@return retrace.Difference?
function trace.difference(taken)
  local at, found = 0, nil
  walk(function(value, object, holder, key)
    local was = at < taken.count and taken.numbers[at] or DIGEST_SCALE
    at = at + 1
    if not found and was ~= number_for(value) then
      local is_plain = type(value) == "number" and was > DIGEST_SCALE
      found = { object = object, holder = holder, key = key, value = value }
      found.was = is_plain and was or nil
    end
  end)
  return found
end

---`object "door", component latch, field angle`
---@param difference retrace.Difference
---@return string
function trace.place(difference)
  local key = tostring(difference.key)
  if not difference.object then
    return ("%s, field %s"):format(difference.holder, key)
  elseif difference.holder == "" then
    return ("%s, field %s"):format(store.label(difference.object), key)
  end
  return ("%s, component %s, field %s"):format(
    store.label(difference.object),
    difference.holder,
    key
  )
end

---`was 3, and is 4`
---@param difference retrace.Difference
---@return string
function trace.change(difference)
  if difference.was then
    return ("was %.17g, and is %.17g"):format(difference.was, difference.value)
  end
  return "is now " .. wording.show(difference.value)
end

return trace
