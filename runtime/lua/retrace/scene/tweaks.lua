-- The one path for a value that a designer sets, by any route: check it, note it in the document,
-- apply it, call `on_property`. A refused value changes nothing. Call these between ticks.
local address = require("retrace.scene.address")
local authoring = require("retrace.scene.authoring")
local core_component = require("retrace.world.core_component")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local fields = require("retrace.world.fields")
local hooks = require("retrace.base.hooks")
local index = require("retrace.world.index")
local registry = require("retrace.world.registry")
local schema = require("retrace.schema.schema")
local shared = require("retrace.sim.shared")
local sources = require("retrace.project.sources")
local store = require("retrace.world.store")
local tables = require("retrace.base.tables")
local types = require("retrace.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---What the "tweaked" hook is given.
---@class retrace.Tweak
---@field object retrace.Object
---@field entry retrace.Entry
---@field component? string nil for one of the object's own fields
---@field field retrace.Field
---@field value any checked; nil when the tweak was cleared
---@field previous any the tweak that it replaced, or nil

local tweaks = {}

local NOTHING = { fields = {}, components = {} }
local AXES = { x = true, y = true, z = true }
local COORDINATE = schema.field("coordinate", 0)

---@param component string?
---@param key string
---@return retrace.Field?
---@return string? problem
local function find_field(component, key)
  local described = component and registry.definitions[component].schema or fields.schema
  local field = described.properties[key]
  return field, not field and schema.not_a_property(described, key) or nil
end

---A copy of the layer with one value set, or taken out if it is nil.
---@param layer retrace.Layer?
---@param component string?
---@param key string
---@param value any
---@return retrace.Layer
function tweaks.layer_with(layer, component, key, value)
  local result = { fields = (layer or NOTHING).fields, components = (layer or NOTHING).components }
  if not component then
    result.fields = tables.copy(result.fields)
    result.fields[key] = value
    return result
  end
  local described = registry.definitions[component].schema
  local properties = schema.merge(described, result.components[component] or {}, { [key] = value })
  properties[key] = value
  result.components = tables.copy(result.components, { [component] = properties })
  return result
end

---The tweak that an entry has for a field or property, or nil.
---@param entry retrace.Entry
---@param component string?
---@param key string
---@return any
function tweaks.get(entry, component, key)
  local layer = entry.tweaks or NOTHING
  return (not component and layer.fields or layer.components[component] or NOTHING.fields)[key]
end

---@param object retrace.Object
---@param name string?
---@param field retrace.Field
---@param tweak any
local function apply(object, name, field, tweak)
  local entry = document.entry_of(object)
  local previous = tweaks.get(entry, name, field.name)
  local before = document.values(entry)
  entry.tweaks = tweaks.layer_with(entry.tweaks, name, field.name, tweak)
  local after = document.values(entry)
  local value = schema.pick(field, name and after.components[name] or after.fields)
  local change = { object = object, entry = entry, component = name, field = field }
  change.value, change.previous = tweak, previous
  hooks.emit("tweaking", change)
  authoring.permanently(function()
    if not name then
      authoring.set_field(object, field, value)
    elseif tweak == nil and registry.definitions[name].schema.exclusive then
      authoring.apply_difference(object, before, after)
    else
      authoring.set_property(store.components[object.slot][name], field, value)
    end
  end)
  hooks.emit("tweaked", change)
end

---@param object retrace.Object
---@param name string?
---@param key string
---@return retrace.Field?
---@return string? problem
local function live_field(object, name, key)
  if not store.is_alive(object) then
    return nil, "the object has been destroyed"
  elseif name and not store.components[object.slot][name] then
    return nil, wording.unknown("component", name, object.components)
  end
  return find_field(name, key)
end

---@param field retrace.Field
---@param value any
---@param is_text boolean?
---@param object_names table<string, any>
---@return any checked
---@return string? problem
local function check(field, value, is_text, object_names)
  local checked, problem = (is_text and types.parse or types.check)(field, value)
  if store.is_object(checked) and store.is_alive(checked) then
    -- By name it can be saved, and found again after a restart.
    local name = store.names[checked.slot]
    checked = name and index.names:first(name) == checked and name or checked
  end
  return checked, problem or description.reference_problem(field, checked, object_names)
end

---Tweaks one of an object's fields, or one property of a component.
---@param object retrace.Object
---@param component string?
---@param key string
---@param value any
---@param is_text? boolean whether the value is as typed on a command line
---@return true?
---@return string? problem
function tweaks.set(object, component, key, value, is_text)
  local field, problem = live_field(object, component, key)
  if not field then
    return nil, problem
  end
  local checked
  checked, problem = check(field, value, is_text, index.names.rosters)
  if not problem and component and registry.definitions[component].core then
    problem = core_component.refusal(object:get(component), key, schema.value_of(checked))
  end
  if problem then
    return nil, problem
  end
  apply(object, component, field, checked)
  return true
end

---Takes a tweak away, and gives the object what the files say.
---@param object retrace.Object
---@param component string?
---@param key string
---@return true?
---@return string? problem
function tweaks.clear(object, component, key)
  local field, problem = live_field(object, component, key)
  if not field then
    return nil, problem
  end
  apply(object, component, field, nil)
  return true
end

---What the rest of a path means, where `x`, `y` and `z` stand for parts of the position.
---@param rest string[]
---@param value any
---@param is_text boolean?
---@param position retrace.Vec
---@return {component: string?, key: string, value: any, is_text: boolean?}?
---@return string? problem
local function interpret(rest, value, is_text, position)
  local axis = AXES[rest[#rest]] and (#rest == 1 or (#rest == 2 and rest[1] == "position"))
  if axis then
    local parts = { x = position.x, y = position.y, z = position.z }
    local number, problem = check(COORDINATE, value, is_text, NOTHING)
    parts[rest[#rest]] = number
    return not problem and { key = "position", value = vec.from(parts) } or nil, problem
  elseif #rest ~= 1 and #rest ~= 2 then
    return nil, "expected OBJECT.FIELD, OBJECT.COMPONENT.PROPERTY or shared.NAME.KEY"
  end
  return { component = rest[2] and rest[1], key = rest[#rest], value = value, is_text = is_text }
end

---Tweaks what a path names.
---@param path string
---@param value any
---@param is_text? boolean
---@return true?
---@return string? problem
function tweaks.set_path(path, value, is_text)
  local ok, problem
  if address.is_shared(path) then
    local preset = { keys = address.split(path), value = value, is_text = is_text }
    authoring.permanently(function()
      ok, problem = shared.set(preset)
    end)
    if ok then
      hooks.emit("tweaked_shared", path, preset)
    end
  else
    local object, rest = address.object(path)
    local target
    problem = not object and rest or nil
    if object then
      target, problem = interpret(rest --[[@as string[] ]], value, is_text, object.position)
    end
    if object and target then
      ok, problem = tweaks.set(object, target.component, target.key, target.value, target.is_text)
    end
  end
  return ok, problem and ("%s: %s"):format(path, problem)
end

---@param entry retrace.Entry
---@param rest string[]
---@param value any
---@param is_text boolean?
---@param names table<string, any>
---@return string? problem
local function override_entry(entry, rest, value, is_text, names)
  local values = document.values(entry)
  local target, problem = interpret(rest, value, is_text, values.fields.position or vec.zero)
  local name = target and target.component
  if name and not values.components[name] then
    return wording.unknown("component", name, values.components)
  end
  local field, checked
  if target then
    field, problem = find_field(name, target.key)
  end
  if target and field then
    checked, problem = check(field, target.value, target.is_text, names)
  end
  if problem or not field then
    return problem
  end
  entry.overrides = tweaks.layer_with(entry.overrides, name, field.name, checked)
  local together = name
    and description.component_problem(name, document.values(entry).components[name])
  return together and sources.explain(together) or nil
end

---@class retrace.Override
---@field path string
---@field value any
---@field is_text? boolean

---Overrides values in a scene that has not started yet. They are never saved.
---@param scene retrace.Document
---@param overrides retrace.Override[]
---@return string? problem
function tweaks.override_all(scene, overrides)
  local named = {}
  document.each_entry(overrides[1] and scene or { children = {} }, function(entry)
    local name = entry.base.fields.name or false
    named[name] = named[name] or {}
    table.insert(named[name], entry)
  end)
  for _, override in ipairs(overrides) do
    local path, value, is_text, problem = override.path, override.value, override.is_text, nil
    if address.is_shared(path) then
      scene.presets[path] = { keys = address.split(path), value = value, is_text = is_text }
    else
      local entry, rest = address.subject(path, named, function(name)
        return named[name]
      end)
      problem = rest
      if entry then
        problem = override_entry(entry, rest --[[@as string[] ]], value, is_text, named)
      end
    end
    if problem then
      return ("%s: %s"):format(path, problem)
    end
  end
  return nil
end

return tweaks
