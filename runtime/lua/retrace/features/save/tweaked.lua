-- Lets a designer's tweak of a spawned object, or of a component that a script added, outlast the
-- loading of a save.
--
-- No file says what such an object was given, so its record has all that differs from its prefab,
-- but for its tweaks. A tweak takes the place of a saved value unless play had changed that value.
local changed_fields = require("retrace.features.save.changed_fields")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local plain = require("retrace.core.schema.plain")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")

local tweaked = {}

local NOTHING = {}

---@param object retrace.Object
---@param name string? a component's; nil for the object's own fields
---@return table<string, any>? tweaks by key
---@return table spawned_with what is under them
local function tweaks_of(object, name)
  local entry = store.entries[object.slot]
  local tweaks = entry and entry.tweaks and unsaved.part(entry.tweaks, name)
  if not (entry and tweaks and next(tweaks)) then
    return nil, NOTHING
  end
  return tweaks, unsaved.part(document.values(entry, true), name)
end

---Whether a value is what a checked layer gives the property.
---@param component retrace.Component
---@param key string
---@param value any
---@param layer table
---@return boolean
local function is_from(component, key, value, layer)
  local field = components.definition_of(component).schema.by_name[key]
  local given = field and components.own_value(field, schema.pick(field, layer), component.object)
  return plain.equal(value, given)
end

---Whether an object's field, or a property of its component, is now what a checked layer gives it.
---@param object retrace.Object
---@param name string?
---@param field retrace.Field
---@param layer table
---@return boolean
local function has_value_of(object, name, field, layer)
  if not name then
    return not tables.index_of(changed_fields(object.slot, layer), field)
  end
  local component = store.components[object.slot][name]
  return is_from(component, field.name, rawget(components.values(component), field.name), layer)
end

---Notes in a record whether each tweaked value is still its tweak's. If it is, the record gets what the
---object was spawned with instead, so that a tweak which is undone does not come back with the save.
---@param record table
---@param object retrace.Object
---@param name string? a component's; nil for the object's own fields
---@param baseline retrace.Layer
---@param encoder retrace.Encoder
function tweaked.leave_out(record, object, name, baseline, encoder)
  local tweaks, spawned_with = tweaks_of(object, name)
  for key in pairs(tweaks or NOTHING) do
    local field = unsaved.schema_of(name).by_name[key]
    local is_untouched = has_value_of(object, name, field, tweaks or NOTHING)
    record.tweaked = record.tweaked or {}
    record.tweaked[(name or "") .. "." .. key] = is_untouched
    if is_untouched then
      local saved = name and record.components[name] or record.fields
      local value = schema.pick(field, spawned_with)
      saved[key] = nil
      if not plain.equal(value, schema.pick(field, unsaved.part(baseline, name))) then
        saved[key] = encoder:encode(components.own_value(field, value, object))
      end
    end
  end
end

---@param record table
---@return table<string, any>
local function notes_of(record)
  return type(record.tweaked) == "table" and record.tweaked or NOTHING
end

---Puts its tweaks over the saved fields that an object has just been given.
---@param record table
---@param object retrace.Object
function tweaked.restore_fields(record, object)
  local tweaks, spawned_with = tweaks_of(object, nil)
  for key, tweak in pairs(tweaks or NOTHING) do
    local is_untouched = notes_of(record)["." .. key]
    if is_untouched == nil then
      is_untouched = record.fields[key] == nil
        or has_value_of(object, nil, fields.schema.by_name[key], spawned_with)
    end
    if is_untouched then
      fields.set[key](object.slot, schema.value_of(tweak))
    end
  end
end

---What a component is to be given, once its tweaks are counted.
---@param record table
---@param component retrace.Component
---@param authored table the properties that those which the record lacks go back to
---@param decoder retrace.Decoder
---@return table saved
---@return table authored
function tweaked.merge(record, component, authored, decoder)
  local name = components.definition_of(component).name
  local tweaks, spawned_with = tweaks_of(component.object, name)
  local saved = record.components[name]
  if not tweaks then
    return saved, authored
  end
  saved, authored = tables.copy(saved), tables.copy(authored)
  for key, tweak in pairs(tweaks) do
    local is_untouched = notes_of(record)[name .. "." .. key]
    if is_untouched == nil then
      is_untouched = saved[key] == nil
        or is_from(component, key, decoder:decode(saved[key]), spawned_with)
    end
    if is_untouched then
      saved[key], authored[key] = nil, tweak
    end
  end
  return saved, authored
end

return tweaked
