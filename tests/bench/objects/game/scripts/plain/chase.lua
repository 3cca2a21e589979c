local rt = require("retrace")

local Chase = rt.behaviour({ properties = { target = { type = "object" }, speed = 100 } })

function Chase:update(dt)
  local o, target = self.object, self.target
  local dx, dy = target.x - o.x, target.y - o.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance > 0 then
    local share = math.min(self.speed * dt, distance) / distance
    o.x, o.y = o.x + dx * share, o.y + dy * share
  end
end

return Chase
