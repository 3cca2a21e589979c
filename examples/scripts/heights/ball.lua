-- The player of the `heights` scene. `top_down` steers it and `recall` takes it back; this rolls it,
-- ends a Recall once it is safe, and starts one if it has fallen a long way.
local look = require("heights.ball_look")
local rt = require("retrace")

local SAFE_SECONDS, RISE = 0.25, 24

---@class HeightsBall : retrace.Behaviour
---@field rescue_at number
---@field pole retrace.Vec
---@field meridian retrace.Vec
---@field lowest number
---@field safe number
---@field falling number
---@field squash number
local Ball = rt.behaviour({
  during_recall = true,
  properties = { rescue_at = { default = -900, doc = "The z at which it is recalled unasked" } },
  state = {
    pole = { default = rt.vec(0, 0, 1), doc = "Two axes of its pattern, as it has rolled" },
    meridian = rt.vec(1, 0, 0),
    lowest = { default = 0, doc = "The z at which the Recall began" },
    safe = { default = 0, doc = "Seconds for which the Recall has had it on firm ground" },
    falling = { default = 0, doc = "How fast it was going down in the last tick" },
    squash = 0,
  },
})

---A direction on the ball, once that has rolled through an angle along a way.
---@param direction retrace.Vec
---@param way retrace.Vec of length 1
---@param angle number
---@return retrace.Vec
local function rolled(direction, way, angle)
  local ahead = direction:dot(way)
  local turned = rt.vec(ahead, direction.z):rotated(-angle)
  return direction + way * (turned.x - ahead) + rt.vec(0, 0, turned.y - direction.z)
end

---@param dt number
function Ball:roll(dt)
  local motion = self.object.velocity * { dt, dt, 0 }
  local way, angle = motion:normalized(), motion:length() / self.object:get("shape").radius
  self.pole, self.meridian = rolled(self.pole, way, angle), rolled(self.meridian, way, angle)
end

---@param dt number
function Ball:stop_when_safe(dt)
  local object = self.object
  local ground = rt.physics.ground(object)
  local is_firm = ground and ground.distance < 1 and ground.object:get("body").type == "static"
  self.safe = is_firm and object.z > self.lowest + RISE and self.safe + dt or 0
  if self.safe > SAFE_SECONDS then
    object:stop_recall()
  end
end

function Ball:on_recall_end()
  self.object.velocity, self.safe, self.falling = rt.vec.zero, 0, 0
end

---@param dt number
function Ball:update(dt)
  local object = self.object
  self:roll(dt)
  self.squash = self.squash * 0.85
  if rt.input.pressed("r") then
    rt.load_scene("heights")
  elseif object:recalling() then
    self:stop_when_safe(dt)
  else
    if self.falling > 200 and object.velocity.z >= 0 then
      self.squash = 0.35
      rt.audio.play("sounds/land.wav")
    end
    self.lowest, self.falling = object.z, -object.velocity.z
    if object.z < self.rescue_at and object:recall(object:get("recall").speed) then
      rt.audio.play("sounds/recall.wav")
    end
  end
end

function Ball:draw()
  local x, y = rt.draw.pose(self.object)
  rt.draw.push(x, y)
  rt.draw.scale(1 + self.squash, 1 - self.squash)
  look(self.object:get("shape").radius, self.pole, self.meridian)
end

return Ball
