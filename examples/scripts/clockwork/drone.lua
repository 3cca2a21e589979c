-- Sleeps until the player is near, and then leaves the chase to `homing`. A beam wrecks it, which
-- turns its switch on.
local rt = require("retrace")

local CORAL = "#ff6b6b"

---@class clockwork.Drone : retrace.Behaviour
---@field sight number
---@field mood "asleep"|"hunting"|"wrecked"
local Drone = rt.behaviour({
  properties = { sight = { default = 300, min = 0, doc = "How near the player wakes it" } },
  state = { mood = { type = "enum", options = { "asleep", "hunting", "wrecked" } } },
})

function Drone:update()
  local player = rt.find("player")
  if
    self.mood == "asleep"
    and player
    and player.position:distance(self.object.position) < self.sight
  then
    local homing = self.object:get("homing")
    self.mood, homing.target, homing.enabled = "hunting", player, true
    rt.audio.play("sounds/startup.wav", { pitch = 1.6, volume = 0.6 })
  end
end

function Drone:on_beam_enter()
  if self.mood == "wrecked" then
    return
  end
  local object = self.object
  self.mood, object:get("clockwork/switch").on = "wrecked", true
  for _, part in ipairs({ "history", "homing", "hazard" }) do
    object:remove(part)
  end
  local body = object:get("body")
  body.gravity_scale, body.friction, body.hits = 1, 1, { "default" }
  rt.audio.play("sounds/zap.wav", { pitch = 0.6 })
  rt.camera.shake(8, 0.3)
  local burst = { particles = { color = CORAL, end_color = "#ffd16600", burst = 60 } }
  rt.spawn({ prefab = "sparks", position = object.position, components = burst })
end

function Drone:draw()
  local time, hunting = rt.draw.time(), self.mood == "hunting"
  local x, y = rt.draw.pose(self.object)
  local gaze = self.object.velocity:normalized() * 5
  if self.mood == "asleep" then
    rt.draw.circle(x, y, self.sight, { outline = CORAL, opacity = 0.1 })
  end
  rt.draw.push(x, y, self.mood == "wrecked" and 1.9 or 0.04 * gaze.x)
  rt.draw.line(0, -16, 0, -24, { color = "#8fa3b8", width = 3 })
  rt.draw.ellipse(0, -25, 4 + 18 * math.abs(math.cos(time * (hunting and 25 or 0))), 2.5, "#8fa3b8")
  local outline = self.mood == "wrecked" and "#3f5670" or CORAL
  rt.draw.circle(0, 0, 18, { color = "#2a3a4d", outline = outline, width = 2.5 })
  if hunting then
    rt.draw.circle(gaze.x, gaze.y, 7, { color = CORAL, glow = 12 })
  else
    rt.draw.line(-7, 1, 7, 1, { color = outline, width = 3, round = true })
  end
end

return Drone
