-- Whatever has `lives` comes back here after it is hurt, until it touches another checkpoint.
local course = require("_stock.lives.course")
local rt = require("retrace")

local TEAL, LINE = "#3fd0c9", "#3f5670"

---@class Checkpoint : retrace.Behaviour
---@field lamp boolean
---@field reached boolean
local Checkpoint = rt.behaviour({
  properties = {
    lamp = { default = false, doc = "Draw a lamp post, 80 pixels high, that lights when reached" },
  },
  state = { reached = false },
})

function Checkpoint:start()
  course.join(self.object)
end

---@param other retrace.Object
function Checkpoint:on_contact(other)
  local lives = course.lives_of(other)
  if not lives or lives.checkpoint == self.object then
    return
  end
  lives.checkpoint, self.reached = self.object, true
  rt.audio.play("sounds/checkpoint.wav")
  self.object:send("on_reached", other)
end

function Checkpoint:draw()
  if not self.lamp then
    return
  end
  rt.draw.push(self.object)
  rt.draw.rect(-2, -24, 4, 64, LINE)
  rt.draw.rect(-10, 35, 20, 5, { color = LINE, radius = 2 })
  if self.reached then
    rt.draw.glow(0, -32, 60 + 4 * math.sin(3 * rt.draw.time()), { color = TEAL, opacity = 0.4 })
  end
  rt.draw.circle(
    0,
    -32,
    9,
    { color = self.reached and TEAL or "#1c2836", outline = "#8fa3b8", width = 2 }
  )
end

return Checkpoint
