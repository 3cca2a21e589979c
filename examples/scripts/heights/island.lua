-- Dresses a block as a piece of floating land: turf on top, and rock and roots hanging under it.
local kit = require("outdoors.kit")
local rt = require("retrace")

local draw, scatter = rt.draw, kit.scatter

local ROCK, DEEP_ROCK, LIT_ROCK = "#4a3c68", "#2c2650", "#6a5080"

---@class HeightsIsland : retrace.Behaviour
---@field turf boolean
local Island = rt.behaviour({
  properties = { turf = { default = true, doc = "Without it, the top is a paving stone" } },
})

---Crags that hang from the line y = 0, deepest in the middle.
---@param half number
---@param seed number
local function crags(half, seed)
  local count = math.max(1, math.floor(half / 22))
  local width = 2 * half / count
  for crag = 1, count do
    local left = -half + (crag - 1) * width
    local swell = math.sin((crag - 0.5) / count * math.pi)
    local depth = 16 + swell * half * 0.55 * (0.6 + scatter(seed + crag) * 0.7)
    local from, to = math.max(-half, left - width * 0.6), math.min(half, left + width * 1.6)
    local tip = left + width * (0.3 + scatter(seed - crag) * 0.4)
    draw.polygon({ from, -1, to, -1, tip, depth }, { color = ROCK, to = DEEP_ROCK })
    draw.polygon(
      { from, -1, tip - 4, -1, tip, depth },
      { color = LIT_ROCK, to = ROCK, opacity = 0.5 }
    )
  end
end

---Stones in the side that faces us, whose foot is at y = 0.
---@param half number
---@param height number
---@param seed number
local function strata(half, height, seed)
  for stone = 1, half * height / 700 do
    local x, y =
      (scatter(seed + stone) * 2 - 1) * (half - 24), -4 - scatter(stone - seed) * (height - 18)
    draw.rect(x - 10, y - 6, 14 + scatter(stone) * 8, 6, { color = "#ffd8f018", radius = 3 })
  end
end

---@param x number
---@param y number
---@param radius number
local function bush(x, y, radius)
  draw.circle(x, y - radius / 2, radius, { color = "#6cbc80", to = "#24605c" })
  draw.circle(x + radius / 3, y - radius, 2, "#ffb0bc")
  draw.circle(x - radius / 2, y - radius / 2, 1.6, "#ffd166")
end

---@param half retrace.Vec
---@param seed number
---@param time number
local function turf(half, seed, time)
  for x = 16 - half.x, half.x - 14, 11 do
    draw.circle(x, half.y + 1, 4 + scatter(x + seed) * 3.5, kit.dark_grass)
  end
  draw.rect(12 - half.x, half.y - 4, 2 * half.x - 24, 5, { color = "#3f9478", radius = 3 })
  for x = 26 - half.x, half.x - 24, 17 do
    local size = scatter(x - seed)
    if size > 0.45 and math.abs(x) > 60 then
      bush(x, 10 - half.y, 6 + size * 10)
    end
  end
  for patch = 1, half.x * half.y / 300 do
    local x = (scatter(seed + patch) * 2 - 1) * (half.x - 26)
    local y = (scatter(seed * 3 - patch) * 2 - 1) * (half.y - 16)
    if patch % 3 == 0 then
      draw.ellipse(x, y, 22, 9, patch % 2 == 0 and "#d8ffb014" or "#10304020")
    elseif patch % 11 == 0 then
      draw.ellipse(x, y + 2, 9, 5, "#5a5880")
      draw.ellipse(x, y, 8, 4.5, "#a8a0c0")
    else
      kit.tuft(x, y, seed + patch, time)
    end
  end
  for vine = 1, half.x / 44 do
    local x = (scatter(seed + vine * 5) * 2 - 1) * (half.x - 20)
    kit.vine(x, half.y + 6, 30 + scatter(vine + seed) * 50, time)
  end
end

---@param half retrace.Vec
---@param seed number
local function paving(half, seed)
  draw.rect(
    7 - half.x,
    7 - half.y,
    2 * half.x - 14,
    2 * half.y - 14,
    { outline = "#5a488030", width = 2, radius = 4 }
  )
  if scatter(seed) > 0.55 then
    draw.ellipse(half.x * (scatter(seed + 1) - 0.5), half.y - 6, 14, 5, "#58b888a0")
  end
end

function Island:draw()
  local half, height = self.object:get("shape").size / 2, self.object:get("body").height
  local seed = self.object.x + self.object.y * 3
  draw.push(self.object)
  draw.translate(0, half.y)
  if self.turf then
    crags(half.x - 10, seed)
    strata(half.x, height, seed)
  elseif self.object.z < 0 then
    crags(half.x, seed)
  end
  draw.translate(0, -half.y - height)
  if self.turf then
    turf(half, seed, draw.time())
  else
    paving(half, seed)
  end
end

return Island
