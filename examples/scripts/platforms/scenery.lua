-- The far wall of the workshop: tall windows between pillars, which slide by slower than the course.
local rt = require("retrace")

local BAY = 420 -- from one pillar to the next
local PARALLAX = 0.45
local IRON = { color = "#1c2836", opacity = 0.55 }
local PANE = { color = "#9d8cff14", to = "#e0a0301c", radius = 3 }

---@class PlatformsScenery : retrace.Behaviour
local Scenery = rt.behaviour({})

---@param x number its middle
local function draw_window(x)
  for row = 0, 3 do
    for column = -1, 1 do
      rt.draw.rect(x + column * 46 - 20, 190 + row * 62, 40, 56, PANE)
    end
  end
  rt.draw.arc(x, 184, 66, math.pi, 2 * math.pi, { color = "#9d8cff14", fill = true })
end

---@param x number
local function draw_pillar(x)
  rt.draw.rect(x - 15, 0, 30, 720, IRON)
  for side = -1, 1, 2 do
    rt.draw.polygon({ x + side * 15, 0, x + side * 110, 0, x + side * 15, 95 }, IRON)
  end
end

function Scenery.draw()
  local left, _, right = rt.draw.visible()
  local first = left - (left * PARALLAX) % BAY
  for x = first, math.min(right, left + 100 * BAY) + BAY, BAY do
    draw_pillar(x)
    draw_window(x + BAY / 2)
  end
end

return Scenery
