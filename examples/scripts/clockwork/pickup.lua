-- An item lying about, which a touch puts in the inventory.
local items = require("clockwork.items")
local rt = require("retrace")
local story = require("story")

---@class clockwork.Pickup : retrace.Behaviour
---@field item string
local Pickup = rt.behaviour({
  properties = { item = { type = "enum", options = { "oil", "key" } } },
})

function Pickup:on_contact(other)
  if other.name == "player" and story.give(self.item) then
    rt.audio.play("sounds/pickup.wav")
    self.object:destroy()
  end
end

function Pickup:draw()
  rt.draw.push(self.object.x, self.object.y + 3 * math.sin(3 * rt.draw.time()))
  rt.draw.glow(0, 0, 60, { color = "#ffd166", opacity = 0.35 })
  items[self.item].draw()
end

return Pickup
