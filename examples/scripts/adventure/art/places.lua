-- The backgrounds of the rooms out of doors, in view coordinates.
local kit = require("adventure.art.kit")
local rt = require("retrace")
local story = require("story")

local draw, block, stroke, scatter = rt.draw, kit.block, kit.stroke, kit.scatter

local WIDTH, HEIGHT = 1280, 720
local GROUND = 452
local STOPPED_AT = 8 * 60 + 10

---@type table<string, fun(look: Look)>
local places = {}

---A colour by dusk, or its fellow once night has come.
---@param dusk string
---@param night string
---@return string
local function by_light(dusk, night)
  return story.flag("night") and night or dusk
end

---It is clear at the top, where the backdrop's gears show through.
---@param time number
---@param horizon number
local function sky(time, horizon)
  local middle, band = by_light("#54407e", "#18224a"), math.floor(horizon * 0.56)
  draw.gradient(0, 0, WIDTH, band, by_light("#22285890", "#0a102890"), middle)
  draw.gradient(0, band, WIDTH, horizon - band, middle, by_light("#ff9466", "#35407c"))
  local night = story.flag("night")
  for star = 1, night and 110 or 24 do
    local twinkle = 0.55 + 0.4 * math.sin(time * 2 + star)
    local y = scatter(star + 200) * horizon * (night and 0.8 or 0.35)
    local style = { color = kit.pale, opacity = twinkle }
    draw.circle(scatter(star) * WIDTH, y, 0.7 + scatter(star + 400), style)
  end
  for cloud = 1, 6 do
    local x = (scatter(cloud + 30) * 1600 + time * (3 + cloud)) % 1600 - 260
    local y = horizon * (0.25 + cloud * 0.085)
    local style = { color = by_light("#ffb4a0", "#6a74b8"), opacity = 0.16, radius = 8 }
    draw.rect(x, y, 150 + cloud * 12, 16, style)
    draw.rect(x + 50, y - 11, 90, 11, style)
  end
end

---@param x number
---@param y number
local function sun_or_moon(x, y)
  if story.flag("night") then
    draw.glow(x, 130, 150, { color = kit.violet, opacity = 0.4 })
    draw.circle(x, 130, 38, "#f4f0dc")
    draw.circle(x - 12, 122, 8, "#d8d4c8")
    draw.circle(x + 13, 144, 5, "#d8d4c8")
  else
    draw.glow(x, y, 300, { color = "#ff9a50", opacity = 0.55 })
    draw.circle(x, y, 58, { color = "#fff0b8", to = kit.gold })
  end
end

---Rows of cobbles that grow as they come nearer.
local function paving()
  local far, near = by_light("#54486a", "#2a3658"), by_light("#202a3e", "#131b2c")
  draw.gradient(0, GROUND, WIDTH, HEIGHT - GROUND, far, near)
  local y = GROUND + 5
  for row = 1, 11 do
    local width, height = 34 + row * 6, 9 + row * 1.9
    for column = -1, WIDTH / (width + 6) do
      local shade = scatter(row * 57 + column)
      if shade > 0.3 then
        local style = { color = "#c8c0ff", opacity = shade * 0.06, radius = height / 2.4 }
        draw.rect((column + row % 2 / 2) * (width + 6), y, width, height, style)
      end
    end
    y = y + height + 4
  end
end

---@param left number
---@param width number
---@param height number
---@param color string
local function house(left, width, height, color)
  local top, middle = GROUND - height, left + width / 2
  block(left + width * 0.76, top - 10, 16, 48, kit.deep, 1)
  draw.rect(left, top, width, height, { color = color, to = kit.deep })
  local roof = { left - 8, top + 2, middle, top - width * 0.42, left + width + 8, top + 2 }
  draw.polygon(roof, { color = "#23233f", outline = by_light("#8a5f7a", kit.line), width = 1.5 })
  for y = top + 24, GROUND - 50, 56 do
    for side = -1, 1, 2 do
      local x = middle + side * width * 0.22
      local lit = scatter(x + y * 3) > (story.flag("night") and 0.88 or 0.35) -- abed at last
      local style = { color = lit and kit.gold or kit.ink, glow = lit and 9 or 0, radius = 4 }
      draw.rect(x - 10, y, 20, 28, style)
      block(x, y + 28, 2, 28, kit.deep, 0)
    end
  end
end

---@param time number
---@param from number
---@param to number
local function bunting(time, from, to)
  local colors, rope = { kit.coral, kit.gold, kit.teal, kit.violet }, {}
  for flag = 0, 12 do
    local x, y = from + (to - from) * flag / 12, 236 + math.sin(flag / 12 * math.pi) * 42
    rope[#rope + 1] = rt.vec(x, y)
    local points = { x - 8, y, x + 8, y, x + math.sin(time * 2 + flag) * 3, y + 18 }
    draw.polygon(points, { color = colors[flag % 4 + 1], opacity = 0.85 })
  end
  draw.polyline(rope, { color = kit.ink, width = 1.5 })
end

---@param time number
local function clock_tower(time)
  draw.rect(530, 200, 220, GROUND - 198, { color = "#46507a", to = kit.stone })
  for brick = 1, 26 do
    local style = { color = kit.pale, opacity = 0.06, radius = 2 }
    draw.rect(534 + scatter(brick) * 182, 214 + brick * 9, 30, 8, style)
  end
  draw.polygon({ 512, 74, 640, -14, 768, 74 }, { color = "#23233f", outline = "#8a5f7a" })
  draw.rect(520, 72, 240, 150, { color = "#525c8a", to = "#3c466c", radius = 5 })
  block(640, 228, 260, 12, kit.stone)
  draw.circle(640, 146, 60, { color = "#fff0c8", outline = kit.brass, width = 6, glow = 20 })
  for hour = 1, 12 do
    local spot = rt.vec.from_angle(hour * math.pi / 6) * 48
    draw.circle(640 + spot.x, 146 + spot.y, hour % 3 == 0 and 3.5 or 2, kit.dark_brass)
  end
  local twitch = math.max(0, math.sin(time * 3)) ^ 8 * 0.7 -- it keeps trying
  kit.hands(640, 146, 44, story.flag("night") and 540 + time / 60 or STOPPED_AT + twitch, kit.ink)

  draw.circle(652, 346, 52, kit.line)
  block(652, GROUND, 104, 106, kit.line, 0)
  local door = story.flag("admitted") and kit.gold or kit.dark_wood
  draw.circle(652, 346, 43, door)
  block(652, GROUND, 86, 106, door, 0)
  if story.flag("admitted") then
    draw.glow(652, 400, 120, { color = kit.brass, opacity = 0.4 })
    for step = 0, 5 do
      draw.rect(609 + step * 12, GROUND - 16 - step * 16, 86 - step * 12, 16, kit.brass)
    end
  else
    for x = 630, 674, 22 do
      block(x, GROUND, 2, 142, "#33242e", 0)
    end
    block(652, 362, 86, 6, kit.deep, 0)
    block(652, 428, 86, 6, kit.deep, 0)
    draw.circle(680, 394, 7, { outline = kit.brass, width = 3 })
  end
  block(652, GROUND + 9, 128, 10, "#56708f")
end

function places.square(look)
  sky(look.time, GROUND)
  sun_or_moon(1150, 372)
  for roof = 0, 21 do
    local height = 40 + scatter(roof + 70) * (roof > 16 and 26 or 110)
    block(roof * 62, GROUND, 66, height, by_light("#6a4a7c", "#222a54"), 2)
  end
  house(-20, 150, 230, "#3c4470")
  house(134, 130, 180, "#54406c")
  house(268, 120, 214, "#35506a")
  house(392, 126, 140, "#4a4474")
  house(764, 130, 150, "#54406c")
  house(898, 140, 216, "#35506a")
  bunting(look.time, 130, 530)
  bunting(look.time, 750, 1036)
  paving()
  for x = 1052, WIDTH, 22 do
    block(x, GROUND, 5, 36, kit.deep)
  end
  block(1162, GROUND - 34, 248, 6, kit.deep)
  clock_tower(look.time)
end

---@param time number
---@param horizon number
local function sea(time, horizon)
  local far, near = by_light("#a85c7c", "#28346a"), by_light("#25365e", "#101a36")
  draw.gradient(0, horizon, WIDTH, GROUND - horizon, far, near)
  for ripple = 1, 16 do
    local width = 60 + ripple * 5 + math.sin(time * 1.6 + ripple * 2.1) * 28
    local x = 620 + math.sin(time + ripple * 1.3) * 12
    local style =
      { color = by_light(kit.gold, kit.pale), opacity = 0.7 - ripple / 26, radius = 1.5 }
    draw.rect(x - width / 2, horizon + ripple * 8 - 5, width, 3, style)
  end
  for wave = 1, 36 do
    local x = scatter(wave) * WIDTH + math.sin(time + wave) * 8
    local y = horizon + 8 + scatter(wave + 50) * (GROUND - horizon - 16)
    draw.rect(x, y, 30, 2, { color = kit.pale, opacity = 0.12 })
  end
end

---@param time number
---@param horizon number
local function lighthouse(time, horizon)
  draw.push(170, horizon + 4)
  draw.polygon({ -190, 0, -170, -46, -60, -38, 40, -26, 90, -10, 130, 0 }, "#2c2850")
  draw.polygon({ -17, -28, -10, -128, 10, -128, 17, -28 }, "#b8a8c8")
  block(0, -52, 30, 16, kit.dark_coral, 0)
  block(0, -88, 25, 16, kit.dark_coral, 0)
  block(0, -126, 30, 5, kit.deep, 1)
  block(0, -131, 16, 15, kit.gold, 1)
  draw.polygon({ -13, -146, 0, -160, 13, -146 }, kit.deep)
  draw.glow(0, -138, 70 + math.sin(time * 1.4) * 30, { color = kit.gold, opacity = 0.6 })
  draw.pop()
end

---@param time number
local function boat_and_gulls(time)
  draw.push(880, 392 + math.sin(time * 1.2) * 2.5, math.sin(time * 0.9) * 0.035)
  stroke({ 0, -16, 0, -150 }, 3, kit.deep)
  draw.polygon({ 5, -144, 70, -28, 5, -28 }, { color = "#f0c8b8", to = "#b08cb0" })
  draw.polygon({ -5, -122, -5, -28, -52, -28 }, kit.dark_coral)
  draw.polygon({ -72, -20, 82, -20, 56, 4, -56, 4 }, kit.deep)
  stroke({ -70, -19, 80, -19 }, 3, kit.dark_teal)
  draw.pop()
  for gull = 1, 4 do
    local x, y = (gull * 370 + time * (14 + gull * 3)) % 1400 - 60, 110 + gull * 27
    local beat = math.sin(time * 4 + gull) * 5
    stroke({ x - 12, y + beat, x - 5, y - 3, x, y, x + 5, y - 3, x + 12, y + beat }, 2, kit.deep)
  end
end

function places.quay(look)
  local horizon = 310
  sky(look.time, horizon)
  sun_or_moon(620, horizon - 12)
  sea(look.time, horizon)
  lighthouse(look.time, horizon)
  boat_and_gulls(look.time)
  paving()
  for x = 0, WIDTH, 80 do
    block(x + 38, GROUND + 6, 78, 14, by_light("#7a6484", kit.line))
  end
end

return places
