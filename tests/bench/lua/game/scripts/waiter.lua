-- Begins one thing that waits. "busy" is a coroutine that wakes in every tick.
local rt = require("retrace")

local Waiter = rt.behaviour({ properties = { case = "", index = 0 }, state = { total = 0 } })

local LONG = 1000

function Waiter:ring()
  self.total = self.total + 1
end

function Waiter:wait_for_ever(seconds)
  while true do
    rt.wait(seconds)
    self:ring()
  end
end

function Waiter:start()
  if self.case == "timer" then
    self:after(LONG, "ring")
  elseif self.case == "held_tween" then
    self:tween(self.object, { x = 100 }, LONG)
    self.enabled = false
  else
    self:run(self.wait_for_ever, self.case == "busy" and 0 or LONG)
  end
end

return Waiter
