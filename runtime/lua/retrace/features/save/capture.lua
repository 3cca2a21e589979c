-- Describes the running game for a save.
--
-- Of an object from the scene file it keeps the state, and only those fields and properties that
-- play has changed, so that the author's later edits reach old saves.
local clock = require("retrace.core.sim.clock")
local codec = require("retrace.features.save.codec")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local initial_objects = require("retrace.features.save.initial_objects")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local saved_timers = require("retrace.features.save.timers")
local schema = require("retrace.core.schema")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local OBJECT_KEYS = { "key", "label", "prefab", "parent", "fields", "components", "removed" }

---Whether an object's field has the authored value, which the store has rounded to float32.
---@param live any
---@param authored any
---@return boolean
local function is_as_authored(live, authored)
  if vec.is(live) then
    return is_as_authored(live.x, authored.x)
      and is_as_authored(live.y, authored.y)
      and is_as_authored(live.z, authored.z)
  elseif type(live) == "number" then
    return json.float32(live) == json.float32(authored)
  end
  return plain.equal(live, authored)
end

---@param object retrace.Object
---@param authored table?
---@return table
local function changed_fields(object, authored)
  local changed = {}
  for _, field in ipairs(fields.schema.fields) do
    local value = fields.get[field.name](object.slot)
    if not (authored and is_as_authored(value, schema.pick(field, authored))) then
      changed[field.name] = codec.encode(value, {})
    end
  end
  return json.object(changed)
end

---@param component retrace.Component
---@param field retrace.Field
---@param value any
---@param authored table?
---@return boolean
local function is_authored_property(component, field, value, authored)
  if not authored or field.is_state then
    return false
  end
  local authored_value = components.own_value(field, schema.pick(field, authored), component.object)
  return plain.equal(value, authored_value)
end

---@param component retrace.Component
---@param authored table?
---@param keys table<retrace.Object, string>
---@return table
local function changed_values(component, authored, keys)
  local values, changed = components.values(component), {}
  for _, field in ipairs(components.definition_of(component).schema.fields) do
    local value = rawget(values, field.name)
    if not is_authored_property(component, field, value, authored) then
      changed[field.name] = codec.encode(value, keys)
    end
  end
  return json.object(changed)
end

---@param object retrace.Object
---@param keys table<retrace.Object, string>
---@param is_initial boolean
---@return table
local function describe(object, keys, is_initial)
  local entry = store.entries[object.slot]
  local authored
  if is_initial and entry and entry.is_in_scene then
    authored = document.values(entry)
  end
  local saved = {
    key = keys[object],
    parent = object.parent and keys[object.parent],
    fields = changed_fields(object, authored and authored.fields),
    components = json.object({}),
  }
  if not is_initial then
    saved.label, saved.prefab = initial_objects.label(object), object.prefab
  end
  for _, component in ipairs(store.components[object.slot]) do
    local name = components.definition_of(component).name
    local properties = authored and authored.components[name] or nil
    saved.components[name] = changed_values(component, properties, keys)
  end
  for name in pairs(entry and document.values(entry).components or {}) do
    if not saved.components[name] then
      saved.removed = saved.removed or {}
      table.insert(saved.removed, name)
    end
  end
  return json.ordered(saved, OBJECT_KEYS)
end

---@param with_objects boolean
---@return table contents all but the format, version and info
return function(with_objects)
  local contents = { scene = document.current.name, objects = {}, destroyed = {}, shared = {} }
  local keys, is_initial = {}, {}
  for key, object in pairs(initial_objects.by_key()) do
    if store.is_alive(object) then
      keys[object], is_initial[object] = key, true
    elseif with_objects then
      table.insert(contents.destroyed, key)
    end
  end

  local living = with_objects and store.all() or {}
  for at, object in ipairs(living) do
    keys[object] = keys[object] or ("+%d"):format(at)
  end
  for at, object in ipairs(living) do
    contents.objects[at] = describe(object, keys, is_initial[object] or false)
  end
  for name, declared in pairs(shared.tables) do
    contents.shared[name] = codec.encode(declared.values, keys)
  end
  json.object(contents.shared)
  if with_objects then
    contents.time, contents.timers = clock.world.ticks, saved_timers.capture(keys)
  end
  return contents
end
