-- The face of the great clock, stopped at dusk unless it is `going` or its object's switch is on.
local rt = require("retrace")

---@class clockwork.Dial : retrace.Behaviour
---@field radius number
---@field going boolean
---@field minutes number
local Dial = rt.behaviour({
  properties = { radius = { default = 200, min = 10 }, going = false },
  state = { minutes = { default = 6 * 60 + 50, doc = "The time that it shows" } },
})

function Dial:is_going()
  local switch = self.object:get("clockwork/switch")
  return self.going or switch ~= nil and switch.on
end

function Dial:update(dt)
  if self:is_going() then
    self.minutes = self.minutes + 12 * dt
  end
end

function Dial.on_lit()
  rt.audio.play("sounds/clockwork/toll.wav")
  rt.camera.shake(9, 1.2)
end

local function hand(turns, length, width, color)
  local tip = rt.vec(0, -length):rotated(2 * math.pi * turns)
  rt.draw.line(
    tip * -0.15,
    tip,
    { color = color, width = width, end_width = width / 3, round = true }
  )
end

function Dial:draw()
  local radius, going = self.radius, self:is_going()
  local ink = going and "#ffd166" or "#8fa3b8"
  rt.draw.push(self.object)
  rt.draw.glow(
    0,
    0,
    2.2 * radius,
    { color = going and "#ffd166" or "#9d8cff", opacity = going and 0.45 or 0.15 }
  )
  rt.draw.circle(0, 0, radius, { color = "#1c2836", outline = "#e0a030", width = radius / 22 })
  rt.draw.circle(0, 0, 0.68 * radius, { outline = "#2a3a4d", width = 2 })
  for minute = 0, 59 do
    local spoke, is_hour = rt.vec.from_angle(minute * math.pi / 30) * radius, minute % 5 == 0
    local style = { color = is_hour and ink or "#3f5670", width = radius / (is_hour and 36 or 90) }
    rt.draw.line(spoke * (is_hour and 0.76 or 0.85), spoke * 0.9, style)
  end
  hand(self.minutes / 720, 0.5 * radius, radius / 14, ink)
  hand(self.minutes / 60, 0.8 * radius, radius / 20, ink)
  rt.draw.circle(0, 0, radius / 16, "#e0a030")
end

return Dial
