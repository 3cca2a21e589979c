-- A cog to collect.
local draw_gear = require("platforms.gear")
local rt = require("retrace")

---@class PlatformsCog : retrace.Behaviour
local Cog = rt.behaviour({})

function Cog:on_contact()
  rt.audio.play("sounds/pickup.wav")
  rt.spawn({
    prefab = "sparks",
    position = self.object.position,
    components = {
      particles = { color = "#ffd166", end_color = "#ffd16600", burst = 14, speed = 200 },
    },
  })
  self.object:destroy()
end

function Cog:draw()
  local x, y = rt.draw.pose(self.object)
  local time = rt.draw.time()
  y = y + 4 * math.sin(2 * time + x)
  rt.draw.glow(x, y, 36, { color = "#ffd166", opacity = 0.3 })
  draw_gear(x, y, time)
end

return Cog
