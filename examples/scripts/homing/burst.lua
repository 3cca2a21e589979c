-- A flash, a spreading ring and a shower of sparks.
local rt = require("retrace")

---@class HomingBurst : retrace.Behaviour
---@field size number
---@field age number
local Burst = rt.behaviour({
  properties = { size = { default = 1, min = 0, max = 10 } },
  state = { age = { default = 0, doc = "From 0 to 1" } },
})

function Burst:start()
  self.object:get("particles"):emit(math.floor(50 * self.size))
  self:tween(self, { age = 1 }, 1.5, { ease = "linear", done = "finish" })
end

function Burst:finish()
  self.object:destroy()
end

function Burst:draw()
  local x, y = rt.draw.pose(self.object)
  local left = (1 - self.age) ^ 6
  local ring = { outline = "#ff6b6b", width = 1 + 5 * left, opacity = left, blend = "add" }
  rt.draw.glow(x, y, 150 * self.size, { color = "#ffd166", opacity = 0.7 * left })
  rt.draw.circle(x, y, 110 * self.size * (1 - left), ring)
end

return Burst
