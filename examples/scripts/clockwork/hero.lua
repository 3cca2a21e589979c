-- What Clockwork adds to the stock player: beams burn, and a mishap starts the room again.
local rt = require("retrace")

local Hero = rt.behaviour({})

function Hero:on_beam_enter()
  self.object:send("hurt")
end

function Hero.on_respawn()
  rt.find("room"):send("restart")
end

return Hero
