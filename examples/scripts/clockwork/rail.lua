-- Draws the track of its object's `oscillator`.
local rt = require("retrace")

local Rail = rt.behaviour({})

function Rail:draw()
  local oscillator = self.object:get("oscillator")
  local reach = oscillator.frequency:normalized() * oscillator.amplitude
  local from, to = oscillator.origin - reach, oscillator.origin + reach
  rt.draw.line(from, to, { color = "#3f5670", width = 4, opacity = 0.4 })
  rt.draw.circle(from, 5, "#3f5670")
  rt.draw.circle(to, 5, "#3f5670")
end

return Rail
