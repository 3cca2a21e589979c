-- The keyframes of the running scene, which make seeking quick.
local Pace = require("retrace.app.keyframes.pace")
local budget = require("retrace.app.keyframes.budget")
local clock = require("retrace.core.sim.clock")
local coroutines = require("retrace.core.timers.coroutines")
local faults = require("retrace.base.faults")
local keyframe = require("retrace.app.keyframes.keyframe")
local loading = require("retrace.scene.loading")
local native = require("retrace.base.native")
local obstacles = require("retrace.app.keyframes.obstacles")
local store = require("retrace.core.store")
local timings = require("retrace.base.timings")

native.include("base/snapshot.h")
local C = native.C

local keyframes = {}

---The least time that the ticks between two keyframes take, in seconds.
keyframes.spacing = 0.04

local MOST_OBJECTS = 20000

---A seek is slow if its ticks take this many seconds.
local SLOW_SECONDS = 0.5

---Between two keyframes, another is taken only after this many times the usual wait.
local SEEK_SLACK = 2

---The last few that were taken are near where the user is looking, and are thinned last.
local SPARED = 8

---@type retrace.Keyframe[] oldest first
local list = {}

local pace, taken_count, is_one_needed = Pace.new(), 0, false

-- How long the scene's ticks have taken, in seconds; and that at the last keyframe.
local played, last_played = 0, 0

---Why there is a slow stretch with none, if play has come through one since it was last cleared.
---@type string?
keyframes.obstacle = nil

---Seconds spent on taking them, for benchmarks.
keyframes.seconds = 0

---@return integer all
---@return integer in_lua those of them that are in Lua's heap
function keyframes.bytes()
  local in_lua = 0
  for _, each in ipairs(list) do
    in_lua = in_lua + each.bytes
  end
  return in_lua + assert(tonumber(C.snapshot_total_bytes())), in_lua
end

---The place of the keyframe that leaves the shortest gap.
---@return integer
local function most_expendable()
  local best, shortest = 1, math.huge
  local newest = taken_count - math.min(SPARED, #list / 4)
  for at = 2, #list - 1 do
    local gap = list[at + 1].played - list[at - 1].played
    if gap < shortest and not list[at].is_needed and list[at].number <= newest then
      best, shortest = at, gap
    end
  end
  return best
end

---The first counts a whole world, which is as much as scripts hold with no keyframes.
local function report_bytes()
  local _, in_lua = keyframes.bytes()
  budget.borrow(list[1] and in_lua - list[1].bytes or 0)
end

local function thin_out()
  while list[1] and not budget.allows(keyframes.bytes()) do
    local at = most_expendable()
    keyframe.release(table.remove(list, at))
    if list[at] then
      keyframe.weigh(list[at], list[at - 1])
    end
  end
  report_bytes()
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

---@param at integer the place of the last keyframe
---@param describe fun(cause: any): string
---@param cause any
local function note_obstacle(at, describe, cause)
  local gap = played - (list[at] and list[at].played or 0)
  if gap >= SLOW_SECONDS and not keyframes.obstacle then
    keyframes.obstacle = describe(cause)
  end
end

---@param at integer its place
---@return retrace.Keyframe?
local function insert_new(at)
  local taken, waiting = keyframe.take(list[at - 1])
  if taken then
    taken_count = taken_count + 1
    taken.number, taken.played = taken_count, played
    taken.is_needed, is_one_needed = is_one_needed, false
    table.insert(list, at, taken)
  else
    note_obstacle(at - 1, obstacles.coroutine, waiting)
  end
  return taken
end

---Takes one now, if one can be taken and there is none. Call it between ticks.
function keyframes.take()
  local at = place_before(clock.tick)
  local has_one = list[at] and list[at].tick == clock.tick
  if has_one or faults.is_halted() or loading.is_requested() then
    return
  elseif coroutines.count() > 0 then
    return note_obstacle(at, obstacles.task)
  elseif store.world.slot_peak > MOST_OBJECTS then
    return note_obstacle(at, obstacles.crowd, MOST_OBJECTS)
  end
  local began = timings.now()
  local taken = insert_new(at + 1)
  thin_out()
  local seconds = timings.now() - began
  keyframes.seconds = keyframes.seconds + seconds
  pace:note(seconds, taken and taken.bytes or 0)
  last_played = played
end

---Has one taken after the next tick, because something has changed that replaying would not repeat.
function keyframes.need_one()
  is_one_needed, last_played = true, -math.huge
end

---Takes one if it is due.
---@param seconds number how long the tick took
function keyframes.after_tick(seconds)
  played = played + seconds
  local gap = played - last_played
  -- A seek that is only a little slower than play was must not stop to take one.
  if list[1] and list[#list].tick > clock.tick then
    gap = gap / SEEK_SLACK
  end
  if gap >= keyframes.spacing and pace:is_due(gap) then
    keyframes.take()
  end
end

---@param taken retrace.Keyframe
function keyframes.restore(taken)
  keyframe.restore(taken)
  played = assert(taken.played)
  last_played = played
end

---Forgets those after this tick.
---@param tick number
function keyframes.cut(tick)
  local count = #list
  while list[1] and list[#list].tick > tick do
    keyframe.release(table.remove(list))
  end
  if #list < count then
    report_bytes()
  end
end

function keyframes.clear()
  keyframes.cut(-math.huge)
  pace, is_one_needed = Pace.new(), false
  played, last_played = 0, 0
end

return keyframes
