-- Turns declarations into schemas. Scene loading, tweaks, the inspector, dumps, saves, rewind and
-- the reference all read a component's schema, and none has a list of its own.
local color = require("retrace.base.color")
local constructors = require("retrace.core.schema.constructors")
local json = require("retrace.base.json")
local keys = require("retrace.base.keys")
local new_table = require("table.new")
local numbers = require("retrace.base.numbers")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local state_values = require("retrace.core.schema.values")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local unrolled = require("retrace.base.unrolled")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.Field
---@field name string
---@field type string a key of `types.all`
---@field default any in its stored form; nil if there is none
---@field optional boolean whether it may be nil
---@field is_state boolean
---@field has_instances? boolean whether its default holds tables with metatables
---@field is_exclusive? boolean it is among its schema's `exclusive`
---@field min? number
---@field max? number
---@field step? number how far one notch moves it in the inspector
---@field options? any[]
---@field doc? string
---@field uniform? boolean a vec that also takes one number for both axes
---@field check? fun(value: any): any, string? a further test: returns the value, or nil and why not

---@class retrace.Schema
---@field fields retrace.Field[] properties and then state, each sorted by name
---@field by_name table<string, retrace.Field>
---@field properties table<string, retrace.Field>
---@field exclusive? string[] properties of which only one may have a value

local schema = {}

local rawequal = rawequal

local DECLARATION_KEYS =
  { "type", "default", "min", "max", "step", "options", "doc", "optional", "uniform", "check" }

---@param declaration table
---@return string
local function infer_type(declaration)
  local default = declaration.default
  if declaration.options then
    return "enum"
  elseif vec.is(default) then
    return "vec"
  elseif color.is(default) or (type(default) == "string" and color.convert(default)) then
    return "color"
  end
  if types.all[type(default)] then
    return type(default)
  end
  return "table"
end

---@param options any
---@return boolean
local function is_list_of_options(options)
  return tables.is_list(options) and #options > 0
end

---@param field retrace.Field
---@return string?
local function declaration_problem(field)
  if not types.all[field.type] then
    return wording.unknown("type", field.type, types.all)
  elseif (field.type == "enum" or field.options) and not is_list_of_options(field.options) then
    return 'an enum needs a list of options, such as { "easy", "hard" }'
  end
  for _, key in ipairs({ "min", "max", "step" }) do
    if field[key] ~= nil and type(field[key]) ~= "number" then
      return key .. ": " .. wording.expected("a number", field[key])
    end
  end
  return nil
end

---The default of a field that declares none: its first option, or the nearest to zero that it allows.
---@param field retrace.Field
---@return any
local function implied_default(field)
  local zero = types.all[field.type].zero
  if field.options then
    return field.options[1]
  elseif type(zero) == "number" then
    return numbers.clamp(zero, field.min, field.max)
  end
  return zero
end

---@param value any a default that has been checked, and so has no cycle among its plain tables
---@return boolean
local function has_instances(value)
  if not plain.is_table(value) then
    return type(value) == "table"
  end
  for _, item in next, value do
    if has_instances(item) then
      return true
    end
  end
  return false
end

---@param field retrace.Field
---@return string? problem
local function settle_default(field)
  if field.default == nil and not field.optional then
    field.default = implied_default(field)
  end
  if types.all[field.type].zero == nil and field.type ~= "enum" then
    field.optional = true
  end
  -- math.huge is a natural start for "the nearest so far", though no file could say it.
  if field.type == "number" and (field.default == math.huge or field.default == -math.huge) then
    return nil
  end
  local default, problem = types.check(field, field.default)
  field.default = schema.value_of(default)
  field.has_instances = has_instances(field.default) or nil
  if problem and problem:find("got a function$") then
    problem = problem .. "; to refer to a module, declare the field as false and assign it in start"
  end
  return problem and "its default: " .. problem
end

---@param declaration table
---@return any key the first that no declaration has, or nil
local function foreign_key(declaration)
  for key in pairs(declaration) do
    if not tables.index_of(DECLARATION_KEYS, key) then
      return key
    end
  end
  return nil
end

---Whether the value is the long form of a declaration, rather than a default.
---@param value any
---@return boolean
function schema.is_declaration(value)
  if type(value) ~= "table" or debug.getmetatable(value) then
    return false
  elseif value.type ~= nil or value.default ~= nil then
    return true
  end
  -- Data may have a key called `options` too, as a menu does, so the rest must fit an enum.
  return is_list_of_options(value.options)
    and type(value.options[1]) ~= "table"
    and foreign_key(value) == nil
end

---One field, from its default or from a table with `type`, `default` or `options`. A mistake raises.
---@param name string
---@param declaration any
---@param is_state? boolean
---@return retrace.Field
function schema.field(name, declaration, is_state)
  if not schema.is_declaration(declaration) then
    declaration = { default = declaration }
  end
  local unknown = foreign_key(declaration)
  if unknown ~= nil then
    raise('field "%s": %s', name, wording.unknown("key", unknown, DECLARATION_KEYS))
  end
  local field = tables.copy(declaration, { name = name, is_state = is_state or false })
  field.type = field.type or infer_type(field)
  local problem = declaration_problem(field) or settle_default(field)
  if problem then
    raise('field "%s": %s', name, problem)
  end
  return field
end

---@param result retrace.Schema
---@param declarations any
---@param is_state boolean
local function add_fields(result, declarations, is_state)
  local section = is_state and "state" or "properties"
  if type(declarations) ~= "table" then
    raise("%s: %s", section, wording.expected("a table of names and defaults", declarations))
  end
  for name, declaration in pairs(declarations) do
    if type(name) ~= "string" then
      raise("%s: every field needs a name, as in { speed = 100 }", section)
    elseif name == "object" or result.by_name[name] then
      raise('%s: the name "%s" is taken; call the field something else', section, name)
    end
    local field = schema.field(name, declaration, is_state)
    result.fields[#result.fields + 1] = field
    result.by_name[name] = field
    if not is_state then
      result.properties[name] = field
    end
  end
end

---A schema with just these properties.
---@param properties table<string, any>
---@return retrace.Schema
function schema.new(properties)
  local result = { fields = {}, by_name = {}, properties = {} }
  add_fields(result, properties, false)
  return result
end

---A component's schema, which also has `enabled`.
---@param properties? table<string, any>
---@param state? table<string, any>
---@return retrace.Schema
function schema.for_component(properties, state)
  local result = schema.new({ enabled = { default = true, doc = "Whether the component runs" } })
  add_fields(result, properties or {}, false)
  add_fields(result, state or {}, true)
  return result
end

---A checked value as a script sees it: `json.null` becomes nil.
---@param checked any
---@return any
function schema.value_of(checked)
  if rawequal(checked, json.null) then
    return nil
  end
  return checked
end

---@param checked any
---@return boolean
local function has_value(checked)
  return not rawequal(schema.value_of(checked), nil)
end

---@param described retrace.Schema
---@param key any
---@return string
function schema.not_a_property(described, key)
  if described.by_name[key] then
    local message = '"%s" is state, which only play changes; declare it as a property to set it'
    return message:format(key)
  end
  return wording.unknown("property", key, described.properties)
end

local count_exclusive = unrolled.record(function(key, value, described, count)
  local field = described.by_name[key]
  if field and field.is_exclusive and has_value(value) then
    count[1] = count[1] + 1
  end
end)

---How many of the properties that exclude each other have a value.
---@param described retrace.Schema
---@param checked table
---@return integer
local function exclusives_in(described, checked)
  local count = { 0 }
  if described.exclusive then
    count_exclusive(checked, described, count)
  end
  return count[1]
end

---@param described retrace.Schema
---@param checked table with two that exclude each other
---@return string problem
---@return string key
local function exclusive_problem(described, checked)
  local given = {}
  for _, key in ipairs(described.exclusive) do
    given[#given + 1] = has_value(checked[key]) and key or nil
  end
  local choices = table.concat(described.exclusive, ", ")
  return ('give only one of %s, not both "%s" and "%s"'):format(choices, given[1], given[2]),
    given[2]
end

---Says that only one of these properties may have a value.
---@param described retrace.Schema
---@param names string[]?
function schema.set_exclusive(described, names)
  described.exclusive = names
  for _, name in ipairs(names or {}) do
    described.by_name[name].is_exclusive = true
  end
end

local check_properties = unrolled.record(function(key, value, described, checked)
  local field = described.properties[key]
  if not field then
    return { message = schema.not_a_property(described, key), key = key }
  end
  local result, problem = types.check(field, value)
  checked[key] = result
  return problem and { message = problem, key = key }
end)

---Checks a table of properties.
---@param described retrace.Schema
---@param values any
---@return table? checked
---@return string? problem
---@return any key where the problem is
function schema.check(described, values)
  if type(values) ~= "table" then
    return nil, wording.expected("a table of properties, such as {}", values)
  end
  local count = keys.count(values)
  local checked = new_table(0, count)
  local refusal = check_properties(values, described, checked)
  if refusal then
    return nil, refusal.message, refusal.key
  elseif count > 1 and exclusives_in(described, checked) > 1 then
    return nil, exclusive_problem(described, checked)
  end
  return checked
end

local take_from = unrolled.list(function(key, _, source, target)
  target[key] = source[key]
end)

---One table of checked properties over another, as a new table.
---@param described retrace.Schema
---@param under table
---@param over table
---@return table
function schema.merge(described, under, over)
  local merged = unrolled.copy(under, over)
  if exclusives_in(described, over) > 0 then
    take_from(described.exclusive, over, merged)
  end
  return merged
end

---A checked value as it is stored, or else the field's default. It is not a copy.
---@param field retrace.Field
---@param checked any
---@return any
function schema.or_default(field, checked)
  if rawequal(checked, nil) then
    return field.default
  end
  return (schema.value_of(checked))
end

---@type retrace.Choose
local function copy_or_default(field, checked)
  return (plain.copy(schema.or_default(field, checked)))
end

---Every field's value: the checked one, or else a copy of its default.
---@param described retrace.Schema
---@param checked table
---@return table
function schema.fill(described, checked)
  return (constructors.of(described)(schema.or_default, copy_or_default, checked))
end

---The field's value among some checked properties, or else its default. It is not a copy.
---@param field retrace.Field
---@param checked table
---@return any
function schema.pick(field, checked)
  return (schema.or_default(field, checked[field.name]))
end

---A copy of a field's default that shares nothing with it.
---@param field retrace.Field
---@return any
function schema.fresh_default(field)
  if field.has_instances then
    return state_values.clone(field.default)
  end
  return plain.copy(field.default)
end

return schema
