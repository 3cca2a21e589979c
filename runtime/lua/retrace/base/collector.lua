-- Spreads Lua's garbage collection evenly over the ticks.
--
-- Left alone, LuaJIT sweeps its whole heap within a tick or two, which shows as a hitch. Here each
-- tick pays for its own garbage: if a whole cycle takes T, and one is due whenever the heap has
-- grown by half, then a tick that adds a tenth of that owes T / 10.
local timings = require("retrace.base.timings")

local collector = {}

---@type any LuaJIT has this option, though its annotations do not
local IS_RUNNING = "isrunning"

local GROWTH_A_CYCLE = 0.5
local SMALLEST_GROWTH_KILOBYTES = 4096

local cycle_seconds, spent_seconds, owed_seconds = 0.005, 0, 0
local allowance = SMALLEST_GROWTH_KILOBYTES
local last_kilobytes = collectgarbage("count")

local function pay()
  while owed_seconds > 0 do
    local began = timings.now()
    local is_cycle_over = collectgarbage("step", 0)
    local took = timings.now() - began
    owed_seconds, spent_seconds = owed_seconds - took, spent_seconds + took
    if is_cycle_over then
      cycle_seconds, spent_seconds = (cycle_seconds + spent_seconds) / 2, 0
      allowance = math.max(SMALLEST_GROWTH_KILOBYTES, collectgarbage("count") * GROWTH_A_CYCLE)
    end
  end
end

---Does this tick's share.
function collector.run()
  local grown = collectgarbage("count") - last_kilobytes
  if grown > 0 and collectgarbage(IS_RUNNING) then
    -- A cycle that far outlasts the last ones shows that there is more to do than there was.
    local expected = math.max(cycle_seconds, spent_seconds / 2)
    owed_seconds = owed_seconds + expected * math.min(1, grown / allowance)
    pay()
    -- LuaJIT itself steps in only if the heap doubles before the next tick.
    collectgarbage("restart", -1)
  end
  last_kilobytes = collectgarbage("count")
end

return collector
