-- The keyframes of the running scene, which make seeking quick.
--
-- They are spaced by how long ticks take rather than by how many there are. So any tick is a short
-- replay from the keyframe before it, and taking them costs a fixed share of the run.
local clock = require("retrace.core.sim.clock")
local coroutines = require("retrace.core.timers.coroutines")
local faults = require("retrace.base.faults")
local keyframe = require("retrace.app.keyframes.keyframe")
local loading = require("retrace.scene.loading")
local native = require("retrace.base.native")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local timings = require("retrace.base.timings")

native.include("script/heap.h")
local C = native.C

local keyframes = {}

---The least time that the ticks between two keyframes take, in seconds.
keyframes.spacing = 0.05

---The most memory that they may hold. Beyond it they are thinned out.
keyframes.most_bytes = 512e6

-- Ticks must take this many times as long as a keyframe does. Those that take long enough to be
-- felt as hitches are rarer still, in proportion.
local TICKS_PER_KEYFRAME_COST, HITCH_SECONDS = 11.5, 0.025
local MOST_OBJECTS = 20000

---Their tables are in Lua's heap, and so must leave most of its cap to scripts.
local SHARE_OF_HEAP = 1 / 8

---@type retrace.Keyframe[] oldest first
local list = {}

local ticking_seconds = 0

---What the last few keyframes took, in seconds.
---@type number[]
local costs = {}
local KEPT_COSTS, usual_cost = 9, 0

local is_one_needed = false

---Seconds spent on taking them, for benchmarks.
keyframes.seconds = 0

---@return integer lua
---@return integer all
function keyframes.bytes()
  local lua = 0
  for _, each in ipairs(list) do
    lua = lua + each.image.bytes
  end
  return lua, lua + tonumber(C.snapshot_total_bytes())
end

---@return boolean
local function is_over_budget()
  local lua, all = keyframes.bytes()
  return all > keyframes.most_bytes or lua > tonumber(C.heap_cap()) * SHARE_OF_HEAP
end

---The place of the keyframe that leaves the smallest gap.
---@return integer
local function most_expendable()
  local best, smallest = 1, math.huge
  for at = 2, #list - 1 do
    local gap = list[at + 1].tick - list[at - 1].tick
    if gap < smallest and not list[at].is_needed then
      best, smallest = at, gap
    end
  end
  return best
end

---The place of the last keyframe that is not after this tick, or 0.
---@param tick integer
---@return integer
local function place_before(tick)
  local at = #list
  while at > 0 and list[at].tick > tick do
    at = at - 1
  end
  return at
end

---@param tick integer
---@return retrace.Keyframe? # the last that is not after it
function keyframes.before(tick)
  return list[place_before(tick)]
end

---The median counts. The first of a scene, or one that the collector has slowed, must not leave a
---long gap after it.
---@param cost number
local function note_cost(cost)
  keyframes.seconds = keyframes.seconds + cost
  table.insert(costs, 1, cost)
  costs[KEPT_COSTS + 1] = nil
  local sorted = tables.copy(costs)
  table.sort(sorted)
  usual_cost = #sorted > 1 and sorted[math.ceil(#sorted / 2)] or 0
end

---Takes one now, if one can be taken and there is none. Call it between ticks.
function keyframes.take()
  local at = place_before(clock.tick)
  local has_one = list[at] and list[at].tick == clock.tick
  local is_possible = not (faults.is_halted() or loading.is_requested() or coroutines.count() > 0)
  if has_one or not is_possible or store.world.slot_peak > MOST_OBJECTS then
    return
  end
  local began = timings.now()
  local taken = keyframe.take(list[at])
  if taken then
    taken.is_needed, is_one_needed = is_one_needed, false
    table.insert(list, at + 1, taken)
  end
  while list[1] and is_over_budget() do
    keyframe.release(table.remove(list, most_expendable()))
  end
  note_cost(timings.now() - began)
  ticking_seconds = 0
end

---Has one taken after the next tick, because something has changed that replaying would not repeat.
function keyframes.need_one()
  is_one_needed, ticking_seconds = true, math.huge
end

---Takes one if it is due.
---@param seconds number how long the tick took
function keyframes.after_tick(seconds)
  ticking_seconds = ticking_seconds + seconds
  local factor = TICKS_PER_KEYFRAME_COST * math.max(1, usual_cost / HITCH_SECONDS)
  if ticking_seconds >= math.max(keyframes.spacing, factor * usual_cost) then
    keyframes.take()
  end
end

---@param taken retrace.Keyframe
function keyframes.restore(taken)
  keyframe.restore(taken)
  ticking_seconds = 0
end

---Forgets those after this tick.
---@param tick number
function keyframes.cut(tick)
  while list[1] and list[#list].tick > tick do
    keyframe.release(table.remove(list))
  end
end

function keyframes.clear()
  keyframes.cut(-math.huge)
  keyframe.start_over()
  ticking_seconds, is_one_needed, costs = 0, false, {}
end

return keyframes
