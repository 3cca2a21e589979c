-- The moving picture on each card of the hub. Each is a function of time alone, 268 by 128.
local outdoors = require("outdoors.kit")
local people = require("adventure.art.people")
local places = require("adventure.art.places")
local props = require("adventure.art.props")
local rt = require("retrace")

local draw = rt.draw
local sin, cos, pi = math.sin, math.cos, math.pi

local BRASS, GOLD, TEAL, CORAL, VIOLET = "#e0a030", "#ffd166", "#3fd0c9", "#ff6b6b", "#9d8cff"
local LINE, PALE = "#3f5670", "#e8eef4"
local GROUND = { color = "#2a3a4d", outline = LINE, radius = 4 }
local BEAM = { color = CORAL, width = 2, glow = 6, round = true }

local pictures = { WIDTH = 268 }

---@type table<string, fun(t: number)>
local scenes = {}

local function lerp(a, b, t)
  return a + (b - a) * t
end

-- Eases from 0 to 1 as t goes from `from` to `to`.
local function ramp(t, from, to)
  local x = math.max(0, math.min(1, (t - from) / (to - from)))
  return x * x * (3 - 2 * x)
end

local function hero(x, feet, opacity)
  draw.rect(x - 7, feet - 18, 14, 18, { color = TEAL, radius = 5, opacity = opacity })
  if not opacity then
    draw.glow(x, feet - 9, 26, "#3fd0c930")
    draw.rect(x - 2, feet - 14, 2, 4, "#101820")
    draw.rect(x + 2, feet - 14, 2, 4, "#101820")
  end
end

local function mirror(x, y, angle, color)
  local dx, dy = 12 * cos(angle), 12 * sin(angle)
  draw.line(x - dx, y - dy, x + dx, y + dy, { color = color or PALE, width = 3.5, round = true })
end

local function grid()
  for x = 22, 260, 28 do
    for y = 22, 120, 28 do
      draw.circle(x, y, 1.2, LINE)
    end
  end
end

local function emitter(x, y)
  draw.rect(x - 10, y - 8, 18, 16, { color = "#2a3a4d", outline = CORAL, radius = 4 })
end

local function gear(x, y, teeth, angle, color)
  local radius, points = teeth * 3, {}
  for corner = 0, teeth * 4 - 1 do
    local reach = radius + (corner % 4 < 2 and 3.5 or -3.5)
    local at = angle + (corner - 0.5) * pi / (2 * teeth)
    points[#points + 1] = rt.vec(x + reach * cos(at), y + reach * sin(at))
  end
  draw.polygon(points, color)
  draw.circle(x, y, radius - 10, "#111b25")
  for spoke = 0, 2 do
    local dx, dy =
      cos(angle + spoke * pi / 3) * (radius - 8), sin(angle + spoke * pi / 3) * (radius - 8)
    draw.line(x - dx, y - dy, x + dx, y + dy, { color = color, width = 3 })
  end
  draw.circle(x, y, 5, color)
end

function scenes.platforms(t)
  local x, y = 84 + 34 * sin(t * 1.3), 86 + 18 * sin(t * 1.9)
  draw.rect(-6, 100, 30, 40, GROUND)
  draw.rect(226, 58, 50, 80, GROUND)
  draw.line(50, 101, 118, 101, { color = LINE, dash = 4 })
  draw.line(182, 72, 182, 108, { color = LINE, dash = 4 })
  draw.rect(x - 24, 96, 48, 10, { color = BRASS, radius = 4 })
  draw.rect(160, y, 44, 10, { color = BRASS, radius = 4 })
  draw.line(248, 58, 248, 28, { color = PALE, width = 2 })
  draw.polygon({ 248, 28, 263, 34 + 1.5 * sin(t * 5), 248, 41 }, TEAL)
  local across = ramp(t % 4, 0.8, 1.7) - ramp(t % 4, 2.8, 3.7)
  hero(lerp(x, 182, across), lerp(96, y, across) - 170 * across * (1 - across))
end

local function wander(t)
  return 134 + 96 * sin(t * 1.1), 64 + 38 * sin(t * 2.2)
end

function scenes.homing(t)
  for i = 1, 3 do
    local trail = {}
    for step = 0, 10 do
      local at = t - 0.3 * i - step * 0.03
      local x, y = wander(at)
      trail[#trail + 1] = rt.vec(x, y + 5 * i * sin(at * 3 + i * 2))
    end
    draw.polyline(trail, { color = "#ff6b6b90", to = "#ff6b6b00", width = 3, end_width = 0.5 })
    draw.push(trail[1].x, trail[1].y, (trail[1] - trail[2]):angle())
    draw.polygon({ 9, 0, -6, -6, -3, 0, -6, 6 }, CORAL)
    draw.pop()
  end
  local x, y = wander(t)
  draw.glow(x, y, 30, "#3fd0c950")
  draw.circle(x, y, 6, TEAL)
  draw.circle(x, y, 12, { outline = TEAL, opacity = 0.6 })
end

local function bounce(progress)
  return 30 + 210 * progress, 99 - 80 * math.abs(cos(progress * 2.5 * pi)) * (1 - 0.7 * progress)
end

function scenes.recall(t)
  local phase = t % 5
  local progress = math.min(1, phase / 2) - ramp(phase, 2.5, 4.7)
  local recalling = phase > 2.2
  outdoors.sky(268, 128, { "#141c44", "#45628e", "#ffc48c" })
  outdoors.stars(268, 60, 16, t)
  local hills = { width = 268, y = 108, bottom = 128, height = 40, step = 14, seed = 2 }
  outdoors.ridge(hills, "#566690", "#a08c9c")
  draw.rect(0, 108, 268, 20, "#2b3358")
  draw.rect(0, 108, 268, 5, outdoors.grass)
  for step = 0, math.floor(progress * 60) do
    local x, y = bounce(step / 60)
    draw.circle(x, y, recalling and 1.8 or 1.2, recalling and GOLD or "#e8eef470")
  end
  local x, y = bounce(progress)
  if recalling then
    draw.glow(x, y, 40, "#ffd16670")
  end
  draw.push(x, y, progress * 3 * pi)
  draw.rect(
    -9,
    -9,
    18,
    18,
    { color = recalling and GOLD or BRASS, outline = "#fff0c0", radius = 3 }
  )
  draw.pop()
end

function scenes.connect(t)
  local turned = ramp(t % 5, 0.8, 1.3) - ramp(t % 5, 4.3, 4.8)
  local reach = turned == 1 and 66 or 200
  grid()
  draw.polyline({ 22, 106, 78, 106, 78, 22, 162, 22, 162, 78 }, BEAM)
  draw.line(162, 78, 162 - reach * cos(turned * pi), 78 - reach * sin(turned * pi), BEAM)
  emitter(22, 106)
  mirror(78, 106, -pi / 4)
  mirror(78, 22, -pi / 4)
  mirror(162, 22, pi / 4)
  mirror(162, 78, -pi / 4 + turned * pi / 2, BRASS)
  draw.circle(238, 78, 10, { outline = turned == 1 and TEAL or LINE, width = 2 })
  if turned == 1 then
    draw.glow(238, 78, 36, "#3fd0c980")
    draw.circle(238, 78, 5, TEAL)
  end
end

function scenes.connect_editor(t)
  local phase = t % 4.5
  local carried = ramp(phase, 0.6, 2) - ramp(phase, 3.7, 4.4)
  local x, y = lerp(238, 134, carried), lerp(28, 78, carried)
  grid()
  draw.rect(218, 8, 40, 112, GROUND)
  mirror(238, 28, -pi / 4, LINE)
  draw.circle(238, 64, 9, { outline = TEAL, width = 2 })
  draw.rect(229, 91, 18, 18, { color = LINE, radius = 3 })
  draw.polyline(carried == 1 and { 22, 78, 134, 78, 134, -4 } or { 22, 78, 217, 78 }, BEAM)
  emitter(22, 78)
  draw.rect(119, 63, 30, 30, { outline = VIOLET, radius = 5, opacity = carried })
  mirror(x, y, -pi / 4)
  draw.push(x + 3, y + 3)
  draw.polygon({ 0, 0, 12, 11, 5, 11, 0, 16 }, { color = PALE, outline = "#101820" })
  draw.pop()
end

---Paints one of the adventure's own pictures.
local function figure(picture, x, y, scale, look)
  draw.push(x, y, 0, scale)
  picture(look)
  draw.pop()
end

function scenes.adventure(t)
  local look = { time = t, animation = "", progress = 0, talking = false, stride = t * 9, pace = 1 }
  local round = t * 0.7
  look.heading = rt.vec(-200 * sin(round), 60 * cos(round)):angle()
  draw.push(-4, -14, 0, 0.216)
  draw.rect(0, 0, 1280, 720, "#141a34")
  figure(places.square, 0, 0, 1, look)
  figure(people.guard, 800, 500, 1.2, look)
  figure(props.stall_back, 210, 494, 1, look)
  figure(people.owl, 196, 452, 1, look)
  figure(props.stall, 210, 520, 1, look)
  figure(props.fountain, 1080, 620, 1.1, look)
  figure(people.wren, 600 + 200 * cos(round), 620 + 20 * sin(round), 1.8, look)
  draw.pop()
end

local function leap(progress)
  local air = math.max(0, progress - 0.3) / 0.7
  return 30 + 140 * progress, 92 - 230 * air + 275 * air * air
end

function scenes.rewind(t)
  local phase = t % 4.4
  local progress = math.min(1, phase / 1.8) - ramp(phase, 2.1, 4.1)
  local rewinding = ramp(phase, 1.9, 2.2) - ramp(phase, 4, 4.3)
  draw.rect(-6, 92, 88, 50, GROUND)
  draw.rect(200, 80, 80, 60, GROUND)
  for x = 88, 188, 12 do
    draw.polygon({ x, 128, x + 6, 116, x + 12, 128 }, CORAL)
  end
  draw.rect(0, 0, 268, 128, { color = VIOLET, opacity = 0.14 * rewinding, radius = 8 })
  draw.polygon({ 12, 20, 22, 13, 22, 27 }, { color = VIOLET, opacity = rewinding })
  draw.polygon({ 22, 20, 32, 13, 32, 27 }, { color = VIOLET, opacity = rewinding })
  for ghost = 1, 4 do
    local x, y = leap(math.min(1, progress + ghost * 0.07))
    hero(x, y, rewinding * (0.4 - ghost * 0.08))
  end
  hero(leap(progress))
  local key_y = 58 + 3 * sin(t * 2)
  draw.glow(234, key_y, 28, "#9d8cff60")
  draw.circle(227, key_y, 5, { outline = VIOLET, width = 2.5 })
  draw.polyline({ 232, key_y, 245, key_y, 245, key_y + 6 }, { color = VIOLET, width = 2.5 })
end

function scenes.clockwork(t)
  local turn = t * 0.7
  gear(78, 64, 14, turn, BRASS)
  gear(145, 64, 8, -turn * 14 / 8 + pi / 8, TEAL)
  gear(200, 64, 10, turn * 14 / 10, VIOLET)
end

---@param scene string
---@param time number
function pictures.draw(scene, time)
  local picture = scenes[scene] or scenes.clockwork
  picture(time)
end

return pictures
