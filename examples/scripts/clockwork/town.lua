-- The clock tower from outside, over the roofs of the town. With `sunrise`, the night lifts.
local rt = require("retrace")
local scatter = require("clockwork.scatter")

local GOLD = "#ffd166"
local TOWER_X = 930
local ROWS = {
  { top = 560, width = 46, night = "#262848", day = "#8a5f78" },
  { top = 625, width = 72, night = "#141b2b", day = "#46395a" },
}

---@class clockwork.Town : retrace.Behaviour
---@field sunrise boolean
---@field dawn number
local Town = rt.behaviour({
  properties = { sunrise = false },
  state = { dawn = { default = 0, doc = "How far the sun has risen, from 0 to 1" } },
})

function Town:start()
  if self.sunrise then
    self:tween(self, { dawn = 1 }, 6)
  end
end

local function draw_sky(dawn, time)
  local top, bottom =
    rt.draw.mix("#10142ce0", "#27497f", dawn), rt.draw.mix("#70466a", "#ffb070", dawn)
  rt.draw.gradient(0, 0, 1280, 720, top, bottom)
  for star = 1, 90 do
    local twinkle = (0.5 + 0.35 * math.sin(1.7 * time + star)) * (1 - dawn)
    local x, y = 1280 * scatter(star, 1), 480 * scatter(star, 2) ^ 2
    rt.draw.circle(x, y, 0.7 + scatter(star, 3), { color = "#e8eef4", opacity = twinkle })
  end
  local sun = rt.vec(575, 700 - 205 * dawn)
  rt.draw.glow(sun, 420, { color = "#ff9a50", opacity = 0.25 + 0.3 * dawn })
  rt.draw.circle(sun, 54, { color = "#fff1c9", glow = 30 })
end

local function draw_birds(dawn, time)
  for bird = 1, 7 do
    local x = (700 * scatter(bird, 4) + time * (34 + 3 * bird)) % 1400 - 60
    local y, flap = 60 + 90 * scatter(bird, 5), 5 * math.sin(7 * time + bird)
    local wings = { x - 9, y - flap, x, y, x + 9, y - flap }
    rt.draw.polyline(wings, { color = "#16212d", width = 2, round = true, opacity = dawn })
  end
end

local function draw_houses(row, dawn)
  local color, width = rt.draw.mix(row.night, row.day, dawn), row.width
  for x = 0, 1280, width do
    local top, right = row.top + 60 * scatter(x, width), x + width + 1
    local gable = top - width * (0.15 + 0.45 * scatter(x, 6))
    rt.draw.polygon({ x, 720, x, top, x + width / 2, gable, right, top, right, 720 }, color)
    rt.draw.rect(x + 0.7 * width, top - 0.4 * width, 0.12 * width, 0.4 * width, color)
    for pane = 1, 2 do
      local lit = scatter(x, pane) > 0.5 and 0.7 - 0.5 * dawn or 0.05
      local left = x + (0.36 * pane - 0.1) * width
      rt.draw.rect(left, top + 10, width / 9, width / 6, { color = GOLD, opacity = lit })
    end
  end
end

local function draw_tower(dawn)
  local stone = rt.draw.mix("#223143", "#4b4a63", dawn)
  rt.draw.push(TOWER_X, 0)
  rt.draw.rect(-240, 100, 480, 620, { color = stone, to = "#16212d" })
  for brick = 1, 90 do
    local row = math.floor(25 * scatter(brick, 7))
    local x = (math.floor(8 * scatter(brick, 8)) + row % 2 / 2) * 52 - 220
    rt.draw.rect(x, 116 + 24 * row, 48, 20, { color = "#8fa3b8", opacity = 0.06, radius = 3 })
  end
  for side = -1, 1, 2 do
    rt.draw.rect(side * 232 - 14, 100, 28, 620, { color = "#2f4258", to = "#1c2836" })
  end
  rt.draw.polygon(
    { -270, 100, -150, -10, 150, -10, 270, 100 },
    { color = "#1d4a50", to = "#2a6a6a" }
  )
  for rib = -4, 4 do
    rt.draw.line(33 * rib, -10, 60 * rib, 100, { color = "#173a40", width = 2 })
  end
  rt.draw.rect(-278, 96, 556, 14, { color = "#4a6380", radius = 4 })
  for x = -240, 240, 80 do
    rt.draw.polygon({ x - 12, 612, x + 12, 612, x + 5, 646, x - 5, 646 }, "#2f4258")
  end
  rt.draw.rect(-270, 600, 540, 14, { color = "#4a6380", outline = "#8fa3b8", radius = 4 })
  rt.draw.pop()
end

function Town:draw()
  local time = rt.draw.time()
  draw_sky(self.dawn, time)
  draw_birds(self.dawn, time)
  for _, row in ipairs(ROWS) do
    draw_houses(row, self.dawn)
  end
  draw_tower(self.dawn)
end

return Town
