-- Dresses the ground of the `recall` scene: its stonework, turf and plants, and the well.
local kit = require("outdoors.kit")
local rt = require("retrace")

local draw, scatter = rt.draw, kit.scatter

local COURSE, STONE = 26, 58

local Garden = rt.behaviour({})

---Courses of stone that fade with depth.
---@param left number
---@param top number
---@param right number
---@param bottom number
local function stonework(left, top, right, bottom)
  for y = top + 10, bottom - 12, COURSE do
    for x = left - scatter(y) * STONE, right, STONE do
      local from, to = math.max(left + 2, x), math.min(right - 2, x + STONE - 4)
      local opacity = (0.04 + scatter(x + y * 7) * 0.13) * math.max(0.2, 1 - (y - top) / 300)
      if to - from > 8 then
        local style = { color = "#b8c0ff", opacity = opacity, radius = 5 }
        draw.rect(from, y, to - from, math.min(COURSE - 4, bottom - y - 2), style)
      end
    end
  end
end

---@param left number
---@param right number
---@param y number
---@param time number
local function turf(left, right, y, time)
  for x = left + 6, right - 6, 13 do
    draw.circle(x, y + 8, 5 + scatter(x) * 5, kit.dark_grass)
  end
  draw.rect(
    left - 3,
    y - 1,
    right - left + 6,
    10,
    { color = "#7cd098", to = kit.grass, radius = 4 }
  )
  for x = left + 8, right - 14, 21 do
    kit.tuft(x + scatter(x) * 12, y + 1, x, time)
  end
end

---@param x number
---@param y number
---@param scale number
---@param paint fun(time: number, color: string?)
local function plant(x, y, scale, paint)
  draw.push(x, y, 0, scale)
  paint(draw.time(), "#ffd166")
  draw.pop()
end

---@param time number
local function well(time)
  draw.rect(230, 520, 170, 130, { color = "#1b2340", to = "#12303f" })
  stonework(230, 514, 400, 650)
  draw.rect(230, 520, 170, 130, { color = "#080c1880", to = "#080c1830" })
  draw.polyline({ 229, 386, 229, 651, 401, 651, 401, 526 }, { color = "#7d86ad", width = 2 })
  draw.rect(230, 638, 170, 12, { color = "#3fd0c970", to = "#3fd0c920" })
  for ripple = 1, 6 do
    local x = 236 + (scatter(ripple) + time * 0.03) % 1 * 140
    draw.line(x, 639 + ripple % 3 * 3, x + 16, 639 + ripple % 3 * 3, "#b8f5f160")
  end
  for crystal, x in ipairs({ 238, 248, 259, 378, 390 }) do
    local height, lean = 14 + scatter(crystal) * 20, (315 - x) / 14
    local points = { x - 5, 650, x + lean - 4, 656 - height, x + lean, 650 - height, x + 6, 650 }
    draw.polygon(points, { color = "#b8f5f1", to = "#23948f" })
    draw.glow(x, 640, 30, "#3fd0c930")
  end
end

---The rock under the ledge, and the water that makes its chute slippery.
---@param time number
local function ledge(time)
  local rock = { 1040, 276, 1282, 276, 1282, 338, 1240, 322, 1206, 340, 1160, 308, 1118, 314 }
  draw.polygon(rock, { color = "#2b3358", to = "#1d2442" })
  stonework(1090, 190, 1282, 280)
  for vine, x in ipairs({ 884, 950, 1010, 1104, 1150, 1236 }) do
    kit.vine(x, math.min(280, 264 + (x - 860) * 0.06), 24 + scatter(vine) * 56, time)
  end
  draw.line(1090, 191, 860, 251, { color = "#9fe8f0", width = 4, glow = 6, round = true })
  draw.line(
    1090,
    191,
    860,
    251,
    { color = "#ffffff", width = 2, dash = 14, dash_offset = -time * 90 }
  )
  draw.circle(1215, 138, 54, { outline = "#6a7398", width = 9 })
  for stone = 1, 12 do
    local spot = rt.vec.from_angle(stone * math.pi / 6) * 49.5
    draw.circle(1215 + spot.x, 138 + spot.y, 1.8, { color = "#3fd0c9", glow = 4 })
  end
  turf(1092, 1282, 190, time)
end

function Garden.draw()
  local time = draw.time()
  well(time)
  stonework(0, 380, 230, 720)
  stonework(230, 644, 400, 720)
  stonework(400, 520, 1280, 720)
  plant(48, 384, 1.1, kit.tree)
  plant(196, 381, 1, kit.lantern)
  plant(440, 521, 1, kit.lantern)
  plant(1240, 521, 1, kit.lantern)
  turf(0, 230, 380, time)
  turf(400, 1280, 520, time)
  kit.vine(228, 388, 120, time)
  kit.vine(402, 528, 64, time)
  ledge(time)
end

return Garden
