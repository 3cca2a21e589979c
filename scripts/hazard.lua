-- Takes a life from anything with `lives` that touches it.
local course = require("_stock.lives.course")
local rt = require("retrace")

local CORAL = "#ff6b6b"
local TOOTH = 16 -- about how wide each spike is

---@class Hazard : retrace.Behaviour
---@field spikes boolean
local Hazard = rt.behaviour({
  properties = {
    spikes = { default = false, doc = "Draw a row of spikes over its rectangle" },
  },
})

function Hazard:start()
  course.join(self.object)
end

---@param other retrace.Object
function Hazard.on_contact(_, other)
  local lives = course.lives_of(other)
  if lives then
    lives:hurt()
  end
end

function Hazard:draw()
  local shape = self.spikes and self.object:get("shape")
  if not (shape and shape.size) then
    return
  end
  -- They stand a little proud of the shape, so that a graze is forgiven.
  local width, base = shape.size.x + 8, shape.size.y / 2
  local count = math.min(math.ceil(width / TOOTH), 1000)
  local step = width / count
  rt.draw.push(self.object)
  rt.draw.glow(0, base, math.min(width, 90), { color = CORAL, opacity = 0.25 })
  for tooth = 0, count - 1 do
    local x = tooth * step - width / 2
    rt.draw.polygon(
      { x, base, x + step / 2, -base - 6, x + step, base },
      { color = CORAL, to = "#a8404a" }
    )
  end
end

return Hazard
