-- Draws a five-pointed star round the origin.
local rt = require("retrace")

local LIT = { color = "#fff4c0", to = "#ffb840", outline = "#a86414", width = 1.5 }
local UNLIT = { color = "#1b1a4890", outline = "#b9adff", width = 1.5 }

---@param radius number
---@param is_lit boolean
return function(radius, is_lit)
  local points = {}
  for corner = 1, 10 do
    local reach = corner % 2 == 0 and radius or radius / 2
    points[corner] = rt.vec.from_angle((corner - 2.5) * math.pi / 5) * reach
  end
  rt.draw.polygon(points, is_lit and LIT or UNLIT)
end
