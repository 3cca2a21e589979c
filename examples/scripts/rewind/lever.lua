-- Opens a gate, and drops the bridge that leads to it. The lever and the gate are timeless, and the
-- planks are not.
local rt = require("retrace")

local VIOLET = "#9d8cff"

---@class RewindLever : retrace.Behaviour
---@field gate retrace.Object?
---@field is_pulled boolean
---@field lean number
local Lever = rt.behaviour({
  properties = { gate = { type = "object", doc = "What it opens" } },
  state = { is_pulled = false, lean = -0.6 },
})

function Lever:on_contact()
  if self.is_pulled then
    return
  end
  self.is_pulled = true
  self:tween(self, { lean = 0.6 }, 0.2)
  if self.gate then
    self.gate:send("open")
  end
  for _, plank in ipairs(rt.tagged("plank")) do
    plank:get("body").type = "dynamic"
    plank.velocity, plank.spin = rt.vec(0, -200 * math.random()), 8 * math.random() - 4
  end
  rt.camera.shake(5, 0.4)
  rt.audio.play("sounds/turn.wav")
end

function Lever:draw()
  rt.draw.push(self.object)
  rt.draw.glow(0, 0, 56, { color = VIOLET, opacity = 0.35 })
  rt.draw.translate(0, 18)
  local tip = rt.vec(0, -30):rotated(self.lean)
  rt.draw.line(0, 0, tip.x, tip.y, { color = "#cfc6ff", width = 3, round = true })
  rt.draw.circle(tip.x, tip.y, 6, VIOLET)
  rt.draw.arc(0, 0, 12, math.pi, 2 * math.pi, { color = "#5d4fb0", fill = true })
end

return Lever
