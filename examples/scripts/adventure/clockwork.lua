-- The inside of the clock tower. Once `running` is on, the wheels turn and the sun goes down.
local kit = require("adventure.art.kit")
local rt = require("retrace")
local story = require("story")

local draw, block = rt.draw, kit.block

local FLOOR = 470
local FACE_X, FACE_Y, FACE_RADIUS = 640, 222, 178
local NIGHTFALL_SECONDS = 5

-- Each train is a list of wheels: the first has a place, and the rest lie at an angle from the last.
local TRAINS = {
  { { 100, x = 140, y = 348 }, { 60, -0.7 }, { 65, -2.45 }, { 40, 3.3 } },
  { { 110, x = 1140, y = 340 }, { 55, -2.75 }, { 70, -1.4 }, { 40, 3.3 } },
}
local METALS = { kit.dark_brass, kit.line, kit.brass, "#56708f" }

---@class Clockwork : retrace.Behaviour
local Clockwork = rt.behaviour({
  state = {
    running = false,
    seconds = { default = 0, doc = "For which it has run" },
  },
})

function Clockwork:start()
  self.running = story.flag("night")
  self.seconds = self.running and NIGHTFALL_SECONDS or 0
end

function Clockwork:set_going()
  self.running = true
  rt.camera.shake(5, 0.7)
end

---@param dt number
function Clockwork:update(dt)
  if self.running then
    self.seconds = self.seconds + dt
    if self.seconds % 1 < dt then
      rt.audio.play("sounds/turn.wav", { pitch = self.seconds % 2 < 1 and 0.8 or 0.6 })
    end
  end
end

---The clock's face from behind, which is also the room's window.
---@param night number from 0 to 1
---@param seconds number
local function face(night, seconds)
  local top, bottom = draw.mix("#54407e", "#0e1636", night), draw.mix("#ff9466", "#35407c", night)
  draw.glow(FACE_X, FACE_Y, 380, { color = bottom, opacity = 0.5 })
  draw.circle(FACE_X, FACE_Y, FACE_RADIUS, { color = top, to = bottom })
  for star = 1, 40 do
    local spot = rt.vec.from_angle(star * 2.4) * math.sqrt(kit.scatter(star)) * (FACE_RADIUS - 8)
    draw.circle(FACE_X + spot.x, FACE_Y + spot.y, 1.4, { color = kit.pale, opacity = night })
  end
  local sun = { color = kit.gold, glow = 30, opacity = math.max(0, 1 - night * 1.5) }
  draw.circle(FACE_X - 50, FACE_Y + 84 + night * 70, 34, sun)
  draw.circle(
    FACE_X + 62,
    FACE_Y - night * 70,
    24,
    { color = "#f4f0dc", glow = 18, opacity = night }
  )

  draw.circle(FACE_X, FACE_Y, FACE_RADIUS - 42, { outline = kit.deep, width = 3 })
  for hour = 1, 12 do
    draw.push(FACE_X, FACE_Y, hour * math.pi / 6)
    block(0, 42 - FACE_RADIUS, hour % 3 == 0 and 12 or 5, 42, kit.deep, 0)
    draw.pop()
  end
  draw.circle(FACE_X, FACE_Y, FACE_RADIUS + 5, { outline = kit.dark_brass, width = 14 })
  kit.hands(FACE_X, FACE_Y, 140, -(490 + night * 50 + seconds / 60), kit.ink)
end

---@param travel number how far the teeth have moved, in pixels
local function wheels(travel)
  for _, train in ipairs(TRAINS) do
    local at = rt.vec(train[1].x, train[1].y)
    for index, wheel in ipairs(train) do
      local radius = wheel[1]
      if index > 1 then
        at = at + rt.vec.from_angle(wheel[2]) * (radius + train[index - 1][1] + 3)
      end
      kit.gear(at.x, at.y, radius, (-1) ^ index * travel / radius, METALS[index])
    end
  end
end

function Clockwork:draw()
  local rise = math.min(1, self.seconds / NIGHTFALL_SECONDS)
  local night = rise * rise * (3 - 2 * rise)
  for x = 30, 1280, 406 do
    block(x, FLOOR, 26, FLOOR, "#2c2436", 0)
  end
  wheels(self.seconds * 50 * rise)
  face(night, self.seconds)
  block(FACE_X, FLOOR, 14, FLOOR - FACE_Y, kit.deep)

  draw.push(404, -20, math.sin(self.seconds * math.pi) * 0.14 * rise)
  block(0, 400, 7, 400, kit.dark_brass)
  draw.circle(0, 410, 34, { color = kit.gold, to = kit.dark_brass })
  draw.pop()

  draw.gradient(0, FLOOR, 1280, 720 - FLOOR, "#5a4048", "#241e2e")
  for board = -12, 12 do
    draw.line(640 + board * 60, FLOOR, 640 + board * 104, 720, { color = kit.ink, opacity = 0.35 })
  end
  block(640, FLOOR + 3, 1280, 12, kit.dark_wood, 0)
  local light = { color = draw.mix("#ff9466", kit.violet, night), opacity = 0.08, blend = "add" }
  draw.ellipse(640, 580, 280, 64, light)
end

return Clockwork
