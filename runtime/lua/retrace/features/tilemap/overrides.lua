-- Turns custom properties from Tiled into the fields and component properties of a description.
local fields = require("retrace.core.objects.fields")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

---A property that is to hold another of the map's objects.
---@class retrace.MapLink
---@field component string
---@field field retrace.Field
---@field key string the other's

---A description being put together.
---@class retrace.MapDraft
---@field raw table as `rt.spawn` takes it
---@field has string[] the components that it will have, its prefab's too, sorted
---@field links retrace.MapLink[]

local overrides = {}

---Tiled has no vecs or angles, so text is read by the field's type, as on the command line.
---@param field retrace.Field?
---@param value any
---@return any
local function converted(field, value)
  if not field or type(value) ~= "string" then
    return value
  elseif field == fields.schema.by_name.tags then
    local tags = {}
    for tag in value:gmatch("[^,%s]+") do
      tags[#tags + 1] = tag
    end
    return tags
  end
  local parsed, problem = types.parse(field, value)
  if problem then
    return value
  end
  return parsed
end

---Sets a component's property, adding the component if need be.
---@param draft retrace.MapDraft
---@param name string
---@param key string
---@param value any
function overrides.set(draft, name, key, value)
  local definition = registry.get(name)
  local field = definition and definition.schema.properties[key]
  local given = draft.raw.components[name] or {}
  draft.raw.components[name] = given
  if field and field.type ~= "table" and type(value) == "table" and value.object then
    table.insert(draft.links, { component = name, field = field, key = tostring(value.object) })
    return
  end
  local exclusive = definition and definition.schema.exclusive or {}
  for _, other in ipairs(tables.index_of(exclusive, key) and exclusive or {}) do
    given[other] = nil
  end
  given[key] = converted(field, value)
end

---@param draft retrace.MapDraft
---@param key string
---@param are_core boolean
---@return string[] components those of this kind that have such a property
local function owners_of(draft, key, are_core)
  local owners = {}
  for _, name in ipairs(draft.has) do
    local definition = registry.definitions[name]
    if (definition.core ~= nil) == are_core and definition.schema.properties[key] then
      owners[#owners + 1] = name
    end
  end
  return owners
end

---What to say of a name that fits nothing.
---@param draft retrace.MapDraft
---@param key string
---@return string
function overrides.unknown(draft, key)
  local names = {}
  for _, name in ipairs(draft.has) do
    names = tables.copy(names, registry.definitions[name].schema.properties)
  end
  return wording.unknown("property", key, tables.copy(names, fields.schema.by_name))
    .. ' If it is only a note, start its name with "_"'
end

---Applies one custom property. A bare name means a behaviour's property, or else a field of the
---object, or else a core component's property.
---@param draft retrace.MapDraft
---@param key string
---@param value any
---@return boolean fits
---@return string? ambiguity if it fits more than one
function overrides.apply(draft, key, value)
  if key:find("^_") then
    return true
  end
  local component, property = key:match("^(.+)%.([^.]+)$")
  local owners = component and { component } or owners_of(draft, key, false)
  local field = #owners == 0 and fields.schema.by_name[key]
  owners = #owners == 0 and owners_of(draft, key, true) or owners
  if field then
    draft.raw[key] = converted(field, value)
  elseif #owners == 1 then
    overrides.set(draft, owners[1], property or key, value)
  elseif #owners > 1 then
    local message = '"%s" could be for %s; name it like "%s.%s"'
    return false, message:format(key, table.concat(owners, " or "), owners[1], key)
  elseif type(value) == "table" and registry.get(key) then
    draft.raw.components[key] = draft.raw.components[key] or {}
    for member, setting in pairs(value) do
      overrides.set(draft, key, member, setting)
    end
  else
    return false
  end
  return true
end

return overrides
