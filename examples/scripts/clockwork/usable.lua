-- Offers itself when the player is near, and sends its object `on_use` at a press.
local controls = require("clockwork.controls")
local draw_plate = require("clockwork.plate")
local rt = require("retrace")

---@class clockwork.Usable : retrace.Behaviour
---@field verb string
---@field reach number
---@field above number
local Usable = rt.behaviour({
  properties = {
    verb = { default = "Use", doc = "Shown beside the key" },
    reach = { default = 70, min = 0, doc = "Pixels" },
    above = { default = 64, doc = "How high over the object the prompt is" },
  },
})

function Usable:is_near()
  local player = rt.find("player")
  return player ~= nil
    and player.visible
    and player.position:distance(self.object.position) < self.reach
end

function Usable:update()
  if controls.pressed("use") and self:is_near() then
    self.object:send("on_use")
  end
end

function Usable:draw()
  if self:is_near() then
    local look = { size = 14, color = "#e8eef4", outline = "#3f5670" }
    draw_plate("{use}: " .. self.verb, self.object.x, self.object.y - self.above, look)
  end
end

return Usable
