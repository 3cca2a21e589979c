-- Spawns the entities of a case, and times their ticks.
local rt, work = require("retrace"), require("work")

local Race = rt.behaviour({ order = -1, properties = { case = "strings", count = 0 } })

function Race:start()
  local case = work[self.case] or { count = self.count }
  self.count, self.ticks = case.count, case.ticks or 100
  self.kind = case.update and "worker" or "waiter"
  for index = 1, self.count do
    rt.spawn({ components = { [self.kind] = { case = self.case, index = index } } })
  end
end

function Race:update()
  if rt.tick() == 1 then
    self.began = os.clock()
  elseif rt.tick() == self.ticks + 1 then
    local seconds, checksum = os.clock() - self.began, 0
    for _, object in ipairs(rt.having(self.kind)) do
      checksum = checksum + object:get(self.kind).total
    end
    print(("ns_each=%f\nchecksum=%.0f"):format(seconds * 1e9 / self.count / self.ticks, checksum))
    rt.quit()
  end
end

return Race
