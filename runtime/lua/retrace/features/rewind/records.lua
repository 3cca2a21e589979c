-- The kinds of record in a journal, and how each is undone.
local Watched = require("retrace.features.rewind.watched")
local components = require("retrace.core.objects.components")
local core_component = require("retrace.core.objects.core_component")
local ffi = require("ffi")
local fields = require("retrace.core.objects.fields")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local state_values = require("retrace.core.schema.values")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

native.include("rewind/motion.h")
local C = native.C

---A run of objects spawned in one frame, by their spawn numbers.
---@alias retrace.Crowd {first: integer, last: integer}

local records = {
  CHANGED = 1,
  MOVED = 2,
  SHIFTED = 3,
  SPAWNED = 4,
  SPAWNED_CROWD = 5,
  DESTROYED = 6,
  ATTACHED = 7,
  DETACHED = 8,
  NUMBERS = 9,
}

---@param holder any
---@return retrace.Object? object that it is, or is a component of
function records.object_of(holder)
  if store.is_object(holder) then
    return holder
  elseif state_values.kind(holder) == "component" then
    return holder.object
  end
  return nil
end

---@param object retrace.Object
---@return boolean
function records.is_timeless(object)
  return store.has(object.slot, C.OBJECT_IGNORES_REWIND)
end

---@type table<integer, fun(journal: retrace.Journal)>
local undo = {}
records.undo = undo

---@param object retrace.Object
---@param key string
---@param old any
local function restore_field(object, key, old)
  if key ~= "parent" then
    fields.set[key](object.slot, old)
  elseif not old or store.is_alive(old) then
    C.world_set_parent(store.world, object.slot, old and old.slot or 0)
  end
end

---A designer's value outlasts the changes that came before it.
---@param journal retrace.Journal
---@param holder any
---@param key any
---@param old any
---@return any
local function unless_tweaked(journal, holder, key, old)
  local tweak = journal.tweaks[holder] and journal.tweaks[holder][key]
  if tweak and journal.codec.tick <= tweak.tick then
    return tweak.value
  end
  return old
end

undo[records.NUMBERS] = function(journal)
  local last_spawn = C.rewind_log_pop_number(journal.log)
  local series = C.rewind_log_pop_count(journal.log)
  local column, field = C.rewind_log_pop_column(journal.log, series), journal.series[series]
  local slots, numbers = column.slots, ffi.cast("double *", column.values)
  for at = 0, column.count - 1 do
    local object = store.objects[slots[at]] --[[@as retrace.Object]]
    local instance = object and store.components[slots[at]][field.name]
    -- The slot may have passed to an object that was added by hand.
    if instance and object.spawn_number <= last_spawn and not records.is_timeless(object) then
      rawset(instance, field.key, unless_tweaked(journal, instance, field.key, numbers[at]))
    end
  end
end

undo[records.CHANGED] = function(journal)
  local holder = journal.codec:pop()
  local key = journal.codec:pop()
  local old = journal.codec:pop()
  local object = records.object_of(holder)
  old = unless_tweaked(journal, holder, key, old)
  if rawequal(key, Watched.METATABLE) then
    debug.setmetatable(holder, old)
  elseif not object then
    rawset(holder, key, old)
  elseif store.objects[object.slot] ~= object or records.is_timeless(object) then
    return
  elseif rawequal(holder, object) then
    restore_field(object, key, old)
  elseif components.definition_of(holder).core then
    core_component.write(holder, key, old)
  else
    rawset(holder, key, old)
  end
end

undo[records.MOVED] = function(journal)
  C.rewind_motion_pop(journal.motion, journal.log, C.rewind_log_pop_count(journal.log))
end

-- Earlier records are of the old track, so the move is taken out here and made again in `go_back`.
undo[records.SHIFTED] = function(journal)
  local object = journal.codec:pop()
  local shift = journal.codec:pop()
  if store.is_alive(object) and not records.is_timeless(object) then
    fields.set.position(object.slot, object.position - shift)
    journal.shifts[object] = (journal.shifts[object] or vec.zero) + shift
  end
end

undo[records.SPAWNED] = function(journal)
  local object = journal.codec:pop()
  if store.is_alive(object) then
    if records.is_timeless(object) then
      return
    end
    lifecycle.unspawn(object)
  end
  -- The counter cannot go back past the number of an object that stays.
  if store.world.spawn_count == object.spawn_number then
    store.world.spawn_count = object.spawn_number - 1
  end
end

undo[records.SPAWNED_CROWD] = function(journal)
  local crowd, objects = journal.codec:pop(), store.all()
  local highest_staying = crowd.first - 1
  for at = #objects, 1, -1 do
    local object = objects[at]
    local number = object.spawn_number
    if number >= crowd.first and number <= crowd.last and store.is_alive(object) then
      if records.is_timeless(object) then
        highest_staying = math.max(highest_staying, number)
      else
        lifecycle.unspawn(object)
      end
    end
  end
  if store.world.spawn_count == crowd.last then
    store.world.spawn_count = highest_staying
  end
end

undo[records.DESTROYED] = function(journal)
  journal.graveyard:revive(journal.codec:pop())
end

undo[records.ATTACHED] = function(journal)
  local component = journal.codec:pop()
  if components.is_attached(component) then
    components.extract(component)
  end
end

undo[records.DETACHED] = function(journal)
  local component = journal.codec:pop()
  local object, name = component.object, components.definition_of(component).name
  if store.is_alive(object) and not store.components[object.slot][name] then
    components.insert(component)
  end
end

return records
