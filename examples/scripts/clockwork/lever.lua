-- Fires a cannon. It stays over until the cannon is loaded again.
local rt = require("retrace")

---@class clockwork.Lever : retrace.Behaviour
---@field cannon retrace.Object
local Lever = rt.behaviour({
  properties = { cannon = { type = "object", doc = "Has the behaviour clockwork/cannon" } },
})

function Lever:on_use()
  rt.audio.play("sounds/turn.wav")
  self.cannon:send("fire")
end

function Lever:draw()
  local loaded = self.cannon:get("clockwork/cannon").loaded
  local knob = rt.vec(0, 16) + rt.vec(0, -38):rotated(loaded and -0.55 or 0.55)
  rt.draw.push(self.object)
  rt.draw.line(rt.vec(0, 16), knob, { color = "#8fa3b8", width = 4 })
  rt.draw.circle(knob, 7, { color = "#ff6b6b", glow = loaded and 6 or 0 })
  rt.draw.arc(0, 20, 16, math.pi, 2 * math.pi, { color = "#e0a030", fill = true })
end

return Lever
