-- Draws the small cog that the course is strewn with.
local rt = require("retrace")

local GOLD, TEETH = "#ffd166", 8

---@param x number
---@param y number
---@param angle number
return function(x, y, angle)
  rt.draw.push(x, y, angle)
  rt.draw.circle(0, 0, 6.5, { outline = GOLD, width = 4.5 })
  for _ = 1, TEETH do
    rt.draw.rotate(2 * math.pi / TEETH)
    rt.draw.rect(7, -2, 5, 4, { color = GOLD, radius = 1 })
  end
  rt.draw.pop()
end
