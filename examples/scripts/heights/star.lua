-- A star to be gathered. A Recall of the ball does not put it back.
local draw_star = require("heights.star_look")
local rt = require("retrace")

---@class HeightsStar : retrace.Behaviour
---@field gathered boolean
---@field fade number
local Star = rt.behaviour({ state = { gathered = false, fade = 0 } })

---@param other retrace.Object
function Star:on_contact(other)
  if other:get("heights/ball") and not self.gathered then
    self.gathered = true
    self.object:get("particles").emitting = false
    self.object:get("particles"):emit(40)
    self.object:get("shape").enabled = false
    self:tween(self, { fade = 1 }, 0.6)
    rt.audio.play("sounds/pickup.wav")
  end
end

function Star:draw()
  local x, y = rt.draw.pose(self.object)
  local time = rt.draw.time()
  rt.draw.push(x, y - 22 + 3 * math.sin(time * 3) - 70 * self.fade, 0, 1 + self.fade)
  rt.draw.opacity(1 - self.fade)
  rt.draw.glow(0, 0, 54, "#ffd16680")
  rt.draw.scale(0.3 + 0.7 * math.abs(math.cos(time * 1.6)), 1)
  draw_star(19, true)
end

return Star
