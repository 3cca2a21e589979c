local rt = require("retrace")

local Drop = rt.behaviour({ properties = { speed = 100 }, state = { ticks_left = 10 } })

function Drop:update(dt)
  self.object.y = self.object.y + self.speed * dt
  self.ticks_left = self.ticks_left - 1
  if self.ticks_left == 0 then
    self.object:destroy()
  end
end

return Drop
