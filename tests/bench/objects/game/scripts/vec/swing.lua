local rt = require("retrace")

local DOWN = rt.vec(0, 1)

local Swing =
  rt.behaviour({ properties = { base = 0, amplitude = 40, frequency = 0.5, phase = 0 } })

function Swing:update(dt)
  self.phase = self.phase + self.frequency * dt
  local o = self.object
  local swing = self.amplitude * math.sin(2 * math.pi * self.phase)
  o.position = rt.vec(o.x, self.base) + DOWN * swing
end

return Swing
