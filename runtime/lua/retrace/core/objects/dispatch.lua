-- Runs a callback on every instance of every behaviour: by the behaviour's order, then its name,
-- and within one by spawn order.
--
-- Each behaviour has a pool of its instances. Newcomers wait beside it and the dead stay in it until
-- `settle`, so a pool never changes while it is being run.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local native = require("retrace.base.native")
local new_table = require("table.new")
local store = require("retrace.core.store")
local timings = require("retrace.base.timings")

local C = native.C

---@class retrace.InstancePool
---@field definition retrace.Definition
---@field instances retrace.Behaviour[]
---@field slots integer[]
---@field newcomers retrace.Behaviour[]
---@field removed table<retrace.Behaviour, true>? taken off objects that still live
---@field has_dead? boolean
---@field loops table<string, function>

local dispatch = {}

---@type retrace.InstancePool[]
local pools = {}
---@type table<retrace.Definition, retrace.InstancePool>
local pool_of = {}
local pools_are_sorted = true

local watch = guard.watch
local ALIVE = C.OBJECT_ALIVE
local USUAL_NEWCOMERS = 1024 -- room for more is not kept from one tick to the next

-- This is loaded afresh for each callback of each behaviour, and so can have no upvalues. One loop
-- shared by all of them compiles to a chain of side traces, and runs nearly three times slower.
local function make_loop(object_flags, watchdog, capture, on_error)
  local band, tobit = bit.band, bit.tobit

  -- A method with a loop of its own keeps this one interpreted, where the FFI is slow. These two are
  -- compiled even so.
  local function flags_of(slot)
    return object_flags[slot]
  end
  local function begin_call(slot)
    watchdog.call_id, watchdog.slot = tobit(watchdog.call_id + 1), slot
  end

  return function(pool, method, mask, wanted, dt)
    local instances, slots = pool.instances, pool.slots
    for index = 1, #slots do
      local instance, slot = instances[index], slots[index]
      if band(flags_of(slot), mask) == wanted and instance.enabled then
        begin_call(slot)
        local ok, thrown = xpcall(method, capture, instance, dt)
        if not ok and on_error(thrown, instance, method) then
          return
        end
      end
    end
  end
end

local LOOP_CODE = string.dump(make_loop)
local stops_seen = 0

---@param name string
---@return function
local function new_loop(name)
  local function on_error(thrown, instance, method)
    -- The script is over: the watchdog must leave the report alone.
    watch.call_id = bit.tobit(watch.call_id + 1)
    callbacks.report(guard.fault_of(thrown, method), instance, name)
    faults.stuck[method] = watch.stops ~= stops_seen or thrown == "not enough memory" or nil
    return faults.stuck[method]
  end
  return setfenv(assert(loadstring(LOOP_CODE)), getfenv())(
    store.flags,
    watch,
    guard.capture,
    on_error
  )
end

---@param definition retrace.Definition
---@return retrace.InstancePool
local function pool_for(definition)
  local pool = pool_of[definition]
  if not pool then
    pool = { definition = definition, instances = {}, slots = {}, newcomers = {}, loops = {} }
    pool_of[definition], pools_are_sorted = pool, false
  end
  return pool
end

---@param instance retrace.Behaviour
---@param definition retrace.Definition
function dispatch.enter(instance, definition)
  local newcomers = pool_for(definition).newcomers
  newcomers[#newcomers + 1] = instance
end

---For an instance whose object has died or which has been removed.
---@param instance retrace.Behaviour
---@param definition retrace.Definition
---@param object retrace.Object its own
function dispatch.leave(instance, definition, object)
  local pool = pool_for(definition)
  pool.has_dead = true
  if store.is_alive(object) then
    pool.removed = pool.removed or {}
    pool.removed[instance] = true
  end
end

---Takes the instances that have left objects which still live for dead too.
---@param pool retrace.InstancePool
local function mark_removed(pool)
  for index, instance in ipairs(pool.instances) do
    if pool.removed[instance] then
      pool.slots[index] = 0
    end
  end
end

-- These two are written out, so that each has a compiled loop of its own.

---@param slots integer[]
---@param first integer
---@return integer at the next place that has a living object, or the one after the last
local function end_of_dead(slots, first)
  local band, flags = bit.band, store.flags -- the compiler would look these up on every turn
  for at = first, #slots do
    if band(flags[slots[at]], ALIVE) ~= 0 then
      return at
    end
  end
  return #slots + 1
end

---@param slots integer[]
---@param first integer
---@return integer at the same for a dead one
local function end_of_living(slots, first)
  local band, flags = bit.band, store.flags
  for at = first, #slots do
    if band(flags[slots[at]], ALIVE) == 0 then
      return at
    end
  end
  return #slots + 1
end

---Moves each run of the living down over the dead.
---@param pool retrace.InstancePool
local function sweep(pool)
  if pool.removed then
    mark_removed(pool)
  end
  local instances, slots = pool.instances, pool.slots
  local count, kept, index = #slots, 0, 1
  while index <= count do
    local first = end_of_dead(slots, index)
    index = end_of_living(slots, first)
    local shift = first - kept - 1
    for at = first, shift > 0 and index - 1 or 0 do
      instances[at - shift], slots[at - shift] = instances[at], slots[at]
    end
    kept = kept + index - first
  end
  for last = count, kept + 1, -1 do
    instances[last], slots[last] = nil, nil
  end
  pool.has_dead, pool.removed = false, nil
end

---Sorts the bare numbers, which is several times faster than calling a comparison.
---@param instances retrace.Behaviour[] no two that differ are on one object
local function sort_by_spawn_number(instances)
  local numbers, by_number = new_table(#instances, 0), {}
  for at, instance in ipairs(instances) do
    local number = instance.object.spawn_number
    numbers[at], by_number[number] = number, instance
  end
  table.sort(numbers)
  for at, number in ipairs(numbers) do
    instances[at] = by_number[number]
  end
end

---Leaves the newcomers that are still on living objects, in spawn order.
---@param pool retrace.InstancePool
local function sift_newcomers(pool)
  local name, newcomers = pool.definition.name, pool.newcomers
  local kept, latest, is_sorted = 0, 0, true
  for index = 1, #newcomers do
    local instance = newcomers[index]
    local object = instance.object
    newcomers[index] = nil
    if store.is_alive(object) and store.components[object.slot][name] == instance then
      is_sorted, latest = is_sorted and latest < object.spawn_number, object.spawn_number
      kept = kept + 1
      newcomers[kept] = instance
    end
  end
  if not is_sorted then
    sort_by_spawn_number(newcomers)
  end
end

---Merges from the back, so that those who are newest of all just join the end.
---@param pool retrace.InstancePool
local function admit(pool)
  sift_newcomers(pool)
  local instances, slots, arrivals = pool.instances, pool.slots, pool.newcomers
  local old = #slots
  for index = old + 1, old + #arrivals do
    instances[index], slots[index] = arrivals[1], 0
  end
  for new = #arrivals, 1, -1 do
    local arrival = arrivals[new]
    while old > 0 and arrival.object.spawn_number < instances[old].object.spawn_number do
      instances[old + new], slots[old + new] = instances[old], slots[old]
      old = old - 1
    end
    instances[old + new], slots[old + new] = arrival, arrival.object.slot
  end
  pool.newcomers = new_table(math.min(#arrivals, USUAL_NEWCOMERS), 0)
end

---A fresh list of the living objects that have this behaviour now, in spawn order.
---@param definition retrace.Definition
---@return retrace.Object[]
function dispatch.objects_with(definition)
  local pool = pool_for(definition)
  sift_newcomers(pool) -- or each call would go through all that have come and gone in this tick
  local present, count, name = new_table(#pool.instances + #pool.newcomers, 0), 0, definition.name
  local is_new = {} -- one that was taken off and put back is in both lists
  for _, instance in ipairs(pool.newcomers) do
    if not is_new[instance] then
      count = count + 1
      present[count], is_new[instance] = instance, true
    end
  end
  for _, instance in ipairs(pool.instances) do
    local object = instance.object
    local is_on = store.is_alive(object) and store.components[object.slot][name] == instance
    if is_on and not is_new[instance] then
      count = count + 1
      present[count] = instance
    end
  end
  if pool.newcomers[1] then
    sort_by_spawn_number(present)
  end
  for at, instance in ipairs(present) do
    present[at] = instance.object
  end
  return present
end

---The order in which behaviours run.
---@param a retrace.Definition
---@param b retrace.Definition
---@return boolean
function dispatch.runs_before(a, b)
  if a.order ~= b.order then
    return a.order < b.order
  end
  return a.name < b.name
end

---Call it when a behaviour's `order` may have changed.
function dispatch.reorder()
  pools_are_sorted = false
end

---Drops the dead and admits newcomers. It runs between ticks, before any freed slot is used again.
function dispatch.settle()
  if not pools_are_sorted then
    pools, pools_are_sorted = {}, true
    for _, pool in next, pool_of do
      pools[#pools + 1] = pool
    end
    table.sort(pools, function(a, b)
      return dispatch.runs_before(a.definition, b.definition)
    end)
  end
  for _, pool in ipairs(pools) do
    if pool.has_dead then
      sweep(pool)
    end
    if pool.newcomers[1] then
      admit(pool)
    end
  end
end

---The flags that an object must have for this behaviour to run on it in this tick.
---@param definition retrace.Definition
---@return integer
function dispatch.required_flags(definition)
  local excused = definition.during_rewind and C.OBJECT_IGNORES_REWIND or 0
  return (bit.band(clock.required, bit.bnot(excused)))
end

---The flags that decide whether an instance gets this callback, and the values that they must have.
---@param definition retrace.Definition
---@param name string
---@return integer mask
---@return integer wanted
local function filter_for(definition, name)
  if name == "ui" then
    return C.OBJECT_IN_PLAY, C.OBJECT_IN_PLAY
  end
  local wanted = dispatch.required_flags(definition)
  local is_suspended = name == "update" and not definition.during_recall
  return bit.bor(wanted, is_suspended and C.OBJECT_RECALLING or 0), wanted
end

---@param name "ui"|"update"|"late_update"
function dispatch.run(name)
  local dt = name ~= "ui" and clock.DT or nil
  local depth, slot = watch.depth, watch.slot
  for _, pool in ipairs(pools) do
    local definition = pool.definition
    local method = definition.class[name]
    if method and pool.slots[1] and not faults.stuck[method] then
      pool.loops[name] = pool.loops[name] or new_loop(name)
      local mask, wanted = filter_for(definition, name)
      watch.depth, stops_seen = depth + 1, watch.stops
      timings.measure(
        timings.behaviours,
        definition.name,
        pool.loops[name],
        pool,
        method,
        mask,
        wanted,
        dt
      )
      watch.depth, watch.slot = depth, slot
    end
  end
end

jit.off(dispatch.run)

---Calls `visit` with each enabled instance that has this method and whose object is shown.
---@param name string
---@param visit fun(instance: retrace.Behaviour)
function dispatch.each_shown(name, visit)
  for _, pool in ipairs(pools) do
    for index = 1, pool.definition.class[name] and #pool.slots or 0 do
      if store.has(pool.slots[index], C.OBJECT_SHOWN) and pool.instances[index].enabled then
        visit(pool.instances[index])
      end
    end
  end
end

---The pools as of the last `settle`, in running order. They are for reading only.
---@return retrace.InstancePool[]
function dispatch.pools()
  return pools
end

---Whether there may be pools that `pools` does not list until the next `settle`.
---@return boolean
function dispatch.has_unlisted_pools()
  return not pools_are_sorted
end

---Empties every pool. The compiled loops are kept for the next scene.
function dispatch.clear()
  for _, pool in next, pool_of do
    pool.instances, pool.slots, pool.newcomers = {}, {}, {}
    pool.has_dead, pool.removed = false, nil
  end
end

---Forgets the behaviours themselves too.
function dispatch.forget()
  pools, pool_of = {}, {}
end

return dispatch
