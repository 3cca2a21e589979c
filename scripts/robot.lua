-- The look and sound of the demos' player: a wind-up robot, 28 by 40 pixels, that runs, squashes and
-- blinks. It reads the object's `platformer` or velocity, and never changes how it moves.
local rt = require("retrace")

local INK, BRASS = "#101820", "#e0a030"
local STRIDE = 0.075 -- radians of the walk for each pixel
local SPRING_BACK = 0.2 -- seconds for a squash to pass

---@class Robot : retrace.Behaviour
---@field color retrace.Color
---@field stride number
---@field squash number
---@field squashed_at number
local Robot = rt.behaviour({
  properties = { color = "#3fd0c9" },
  state = {
    stride = { default = 0, doc = "How far through its walk it is" },
    squash = { default = 0, doc = "Positive is flatter, negative taller" },
    squashed_at = 0,
  },
})

---@param self Robot
---@param squash number
local function kick_up_dust(self, squash)
  self.squash, self.squashed_at = squash, rt.time()
  local dust = self.object:child("dust")
  if dust then
    dust:get("particles"):emit(6)
  end
end

---@param dt number
function Robot:update(dt)
  local platformer = self.object:get("platformer")
  local speed = platformer and platformer.run or self.object.velocity:length()
  self.stride = math.abs(speed) > 10 and self.stride + math.abs(speed) * dt * STRIDE or 0
end

function Robot:on_jump()
  kick_up_dust(self, -0.2)
  rt.audio.play("sounds/jump.wav", { volume = 0.6 })
end

---@param speed number
function Robot:on_land(speed)
  if speed > 150 then
    kick_up_dust(self, math.min(speed / 2800, 0.3))
    rt.audio.play("sounds/land.wav", { volume = math.min(speed / 1000, 1) })
  end
end

function Robot:on_hurt()
  rt.camera.shake(7, 0.25)
  rt.spawn({ prefab = "sparks", position = self.object.world_position })
end

function Robot:on_respawn()
  kick_up_dust(self, -0.35)
end

function Robot:on_game_clear()
  self.stride = 0
  rt.spawn({ prefab = "sparks", position = self.object.world_position })
end

---@param self Robot
---@param airborne boolean
local function draw_legs(self, airborne)
  for side = -1, 1, 2 do
    local swing, lift = side * 0.5, 2
    if not airborne then
      swing = side * math.sin(self.stride)
      lift = math.max(side * math.cos(self.stride), 0) * math.min(self.stride, 3)
    end
    local x = side * 5 + swing * 6
    local shade = rt.draw.mix(self.color, INK, side < 0 and 0.3 or 0.5)
    rt.draw.line(side * 5, -12, x, -3 - lift, { color = shade, width = 4, round = true })
    rt.draw.rect(x - 4, -5 - lift, 10, 5, { color = shade, radius = 2.5 })
  end
end

---The key turns about the robot's own x axis, so only its height changes.
---@param turn number
local function draw_key(turn)
  local height = math.abs(math.cos(turn))
  rt.draw.line(-13, -22, -20, -22, { color = BRASS, width = 3 })
  for side = -1, 1, 2 do
    rt.draw.ellipse(-21, -22 + side * 4 * height, 3.5, 1.2 + 3 * height, BRASS)
  end
end

---@param self Robot
---@param time number
---@param gaze number how far down it looks
local function draw_body(self, time, gaze)
  local light = rt.draw.mix(self.color, "#ffffff", 0.45)
  rt.draw.line(-2, -39, -4, -46, { color = light, width = 2 })
  rt.draw.circle(-4, -47, 2.5, { color = "#ffd166", glow = 5 })
  rt.draw.rect(
    -14,
    -40,
    28,
    31,
    { color = self.color, to = rt.draw.mix(self.color, INK, 0.3), outline = light, radius = 9 }
  )
  rt.draw.rect(-7, -34 + gaze, 19, 12, { color = INK, radius = 6 })
  local open = time % 3.3 > 3.18 and 1.5 or 6
  for x = -2, 5, 7 do
    rt.draw.rect(x, -28 + gaze - open / 2, 3.2, open, { color = "#e8eef4", radius = 1.5 })
  end
end

function Robot:draw()
  local object, time = self.object, rt.draw.time()
  local platformer = object:get("platformer")
  local facing = platformer and platformer.facing or (object.velocity.x < 0 and -1 or 1)
  local airborne = platformer and platformer.enabled and not platformer.grounded or false
  local left = math.max(0, math.min(1 - (time - self.squashed_at) / SPRING_BACK, 1))
  local squash = self.squash * left * left

  rt.draw.push(object)
  rt.draw.glow(0, 0, 60, { color = self.color, opacity = 0.16 })
  rt.draw.translate(0, 20) -- its feet
  rt.draw.scale(facing * (1 + squash), 1 - squash)
  draw_legs(self, airborne)
  rt.draw.translate(
    0,
    self.stride > 0 and -1.5 * math.abs(math.sin(self.stride)) or 0.5 * math.sin(2.5 * time)
  )
  rt.draw.rotate(math.min(self.stride, 1) * 0.07)
  draw_key(2 * time + self.stride / 2)
  draw_body(self, time, airborne and math.max(-2, math.min(object.velocity.y / 200, 2)) or 0)
end

return Robot
