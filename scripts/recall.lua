-- Lets the player recall this object: one press starts, a second stops, and then it cools down.
local rt = require("retrace")
local trail = require("_stock.recall.trail")

---@class Recall : retrace.Behaviour
---@field action string
---@field speed number
---@field cooldown number
---@field trail boolean
---@field charge number
---@field charging integer
local Recall = rt.behaviour({
  properties = {
    action = { default = "space", doc = "Starts a Recall, or stops it" },
    speed = { default = 1, min = 0.01, doc = "How many times faster than the motion it undoes" },
    cooldown = { default = 5, min = 0, doc = "Seconds from the end of one Recall to the next" },
    trail = { default = true, doc = "Draw the way that is left to go" },
  },
  state = {
    charge = { default = 1, doc = "Rises from 0 while it cools down; it is ready at 1" },
    charging = { type = "integer", doc = "The tween that raises the charge" },
  },
  during_recall = true,
  order = -1, -- before whatever moves the object, so that no tick is both moved and recalled
})

---Gives the object a history if the scene did not.
function Recall:start()
  if not self.object:get("history") then
    self.object:add("history")
  end
end

function Recall:update()
  if not rt.input.pressed(self.action) then
    return
  end
  if self.object:recalling() then
    self.object:stop_recall()
  elseif self.charge >= 1 and self.object:recall(self.speed) then
    rt.audio.play("sounds/recall.wav")
  end
end

function Recall:on_recall_end()
  self:cancel(self.charging)
  self.charge = 0
  self.charging = self:tween(self, { charge = 1 }, self.cooldown, { ease = "linear" })
end

function Recall:draw()
  if self.trail and self.object:recalling() then
    trail.draw(self.object, 1)
  elseif self.trail and self.charge < 1 then
    trail.draw_charge(self.object, self.charge)
  end
end

return Recall
