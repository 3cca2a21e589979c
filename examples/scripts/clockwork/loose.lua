-- Something that hangs for a moment and falls. Recalled all the way, it hangs there again.
local rt = require("retrace")

local GOLD, CORAL = "#ffd166", "#ff6b6b"
local WARNING = 1.5 -- seconds before a fall
local TICK = 0.5 -- seconds between the ticks of the warning

---@class clockwork.Loose : retrace.Behaviour
---@field first_hang number
---@field hang number
---@field home retrace.Vec
---@field left number
local Loose = rt.behaviour({
  properties = {
    first_hang = { default = 1.2, min = 0.1, doc = "Seconds before it first falls" },
    hang = { default = 3, min = 0.1, doc = "Seconds for which it hangs after a Recall" },
  },
  state = {
    home = { type = "vec" },
    left = { default = 0, doc = "Seconds until it falls" },
  },
})

function Loose:hang_for(seconds)
  self.left = seconds
  self.object:get("body").type = "kinematic"
  self.object.velocity = rt.vec.zero
end

function Loose:start()
  self.home = self.object.position
  self:hang_for(self.first_hang)
end

function Loose:on_recall_end()
  if self.object.position:distance(self.home) < 2 then
    self:hang_for(self.hang)
    rt.audio.play("sounds/place.wav")
  end
end

function Loose:update(dt)
  if self.left > 0 then
    local before = self.left
    self.left = math.max(0, before - dt)
    if self.left < WARNING and math.floor(self.left / TICK) < math.floor(before / TICK) then
      rt.audio.play("sounds/clockwork/tick.wav")
    end
    self.object:get("body").type = self.left > 0 and "kinematic" or "dynamic"
  end
end

function Loose:on_contact(other)
  if other:has_tag("map_solid") and self.object.velocity.y > 200 then
    rt.audio.play("sounds/land.wav", { pitch = 0.6 })
    rt.camera.shake(4, 0.2)
  end
end

-- The ring marks where it fell from, and runs down while it hangs there.
function Loose:draw()
  rt.draw.circle(self.home, 58, { outline = GOLD, width = 2, opacity = 0.25 })
  if self.left > 0 then
    local sweep = 2 * math.pi * math.min(1, self.left / self.hang)
    rt.draw.arc(
      self.home,
      58,
      -math.pi / 2,
      sweep - math.pi / 2,
      { color = self.left < WARNING and CORAL or GOLD, width = 3, glow = 5 }
    )
  end
end

return Loose
