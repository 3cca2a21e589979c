-- Puts a save's values into a scene that has just started.
--
-- The game may have changed since, and the file may be anyone's. So each value is checked, and one
-- that has no place any more, or does not fit it, is left out.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local codec = require("retrace.features.save.codec")
local components = require("retrace.core.objects.components")
local core_component = require("retrace.core.objects.core_component")
local description = require("retrace.scene.description")
local fields = require("retrace.core.objects.fields")
local initial_objects = require("retrace.features.save.initial_objects")
local lifecycle = require("retrace.core.objects.lifecycle")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local registry = require("retrace.core.objects.registry")
local saved_timers = require("retrace.features.save.timers")
local schema = require("retrace.core.schema")
local shared = require("retrace.core.sim.shared")
local spawn = require("retrace.scene.spawn")
local store = require("retrace.core.store")
local types = require("retrace.core.schema.types")

---@alias retrace.ObjectsByKey table<string, retrace.Object>

local restore = {}

local TIME = schema.field("time", { type = "integer", min = 0, max = 2 ^ 40 })

---Does something that an out-of-date save may make impossible.
---@param saved table an object's record
---@param work function
---@param ... any
---@return any result nil if it failed
local function attempt(saved, work, ...)
  local ok, result = pcall(work, ...)
  if not ok then
    log.warn(("part of %s in the save was left out: %s"):format(saved.label or saved.key, result))
    return nil
  end
  return result
end

---@param field retrace.Field
---@param value any
---@return boolean fits
---@return any value in its stored form
local function fit(field, value)
  -- A script's own writes to its state may have passed the declared range.
  if field.is_state and field.type == "number" and type(value) == "number" then
    return true, value
  elseif field.is_state and field.default == false and not rawequal(value, nil) then
    return true, value -- false is Lua's "nothing yet", whatever comes later
  elseif field.type == "object" and type(value) == "string" then
    return false
  end
  local checked, problem = types.check(field, value)
  return not problem, schema.value_of(checked)
end

---@param owner string
---@param key any
local function warn_of_misfit(owner, key)
  log.warn(("the saved %s.%s no longer fits, and was left out"):format(owner, key))
end

---@param contents table
---@param objects retrace.ObjectsByKey
---@param warns? boolean
local function restore_shared(contents, objects, warns)
  local copies = {}
  for name, saved in pairs(contents.shared) do
    local values = codec.decode(saved, objects)
    if type(name) == "string" and type(values) == "table" then
      copies[name] = values
      for key, field in pairs(shared.tables[name] and shared.tables[name].fields or {}) do
        local fits, value = fit(field, values[key])
        if warns and not fits and not rawequal(values[key], nil) then
          warn_of_misfit("shared." .. name, key)
        end
        values[key] = nil
        if fits then
          values[key] = value
        end
      end
    end
  end
  shared.restore(copies)
end

---The saved values that the component still has a place for, each in a list of one.
---@param definition retrace.Definition
---@param saved table
---@param objects retrace.ObjectsByKey
---@return table<string, any[]>
local function fitting_values(definition, saved, objects)
  local boxes = {}
  for name, encoded in pairs(saved) do
    local field = definition.schema.by_name[name]
    if field then
      local fits, value = fit(field, codec.decode(encoded, objects))
      if fits then
        boxes[name] = { value }
      else
        warn_of_misfit(definition.name, name)
      end
    end
  end
  return boxes
end

---Adds a component with its saved properties, since its `start` may need them.
---@param object retrace.Object
---@param name string
---@param saved table
---@param objects retrace.ObjectsByKey
local function add_component(object, name, saved, objects)
  description.check_component(name, {}) -- loads the behaviour, if there is one
  local definition, properties = registry.definitions[name], {}
  for key, box in pairs(definition and fitting_values(definition, saved, objects) or {}) do
    if definition.schema.properties[key] then
      properties[key] = box[1]
    end
  end
  object:add(name, properties)
end

---@param component retrace.Component
---@param saved table
---@param objects retrace.ObjectsByKey
local function write_values(component, saved, objects)
  local definition = components.definition_of(component)
  for key, box in pairs(fitting_values(definition, saved, objects)) do
    if not (definition.core and core_component.refusal(component, key, box[1])) then
      components.write(component, key, box[1])
    end
  end
end

---@param object retrace.Object
---@param saved table
---@param objects retrace.ObjectsByKey
local function write_fields(object, saved, objects)
  local parent = objects[saved.parent]
  if parent ~= object.parent and (parent or not saved.parent) then
    attempt(saved, fields.set.parent, object.slot, parent)
  end
  for name, encoded in pairs(saved.fields) do
    if fields.schema.by_name[name] then
      attempt(saved, fields.set[name], object.slot, codec.decode(encoded, objects))
    end
  end
  native.C.world_note_teleport(store.world, object.slot)
end

---Objects that have appeared while loading and that no record has claimed, such as the parts of a
---prefab. `seen` is the last spawn number that has been looked at.
---@class retrace.Newcomers
---@field seen integer
---@field by_label table<string, retrace.Object[]>

---@param newcomers retrace.Newcomers
---@param claimed? retrace.Object
local function note_newcomers(newcomers, claimed)
  local spawned = tonumber(store.world.spawn_count) --[[@as integer]]
  if spawned > newcomers.seen + (claimed and 1 or 0) then
    local order = native.C.world_in_spawn_order(store.world)
    for at = math.max(0, order.count - (spawned - newcomers.seen)), order.count - 1 do
      local object = store.objects[order.slots[at]] --[[@as retrace.Object]]
      if object.spawn_number > newcomers.seen and object ~= claimed then
        local label = initial_objects.label(object)
        newcomers.by_label[label] = newcomers.by_label[label] or {}
        table.insert(newcomers.by_label[label], object)
      end
    end
  end
  newcomers.seen = spawned
end

---Finds or makes the object for a record, and gives it the components that it had.
---@param saved table
---@param objects retrace.ObjectsByKey
---@param newcomers retrace.Newcomers
local function rebuild(saved, objects, newcomers)
  local object, made = objects[saved.key], nil
  if saved.label then
    object = table.remove(newcomers.by_label[saved.label] or {}, 1)
    if not object then
      made = attempt(saved, spawn, { prefab = saved.prefab })
      object = made
    end
    objects[saved.key] = object
  end
  if object and store.is_alive(object) then
    write_fields(object, saved, objects)
    for _, name in ipairs(saved.removed or {}) do
      attempt(saved, object.remove, object, name)
    end
    for name, values in pairs(saved.components) do
      if store.is_alive(object) and not object:get(name) then
        attempt(saved, add_component, object, name, values, objects)
      end
    end
  end
  note_newcomers(newcomers, made)
end

---What `start` callbacks may look at: shared state and world time.
---@param contents table
function restore.surroundings(contents)
  restore_shared(contents, {})
  clock.world.ticks = types.check(TIME, contents.time) or clock.world.ticks
end

---Takes out what had ended before the save was made, and so goes without `on_destroy`.
---@param contents table
---@param objects retrace.ObjectsByKey
---@param newcomers retrace.Newcomers
local function remove_unwanted(contents, objects, newcomers)
  local unwanted = {}
  for _, key in ipairs(contents.destroyed) do
    if objects[key] then
      table.insert(unwanted, objects[key])
    end
  end
  for _, list in pairs(newcomers.by_label) do
    table.move(list, 1, #list, #unwanted + 1, unwanted)
  end
  for _, object in ipairs(unwanted) do
    if store.is_alive(object) then
      lifecycle.unspawn(object)
    end
  end
end

---@param contents table
function restore.world(contents)
  local objects = initial_objects.by_key()
  local newcomers = { seen = tonumber(store.world.spawn_count), by_label = {} }
  for _, saved in ipairs(contents.objects) do
    rebuild(saved, objects, newcomers)
  end

  -- Now every object exists, so values can refer to any of them.
  for _, saved in ipairs(contents.objects) do
    local object = objects[saved.key]
    if object and store.is_alive(object) then
      write_fields(object, saved, objects)
      for name, values in pairs(saved.components) do
        if object:get(name) then
          write_values(object:get(name), values, objects)
        end
      end
    end
  end

  remove_unwanted(contents, objects, newcomers)

  restore_shared(contents, objects, true)
  saved_timers.restore(contents, objects)
  for _, object in ipairs(store.all()) do
    callbacks.notify(object, "on_load", contents.version)
  end
  lifecycle.finish_destruction()
end

return restore
