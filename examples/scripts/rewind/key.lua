-- A key that follows whoever picks it up. Its object is timeless, so a rewind does not put it back:
-- it comes along.
local rt = require("retrace")

local VIOLET = "#b9adff"
local CARRIED_AT = rt.vec(0, -48)
local CATCH_UP = 0.45 -- of the way, each tick

---@class RewindKey : retrace.Behaviour
---@field holder retrace.Object?
local Key = rt.behaviour({ state = { holder = { type = "object" } } })

---@param other retrace.Object
function Key:on_contact(other)
  if not self.holder then
    self.holder = other
    rt.audio.play("sounds/pickup.wav")
  end
end

function Key:late_update()
  if self.holder and self.holder:alive() then
    self.object.position = self.object.position:lerp(self.holder.position + CARRIED_AT, CATCH_UP)
  end
end

function Key:draw()
  local sway = math.sin(rt.tick() / 25) -- ticks run on while world time goes back
  rt.draw.push(self.object)
  rt.draw.glow(0, 0, 64 + 6 * sway, { color = "#9d8cff", opacity = 0.45 })
  rt.draw.translate(0, 3 * sway)
  rt.draw.rotate(-0.3 + 0.1 * sway)
  rt.draw.circle(-10, 0, 7, { outline = VIOLET, width = 4 })
  rt.draw.line(-2, 0, 17, 0, { color = VIOLET, width = 4, round = true })
  for x = 9, 16, 7 do
    rt.draw.line(x, 0, x, 7, { color = VIOLET, width = 3.5, round = true })
  end
end

return Key
