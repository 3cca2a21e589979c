-- A light that the player collects. It flies to a dormant object and wakes it.
local rt = require("retrace")

local TEAL = "#3fd0c9"

---@class RecallSpark : retrace.Behaviour
---@field opens retrace.Object
local Spark = rt.behaviour({
  properties = {
    opens = { type = "object", doc = "An object that is not active until the spark reaches it" },
  },
})

---@param other retrace.Object
function Spark:on_contact(other)
  if other:get("lives") and not self.object:get("homing") then
    self.object.angle = -math.pi / 2
    self.object:add("homing", { target = self.opens, speed = 650, turn_rate = 2.5 })
    self.object:add("streak", { color = TEAL, end_color = TEAL .. "00", width = 8 })
    rt.audio.play("sounds/pickup.wav")
  end
end

function Spark:update()
  if self.object.position:distance(self.opens.position) < 20 then
    self.opens.active = true
    self.object:destroy()
    rt.audio.play("sounds/checkpoint.wav")
  end
end

function Spark:draw()
  local x, y = rt.draw.pose(self.object)
  local pulse = math.sin(4 * rt.draw.time())
  rt.draw.glow(x, y, 50 + 8 * pulse, { color = TEAL, opacity = 0.6 })
  rt.draw.circle(x, y, 7 + pulse, "#d8fffc")
  for _, radius in ipairs({ 23, 34, 45 }) do
    rt.draw.circle(self.opens.x, self.opens.y, radius, { outline = "#7d86ad80", width = 2 })
  end
end

return Spark
