-- A target for missiles. When it is hit, another swells into being somewhere else.
local rt = require("retrace")

---@class HomingDrone : retrace.Behaviour
local Drone = rt.behaviour({})

function Drone:start()
  self.object.scale = rt.vec(0.05, 0.05)
  self:tween(self.object, { scale = rt.vec(1, 1) }, 0.7, { ease = "out_back" })
end

function Drone:hit()
  rt.spawn({
    prefab = "homing/drone",
    position = rt.vec(math.random(120, 1160), math.random(140, 500)),
    components = { oscillator = { frequency = rt.vec.from_angle(7 * math.random()) * 0.2 } },
  })
  rt.audio.play("sounds/pickup.wav", { volume = 0.25, pitch = 0.7 + 0.5 * math.random() })
  self.object:destroy()
end

function Drone:draw()
  rt.draw.push(self.object)
  rt.draw.circle(0, 0, 6 + 1.5 * math.sin(5 * rt.draw.time()), { color = "#ff6b6b", glow = 8 })
end

return Drone
