-- The light that everything in the `homing` scene chases. It follows the pointer, and wanders off
-- by itself when the pointer has been still for a while.
local rt = require("retrace")

---@class HomingLure : retrace.Behaviour
---@field patience number
---@field wander_speed number
---@field chase_speed number
---@field pointer retrace.Vec
---@field attention number
local Lure = rt.behaviour({
  properties = {
    patience = { default = 4, min = 0, doc = "Seconds for which it waits at a still pointer" },
    wander_speed = { default = 450, min = 0, doc = "Pixels a second" },
    chase_speed = { default = 1800, min = 0, doc = "Pixels a second" },
  },
  state = {
    pointer = { type = "vec", doc = "Where the pointer last was" },
    attention = { default = 0, doc = "Seconds until it wanders off" },
  },
  order = -1,
})

function Lure:start()
  self.pointer = rt.input.pointer()
end

---@param dt number
function Lure:update(dt)
  if rt.input.pointer() ~= self.pointer or rt.input.down("mouse_left") then
    self.pointer, self.attention = rt.input.pointer(), self.patience
  end
  self.attention = math.max(0, self.attention - dt)
  local homing = self.object:get("homing")
  homing.follow = self.attention > 0 and "pointer" or "target"
  homing.speed = self.attention > 0 and self.chase_speed or self.wander_speed
end

function Lure:draw()
  local x, y = rt.draw.pose(self.object)
  rt.draw.glow(x, y, 130 + 12 * math.sin(3 * rt.draw.time()), { color = "#3fd0c9", opacity = 0.3 })
end

return Lure
