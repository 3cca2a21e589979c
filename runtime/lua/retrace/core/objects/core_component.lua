-- Defines the components that the runtime itself provides.
--
-- Their values live in Lua like a behaviour's, so the inspector, dumps and rewind treat both alike.
-- Scripts hold a proxy, {values, object}, which checks each write and hands it to `apply`.
-- Instances that were given the same properties may share one table of values until they change.
local apart = require("retrace.base.apart")
local constructors = require("retrace.core.schema.constructors")
local index = require("retrace.core.store.index")
local phase = require("retrace.core.sim.phase")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

---A behaviour's instance or a core component. Its properties and state are its fields.
---@class retrace.Component
---@field object retrace.Object
---@field enabled boolean
---@field [string] any

---`apply` mirrors the values into C, `enabled` too. Its `changed` is nil when the component arrives,
---which it also does when a rewind brings it back.
---@class retrace.CoreComponent
---@field name string
---@field doc string
---@field properties table<string, any> as for a behaviour
---@field state? table<string, any>
---@field exclusive? string[] properties of which setting one clears the others
---@field is_shareable? boolean its values name no object, and change only through `write`
---@field order? number among the core components of one object; 0 by default
---@field methods? table<string, function> called on the proxy
---@field validate? fun(values: table): string? what is wrong with the values taken together
---@field validated? table<string, true> the properties that `validate` reads; by default all
---@field ignores_repeats? boolean a script's write of the value that is there need not be applied
---@field apply? fun(slot: integer, values: table, changed: string?)
---@field start? fun(slot: integer, values: table) once, when behaviours start
---@field merge_saved? fun(key: string, now: any, saved: any): any what a field gets when a save loads
---@field detach? fun(slot: integer, values: table) the component or its object is gone

local core_component = {}

local rawget, type = rawget, type

-- Where a proxy keeps its two parts.
local VALUES, OBJECT = 1, 2

-- Core components come before any behaviour.
local CORE_ORDER = -1e9

---The table that holds a core component's values. Change them through `write`.
---@param component retrace.Component
---@return table
function core_component.values(component)
  return (rawget(component, VALUES))
end

---Checked properties that many objects get, each with the values that it gives, once those are made.
---@type table<table, table|true>
local common = setmetatable({}, { __mode = "k" })
---@type table<table, true>
local shared_values = setmetatable({}, { __mode = "k" })

---Says that many objects are likely to get these checked properties.
---@param checked table
function core_component.expect_many(checked)
  common[checked] = common[checked] or true
end

---The values for a new instance of a shareable component.
---@param definition retrace.Definition
---@param checked table
---@return table
function core_component.shareable_values(definition, checked)
  local known = common[checked]
  if type(known) == "table" then
    return known
  end
  local values = constructors.of(definition.schema)(schema.or_default, schema.or_default, checked)
  if known then
    common[checked], shared_values[values] = values, true
  end
  return values
end

---@type retrace.Choose
local function as_it_is(_, value)
  return value
end

---The table of a core component's values, which from now on is its alone.
---@param component retrace.Component
---@return table
function core_component.own_values(component)
  local values = rawget(component, VALUES)
  if shared_values[values] then
    local construct = constructors.of(getmetatable(component).definition.schema)
    values = construct(as_it_is, as_it_is, values)
    rawset(component, VALUES, values)
  end
  return values
end

---The object named in a checked value, or the value itself.
---@param field retrace.Field
---@param value any
---@return any
local function with_object(field, value)
  if field.type == "object" and type(value) == "string" then
    return index.names:first(value) or raise(wording.unknown("object", value, index.names.rosters))
  end
  return value
end

---What the values would be after a write.
---@param definition retrace.Definition
---@param values table
---@param key string
---@param value any
---@return table
local function preview(definition, values, key, value)
  local after = schema.merge(definition.schema, values, { [key] = value })
  after[key] = value
  return after
end

---Why this write would make the values wrong together, or nil.
---@param component retrace.Component
---@param key string
---@param value any
---@return string?
function core_component.refusal(component, key, value)
  local definition = getmetatable(component).definition
  local validate, validated = definition.core.validate, definition.core.validated
  if not validate or (validated and not validated[key]) then
    return nil
  end
  return validate(preview(definition, rawget(component, VALUES), key, value))
end

---@param component retrace.Component
---@param key string
---@param value any
local function put(component, key, value)
  local values = rawget(component, VALUES)
  if store.journal and not plain.equal(values[key], value) then
    store.journal:changing(component, key, values[key])
  end
  values[key] = value
end

---@param component retrace.Component
---@param names string[]
local function clear(component, names)
  for _, name in ipairs(names) do
    put(component, name, nil)
  end
end

---Stores a value that has been checked, lets rewind know, and applies it.
---@param component retrace.Component
---@param key string
---@param value any
function core_component.write(component, key, value)
  local definition = getmetatable(component).definition
  local values, object = core_component.own_values(component), rawget(component, OBJECT)
  local field = definition.schema.by_name[key]
  local displaces = field and field.is_exclusive and rawequal(values[key], nil)
  if displaces and not rawequal(value, nil) then
    -- A loop here would in the end keep every write to any component from being compiled.
    apart(clear, component, definition.schema.exclusive)
  end
  put(component, key, value)
  local is_attached = store.is_alive(object)
    and store.components[object.slot][definition.name] == component
  if is_attached and definition.core.apply then
    definition.core.apply(object.slot, values, key)
  end
end

---@param definition retrace.Definition
---@param key any
local function raise_unknown(definition, key)
  local names = tables.copy(definition.schema.by_name, definition.core.methods)
  raise("%s: %s", definition.name, wording.unknown("property", key, names))
end

---@param definition retrace.Definition
---@return table
local function proxy_metatable(definition)
  local fields, methods = definition.schema.by_name, definition.core.methods or {}
  local metatable, ignores_repeats = { definition = definition }, definition.core.ignores_repeats

  function metatable.__index(component, key)
    if fields[key] then
      -- A copy, since a change inside a colour or table would never reach `apply`.
      return plain.copy(rawget(component, VALUES)[key])
    elseif key == "object" then
      return (rawget(component, OBJECT))
    elseif type(key) == "string" and not methods[key] then
      raise_unknown(definition, key)
    end
    return methods[key]
  end

  function metatable.__newindex(component, key, value)
    local field = fields[key]
    if not field then
      raise_unknown(definition, key)
    end
    phase.require_simulating()
    store.slot_of(rawget(component, OBJECT)) -- raises if the object is gone
    local checked, problem = types.check(field, value)
    checked = with_object(field, schema.value_of(checked))
    problem = problem or core_component.refusal(component, key, checked)
    if problem then
      raise("%s.%s: %s", definition.name, key, problem)
    elseif not (ignores_repeats and rawequal(rawget(component, VALUES)[key], checked)) then
      core_component.write(component, key, checked)
    end
  end

  function metatable.__tostring(component)
    return ("%s of %s"):format(definition.name, store.label(rawget(component, OBJECT)))
  end

  return metatable
end

---Scenes can name it once app/world.lua has added it to the registry.
---@param core retrace.CoreComponent
---@return retrace.Definition
function core_component.define(core)
  local definition = {
    name = core.name,
    doc = core.doc,
    core = core,
    order = CORE_ORDER + (core.order or 0),
    schema = schema.for_component(core.properties, core.state),
  }
  schema.set_exclusive(definition.schema, core.exclusive)
  definition.metatable = proxy_metatable(definition)

  return definition
end

return core_component
