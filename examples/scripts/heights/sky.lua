-- What lies behind the `heights` scene: a sunset over a sea of cloud. The nearer a bank is, the
-- more it moves with the camera.
local kit = require("outdoors.kit")
local rt = require("retrace")

local draw, scatter = rt.draw, kit.scatter

local SKY = { "#1b1a48", "#3d2f70", "#8a4a88", "#f08c78", "#c07488" }
local BANKS = {
  { y = 440, size = 190, light = "#ffd0a0", shade = "#d08490" },
  { y = 510, size = 270, light = "#f8a898", shade = "#a0648f" },
  { y = 610, size = 380, light = "#c87c9c", shade = "#6e4a84" },
  { y = 750, size = 520, light = "#8a5c98", shade = "#40346c" },
}

local Sky = rt.behaviour({})

---An island a long way off, with a tower on it.
---@param x number
---@param y number
---@param scale number
local function far_island(x, y, scale)
  draw.push(x, y, 0, scale)
  local rock = { -60, 0, 60, 0, 44, 26, 22, 34, 4, 72, -18, 40, -42, 28 }
  draw.polygon(rock, { color = "#5a3f80", to = "#94548c" })
  draw.rect(-62, -5, 124, 8, { color = "#7c5896", radius = 4 })
  draw.rect(10, -52, 20, 48, "#5a3f80")
  draw.polygon({ 5, -52, 20, -76, 35, -52 }, "#4a3474")
  draw.rect(17, -42, 6, 9, { color = "#ffd166", glow = 5, radius = 2 })
  draw.circle(-26, -18, 15, "#6a4688")
  draw.circle(-42, -12, 10, "#6a4688")
  draw.pop()
end

---@param depth integer
---@param shift retrace.Vec
---@param width number
local function bank(depth, shift, width)
  local each, step = BANKS[depth], BANKS[depth].size * 0.62
  local along = shift.x * depth * 0.06 + draw.time() * depth * 2.5
  local y = each.y - shift.y * depth * 0.035
  for index = math.floor(along / step) - 1, (along + width) / step + 1 do
    local drop = scatter(index + depth * 31) * each.size * 0.1
    kit.cloud(index * step - along, y + drop, each.size, index * 7, each.light, each.shade)
  end
  local nearer = BANKS[depth + 1]
  draw.rect(0, y, width, nearer and nearer.y - each.y + 50 or 60, each.shade)
end

---Paints it all on a picture of this size.
---@param width number
---@param height number
---@param shift retrace.Vec how far the camera has gone
function Sky.paint(width, height, shift)
  local time = draw.time()
  kit.sky(width, height * 0.8, SKY)
  kit.stars(width, 300, 90, time)
  local sun = rt.vec(width * 0.74, 372) - shift * 0.02
  draw.glow(sun, 460, { color = "#ff9a50", opacity = 0.45 })
  draw.circle(sun, 74, { color = "#fff4c8", to = "#ffb868" })
  for island = 1, 4 do
    local x = island * 390 - 250 - shift.x * (0.03 + island % 2 * 0.02)
    local y = 170 + scatter(island + 3) * 130 - shift.y * 0.03 + math.sin(time * 0.5 + island) * 3
    far_island(x, y, 0.45 + island % 2 * 0.3)
  end
  kit.birds(width, 200, time, "#2a2050")
  for depth = 1, #BANKS do
    bank(depth, shift, width)
  end
end

function Sky.draw()
  local left, top = draw.visible()
  local width, height = rt.window.size()
  draw.push("view")
  Sky.paint(width, height, rt.vec(left, math.max(-600, math.min(top, 600))))
end

return Sky
