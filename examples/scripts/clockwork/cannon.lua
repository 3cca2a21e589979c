-- The housing of a `laser`. One that starts off shows its aim, and a lever fires it.
local rt = require("retrace")

local CORAL = "#ff6b6b"
local RELOAD = 0.9 -- seconds

---@class clockwork.Cannon : retrace.Behaviour
---@field pulse number
---@field loaded boolean
local Cannon = rt.behaviour({
  properties = { pulse = { default = 0, min = 0, doc = "Seconds that a shot lasts; 0 stays on" } },
  state = { loaded = true },
})

function Cannon:fire()
  if not self.loaded then
    return
  end
  self.loaded, self.object:get("laser").firing = false, true
  rt.audio.play("sounds/zap.wav")
  if self.pulse > 0 then
    self:after(self.pulse, "cease")
    self:after(RELOAD, "reload")
  end
end

function Cannon:cease()
  self.object:get("laser").firing = false
end

function Cannon:reload()
  self.loaded = true
end

function Cannon:draw_aim()
  local object = self.object
  local style = { color = CORAL, width = 2, dash = 8, opacity = self.loaded and 0.55 or 0.15 }
  for _, run in ipairs(rt.laser.trace(object.position, rt.vec.from_angle(object.angle))) do
    rt.draw.line(run.from, run.to, style)
  end
end

function Cannon:draw()
  if not self.object:get("laser").firing then
    self:draw_aim()
  end
  rt.draw.push(self.object)
  rt.draw.rect(-12, -8, 16, 16, { color = "#8fa3b8", radius = 3 })
  rt.draw.rect(
    -42,
    -16,
    34,
    32,
    { color = "#4a6380", to = "#2a3a4d", outline = "#8fa3b8", radius = 8 }
  )
  rt.draw.circle(-24, 0, 6, { color = CORAL, glow = 6 })
end

return Cannon
