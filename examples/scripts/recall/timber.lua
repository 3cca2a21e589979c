-- Planks and nails, over the shape of a block or of the open crate.
local rt = require("retrace")

local draw = rt.draw

local GRAIN = { color = "#5a3a24", width = 2 }

local Timber = rt.behaviour({})

local function block()
  draw.rect(-11, -11, 22, 22, { color = "#00000028", outline = GRAIN.color, width = 1.5 })
  draw.line(-10, 10, 10, -10, { color = "#d9a05c", width = 4 })
end

local function crate()
  draw.rect(-39, -17, 78, 25, { color = "#4a3222", to = "#33231c" })
  draw.line(-39, -5, 39, -5, "#241812")
  draw.line(-46, 14, 46, 14, GRAIN)
  for side = -1, 1, 2 do
    draw.circle(side * 43.5, -14, 1.6, "#ffd166")
    draw.circle(side * 43.5, 14, 1.6, "#ffd166")
  end
end

function Timber:draw()
  draw.push(self.object)
  if self.object:get("shape").points then
    crate()
  else
    block()
  end
end

return Timber
