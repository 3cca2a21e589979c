-- Spreads Lua's garbage collection evenly over the ticks.
--
-- Left alone, LuaJIT sweeps its whole heap within a tick or two, which shows as a hitch. Here each
-- tick pays for its own garbage: if a whole cycle takes T, and one is due whenever the game's
-- data has trebled, then a tick that adds a tenth of that garbage owes T / 10.
local native = require("retrace.base.native")
local timings = require("retrace.base.timings")

native.include("script/heap.h")
native.include("script/string_table.h")
local C = native.C

local collector = {}

---@type any LuaJIT has this option, though its annotations do not
local IS_RUNNING = "isrunning"

local USUAL_GROWTH_KILOBYTES = 4096
-- Each new string is looked up among all the others, dead ones too. With more than this many, that
-- waits on memory. So garbage that is mostly strings is collected sooner.
local MOST_NEW_STRINGS, SMALLEST_GROWTH_KILOBYTES = 40000, 2048
-- About what the runtime itself holds. Leaving it out keeps a small game's garbage in the cache.
local RUNTIME_KILOBYTES = 6144

-- A step that seems to take longer was interrupted by other programs, and has not paid for that time.
local LONGEST_STEP_SECONDS = 4e-4
-- LuaJIT's usual step marks a dozen tables, which takes little longer than timing it.
local STEP_MULTIPLIER = 1600
local CHAINS_A_STEP = STEP_MULTIPLIER -- of the table of strings, as LuaJIT counts its work

-- How long a cycle takes for each kilobyte of the heap. It is a guess until one has been timed.
local seconds_a_kilobyte = 2e-6
local spent_seconds, owed_seconds = 0, 0
local last_kilobytes = collectgarbage("count")

-- The heap's size as this cycle began, and how much has been allocated since.
local start_kilobytes, allocated_kilobytes = last_kilobytes, 0
local allowance = USUAL_GROWTH_KILOBYTES
local last_strings, new_strings = C.string_table_count(), 0

-- A burst of garbage, as from loading a scene, is paid for over about this many ticks.
local BURST_TICKS, MOST_UNBILLED_KILOBYTES = 48, 16384
local last_grown, unbilled_kilobytes = 0, 0

---The least garbage that is worth a cycle, going by what the last one had.
---@return number kilobytes
local function least_growth()
  local for_strings = new_strings > 0 and allocated_kilobytes * MOST_NEW_STRINGS / new_strings
  return math.max(
    SMALLEST_GROWTH_KILOBYTES,
    math.min(for_strings or math.huge, USUAL_GROWTH_KILOBYTES)
  )
end

local function begin_cycle()
  start_kilobytes = collectgarbage("count")
  -- What was allocated during the last one has mostly survived it, whether it is in use or not.
  local in_use = start_kilobytes - allocated_kilobytes - RUNTIME_KILOBYTES
  -- After a scene has loaded, nearly everything is new.
  local least = math.max(least_growth(), (start_kilobytes - RUNTIME_KILOBYTES) / 2)
  -- Past the cap on memory, the watchdog would stop everything to collect.
  local most = tonumber(C.heap_cap()) / 1024 - start_kilobytes
  allowance = math.max(least, math.min(2 * in_use, most))
  allocated_kilobytes, unbilled_kilobytes, new_strings = 0, 0, 0
end

local function end_cycle()
  local measured = spent_seconds / (start_kilobytes + allocated_kilobytes)
  seconds_a_kilobyte = (seconds_a_kilobyte + measured) / 2
  spent_seconds, owed_seconds = 0, math.min(owed_seconds, 0)
  begin_cycle()
end

local function pay()
  local usual = collectgarbage("setstepmul", STEP_MULTIPLIER)
  while owed_seconds > 0 do
    local began = timings.now()
    C.string_table_fetch_ahead(CHAINS_A_STEP)
    local is_cycle_over = collectgarbage("step", 0)
    local took = math.min(timings.now() - began, LONGEST_STEP_SECONDS)
    owed_seconds, spent_seconds = owed_seconds - took, spent_seconds + took
    if is_cycle_over then
      end_cycle()
    end
  end
  collectgarbage("setstepmul", usual)
end

---What a tick owes for its garbage.
---@param grown number kilobytes
---@return number seconds
local function share_of(grown)
  local heap = start_kilobytes + math.max(allowance, allocated_kilobytes)
  -- A cycle that outlasts the estimate shows it to be low, and one that is overdue must catch up.
  local expected = math.max(seconds_a_kilobyte * heap, spent_seconds)
  local lateness = math.max(1, allocated_kilobytes / allowance)
  return expected * math.min(1, lateness * grown / allowance)
end

---How much of the garbage so far this tick is to pay for.
---@param grown number kilobytes
---@return number kilobytes
local function bill_for(grown)
  local steady = math.min(grown, last_grown)
  local burst = unbilled_kilobytes + grown - steady
  -- What is put off must stay small beside the heap.
  local share = math.max(burst / BURST_TICKS, burst - MOST_UNBILLED_KILOBYTES)
  last_grown, unbilled_kilobytes = grown, burst - share
  return steady + share
end

---Does this tick's share.
function collector.run()
  local grown = collectgarbage("count") - last_kilobytes
  if grown < 0 then
    -- Something else has collected, as a script may.
    spent_seconds, allocated_kilobytes, new_strings = 0, 0, 0
    begin_cycle()
  elseif grown > 0 and collectgarbage(IS_RUNNING) then
    allocated_kilobytes = allocated_kilobytes + grown
    new_strings = new_strings + C.string_table_count() - last_strings
    owed_seconds = owed_seconds + share_of(bill_for(grown))
    pay()
    -- LuaJIT itself steps in only if the heap doubles before the next tick.
    collectgarbage("restart", -1)
  end
  last_kilobytes, last_strings = collectgarbage("count"), C.string_table_count()
end

-- Its loop only calls the collector, and compiling it would itself make garbage.
jit.off(true, true)

return collector
