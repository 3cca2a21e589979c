-- Puts components on objects and takes them off, whether they are behaviours or the core's.
local callbacks = require("retrace.core.objects.callbacks")
local core_component = require("retrace.core.objects.core_component")
local dispatch = require("retrace.core.objects.dispatch")
local index = require("retrace.core.store.index")
local native = require("retrace.base.native")
local new_table = require("table.new")
local origins = require("retrace.core.objects.origins")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

native.include("script/slabs.h")
local C = native.C

---An object's components: a list in running order, and also keyed by name. It is replaced rather
---than changed, so a callback may add or remove one while the list is being walked.
---@alias retrace.Components table<integer|string, retrace.Component>

local components = {}

---A `start` that raised, and what it had made by then.
---@class retrace.FailedStart
---@field instance retrace.Behaviour
---@field first_spawn number the spawn numbers of the objects that it spawned run from this
---@field last_spawn number to this
---@field was_loading boolean then its objects took their numbers from a save
---@field before retrace.Components its object's, as it began
---@field after retrace.Components and as it failed

---Each runs again after the next good save.
---@type retrace.FailedStart[]
components.unstarted = {}

---@param component retrace.Component
---@return retrace.Definition
function components.definition_of(component)
  return getmetatable(component).definition
end

local definition_of = components.definition_of

---The table in which the component's declared fields are stored. Read it with `rawget`.
---@param component retrace.Component
---@return table
function components.values(component)
  if definition_of(component).core then
    return core_component.values(component)
  end
  return component
end

---Whether the component is on a living object.
---@param component retrace.Component
---@return boolean
function components.is_attached(component)
  local object = component.object
  return store.is_alive(object)
    and store.components[object.slot][definition_of(component).name] == component
end

---@param slot integer
---@return integer? slot of the nearest object at or above this one that was made from a prefab
local function prefab_root(slot)
  while slot ~= 0 do
    local entry = store.entries[slot]
    if entry and entry.base.prefab then
      return slot
    end
    slot = store.families[slot].parent
  end
  return nil
end

---The part of this name in the prefab that an object belongs to.
---@param name string
---@param from retrace.Object
---@return retrace.Object?
function components.find_part(name, from)
  local root = prefab_root(from.slot)
  if not root then
    return nil
  end
  for _, part in ipairs(store.tree(root)) do
    if store.names[part.slot] == name then
      return part
    end
  end
  return nil
end

---The object that a name means to this one: a part of the same prefab, or else the earliest.
---@param name string
---@param from retrace.Object
---@return retrace.Object?
function components.find_object(name, from)
  return components.find_part(name, from) or index.names:first(name)
end

---An authored value as one instance holds it: its own copy, and an object in place of a name.
---@param field retrace.Field
---@param value any
---@param object retrace.Object
---@return any
function components.own_value(field, value, object)
  if field.type == "object" and type(value) == "string" then
    return components.find_object(value, object)
  end
  if field.has_instances and rawequal(value, field.default) then
    return schema.fresh_default(field)
  end
  return plain.copy(value)
end

-- Instances that are updated together lie together in memory. Arena 1 holds the objects.
local FIRST_ARENA = 2
local arenas_given = 0

---@param definition retrace.Definition
---@return integer
local function arena_of(definition)
  if not definition.arena and not definition.core then
    definition.arena = FIRST_ARENA + arenas_given % (C.SLABS_ARENAS - FIRST_ARENA)
    arenas_given = arenas_given + 1
  end
  return definition.arena or 0
end

---@param object retrace.Object
---@param definition retrace.Definition
---@param checked table
---@return retrace.Component
local function instantiate(object, definition, checked)
  local fields = definition.schema.fields
  C.slabs_use_arena(arena_of(definition))
  local values = new_table(0, #fields + 1)
  C.slabs_use_arena(0)
  for at = 1, #fields do
    local field = fields[at]
    values[field.name] = components.own_value(field, schema.pick(field, checked), object)
  end
  if definition.core then
    return (setmetatable({ values, object }, definition.metatable))
  end
  values.object = object
  return (setmetatable(values, definition.metatable))
end

---Brings OBJECT_SCRIPT_DRAWN up to date.
---@param slot integer
function components.note_drawing(slot)
  local draws = false
  for _, component in ipairs(store.components[slot]) do
    draws = draws or callbacks.method(component, "draw") ~= nil
  end
  if draws ~= store.has(slot, C.OBJECT_SCRIPT_DRAWN) then
    C.world_set_flag(store.world, slot, C.OBJECT_SCRIPT_DRAWN, draws)
  end
end

---Lets the component's subsystem, or the dispatcher, know that it is there.
---@param component retrace.Component
function components.enter(component)
  local definition = definition_of(component)
  if not definition.core then
    dispatch.enter(component --[[@as retrace.Behaviour]], definition)
  elseif definition.core.apply then
    definition.core.apply(component.object.slot, core_component.values(component))
  end
end

---@param component retrace.Component
function components.leave(component)
  local definition = definition_of(component)
  if not definition.core then
    dispatch.leave(component --[[@as retrace.Behaviour]], definition)
  elseif definition.core.detach then
    definition.core.detach(component.object.slot, core_component.values(component))
  end
end

---@param slot integer
---@param list retrace.Components
local function replace_list(slot, list)
  store.components[slot] = list
  store.revision = store.revision + 1
end

---Puts an existing component on its object.
---@param component retrace.Component
function components.insert(component)
  local slot, definition = component.object.slot, definition_of(component)
  local old = store.components[slot]
  local list = #old > 0 and tables.copy(old) or new_table(1, 1)
  local at = #list + 1
  while at > 1 and dispatch.runs_before(definition, definition_of(list[at - 1])) do
    list[at] = list[at - 1]
    at = at - 1
  end
  list[at] = component
  list[definition.name] = component
  replace_list(slot, list)
  components.enter(component)
  if definition.class and definition.class.draw then
    components.note_drawing(slot)
  end
end

---Takes a component off its object, with no callback.
---@param component retrace.Component
function components.extract(component)
  local slot = component.object.slot
  local list = tables.copy(store.components[slot])
  table.remove(list, tables.index_of(list, component))
  list[definition_of(component).name] = nil
  replace_list(slot, list)
  components.leave(component)
  components.note_drawing(slot)
end

---Makes a component and puts it on the object. It has not started yet.
---@param object retrace.Object
---@param definition retrace.Definition
---@param checked table its properties
---@return retrace.Component
function components.attach(object, definition, checked)
  if definition.is_unloaded then
    local _, problem = registry.get(definition.name)
    if problem then
      raise(problem)
    end
  end
  local component = instantiate(object, definition, checked)
  if store.journal then
    store.journal:attached(component)
  end
  components.insert(component)
  return component
end

---@param instance any a behaviour
local function call_start(instance)
  local slot = instance.object.slot
  local spawned, before = store.world.spawn_count, store.components[slot]
  if not callbacks.call(instance, "start") then
    table.insert(components.unstarted, {
      instance = instance,
      first_spawn = tonumber(spawned) + 1,
      last_spawn = tonumber(store.world.spawn_count),
      was_loading = origins.saved_numbers ~= false,
      before = before,
      after = store.components[slot],
    })
  end
end

---@param component retrace.Component
function components.start(component)
  local core = definition_of(component).core
  if not components.is_attached(component) then
    return
  end
  local outer = origins.starting
  origins.starting = component
  if core and core.start then
    core.start(component.object.slot, core_component.values(component))
  elseif callbacks.method(component, "start") then
    call_start(component)
  end
  origins.starting = outer
end

---Removes a component from a living object. A behaviour gets `on_destroy`.
---@param component retrace.Component
function components.detach(component)
  if store.journal then
    store.journal:detached(component)
  end
  components.extract(component)
  callbacks.call(component, "on_destroy", "removed")
  -- The dispatcher may be part way through a list that still has it, and skips what is disabled.
  components.values(component).enabled = false
end

---Stores a value that has been checked.
---@param component retrace.Component
---@param key string
---@param value any
function components.write(component, key, value)
  if definition_of(component).core then
    core_component.write(component, key, value)
  else
    rawset(component, key, value)
  end
end

return components
