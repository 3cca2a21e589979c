-- Checks the description of an object, as a scene, a prefab or `rt.spawn` gives it.
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local language = require("retrace.base.language")
local native = require("retrace.base.native")
local project = require("retrace.project.project")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

---Checked values for one object. `json.null` stands for "no value". Layers are never changed once
---they are made, so they can be shared.
---@class retrace.Layer
---@field fields table<string, any>
---@field components table<string, table|false> false, in a tweak, takes the component away
---@field is_sound? boolean its components have been found right together

---@class retrace.Description: retrace.Layer
---@field prefab? string
---@field children? retrace.Description[]
---@field uses_prefabs? boolean it or a descendant names one that has not been merged in
---@field size integer how many objects it makes
---@field height integer how many levels they are on
---@field index? integer its place in its list, if a scene gave it
---@field written? retrace.Description what the scene itself said, if this was merged from it
---@field under? retrace.Description the prefab, or the part of one, that it was merged over

local next = language.interpret_this_file()

local description = {}

local MAX_DEPTH = native.C.WORLD_MAX_DEPTH
local NOTHING = {}
local problem_at, within = sources.problem, sources.within

description.TOO_DEEP = ("objects are nested more than %d levels deep"):format(MAX_DEPTH)

---@param name any
---@param properties any
---@return table? checked
---@return retrace.Problem?
function description.check_component(name, properties)
  local definition, message = registry.get(name)
  if not definition then
    return nil, problem_at(assert(message), name)
  end
  local checked, refusal, key = schema.check(definition.schema, properties)
  if not checked then
    return nil, problem_at(assert(refusal), name, key)
  end
  return checked
end

---@param name string
---@return string?
local function missing_prefab(name)
  local file = "assets/prefabs/" .. name .. ".json"
  if sources.accepted[file] or project.find(file) then
    return nil
  elseif project.lookup(file) then
    return select(2, project.find(file))
  end
  return wording.unknown("prefab", name, project.names("assets/prefabs", ".json"))
end

---What is wrong with a name that a property holds, if anything.
---@param field retrace.Field
---@param value any
---@param object_names? table<string, any> those that exist; nil lets any name pass
---@return string?
function description.reference_problem(field, value, object_names)
  if type(value) ~= "string" then
    return nil
  elseif field.type == "object" and object_names and not object_names[value] then
    return wording.unknown("object", value, object_names)
  elseif field.type == "prefab" then
    return missing_prefab(value)
  end
  return nil
end

---What is wrong with a component's checked properties once they are all there, if anything.
---@param name string
---@param checked table
---@param object_names? table<string, any>
---@return retrace.Problem?
function description.component_problem(name, checked, object_names)
  local definition = registry.definitions[name]
  for key, value in next, checked do
    local field = definition.schema.by_name[key]
    local message = field and description.reference_problem(field, value, object_names)
    if message then
      return problem_at(message, name, key)
    end
  end
  local validate = definition.core and definition.core.validate
  local message = validate and validate(schema.fill(definition.schema, checked))
  return message and problem_at(message, name)
end

---Each of these checks one key of a description, and puts the result in its place.
---@type table<string, fun(result: retrace.Description, value: any, depth: integer): retrace.Problem?>
local parts = {}

function parts.prefab(result, value)
  if type(value) ~= "string" then
    return problem_at(wording.expected("a prefab's name", value))
  end
  result.prefab, result.uses_prefabs = value, true
  local message = missing_prefab(value)
  return message and problem_at(message)
end

---Loads the scripts that are named and not loaded yet, in a fixed order.
---@param named table
---@return retrace.Problem?
local function load_behaviours(named)
  local are_loaded = true
  for name in next, named do
    are_loaded = are_loaded and registry.definitions[name] ~= nil
  end
  if are_loaded then
    return nil
  end
  for name in pairs(named) do
    local _, message = registry.get(name)
    if message then
      return problem_at(message, name)
    end
  end
  return nil
end

function parts.components(result, value)
  if type(value) ~= "table" or value[1] ~= nil then
    return problem_at(wording.expected('components by name, such as {"shape": {...}}', value))
  end
  local load_problem = load_behaviours(value)
  if load_problem then
    return load_problem
  end
  result.components = {}
  for name, properties in next, value do
    local checked, problem = description.check_component(name, properties)
    if problem then
      return problem
    end
    result.components[name] = checked
  end
  return nil
end

---Gives a description its children, and works out its size and height.
---@param described retrace.Description
---@param children retrace.Description[]?
function description.set_children(described, children)
  described.children = children
  described.size, described.height = 1, 1
  for _, child in ipairs(children or NOTHING) do
    described.size = described.size + child.size
    described.height = math.max(described.height, child.height + 1)
  end
end

function parts.children(result, value, depth)
  local children, problem = description.check_list(value, depth + 1)
  description.set_children(result, children)
  for _, child in ipairs(children or NOTHING) do
    result.uses_prefabs = result.uses_prefabs or child.uses_prefabs
  end
  return problem
end

---@param result retrace.Description
---@param key any
---@param value any
---@return retrace.Problem?
local function check_field(result, key, value)
  local field = fields.schema.by_name[key]
  if not field then
    if type(key) == "string" and registry.names()[key] then
      return problem_at(('unknown key "%s"; put it inside "components"'):format(key))
    end
    return problem_at(wording.unknown("key", key, tables.copy(fields.schema.by_name, parts)))
  end
  local checked, message = types.check(field, value)
  result.fields[key] = checked
  return message and problem_at(message)
end

---@param raw any
---@param other_keys? table<string, true> keys that the caller deals with
---@param depth? integer
---@return retrace.Description?
---@return retrace.Problem?
function description.check(raw, other_keys, depth)
  if type(raw) ~= "table" or raw[1] ~= nil then
    return nil, problem_at(wording.expected('an object, such as {"name": "crate"}', raw))
  elseif (depth or 1) > MAX_DEPTH then
    return nil, problem_at(description.TOO_DEEP)
  end
  local result = { fields = {}, components = NOTHING, size = 1, height = 1 }
  for key, value in next, raw do
    local problem
    if parts[key] then
      problem = parts[key](result, value, depth or 1)
    elseif not (other_keys and other_keys[key]) then
      problem = check_field(result, key, value)
    end
    if problem then
      return nil, within(problem, key)
    end
  end
  return result
end

---@param raw any
---@param depth integer
---@return retrace.Description[]?
---@return retrace.Problem?
function description.check_list(raw, depth)
  if not json.is_array(raw) then
    return nil, problem_at(wording.expected("a list of objects", raw))
  end
  local list = {}
  for at, item in ipairs(raw) do
    local checked, problem = description.check(item, nil, depth)
    if not checked then
      return nil, within(assert(problem), at)
    end
    list[at] = checked
  end
  return list
end

---@param under table<string, table|false>
---@param over table<string, table|false>
---@return table<string, table|false>
function description.merge_components(under, over)
  if not next(over) then
    return under
  end
  local merged = tables.copy(under)
  for name, properties in next, over do
    local definition = registry.definitions[name]
    if properties and merged[name] and definition then
      merged[name] = schema.merge(definition.schema, merged[name], properties)
    else
      merged[name] = properties or nil
    end
  end
  return merged
end

---One layer over another, property by property.
---@param under retrace.Layer
---@param over retrace.Layer
---@return retrace.Layer
function description.merge(under, over)
  return {
    fields = tables.copy(under.fields, over.fields),
    components = description.merge_components(under.components, over.components),
  }
end

return description
