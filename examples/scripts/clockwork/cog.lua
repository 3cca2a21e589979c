-- A room's spare cog, off the easy way through. It follows the player who touches it, and is theirs
-- for good once they carry it through the door.
local draw_gear = require("platforms.gear")
local progress = require("clockwork.progress")
local rt = require("retrace")

local GOLD = "#ffd166"

---@class clockwork.Cog : retrace.Behaviour
---@field carrier? retrace.Object
---@field found_before boolean
local Cog = rt.behaviour({
  state = { carrier = { type = "object" }, found_before = false },
})

function Cog:start()
  self.found_before = progress.cogs()[rt.scene()] == true
end

function Cog:on_contact(other)
  if other.name == "player" and not self.carrier then
    self.carrier = other
    rt.audio.play("sounds/checkpoint.wav")
    local burst = { particles = { color = GOLD, end_color = "#ffd16600" } }
    rt.spawn({ prefab = "sparks", position = self.object.position, components = burst })
  end
end

function Cog:update(dt)
  if self.carrier then
    local shoulder = rt.vec(-30 * self.carrier:get("platformer").facing, -34)
    self.object.position = self.object.position:lerp(self.carrier.position + shoulder, 6 * dt)
  end
end

function Cog:on_room_finished()
  if self.carrier then
    progress.keep_cog(rt.scene() --[[@as string]])
  end
end

function Cog:draw()
  local time = rt.draw.time()
  rt.draw.push(self.object)
  rt.draw.translate(0, 3 * math.sin(2.5 * time))
  rt.draw.opacity(self.found_before and not self.carrier and 0.35 or 1)
  rt.draw.glow(0, 0, 44, { color = GOLD, opacity = 0.4 })
  rt.draw.scale(self.carrier and 0.8 or 1.2)
  draw_gear(0, 0, time)
end

return Cog
