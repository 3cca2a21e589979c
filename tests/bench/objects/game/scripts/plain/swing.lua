local rt = require("retrace")

local Swing =
  rt.behaviour({ properties = { base = 0, amplitude = 40, frequency = 0.5, phase = 0 } })

function Swing:update(dt)
  self.phase = self.phase + self.frequency * dt
  self.object.y = self.base + self.amplitude * math.sin(2 * math.pi * self.phase)
end

return Swing
