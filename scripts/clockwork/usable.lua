-- Offers itself when the player is near, and sends its object `on_use` when E is pressed.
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
  if rt.input.pressed("e") and self:is_near() then
    self.object:send("on_use")
  end
end

function Usable:draw()
  if self:is_near() then
    local text, x, y = "E: " .. self.verb, self.object.x, self.object.y - self.above
    local style =
      { size = 14, font = "bold", color = "#e8eef4", align = "center", valign = "middle" }
    local half = rt.draw.measure(text, style) / 2 + 10
    rt.draw.rect(
      x - half,
      y - 13,
      2 * half,
      26,
      { color = "#101820", outline = "#3f5670", radius = 8 }
    )
    rt.draw.text(text, x, y, style)
  end
end

return Usable
