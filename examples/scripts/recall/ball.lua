-- The player of the `recall` scene: a ball that rolls, hops and brakes.
local rt = require("retrace")
local steering = require("_stock.platformer.steering")

local approach = steering.approach

local GRIP, AIR_CONTROL, SLAM = 1800, 700, 2400 -- pixels a second squared
local GRACE = 0.1 -- seconds after leaving the ground in which a hop still counts

---@class RecallBall : retrace.Behaviour
---@field speed number
---@field hop_speed number
---@field airborne number
local Ball = rt.behaviour({
  properties = {
    speed = { default = 300, min = 0, max = 1000, doc = "Pixels a second" },
    hop_speed = { default = 430, min = 0, max = 1500, doc = "Pixels a second" },
  },
  state = {
    airborne = { default = 0, doc = "Seconds since it touched the ground" },
  },
})

---How fast the ground under the ball is moving, or nil in the air.
---@return retrace.Vec?
function Ball:ground_velocity()
  local ground = rt.physics.sweep(self.object, { 0, 1 })
  return ground and rt.physics.velocity_at(ground.object, ground.point)
end

---@param dt number
function Ball:update(dt)
  local object = self.object
  local is_playing = object:get("lives").status == "playing"
  local brakes = not is_playing or rt.input.down("move_down")
  local wanted = brakes and 0 or self.speed * rt.input.axis("move_left", "move_right")
  local ground = self:ground_velocity()
  local x, y = object.velocity.x, object.velocity.y
  self.airborne = ground and 0 or self.airborne + dt

  if ground then
    x = approach(x, ground.x + wanted, GRIP * dt)
    object.spin = (x - ground.x) / object:get("shape").radius
  elseif brakes then
    x, y = approach(x, 0, GRIP * dt), y + SLAM * dt
  elseif wanted ~= 0 then
    x = approach(x, wanted, AIR_CONTROL * dt)
  end
  if is_playing and rt.input.pressed("move_up") and self.airborne < GRACE then
    y, self.airborne = math.min(ground and ground.y or 0, 0) - self.hop_speed, GRACE
    rt.audio.play("sounds/jump.wav")
  end
  object.velocity = rt.vec(x, y)

  if rt.input.pressed("r") then
    rt.load_scene("recall")
  end
end

function Ball:on_contact()
  if self.airborne > 2 * GRACE and not self.object:recalling() then
    rt.audio.play("sounds/land.wav")
  end
end

function Ball:draw()
  local radius = self.object:get("shape").radius
  local groove = { color = "#101820", width = 3, round = true }
  rt.draw.push(self.object)
  for spoke = 1, 3 do
    local from = spoke * 2 * math.pi / 3
    rt.draw.arc(0, 0, 0.6 * radius, from, from + 1.3, groove)
  end
  rt.draw.circle(0, 0, 0.2 * radius, "#e8eef4")
end

return Ball
