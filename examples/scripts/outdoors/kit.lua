-- Sky, hills and plants, for the demos that are out of doors. Each is a function of time alone.
local rt = require("retrace")
local scatter = require("adventure.art.kit").scatter

local draw = rt.draw
local sin = math.sin

local FLOWERS = { "#ffd166", "#ff8f8f", "#e8eef4", "#b9adff" }

local kit = { scatter = scatter, grass = "#4fb286", dark_grass = "#2f7f68" }

---Bands of colour from the top of a box to its bottom.
---@param width number
---@param height number
---@param colors string[]
function kit.sky(width, height, colors)
  local band = math.ceil(height / (#colors - 1))
  for index = 1, #colors - 1 do
    draw.gradient(0, (index - 1) * band, width, band, colors[index], colors[index + 1])
  end
end

---@param width number
---@param height number they fade out toward this
---@param count integer
---@param time number
function kit.stars(width, height, count, time)
  for star = 1, count do
    local down = scatter(star + 200)
    local style = { color = "#e8eef4", opacity = (0.65 + 0.35 * sin(time * 2 + star)) * (1 - down) }
    draw.circle(scatter(star) * width, down * height, 0.6 + scatter(star + 400), style)
  end
end

---A heap of cloud on a flat base, lit from above.
---@param x number
---@param y number
---@param width number
---@param seed number
---@param light retrace.Color|string
---@param shade retrace.Color|string
function kit.cloud(x, y, width, seed, light, shade)
  for pass, color in ipairs({ light, shade }) do
    local drop = (pass - 1) * width * 0.022
    for puff = 1, 7 do
      local radius = width
        * (0.05 + 0.1 * sin(puff / 8 * math.pi) * (0.6 + scatter(seed + puff) / 2))
      draw.circle(x + (puff - 4) * width / 8 - drop / 2, y - radius + drop, radius, color)
    end
  end
  local base = { color = shade, radius = width }
  draw.rect(x - width * 0.5, y - width * 0.05, width, width * 0.08, base)
end

---A range of hills across a width, filled down to `bottom`.
---@param range {width: number, y: number, bottom: number, height: number, step: number, seed: number}
---@param color string
---@param mist string
function kit.ridge(range, color, mist)
  local points = { range.width + range.step, range.bottom, -range.step, range.bottom }
  for x = -range.step, range.width + range.step, range.step do
    local swell = 0.5 + 0.35 * sin(x / 170 + range.seed) + 0.3 * scatter(x + range.seed)
    table.insert(points, x)
    table.insert(points, range.y - range.height * swell)
  end
  draw.polygon(points, { color = color, to = mist })
end

---@param width number
---@param y number
---@param time number
---@param color string
function kit.birds(width, y, time, color)
  for bird = 1, 5 do
    local x = (time * 24 + width * 0.4 - bird * 26) % (width + 200) - 100
    local height, flap =
      y + math.abs(bird - 2) * 11 + sin(time + bird) * 4, sin(time * 7 + bird) * 4
    local wings = { x - 7, height - flap, x, height, x + 7, height - flap }
    draw.polyline(wings, { color = color, width = 1.6, round = true })
  end
end

---A few blades of grass in the wind, and now and then a flower.
---@param x number
---@param y number
---@param seed number
---@param time number
function kit.tuft(x, y, seed, time)
  local sway, tall = sin(time * 1.8 + x / 50) * 2, 7 + scatter(seed) * 7
  for blade = -1, 1 do
    local style = { color = blade == 0 and "#8fdba0" or kit.grass, width = 2.4, end_width = 0.5 }
    draw.line(x + blade * 2, y, x + blade * 5 + sway, y - tall + math.abs(blade) * 3, style)
  end
  if scatter(seed + 50) > 0.62 then
    draw.circle(x + sway, y - tall, 2.6, FLOWERS[math.floor(scatter(seed + 9) * #FLOWERS) + 1])
  end
end

---@param x number
---@param y number
---@param length number
---@param time number
function kit.vine(x, y, length, time)
  local stem = {}
  for down = 0, length, 9 do
    local at = rt.vec(x + sin(time * 1.2 + x + down / 30) * down / 22, y + down)
    table.insert(stem, at)
    draw.ellipse(
      at.x + (#stem % 2 * 2 - 1) * 3,
      at.y,
      3.6,
      2.2,
      #stem % 3 == 0 and kit.grass or kit.dark_grass
    )
  end
  draw.polyline(stem, { color = kit.dark_grass, width = 1.4 })
end

---A tree in blossom, about 190 high, with its foot at the origin.
---@param time number
function kit.tree(time)
  local bark = { color = "#48323a", width = 17, end_width = 6, round = true }
  draw.polyline({ 0, -4, 5, -50, -4, -95, 6, -140 }, bark)
  bark.width, bark.end_width = 9, 3
  draw.polyline({ 4, -58, 34, -92, 58, -122 }, bark)
  draw.polyline({ -2, -84, -32, -108, -48, -132 }, bark)
  for layer, color in ipairs({ "#a8507c", "#e07898", "#ffb0bc" }) do
    for puff = 1, 13 - layer do
      local spot = rt.vec.from_angle(puff * 2.4 + layer) * math.sqrt(puff / 12) * (78 - layer * 7)
      local sway = sin(time * 1.1 + puff) * 1.5
      draw.circle(spot.x + layer * 3 + sway, spot.y * 0.5 - 132 - layer * 9, 33 - layer * 6, color)
    end
  end
  for petal = 1, 7 do
    local age = (time * 0.11 + scatter(petal)) % 1
    local x = (scatter(petal + 5) - 0.5) * 110 + age * 120 + sin(age * 14 + petal) * 9
    draw.ellipse(x, age * 130 - 125, 3, 1.8, { color = "#ffb0bc", opacity = sin(age * math.pi) })
  end
end

---A stone lantern, with its foot at the origin.
---@param time number
---@param color string? of its flame; it is unlit without one
function kit.lantern(time, color)
  draw.rect(-10, -6, 20, 6, { color = "#6a7398", radius = 2 })
  draw.rect(-4, -26, 8, 21, "#565e84")
  draw.rect(-9, -43, 18, 18, { color = "#2a2f4d", outline = "#6a7398", width = 2, radius = 2 })
  draw.polygon({ -15, -42, 0, -55, 15, -42 }, "#7d86ad")
  if color then
    draw.rect(-5, -39, 10, 11, { color = color, radius = 3, glow = 6 })
    draw.glow(0, -34, 52 + 4 * sin(time * 7), { color = color, opacity = 0.45 })
  end
end

return kit
