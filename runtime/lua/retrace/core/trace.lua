-- A number for each field of the simulation's state, by which a later state can be compared with this
-- one and the first difference be named.
local count_keys = require("retrace.base.keys").count
local digest = require("retrace.core.digest")
local ffi = require("ffi")
local fields = require("retrace.core.objects.fields")
local has_contents = require("retrace.core.schema.values").has_contents
local holders = require("retrace.core.holders")
local native = require("retrace.base.native")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.Trace
---@field numbers any a `double[]`
---@field count integer

---What a number stands for, if not a value: how many entries a table has, one of its keys, which
---object comes next (0 after the last), or the end of a shared table's changed keys.
---@alias retrace.Aspect "size"|"key"|"object"|"end"

---@class retrace.Difference
---@field object? retrace.Object
---@field holder string a component's name, or the name of other state; "" for an object's own field
---@field key any the field
---@field path string the same, and the way into it, such as "bag[2].weight"
---@field aspect? retrace.Aspect
---@field value any what it is now
---@field was? number what it was, if that is known

local trace = {}

local OWN_FIELDS = { "parent" }
for _, field in ipairs(fields.schema.fields) do
  table.insert(OWN_FIELDS, field.name)
end

local COMPONENTS = { "components" }

-- Deeper tables are compared whole.
local LONGEST_PATH = 8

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

---`keys` lead from the holder to the value. The list is used again for the next leaf.
---@alias retrace.Leaf fun(value: any, object: retrace.Object?, holder: string, keys: any[], aspect: retrace.Aspect?)

---@param leaf retrace.Leaf
---@return retrace.StateVisitor
local function visitor_for(leaf)
  local keys, opened, has_objects_ended = {}, {}, false
  local field

  local function entries(source, object, holder)
    leaf(count_keys(source), object, holder, keys, "size")
    for key, item in pairs(source) do
      field(item, object, holder, key, true)
    end
  end

  -- A table's entries come before its digest, so that the innermost difference is the one found.
  function field(value, object, holder, key, is_entry)
    keys[#keys + 1] = key
    if is_entry then
      leaf(key, object, holder, keys, "key")
    end
    if vec.is(value) then
      leaf(value.x, object, holder, keys)
      leaf(value.y, object, holder, keys)
      value = value.z
    elseif #keys < LONGEST_PATH and has_contents(value) and not opened[value] then
      opened[value] = true
      entries(value, object, holder)
    end
    leaf(value, object, holder, keys)
    keys[#keys] = nil
  end

  return {
    object = function(object)
      leaf(object.spawn_number, object, "", keys, "object")
      leaf(#store.components[object.slot], object, "", COMPONENTS, "size")
      for _, name in ipairs(OWN_FIELDS) do
        field(object[name], object, "", name)
      end
    end,
    component = function(definition, values, component)
      local object = component.object
      field(definition.name, object, "", "components")
      for _, declared in ipairs(definition.schema.fields) do
        local value = rawget(values, declared.name)
        value = definition.core and holders.unshared(value) or value
        field(value, object, definition.name, declared.name)
      end
    end,
    part = function(part)
      if not has_objects_ended then
        has_objects_ended = true
        leaf(0, nil, "", keys, "object")
      end
      local counted = part.hashed and part.hashed(part.values) or part.values
      entries(type(counted) == "table" and counted or {}, nil, part.name)
    end,
    shared = function(name, declared)
      local changed = shared.changed_keys(declared)
      for _, key in ipairs(changed) do
        field(declared.values[key], nil, "shared." .. name, key, true)
      end
      if changed[1] then -- or it would matter which scripts have been loaded
        leaf(nil, nil, "shared." .. name, keys, "end")
      end
    end,
  }
end

---@param keys any[]
---@return string
local function path_of(keys)
  local path = ""
  for _, key in ipairs(keys) do
    path = path .. (type(key) == "string" and "." .. key or ("[%s]"):format(wording.show(key)))
  end
  return (path:gsub("^%.", ""))
end

---@param leaf retrace.Leaf
local function walk(leaf)
  digest.forget()
  holders.each(visitor_for(leaf))
  leaf(nil, nil, "shared state", {}, "end")
  leaf(tonumber(store.world.spawn_count), nil, "the world", { "number of objects spawned" })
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
  walk(function(value, object, holder, keys, aspect)
    local was = at < taken.count and taken.numbers[at] or DIGEST_SCALE
    at = at + 1
    if not found and was ~= number_for(value) then
      local is_plain = type(value) == "number" and was > DIGEST_SCALE
      found = { object = object, holder = holder, key = keys[1], value = value, aspect = aspect }
      found.path, found.was = path_of(keys), is_plain and was or nil
    end
  end)
  return found
end

---Objects come in spawn order, so the lower number is the one that only one of the states has.
---@param difference retrace.Difference
---@return boolean
local function is_object_missing(difference)
  local was, now = difference.was or 0, difference.value
  return was > 0 and (now == 0 or was < now)
end

---@param number number
---@return string
local function shortest(number)
  local short = ("%.15g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

---`object "door", component latch, field angle`
---@param difference retrace.Difference
---@return string
function trace.place(difference)
  local key = difference.path
  if difference.aspect == "object" then
    return is_object_missing(difference)
        and ("the object with spawn number %d"):format(difference.was)
      or store.label(difference.object --[[@as retrace.Object]])
  elseif key == "" then
    return difference.holder
  elseif not difference.object then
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
  if difference.aspect == "object" then
    return is_object_missing(difference) and "was there, and is not" or "is there, and was not"
  elseif difference.aspect == "end" then
    return "had changed a key that is now at its default"
  elseif difference.aspect == "key" then
    return "is there in place of another"
  elseif difference.aspect == "size" and difference.was then
    return ("had %d entries, and has %d"):format(difference.was, difference.value)
  elseif difference.was then
    return ("was %s, and is %s"):format(shortest(difference.was), shortest(difference.value))
  end
  return "is now " .. wording.show(difference.value)
end

return trace
