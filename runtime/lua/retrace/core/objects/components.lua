-- Puts components on objects and takes them off, whether they are behaviours or the core's.
local apart = require("retrace.base.apart")
local callbacks = require("retrace.core.objects.callbacks")
local constructors = require("retrace.core.schema.constructors")
local core_component = require("retrace.core.objects.core_component")
local dispatch = require("retrace.core.objects.dispatch")
local having = require("retrace.core.objects.having")
local index = require("retrace.core.store.index")
local keys = require("retrace.base.keys")
local native = require("retrace.base.native")
local new_table = require("table.new")
local origins = require("retrace.core.objects.origins")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")

native.include("script/slabs.h")
local C = native.C
local getmetatable, setmetatable = getmetatable, setmetatable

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

---The table in which the component's declared fields are stored. Read it with `rawget`, and do not
---change it: others may share it.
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
    if store.prefab_of(slot) then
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
  if not root or store.names[root] == name then
    return root and store.objects[root] or nil
  end
  return index.descendant(root, name)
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

-- Instances that are updated together lie together in memory.
local FIRST_ARENA = C.SLABS_FIRST_BEHAVIOUR
local arenas_given = 0

---@param definition retrace.Definition
---@return integer
local function arena_of(definition)
  if not definition.arena then
    definition.arena = FIRST_ARENA + arenas_given % (C.SLABS_ARENAS - FIRST_ARENA)
    arenas_given = arenas_given + 1
  end
  return definition.arena
end

---@type retrace.Choose
local function own_or_default(field, checked, object)
  local value = schema.or_default(field, checked)
  if type(value) == "table" or (field.type == "object" and type(value) == "string") then
    -- Copying has loops, and would otherwise cut up the trace of every kind of component.
    return (apart(components.own_value, field, value, object))
  end
  return value
end

---@param object retrace.Object
---@param definition retrace.Definition
---@param checked table
---@return retrace.Component
local function instantiate(object, definition, checked)
  local core = definition.core
  if core then
    local values = core.is_shareable and core_component.shareable_values(definition, checked)
      or constructors.of(definition.schema)(schema.or_default, own_or_default, checked, object)
    C.slabs_use_arena(C.SLABS_OBJECT_PARTS)
    local proxy = { values, object }
    C.slabs_use_arena(C.SLABS_GENERAL)
    return (setmetatable(proxy, definition.metatable))
  end
  local construct = constructors.of_instance(definition.schema)
  C.slabs_use_arena(arena_of(definition))
  local instance = construct(schema.or_default, own_or_default, checked, object)
  C.slabs_use_arena(C.SLABS_GENERAL)
  return (setmetatable(instance, definition.metatable))
end

---Makes a component that is not on its object, and of which nothing is told.
components.instantiate = instantiate

local any_draws = unrolled.list(function(component)
  return callbacks.method(component, "draw") ~= nil
end)

---Brings OBJECT_SCRIPT_DRAWN up to date.
---@param slot integer
function components.note_drawing(slot)
  local draws = any_draws(store.components[slot]) or false
  if draws ~= store.has(slot, C.OBJECT_SCRIPT_DRAWN) then
    C.world_set_flag(store.world, slot, C.OBJECT_SCRIPT_DRAWN, draws)
  end
end

---@param component retrace.Component
---@param definition retrace.Definition
---@param object retrace.Object
local function enter(component, definition, object)
  if not definition.core then
    dispatch.enter(component --[[@as retrace.Behaviour]], definition)
    return
  end
  having.note(definition.name, object)
  if definition.core.apply then
    definition.core.apply(object.slot, core_component.values(component))
  end
end

---Lets the component's subsystem, or the dispatcher, know that it is there.
---@param component retrace.Component
function components.enter(component)
  enter(component, definition_of(component), component.object)
end

---@param component retrace.Component
---@param object? retrace.Object its own, which saves looking
function components.leave(component, object)
  local definition = definition_of(component)
  object = object or component.object
  if not definition.core then
    dispatch.leave(component --[[@as retrace.Behaviour]], definition, object)
  elseif definition.core.detach then
    definition.core.detach(object.slot, core_component.values(component))
  end
end

---@param slot integer
---@param list retrace.Components
local function replace_list(slot, list)
  store.components[slot] = list
  store.revision = store.revision + 1
end

---For a component that has just been put in its object's list.
---@param component retrace.Component
---@param definition retrace.Definition
---@param object retrace.Object
local function announce(component, definition, object)
  enter(component, definition, object)
  if definition.class and definition.class.draw then
    components.note_drawing(object.slot)
  end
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
  announce(component, definition, component.object)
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

---@param object retrace.Object
---@param definition retrace.Definition
---@param checked table
---@return retrace.Component
local function make(object, definition, checked)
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
  return component
end

---Makes a component and puts it on the object. It has not started yet.
---@param object retrace.Object
---@param definition retrace.Definition
---@param checked table its properties
---@return retrace.Component
function components.attach(object, definition, checked)
  local component = make(object, definition, checked)
  components.insert(component)
  return component
end

---By a list of names as `keys.sorted` gives it: their definitions, in running order.
---@type table<string[], retrace.Definition[]>
local lineups = setmetatable({}, { __mode = "k" })

local is_out_of_date = unrolled.list(function(definition, at, lineup)
  return registry.definitions[definition.name] ~= definition
    or (at > 1 and not dispatch.runs_before(lineup[at - 1], definition))
end)

---The definitions of some components, in running order. The list is shared.
---@param checked table<string, any> by name
---@return retrace.Definition[]
function components.lineup_of(checked)
  local names = keys.sorted(checked)
  local lineup = lineups[names]
  if not lineup or is_out_of_date(lineup, lineup) then
    lineup = {}
    for at, name in ipairs(names) do
      lineup[at] = registry.definitions[name]
    end
    table.sort(lineup, dispatch.runs_before)
    lineups[names] = lineup
  end
  return lineup
end

---Gives a new object the list that `append` is to fill.
---@param object retrace.Object
---@param list table an empty one, with room
function components.begin_list(object, list)
  replace_list(object.slot, list)
end

---Gives a new object its next component, in running order. Nothing is walking its list yet.
---@param object retrace.Object
---@param at integer
---@param name string
---@param definition retrace.Definition
---@param checked table
function components.append(object, at, name, definition, checked)
  local list, component = store.components[object.slot], make(object, definition, checked)
  list[at], list[name] = component, component
  announce(component, definition, object)
end

local append_all = unrolled.list(function(definition, at, object, checked)
  apart(components.append, object, at, definition.name, definition, checked[definition.name])
end)

---Gives a new object, which has none, all its components. They have not started yet.
---@param object retrace.Object
---@param checked table<string, any> their properties, by name
function components.attach_all(object, checked)
  local lineup = components.lineup_of(checked)
  if lineup[1] then
    components.begin_list(object, new_table(#lineup, #lineup))
    append_all(lineup, object, checked)
  end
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
      was_loading = origins.loading ~= false,
      before = before,
      after = store.components[slot],
    })
  end
end

---@param component retrace.Component
function components.start(component)
  local core = definition_of(component).core
  local can_start = core and core.start or callbacks.method(component, "start")
  if not (can_start and components.is_attached(component)) then
    return
  end
  local outer = origins.starting
  origins.starting = component
  if core then
    core.start(component.object.slot, core_component.values(component))
  else
    call_start(component)
  end
  origins.starting = outer
end

---Starts each of an object's components, as they were listed.
components.start_all = unrolled.list(components.start)

---Disables a component that is no longer on its object. The dispatcher may be part way through a
---list that still has it, and skips what is disabled.
---@param component retrace.Component
function components.retire(component)
  local is_core = definition_of(component).core
  local values = is_core and core_component.own_values(component) or component
  values.enabled = false
end

---Removes a component from a living object. A behaviour gets `on_destroy`.
---@param component retrace.Component
function components.detach(component)
  if store.journal then
    store.journal:detached(component)
  end
  components.extract(component)
  callbacks.call(component, "on_destroy", "removed")
  components.retire(component)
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
