-- Dresses a rectangle as a piece of machinery.
local rt = require("retrace")

local DARK = "#10182066"
local INSET = 10

---@class PlatformsRivets : retrace.Behaviour
local Rivets = rt.behaviour({})

function Rivets:draw()
  local size = self.object:get("shape").size
  if not size then
    return
  end
  local x, y = size.x / 2 - INSET, math.max(size.y / 2 - INSET, 0)
  rt.draw.push(self.object)
  for side = -1, 1, 2 do
    rt.draw.circle(side * x, -y, 2.5, DARK)
    if y > 0 then
      rt.draw.circle(side * x, y, 2.5, DARK)
      rt.draw.line(
        side * (x - 6),
        6 - y,
        side * (6 - x),
        y - 6,
        { color = DARK, width = 4, round = true }
      )
    end
  end
  if y == 0 then
    rt.draw.line(12 - x, 0, x - 12, 0, { color = DARK, width = 2, dash = 8 })
  end
end

return Rivets
