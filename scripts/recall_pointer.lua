-- Lets the player point at any object that has a history, see its path, and recall it with a click.
-- One of these serves a whole scene.
local rt = require("retrace")
local trail = require("_stock.recall.trail")

local PREVIEW_STRENGTH = 0.5

---@class RecallPointer : retrace.Behaviour
---@field action string
---@field speed number
---@field reach number
---@field except retrace.Object?
---@field pointed retrace.Object?
---@field recalled retrace.Object?
local RecallPointer = rt.behaviour({
  properties = {
    action = { default = "mouse_left", doc = "Recalls what is pointed at, or stops the Recall" },
    speed = { default = 1, min = 0.01, doc = "How many times faster than the motion it undoes" },
    reach = { default = 24, min = 0, doc = "How near to a shape counts as pointing at it" },
    except = { type = "object", doc = "Cannot be pointed at, such as the player who rides" },
  },
  state = {
    pointed = { type = "object" },
    recalled = { type = "object" },
  },
  during_recall = true,
  order = -1, -- before whatever moves the object, so that no tick is both moved and recalled
})

function RecallPointer:update()
  self.pointed = rt.history.nearest(rt.input.pointer(), self.reach, self.except)
  if self.recalled and not (self.recalled:alive() and self.recalled:recalling()) then
    self.recalled = nil
  end
  if rt.input.pressed(self.action) then
    self:press()
  end
end

---Stops the Recall in progress, and starts one on any other object that is pointed at.
function RecallPointer:press()
  local stopped, pointed = self.recalled, self.pointed
  self.recalled = nil
  if stopped then
    stopped:stop_recall()
  end
  if pointed and pointed ~= stopped and pointed:alive() and pointed:recall(self.speed) then
    self.recalled = pointed
    rt.audio.play("sounds/recall.wav")
  end
end

function RecallPointer:draw()
  local pointed, recalled = self.pointed, self.recalled
  if pointed and pointed:alive() and not pointed:recalling() then
    trail.draw(pointed, PREVIEW_STRENGTH)
  end
  if recalled and recalled:alive() and recalled:recalling() then
    trail.draw(recalled, 1)
  end
end

return RecallPointer
