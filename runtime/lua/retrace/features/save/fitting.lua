-- Puts a save's values into components, shared state and the features' state.
--
-- The game may have changed since, and the file may be anyone's. So each value is checked, and one
-- that has no place any more, or does not fit it, is left out with a warning. A script's own
-- writes are never checked, so the save notes the declared type beside any that would not pass. Such a
-- value comes back as it was while the field has that type.
local apart = require("retrace.base.apart")
local classes = require("retrace.project.classes")
local components = require("retrace.core.objects.components")
local core_component = require("retrace.core.objects.core_component")
local log = require("retrace.base.log")
local plain = require("retrace.core.schema.plain")
local random = require("retrace.core.sim.random")
local schema = require("retrace.core.schema")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local values = require("retrace.core.schema.values")
local walks = require("retrace.core.schema.walks")

local fitting = {}

local HAS_RANGE = { number = true, vec = true, color = true }
local IS_REFERENCE = { ["nil"] = true, component = true, class = true }

---@param field retrace.Field
---@param value any
---@param is_scripts boolean whether the field is a script's, which may hold what it likes
---@return boolean fits
---@return any value in its stored form
local function fit(field, value, is_scripts)
  local kind = values.kind(value)
  if is_scripts and field.type == kind and HAS_RANGE[kind] then
    -- A script's own writes may have passed the declared range.
    return true, value
  elseif is_scripts and (IS_REFERENCE[kind] or classes.is_module(value)) then
    return field.is_state or field.optional or field.type == "table", value
  elseif field.is_state and field.default == false then
    return kind ~= "nil", value -- false is Lua's "nothing yet", whatever comes later
  elseif is_scripts and field.type == "table" and values.has_contents(value) then
    return true, value -- not a copy, since other state may refer to it
  elseif field.type == "object" and kind == "string" then
    return false
  end
  local checked, problem = types.check(field, value)
  if is_scripts and not problem and field.type == "color" and kind == "string" then
    return true, value -- a script's own writes are not converted, so neither is this
  end
  return not problem, schema.value_of(checked)
end

---Whether a script has put in its field what loading would refuse or convert.
---@param field retrace.Field
---@param value any
---@return boolean
function fitting.is_unusual(field, value)
  if field.type == type(value) and not field.options then
    return field.type == "string" and field.check ~= nil
  end
  local fits, fitted = fit(field, value, true)
  return not (fits and rawequal(fitted, value))
end

---@param owner string
---@param key any
local function warn_of_misfit(owner, key)
  log.warn(("the saved %s.%s no longer fits, and was left out"):format(owner, tostring(key)))
end

---@param contents table the save's
---@param decoder retrace.Decoder
---@param warns boolean
function fitting.shared(contents, decoder, warns)
  local copies, cleared = {}, {}
  local declared = type(contents.declared) == "table" and contents.declared or {}
  for name, encoded in pairs(contents.shared) do
    local decoded = decoder:decode_shared(encoded)
    if type(name) == "string" and type(decoded) == "table" then
      copies[name] = tables.copy(decoded)
      for key, field in pairs(shared.tables[name] and shared.tables[name].fields or {}) do
        local fits, value = fit(field, rawget(decoded, key), true)
        if declared[name .. "." .. field.name] == field.type then
          fits, value = true, rawget(decoded, key)
          cleared[#cleared + 1] = rawequal(value, nil) and { name = name, key = key } or nil
        end
        if warns and not fits and not rawequal(rawget(decoded, key), nil) then
          warn_of_misfit("shared." .. name, key)
        end
        copies[name][key] = nil
        if fits then
          copies[name][key] = value
        end
      end
    end
  end
  shared.restore(copies)
  for _, each in ipairs(cleared) do
    shared.tables[each.name].values[each.key] = nil
    shared.tables[each.name].stale[each.key] = nil
  end
end

---@param part retrace.StateTable
---@param key any
---@param value any
---@return boolean fits
---@return any value
local function fit_part(part, key, value)
  local declaration, default = part.fields and part.fields[key], part.defaults[key]
  if declaration ~= nil then
    return fit(schema.field(key, declaration), value, false)
  elseif part.fields then
    return false
  end
  return not default or values.kind(default) == values.kind(value), value
end

---@param saved table<string, any> the save's `state`
---@param decoder retrace.Decoder
---@param only? string the name of one table
function fitting.state(saved, decoder, only)
  for name, part in pairs(state.tables) do
    local is_wanted = part.is_saved ~= false and name == (only or name)
    local decoded = is_wanted and decoder:decode(saved[name])
    if type(decoded) == "table" then
      tables.refill(part.values, plain.copy(part.defaults))
      for key, item in pairs(decoded) do
        local fits, value = fit_part(part, key, item)
        if fits then
          part.values[key] = value
        else
          warn_of_misfit(name, key)
        end
      end
      if part.repair then
        part.repair(part.values)
      end
    end
  end
end

---@param stream retrace.RandomStream one that is no part of the simulation's state
---@param saved any
function fitting.stream(stream, saved)
  for key in pairs(type(saved) == "table" and stream or {}) do
    local fits, value = fit_part(random.state_table, key, saved[key])
    stream[key] = fits and value or stream[key]
  end
end

---The saved properties that a component can be made with.
---@param definition retrace.Definition
---@param saved table
---@param decoder retrace.Decoder
---@return table checked
function fitting.properties(definition, saved, decoder)
  local checked = {}
  for name, encoded in pairs(saved) do
    local field = definition.schema.properties[name]
    if field then
      checked[name] = types.check(field, decoder:decode(encoded))
    end
  end
  return checked
end

---@param component retrace.Component
---@param field retrace.Field
---@param value any
local function write(component, field, value)
  local core = components.definition_of(component).core
  if not core then
    return rawset(component, field.name, value)
  end
  local now = rawget(components.values(component), field.name)
  if core.merge_saved then
    value = core.merge_saved(field.name, now, value)
  end
  if not (plain.equal(now, value) or core_component.refusal(component, field.name, value)) then
    components.write(component, field.name, value)
  end
end

---It asks for the table each time, since a write may replace one that is shared.
---@param component retrace.Component
---@param name string
---@return any
local function read_now(component, name)
  return (rawget(components.values(component), name))
end

---A vec, colour or number that cannot be decoded gives nil, which a script's state would take.
---@param encoded any
---@param decoded any
---@return boolean
local function is_mangled(encoded, decoded)
  return rawequal(decoded, nil)
    and type(encoded) == "table"
    and (encoded["$vec"] or encoded["$color"] or encoded["$number"]) ~= nil
end

local walk_of_component = walks.new(function(field, now, component, given)
  local encoded, definition = given.saved[field.name], components.definition_of(component)
  if not rawequal(encoded, nil) then
    local decoded = given.decoder:decode(encoded)
    local fits, value = fit(field, decoded, not definition.core)
    if not definition.core and type(encoded) == "table" and encoded["$declared"] == field.type then
      fits, value = true, decoded
    end
    if not fits or is_mangled(encoded, decoded) then
      warn_of_misfit(definition.name, field.name)
    elseif not (definition.core and rawequal(value, now)) then
      write(component, field, value)
    end
  elseif given.authored and not field.is_state then
    local value = schema.pick(field, given.authored)
    if field.type == "object" and type(value) == "string" then
      table.insert(given.links, { component = component, field = field, name = value })
    elseif not plain.equal(value, now) then
      write(component, field, components.own_value(field, value, component.object))
    end
  end
end, read_now)

---A property that is to hold the object which its files name.
---@alias retrace.NamedLink {component: retrace.Component, field: retrace.Field, name: string}

---Call it once all objects have their saved names and parents, and no others are left.
---@param link retrace.NamedLink
function fitting.link(link)
  local component = link.component
  if components.is_attached(component) then
    write(component, link.field, components.find_object(link.name, component.object))
  end
end

---Gives a component its saved values.
---@param component retrace.Component
---@param saved table
---@param decoder retrace.Decoder
---@param authored? table the checked properties that those which the save lacks go back to
---@param links? retrace.NamedLink[] with `authored`, gains those of them that name an object
function fitting.component(component, saved, decoder, authored, links)
  local walk = walk_of_component(components.definition_of(component).schema)
  local given = { saved = saved, decoder = decoder, authored = authored, links = links }
  apart(walk, component, component, given)
end

return fitting
