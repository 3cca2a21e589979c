-- The steps of an object's life, on the Lua side: world/world.h describes them.
local apart = require("retrace.base.apart")
local callbacks = require("retrace.core.objects.callbacks")
local components = require("retrace.core.objects.components")
local dispatch = require("retrace.core.objects.dispatch")
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local having = require("retrace.core.objects.having")
local index = require("retrace.core.store.index")
local native = require("retrace.base.native")
local new_table = require("table.new")
local origins = require("retrace.core.objects.origins")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")

local C, tonumber = native.C, tonumber

---@alias retrace.DestroyReason "destroyed"|"removed"|"scene"

local lifecycle = {}

---While a scene starts, each spawn earns time from the watchdog: one `start` may fill the pool.
---So does each from the console, which acts for no object.
lifecycle.is_scene_starting = false

-- How often `on_destroy` may destroy something whose `on_destroy` does the same, in one tick.
local MOST_WAVES = 100000

---@type retrace.Object[] destroyed in this tick, parents first
local dying = {}

---@param count integer
---@return string
function lifecycle.pool_is_full(count)
  local message = "the pool is full: %d more would pass pool.limit (%d objects); "
    .. "destroy some, or raise pool.limit in the scene"
  return message:format(count, store.world.limit)
end

---Puts a bare object, or none, in the Lua columns.
---@param slot integer
---@param object retrace.Object|false
local function occupy(slot, object)
  store.objects[slot], store.components[slot] = object, store.NO_COMPONENTS
  store.names[slot], store.tags[slot] = false, false
  store.entries[slot], store.pages[slot], store.given[slot] = false, false, false
end

---Takes a slot for an object of a save that is loading, which keeps its place in the spawn order.
---@param number integer?
---@return integer slot
local function spawn_numbered(number)
  local world = store.world
  local last = world.spawn_count
  world.spawn_count = number and number - 1 or last
  local slot = C.world_spawn(world)
  if number then
    world.spawn_count, world.order_needs_sorting = last, true
  end
  return slot
end

---While a save loads, an object that is made again, as by a change of map, takes the place and the
---number of the one that had its key.
---@param loading retrace.OriginsLoading
---@param key string
---@return integer slot
local function spawn_saved(loading, key)
  local earlier = loading.numbers[key] and loading.objects[key]
  if earlier then
    lifecycle.destroy(earlier)
  end
  return spawn_numbered(origins.take_number(loading, key))
end

---A bare object. A full pool raises.
---@param stem string the two parts of its origin
---@param count integer
---@return retrace.Object
function lifecycle.create(stem, count)
  local loading = origins.loading --[[@as any]]
  local key = loading and origins.join(stem, count) or ""
  local slot = loading and spawn_saved(loading, key) or C.world_spawn(store.world)
  if slot == 0 then
    raise(lifecycle.pool_is_full(1))
  end
  local spawn_number = tonumber(store.spawn_numbers[slot])
  C.slabs_use_arena(C.SLABS_OBJECTS) -- with the other objects, in the order in which updates read them
  local object = store.Object(slot, store.world.generation[slot], spawn_number)
  C.slabs_use_arena(C.SLABS_GENERAL)
  occupy(slot, object)
  origins.set(slot, stem, count)
  if loading then
    loading.objects[key] = object
  end
  if lifecycle.is_scene_starting or guard.watch.slot == 0 then
    guard.watch.spawns = bit.tobit(guard.watch.spawns + 1)
  end
  if store.journal then
    store.journal:spawned(object)
  end
  return object
end

---Says that a new object is in its place, and is not to be drawn moving there.
---@param object retrace.Object
function lifecycle.arrive(object)
  C.world_note_arrival(store.world, object.slot)
end

---@param slot integer
---@param list retrace.Object[]
local function note_death(slot, list)
  local object = store.objects[slot] --[[@as retrace.Object]]
  list[#list + 1] = object
  index.leave(object)
end

---@param slot integer
---@param list retrace.Object[] gains the object and its descendants
local function unlink(slot, list)
  if store.families[slot].first_child == 0 then
    note_death(slot, list) -- with no loop, which would end the trace of a script's `update`
  else
    local each = slot
    while each ~= 0 do
      note_death(each, list)
      each = C.world_next_in_tree(store.world, slot, each)
    end
  end
  C.world_unlink(store.world, slot)
end

---Makes the object and its descendants not alive. The rest happens in `finish_destruction`.
---@param object retrace.Object
function lifecycle.destroy(object)
  if store.is_alive(object) then
    unlink(object.slot, dying)
  end
end

local leave_all_backwards = unrolled.list(function(_, at, list, object)
  components.leave(list[#list + 1 - at], object)
end)

local any_listens = unrolled.list(function(component)
  local class = components.definition_of(component).class
  return class and class.on_destroy
end)

local tell_all = unrolled.list(function(component, _, reason)
  callbacks.call(component, "on_destroy", reason)
end)

---@param slot integer
local function bury(slot)
  local list = store.components[slot]
  leave_all_backwards(list, list, store.objects[slot])
  C.world_bury(store.world, slot)
end

---Frees a buried object's slot for good.
---@param slot integer
function lifecycle.release(slot)
  occupy(slot, false)
  C.world_release(store.world, slot)
end

---The next of the dying that has something to call. The loop is tight, so that the processor fetches
---the components of several objects at once, for burying them too.
---@param first integer
---@param last integer
---@return integer at past `last` if there is none
local function next_listener(first, last)
  for at = first, last do
    if any_listens(store.components[dying[at].slot]) then
      return at
    end
  end
  return last + 1
end

---@param reason retrace.DestroyReason
local function call_on_destroy(reason)
  local done = 0
  for _ = 1, MOST_WAVES do
    local count = #dying
    if done == count then
      return
    end
    local at = next_listener(done + 1, count)
    while at <= count do
      apart(tell_all, store.components[dying[at].slot], reason)
      at = next_listener(at + 1, count)
    end
    done = count
  end
  faults.report({ message = "on_destroy keeps spawning and destroying objects without end" })
end

---@param object retrace.Object
local function finish_one(object)
  local is_kept = store.journal and store.journal:destroyed(object)
  bury(object.slot)
  if not is_kept then
    lifecycle.release(object.slot)
  end
end

---The destruction phase: `on_destroy`, and then the handles go stale.
---@param reason? retrace.DestroyReason "destroyed" by default
function lifecycle.finish_destruction(reason)
  call_on_destroy(reason or "destroyed")
  local dead = dying
  if #dead > 0 then
    dying = new_table(#dead, 0)
  end
  for at = #dead, 1, -1 do
    if reason == "scene" then
      apart(finish_one, dead[at]) -- they are of every kind, and would each be tried as part of this loop
    else
      finish_one(dead[at])
    end
  end
  dispatch.settle()
end

---Takes a living object and its descendants away as if they had never been spawned.
---@param object retrace.Object
function lifecycle.unspawn(object)
  local gone = {}
  unlink(object.slot, gone)
  for at = #gone, 1, -1 do
    bury(gone[at].slot)
    lifecycle.release(gone[at].slot)
  end
end

---Brings a buried object back under the same handle, without starting it again.
---@param object retrace.Object
function lifecycle.revive(object)
  C.world_revive(store.world, object.slot)
  index.enter(object)
  for _, component in ipairs(store.components[object.slot]) do
    components.enter(component)
  end
  components.note_drawing(object.slot)
end

---@param slot integer
---@param object retrace.Object|false
local function empty_slot(slot, object)
  if object and store.is_readable(object) then
    bury(slot)
  end
  occupy(slot, false)
end

local function empty_slots()
  for slot, object in ipairs(store.objects) do
    apart(empty_slot, slot, object) -- or the compiler may try at length to unroll the loop
  end
  store.clear_columns()
end

---Ends every object, as a scene does.
---@param with_callbacks boolean whether behaviours get `on_destroy`
function lifecycle.clear(with_callbacks)
  if with_callbacks then
    lifecycle.finish_destruction()
    tables.each(store.all(), lifecycle.destroy)
    lifecycle.finish_destruction("scene")
  end
  callbacks.muted(empty_slots)
  dying, components.unstarted = {}, {}
  having.clear()
  index.clear()
  origins.clear()
  dispatch.clear()
  C.world_clear(store.world)
end

return lifecycle
