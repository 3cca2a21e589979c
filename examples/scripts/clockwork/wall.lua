-- The far wall of a room: brickwork in the room's own colour, and dust in the air.
local rt = require("retrace")
local scatter = require("clockwork.scatter")

local BRICK_WIDTH, BRICK_HEIGHT, MOTES = 64, 28, 36

---@class clockwork.Wall : retrace.Behaviour
---@field color retrace.Color
local Wall = rt.behaviour({ properties = { color = { type = "color", default = "#3f5670" } } })

local function draw_bricks(color)
  local style = { color = color, radius = 3 }
  for row = 2, 22 do
    for column = 0, 19 do
      local chance = scatter(column, row)
      if chance > 0.55 then
        local x = (column + row % 2 / 2) * BRICK_WIDTH
        style.opacity = 0.3 * (chance - 0.45)
        rt.draw.rect(x, row * BRICK_HEIGHT, BRICK_WIDTH - 4, BRICK_HEIGHT - 4, style)
      end
    end
  end
end

local function draw_dust(time)
  for mote = 1, MOTES do
    local x = 1280 * scatter(mote, 1) + 24 * math.sin(0.3 * time + mote)
    local y = (720 * scatter(mote, 2) - time * (3 + 6 * scatter(mote, 3))) % 720
    rt.draw.circle(x, y, 1.3, { color = "#ffd166", opacity = 0.2 + 0.15 * math.sin(time + mote) })
  end
end

function Wall:draw()
  local color = self.color
  rt.draw.gradient(0, 0, 1280, 720, rt.draw.color(color, 0.08), rt.draw.color(color, 0.3))
  draw_bricks(color)
  draw_dust(rt.draw.time())
end

return Wall
