-- The warhead of a missile; the stock `homing` flies it. It bursts on any drone, or when spent.
local rt = require("retrace")

---@class HomingMissile : retrace.Behaviour
---@field fuel number
---@field reach number
local Missile = rt.behaviour({
  properties = {
    fuel = { default = 3.5, min = 0, doc = "Seconds of flight" },
    reach = { default = 26, min = 0, doc = "How near a drone it goes off" },
  },
})

function Missile:start()
  self:after(self.fuel, "burst", 0.3)
end

function Missile:update()
  for _, drone in ipairs(rt.tagged("drone")) do
    if drone.position:distance(self.object.position) < self.reach then
      drone:send("hit")
      return self:burst(1)
    end
  end
end

---@param size number
function Missile:burst(size)
  rt.spawn({
    prefab = "homing/burst",
    position = self.object.position,
    components = { ["homing/burst"] = { size = size } },
  })
  self.object:destroy()
end

return Missile
