-- Takes the processor time from each tick to the next, and prints figures when the descent ends.
local rt = require("retrace")

local Stopwatch = rt.behaviour({ during_rewind = true })

-- Reading the recording has left garbage that a player's game would not have.
collectgarbage()

local times, slowest = {}, {}
local began, last_phase, last_object

local function report()
  table.sort(times)
  local over = 0
  for _, time in ipairs(times) do
    over = over + (time > 4 and 1 or 0)
  end
  print(("ticks=%d\nticks_over_4_ms=%d"):format(#times, over))
  print("median_ms=" .. times[math.ceil(#times * 0.5)])
  print("percentile_99_ms=" .. times[math.ceil(#times * 0.99)])
  for phase, time in pairs(slowest) do
    print(("slowest_%s_ms=%f"):format(phase, time))
  end
end

function Stopwatch:ui()
  local floor = rt.find("floor")
  if last_phase then
    local time = 1000 * (os.clock() - began)
    local kind = self.object ~= last_object and "changing" or last_phase
    times[#times + 1], slowest[kind] = time, math.max(time, slowest[kind] or 0)
  end
  last_phase, last_object = floor and floor:get("delve/floor").phase or "title", self.object
  if last_phase == "won" or last_phase == "lost" then
    report()
    rt.quit()
  end
  began = os.clock()
end

return Stopwatch
