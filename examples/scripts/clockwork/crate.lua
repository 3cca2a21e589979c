-- Paints boards and rivets over a crate's shape.
local rt = require("retrace")

local GRAIN, IRON = "#8a5c14", "#5b4420"

---@class clockwork.Crate : retrace.Behaviour
local Crate = rt.behaviour({})

function Crate:draw()
  local half = self.object:get("shape").size / 2 - rt.vec(7, 7)
  rt.draw.push(self.object)
  rt.draw.rect(-half.x, -half.y, 2 * half.x, 2 * half.y, { outline = GRAIN, width = 2 })
  for side = -1, 1, 2 do
    rt.draw.line(-half.x, side * half.y, half.x, -side * half.y, { color = GRAIN, width = 3 })
    rt.draw.circle(side * half.x, -half.y, 3, IRON)
    rt.draw.circle(side * half.x, half.y, 3, IRON)
  end
end

return Crate
