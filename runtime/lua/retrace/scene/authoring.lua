-- Brings authored values to living objects. Tweaks and reloaded files both end here.
local callbacks = require("retrace.core.objects.callbacks")
local components = require("retrace.core.objects.components")
local fields = require("retrace.core.objects.fields")
local plain = require("retrace.core.schema.plain")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")

local authoring = {}

---@param object retrace.Object
---@param field retrace.Field
---@param value any
function authoring.set_field(object, field, value)
  if field.name == "position" then
    local from = object.position
    object:teleport(value)
    if store.journal then
      store.journal:shifted(object, object.position - from)
    end
  else
    fields.set[field.name](object.slot, value)
  end
  if store.journal then
    store.journal:authored(object, field.name, value)
  end
end

---Whether a behaviour takes the object along a track, which a teleport shifts.
---@param object retrace.Object
---@return boolean
function authoring.has_track(object)
  local body = store.components[object.slot].body
  return callbacks.listeners(object, "on_teleport")[1] ~= nil
    and not (body and body.type == "dynamic")
end

---Where an object belongs when its start moves. One on a track keeps its place along it, so that the
---track that is shown is the one that the new start gives.
---@param object retrace.Object
---@param from retrace.Vec
---@param to retrace.Vec
---@return retrace.Vec
function authoring.place_for(object, from, to)
  if authoring.has_track(object) and object.position ~= from then
    return object.position + to - from
  end
  return to
end

---Stores the value, and calls `on_property`.
---@param component retrace.Component
---@param field retrace.Field
---@param value any
function authoring.set_property(component, field, value)
  local old = rawget(components.values(component), field.name)
  components.write(component, field.name, components.own_value(field, value, component.object))
  if store.journal then
    store.journal:authored(component, field.name, rawget(components.values(component), field.name))
  end
  if store.is_alive(component.object) then
    callbacks.call(component, "on_property", field.name, old)
  end
end

---@param described retrace.Schema
---@param before table
---@param after table
---@param set fun(field: retrace.Field, value: any)
local function each_difference(described, before, after, set)
  if before == after then
    return
  end
  for _, field in ipairs(described.fields) do
    local value = schema.pick(field, after)
    if not plain.equal(schema.pick(field, before), value) then
      set(field, value)
    end
  end
end

---@param object retrace.Object
---@param name string
---@param before table|false|nil
---@param after table
local function change_component(object, name, before, after)
  local component = store.components[object.slot][name]
  if component then
    local described = components.definition_of(component).schema
    each_difference(described, before or {}, after, function(field, value)
      authoring.set_property(component, field, value)
    end)
  elseif not before then
    components.start(components.attach(object, registry.definitions[name], after))
  end
end

---Applies just what differs between two sets of authored values, and leaves the rest of play alone.
---@param object retrace.Object
---@param before retrace.Layer
---@param after retrace.Layer
function authoring.apply_difference(object, before, after)
  local function change()
    each_difference(fields.schema, before.fields, after.fields, function(field, value)
      if field.name == "position" then
        value = authoring.place_for(object, schema.pick(field, before.fields), value)
      end
      authoring.set_field(object, field, value)
    end)
    for name in pairs(before.components) do
      local component = store.components[object.slot][name]
      if component and not after.components[name] and store.is_alive(object) then
        components.detach(component)
      end
    end
    for name, properties in pairs(after.components) do
      if properties and store.is_alive(object) then
        change_component(object, name, before.components[name], properties)
      end
    end
  end
  if store.is_alive(object) then
    authoring.permanently(change)
  end
end

---Runs a designer's change, which world rewind must not undo.
---@param change function
function authoring.permanently(change)
  if store.journal then
    store.journal:unrecorded(change)
  else
    change()
  end
end

return authoring
