-- Lets a designer's tweak of a spawned object outlast the loading of a save.
--
-- No file says what such an object was given, so its record has all that differs from its prefab. A
-- tweak takes the place of a saved value unless play had changed that value.
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local plain = require("retrace.core.schema.plain")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

local tweaked = {}

local NOTHING = {}

---@param component retrace.Component
---@return table<string, any>? # its tweaks, by property
local function tweaks_of(component)
  local entry = store.entries[component.object.slot]
  local tweaks = entry and entry.tweaks
  return tweaks and tweaks.components[components.definition_of(component).name] or nil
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

---Notes in a record, for each tweaked property, whether it still has its tweak's value.
---@param record table
---@param component retrace.Component
function tweaked.note(record, component)
  local tweaks, name = tweaks_of(component), components.definition_of(component).name
  for key in pairs(tweaks or NOTHING) do
    local value = rawget(components.values(component), key)
    record.tweaked = record.tweaked or {}
    record.tweaked[name .. "." .. key] = is_from(component, key, value, tweaks or NOTHING)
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
  local tweaks, name = tweaks_of(component), components.definition_of(component).name
  local saved = record.components[name]
  if not tweaks then
    return saved, authored
  end
  local notes = type(record.tweaked) == "table" and record.tweaked or NOTHING
  local spawned_with = document.values(document.entry_of(component.object), true).components[name]
  saved, authored = tables.copy(saved), tables.copy(authored)
  for key, tweak in pairs(tweaks) do
    local is_untouched = notes[name .. "." .. key]
    if is_untouched == nil then
      is_untouched = saved[key] == nil
        or is_from(component, key, decoder:decode(saved[key]), spawned_with or NOTHING)
    end
    if is_untouched then
      saved[key], authored[key] = nil, tweak
    end
  end
  return saved, authored
end

return tweaked
