-- Spawns the drops, and notes each tick's time and each second's memory.
local resident_bytes = dofile("tests/bench/support/resident.lua")
local rt = require("retrace")

local DROPS_A_TICK, WARM_TICKS = 1000, 120

local Fountain = rt.behaviour({ properties = { minutes = 10 } })

function Fountain:start()
  self.ticks = math.floor(self.minutes * 3600)
  self.milliseconds = require("table.new")(self.ticks, 0)
  self.peaks = { 0, 0 }
end

function Fountain:report()
  local sorted = self.milliseconds
  table.sort(sorted)
  local median = sorted[math.ceil(#sorted / 2)]
  print("alive_at_the_end=" .. rt.count())
  print("median_tick_ms=" .. median)
  print("p99_over_median_ms=" .. sorted[math.ceil(#sorted * 0.99)] - median)
  print("longest_tick_ms=" .. sorted[#sorted])
  print("megabytes=" .. self.peaks[2] / 2 ^ 20)
  print("memory_second_half_over_first=" .. self.peaks[2] / self.peaks[1])
end

function Fountain:update()
  local done = rt.tick() - WARM_TICKS
  if done > 0 then
    self.milliseconds[done] = (os.clock() - self.tick_started) * 1000
  end
  if done > 0 and done % 60 == 0 then
    local half = done <= self.ticks / 2 and 1 or 2
    self.peaks[half] = math.max(self.peaks[half], resident_bytes())
  end
  if done == self.ticks then
    self:report()
    rt.quit()
  end
  self.tick_started = os.clock()
  for index = 1, DROPS_A_TICK do
    rt.spawn({ prefab = "drop", position = rt.vec(index, 0) })
  end
end

return Fountain
