-- Checks the description of an object, as a scene, a prefab or `rt.spawn` gives it.
local apart = require("retrace.base.apart")
local core_component = require("retrace.core.objects.core_component")
local field_schema = require("retrace.core.objects.field_schema")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local keys = require("retrace.base.keys")
local native = require("retrace.base.native")
local new_table = require("table.new")
local project = require("retrace.project.project")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")
local wording = require("retrace.base.wording")

---Checked values for one object. `json.null` stands for "no value". Layers are never changed once
---they are made, so they can be shared.
---@class retrace.Layer
---@field fields table<string, any>
---@field components table<string, table|false> false, in a tweak, takes the component away
---@field scripted? table<string, true> in a tweak, components that scripts give, which it does not add
---@field is_sound? boolean its components have been found right together

---@class retrace.Description: retrace.Layer
---@field prefab? string
---@field loaded_as? string its own name, if it is a prefab
---@field children? retrace.Description[]
---@field uses_prefabs? boolean it or a descendant names one that has not been merged in
---@field size integer how many objects it makes
---@field height integer how many levels they are on
---@field index? integer its place in its list, if a scene gave it
---@field written? retrace.Description what the scene itself said, if this was merged from it
---@field under? retrace.Description the prefab, or the part of one, that it was merged over

---What has been checked in one scene, by `keys.contents`. Objects that say the same share the result.
---@class retrace.Seen
---@field prefabs table<string, true> the names that have a file
---@field sets table<number, table<string, table>>
---@field properties table<string, table<number, table>> by component

local description = {}

local MAX_DEPTH = native.C.WORLD_MAX_DEPTH
local NOTHING, WEAK_KEYS = {}, { __mode = "k" }
-- Most descriptions have no children, and are smaller for not saying so themselves.
local CHILDLESS = { __index = { size = 1, height = 1 } }
local CHILDLESS_PREFAB = { __index = { size = 1, height = 1, uses_prefabs = true } }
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

---@type table<string, string> for those that have been found, which saves joining the text again
local prefab_files = {}

---@param name string
---@return string?
local function missing_prefab(name)
  local file = prefab_files[name] or ("assets/prefabs/" .. name .. ".json")
  if sources.accepted[file] or project.find(file) then
    prefab_files[name] = file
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

local any_bad_reference = unrolled.record(function(key, value, definition, object_names)
  local field = definition.schema.by_name[key]
  local message = field and description.reference_problem(field, value, object_names)
  return message and problem_at(message, definition.name, key)
end)

---What is wrong with a component's checked properties once they are all there, if anything.
---@param name string
---@param checked table
---@param object_names? table<string, any>
---@return retrace.Problem?
function description.component_problem(name, checked, object_names)
  local definition = registry.definitions[name]
  local problem = any_bad_reference(checked, definition, object_names)
  if problem then
    return problem
  end
  local validate = definition.core and definition.core.validate
  local message = validate and validate(schema.fill(definition.schema, checked))
  return message and problem_at(message, name)
end

---@alias retrace.PartCheck fun(into: retrace.Description, value: any, depth: integer, seen: any): retrace.Problem?

---Each of these checks one key of a description, and puts the result in its place.
---@type table<string, retrace.PartCheck>
local parts = {}

function parts.prefab(result, value, _, seen)
  if type(value) ~= "string" then
    return problem_at(wording.expected("a prefab's name", value))
  end
  setmetatable(result, CHILDLESS_PREFAB).prefab = value
  local message = not (seen and seen.prefabs[value]) and missing_prefab(value)
  if seen then
    seen.prefabs[value] = true
  end
  return message and problem_at(message) or nil
end

---Loads the scripts that are named and not loaded yet, in a fixed order.
local load_behaviours = unrolled.record(function(name)
  if not registry.definitions[name] then
    local _, message = registry.get(name)
    return message and problem_at(message, name)
  end
end)

---@param name string
---@param properties any
---@param seen retrace.Seen
---@return table? checked
---@return retrace.Problem?
local function check_component_once(name, properties, seen)
  local known = seen.properties[name] or {}
  seen.properties[name] = known
  local contents = type(properties) == "table" and keys.contents(properties)
  if known[contents] then
    core_component.expect_many(known[contents])
    return known[contents]
  end
  local checked, problem = description.check_component(name, properties)
  if contents then
    known[contents] = checked
  end
  return checked, problem
end

local check_each_component = unrolled.record(function(name, properties, into, seen)
  local check = seen and check_component_once or description.check_component
  local checked, problem = apart(check, name, properties, seen)
  into[name] = checked
  return problem
end)

---Says that many objects are likely to get these components.
---@type fun(components: table<string, table|false>)
description.expect_many = unrolled.record(function(_, checked)
  core_component.expect_many(checked)
end)

---For components that many objects of a scene have: what they come to over each prefab's.
---@type table<table, table<table, table>>
local merges = setmetatable({}, WEAK_KEYS)

---Whether several objects of a scene have these very components.
---@param components table<string, table|false>
---@return boolean
function description.is_common(components)
  return merges[components] ~= nil
end

---Checks a description's components.
---@param value any
---@param seen? retrace.Seen
---@return table<string, table>? checked
---@return retrace.Problem?
function description.check_components(value, seen)
  if type(value) ~= "table" or value[1] ~= nil then
    return nil, problem_at(wording.expected('components by name, such as {"shape": {...}}', value))
  end
  local contents = seen and keys.contents(value)
  if seen and seen.sets[contents] then
    local common = seen.sets[contents]
    description.expect_many(common)
    merges[common] = merges[common] or setmetatable({}, WEAK_KEYS)
    return common
  end
  local checked = new_table(0, keys.count(value))
  local problem = load_behaviours(value) or check_each_component(value, checked, seen)
  if seen and contents then
    seen.sets[contents] = checked
  end
  return not problem and checked or nil, problem
end

function parts.components(result, value, _, seen)
  local checked, problem = description.check_components(value, seen)
  result.components = checked or NOTHING
  return problem
end

local measure_children = unrolled.list(function(child, _, described)
  described.size = described.size + child.size
  described.height = math.max(described.height, child.height + 1)
end)

---Gives a description its children, and works out its size and height.
---@param described retrace.Description
---@param children retrace.Description[]?
function description.set_children(described, children)
  described.children = children
  described.size, described.height = 1, 1
  measure_children(children or NOTHING, described)
end

local any_uses_prefabs = unrolled.list(function(child)
  return child.uses_prefabs
end)

function parts.children(result, value, depth, seen)
  local children, problem = description.check_list(value, depth + 1, seen)
  description.set_children(result, children)
  result.uses_prefabs = any_uses_prefabs(children or NOTHING)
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
  local checked, message = field_schema.try(field, value)
  result.fields[key] = checked
  return message and problem_at(message)
end

local check_keys = unrolled.record(function(key, value, result, checking)
  local problem
  if parts[key] then
    problem = parts[key](result, value, checking.depth, checking.seen)
  elseif not (checking.other_keys and checking.other_keys[key]) then
    problem = check_field(result, key, value)
  end
  return problem and within(problem, key)
end)

---The same as `check` gives for these parts, which it has checked before.
---@param values table<string, any> its fields
---@param components table<string, table>
---@param prefab string?
---@return retrace.Description
function description.childless(values, components, prefab)
  local result = { fields = values, components = components, prefab = prefab }
  return (setmetatable(result, prefab and CHILDLESS_PREFAB or CHILDLESS))
end

---@param raw any
---@param other_keys? table<string, true> keys that the caller deals with
---@param depth? integer
---@param seen? retrace.Seen
---@return retrace.Description?
---@return retrace.Problem?
function description.check(raw, other_keys, depth, seen)
  if type(raw) ~= "table" or raw[1] ~= nil then
    return nil, problem_at(wording.expected('an object, such as {"name": "crate"}', raw))
  elseif (depth or 1) > MAX_DEPTH then
    return nil, problem_at(description.TOO_DEEP)
  end
  local field_count = keys.count(raw) - (raw.prefab and 1 or 0) - (raw.components and 1 or 0)
  local result = setmetatable(new_table(0, 4), CHILDLESS)
  result.fields, result.components = new_table(0, math.max(0, field_count)), NOTHING
  local checking = { other_keys = other_keys, depth = depth or 1, seen = seen }
  local problem = check_keys(raw, result, checking)
  if problem then
    return nil, problem
  end
  return result
end

local check_items = unrolled.list(function(item, at, list, depth, seen)
  local checked, problem = apart(description.check, item, nil, depth, seen)
  list[at] = checked
  return problem and within(problem, at)
end)

---@param raw any
---@param depth integer
---@param seen? retrace.Seen
---@return retrace.Description[]?
---@return retrace.Problem?
function description.check_list(raw, depth, seen)
  if not json.is_array(raw) then
    return nil, problem_at(wording.expected("a list of objects", raw))
  end
  local list = new_table(#raw, 0)
  local problem = check_items(raw, list, depth, seen)
  if problem then
    return nil, problem
  end
  return list
end

local merge_into = unrolled.record(function(name, properties, merged)
  local definition = registry.definitions[name]
  if properties and merged[name] and definition then
    merged[name] = schema.merge(definition.schema, merged[name], properties)
  else
    merged[name] = properties or nil
  end
end)

---@param under table<string, table|false>
---@param over table<string, table|false>
---@return table<string, table|false>
function description.merge_components(under, over)
  if over == NOTHING or keys.count(over) == 0 then
    return under
  end
  local known = merges[over]
  if known and known[under] then
    return known[under]
  end
  local merged = unrolled.copy(under)
  merge_into(over, merged)
  if known then
    known[under] = merged
    description.expect_many(merged)
  end
  return merged
end

local has_other_keys = unrolled.record(function(key, _, other)
  return rawequal(other[key], nil)
end)

---@param under retrace.Layer
---@param over retrace.Layer one that has `scripted`
---@return table<string, table|false> # its components, but for those that it must not add
local function components_that_apply(under, over)
  local kept = unrolled.copy(over.components)
  for name in pairs(over.scripted) do
    kept[name] = under.components[name] and kept[name]
  end
  return kept
end

---One layer over another, property by property.
---@param under retrace.Layer
---@param over retrace.Layer
---@return retrace.Layer
function description.merge(under, over)
  local is_covered = not has_other_keys(under.fields, over.fields)
  local components = over.scripted and components_that_apply(under, over) or over.components
  return {
    fields = is_covered and over.fields or unrolled.copy(under.fields, over.fields),
    components = description.merge_components(under.components, components),
  }
end

return description
