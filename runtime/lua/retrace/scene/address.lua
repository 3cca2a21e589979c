-- Paths such as `lift.position`, `lift.oscillator.amplitude` and `shared.score.best`.
local components = require("retrace.core.objects.components")
local fields = require("retrace.core.objects.fields")
local index = require("retrace.core.store.index")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local snapshot = require("retrace.core.snapshot")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local address = {}

---@param path string
---@return string[]
function address.split(path)
  local parts = {}
  for part in (path .. "."):gmatch("([^.]*)%.") do
    parts[#parts + 1] = part
  end
  return parts
end

---@param name string
---@param count integer how many objects have it
---@return string
function address.ambiguous(name, count)
  return ('"%s" is ambiguous: %d objects have that name; rename one'):format(name, count)
end

---Finds the one thing that a path starts with. A name may have dots in it; the longest wins.
---@generic T
---@param path string
---@param names table<string, any> those that exist
---@param named fun(name: string): T[]
---@return T?
---@return string[]|string rest the remaining parts, or the problem
function address.subject(path, names, named)
  local parts = address.split(path)
  for last = #parts, 1, -1 do
    local name = table.concat(parts, ".", 1, last)
    local matches = names[name] and named(name) or {}
    if #matches > 1 then
      return nil, address.ambiguous(name, #matches)
    elseif #matches == 1 then
      return matches[1], { unpack(parts, last + 1) }
    end
  end
  return nil, wording.unknown("object", parts[1], names)
end

---The living object that a path starts with.
---@param path string
---@return retrace.Object?
---@return string[]|string rest the remaining parts, or the problem
function address.object(path)
  return address.subject(path, index.names.rosters, function(name)
    return index.names:all(name)
  end)
end

---@param path string
---@return boolean
function address.is_shared(path)
  return path:find("^shared%.") ~= nil
end

local AXES = { x = 1, y = 2, z = 3 }

---@param value any in its JSON form
---@param keys string[]
---@param first integer
---@return any
---@return string? problem
local function descend(value, keys, first)
  for at = first, #keys do
    local key = keys[at]
    local inner = type(value) == "table" and value or {}
    value = inner[key]
    if value == nil then
      value = inner[AXES[key] or tonumber(key) or key]
    end
    if value == nil then
      return nil, wording.unknown(at == first and "property" or "key", key, tables.keys(inner))
    end
  end
  return value
end

---@param object retrace.Object
---@param key string
---@return any
local function field_json(object, key)
  local value = plain.to_json(fields.get[key](object.slot))
  if type(value) == "number" and key ~= "layer" then
    return json.float32(value)
  elseif type(value) == "table" then
    for at, item in ipairs(value) do
      if type(item) == "number" then
        value[at] = json.float32(item)
      end
    end
  end
  return value
end

---Reads what a path names, in the form that JSON output gives it.
---@param path string
---@return any value nil if there is no such thing
---@return string? problem
function address.get(path)
  if address.is_shared(path) or path == "shared" then
    return descend(shared.to_json(), address.split(path), 2)
  end
  local object, rest = address.object(path)
  if type(rest) == "string" then
    return nil, rest
  end
  ---@cast object retrace.Object
  local key = rest[1]
  if not key then
    return snapshot.object(object)
  end
  local component = object.components[key]
  if component then
    return descend(snapshot.fields(components.definition_of(component), component), rest, 2)
  elseif fields.get[key] then
    return descend(field_json(object, key), rest, 2)
  end
  local known = tables.copy(fields.get, object.components)
  return nil, wording.unknown("field or component", key, known)
end

return address
