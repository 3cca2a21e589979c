local rt = require("retrace")

local Chase = rt.behaviour({ properties = { target = { type = "object" }, speed = 100 } })

function Chase:update(dt)
  local o = self.object
  local offset = self.target.position - o.position
  o.position = o.position + offset:normalized() * math.min(self.speed * dt, offset:length())
end

return Chase
