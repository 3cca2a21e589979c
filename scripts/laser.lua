-- Fires a glowing beam along the object's angle, and tells the optics that it reaches and leaves.
local rt = require("retrace")

---@class Laser : retrace.Behaviour
---@field color retrace.Color
---@field range number
---@field width number
---@field max_segments integer
---@field firing boolean
local Laser = rt.behaviour({
  order = 100, -- after whatever moves mirrors in late_update
  properties = {
    color = { default = "#ff6b6b", doc = "Of the beam as it leaves" },
    range = { default = 10000, min = 0, doc = "Pixels along each branch" },
    width = { default = 3, min = 0, doc = "Pixels, as drawn" },
    max_segments = {
      type = "integer",
      default = 1024,
      min = 1,
      max = 100000,
      doc = "The most straight runs",
    },
    firing = { default = true, doc = "Whether the beam is on" },
  },
})

---The beam as it is now.
---@return retrace.BeamRun[]
function Laser:runs()
  if not self.firing then
    return {}
  end
  local object = self.object
  return rt.laser.trace(object.world_position, rt.vec.from_angle(object.world_angle), {
    range = self.range,
    max_segments = self.max_segments,
    color = self.color,
    laser = object,
  })
end

function Laser:late_update()
  rt.laser.shine(self.object, self:runs())
end

-- Tracing afresh keeps the picture right while the world is paused or rewinding.
function Laser:draw()
  local width = self.width
  local flicker = 1 + 0.1 * math.sin(25 * rt.draw.time())
  local core = { color = "#ffffffb0", width = 0.4 * width, blend = "add" }
  for _, run in ipairs(self:runs()) do
    rt.draw.line(run.from, run.to, { color = run.color, width = width, glow = 3 * width * flicker })
    rt.draw.line(run.from, run.to, core)
    if run.object then
      rt.draw.glow(run.to, 6 * width * flicker, run.color)
    end
  end
end

return Laser
