-- One entity of a case in work.lua.
local rt, work = require("retrace"), require("work")

local Worker = rt.behaviour({ properties = { case = "", index = 0 }, state = { total = 0 } })

function Worker:start()
  self.data, self.step = work[self.case].make(self.index), work[self.case].update
end

function Worker:update()
  self.total = self.total + self.step(self.data, rt.tick())
end

return Worker
