-- What lies behind the `recall` scene: a valley at first light, and the ruin of an aqueduct.
local kit = require("outdoors.kit")
local rt = require("retrace")

local draw, scatter = rt.draw, kit.scatter

local WIDTH, HEIGHT = 1280, 720
local SKY = { "#141c44", "#24386c", "#45628e", "#b98c98", "#ffc48c", "#ffc48c" }
local RUIN = "#33456b"

local Valley = rt.behaviour({})

---@param time number
local function heavens(time)
  kit.sky(WIDTH, HEIGHT, SKY)
  kit.stars(WIDTH, 300, 80, time)
  draw.glow(640, 400, 420, { color = "#ff9a60", opacity = 0.4 })
  draw.circle(640, 388, 64, { color = "#fff6d0", to = "#ffc878", glow = 30 })
  for cloud = 1, 4 do
    local x = (cloud * 410 + time * (2 + cloud)) % 1700 - 220
    local light = draw.mix("#8088b8", "#ffd0b0", cloud / 4)
    local shade = draw.mix("#3c5082", "#85789c", cloud / 4)
    kit.cloud(x, 110 + cloud * 52, 150 + cloud * 26, cloud * 10, light, shade)
  end
  kit.birds(WIDTH, 250, time, "#1c2848")
end

---@param y number
---@param height number
---@param step number
---@return table
local function range(y, height, step)
  return { width = WIDTH, y = y, bottom = 560, height = height, step = step, seed = y }
end

---One arch and the pier to its right.
---@param left number
---@param top number
local function arch(left, top)
  local points = { left, top, left + 96, top, left + 96, 560, left + 74, 560 }
  for step = 0, 10 do
    table.insert(points, left + 37 + 37 * math.cos(step * math.pi / 10))
    table.insert(points, top + 62 - 37 * math.sin(step * math.pi / 10))
  end
  draw.polygon(points, { color = RUIN, to = "#4c5c80" })
  draw.rect(left - 2, top - 5, 100, 7, "#6c7098")
  draw.rect(left + 71, top + 60, 28, 5, "#56628a")
end

---@param time number
local function aqueduct(time)
  draw.rect(826, 368, 22, 192, { color = RUIN, to = "#4c5c80" })
  draw.polygon({ 796, 368, 850, 368, 850, 430, 826, 430, 820, 402, 804, 392 }, RUIN)
  for left = 848, WIDTH, 96 do
    arch(left, 368)
    kit.vine(left + 20 + scatter(left) * 50, 372, 20 + scatter(left + 1) * 40, time)
  end
  draw.rect(786, 366, 14, 170, { color = "#bfeaf0b0", to = "#bfeaf030", radius = 6 })
  for drop = 1, 14 do
    local y = 368 + (time * 0.7 + scatter(drop)) % 1 * 150
    local x = 787 + scatter(drop + 20) * 12
    draw.line(x, y, x, y + 14, { color = "#ffffff90", width = 1.5 })
  end
  draw.glow(793, 520, 50, "#d8f4ff50")
end

local function pines()
  for pine = 1, 46 do
    local x, height = 180 + scatter(pine + 70) * 620, 30 + scatter(pine + 90) * 44
    local color = pine < 24 and "#3c5878" or "#28445c"
    for tier = 0, 2 do
      local y, half = 530 - tier * height * 0.26, height * (0.27 - tier * 0.06)
      draw.polygon({ x - half, y, x, y - height * 0.5, x + half, y }, color)
    end
  end
end

function Valley.draw()
  local time = draw.time()
  heavens(time)
  kit.ridge(range(470, 130, 44), "#7d7aa4", "#e8ac98")
  kit.ridge(range(505, 100, 30), "#566690", "#a08c9c")
  aqueduct(time)
  pines()
  for firefly = 1, 16 do
    local x = scatter(firefly) * WIDTH + math.sin(time * 0.4 + firefly) * 40
    local y = 330 + scatter(firefly + 30) * 180 + math.sin(time * 0.7 + firefly * 2) * 16
    local shine = math.max(0, math.sin(time * 1.3 + firefly * 5))
    draw.circle(x, y, 1.6, { color = "#fff0b0", glow = 7, opacity = shine })
  end
end

return Valley
