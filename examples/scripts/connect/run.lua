-- One straight stretch of beam, from its object along the object's angle.
local colors = require("connect.colors")
local rt = require("retrace")

local PULSE_SPEED = 3 -- cells a second

---@class connect.RunView : retrace.Behaviour
---@field length number
---@field size number
---@field sparks boolean
---@field won boolean
local Run = rt.behaviour({
  state = {
    length = 0,
    size = { default = 64, doc = "Of a cell, in pixels" },
    sparks = { default = false, doc = "Whether it ends by striking something" },
    won = false,
  },
})

function Run:draw_sparks(time, color)
  local size = self.size
  rt.draw.glow(self.length, 0, size * (0.4 + 0.05 * math.sin(31 * time)), color)
  for spark = 1, 5 do
    local flight = 2.5 * time + spark / 5
    local age, angle = flight % 1, math.pi + 1.3 * math.sin(12.9 * math.floor(flight) + 7 * spark)
    local x, y = math.cos(angle) * age * size * 0.4, math.sin(angle) * age * size * 0.4
    rt.draw.circle(self.length + x, y, size * 0.025, { color = colors.gold, opacity = 1 - age })
  end
end

function Run:draw()
  local time, size = rt.draw.time(), self.size
  local color = self.won and colors.teal or colors.coral
  local flicker = 1 + 0.08 * math.sin(23 * time)
  rt.draw.push(self.object)
  rt.draw.line(
    0,
    0,
    self.length,
    0,
    { color = color, width = 0.075 * size, glow = 0.2 * size * flicker }
  )
  rt.draw.blend("add")
  rt.draw.line(0, 0, self.length, 0, { color = "#ffffffc0", width = 0.028 * size, round = true })
  rt.draw.glow(0, 0, 0.42 * size, { color = color, opacity = 0.6 })
  for along = (time * PULSE_SPEED) % 1 * size, self.length, size do
    rt.draw.glow(along, 0, 0.13 * size, { color = "#fff", opacity = 0.45 })
  end
  if self.sparks then
    self:draw_sparks(time, color)
  end
  rt.draw.pop()
end

return Run
