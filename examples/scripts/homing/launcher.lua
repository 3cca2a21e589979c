-- Fires a missile at a drone now and then, and a whole ring of them from the lure on a click.
local rt = require("retrace")

---@class HomingLauncher : retrace.Behaviour
---@field lure retrace.Object
---@field interval number
---@field volley integer
---@field waited number
local Launcher = rt.behaviour({
  properties = {
    lure = { type = "object", doc = "Where a click's missiles start" },
    interval = { default = 1.1, min = 0.05, doc = "Seconds between its own shots" },
    volley = { type = "integer", default = 7, min = 0, max = 200, doc = "Missiles for a click" },
  },
  state = { waited = 0 },
})

---@param position retrace.Vec
---@param angle number
local function fire(position, angle)
  local drones = rt.tagged("drone")
  rt.spawn({
    prefab = "homing/missile",
    position = position,
    angle = angle,
    components = { homing = { target = drones[math.random(math.max(#drones, 1))] } },
  })
end

---@param dt number
function Launcher:update(dt)
  local object = self.object
  object.angle = -math.pi / 2 + 0.9 * math.sin(1.7 * rt.time())
  self.waited = self.waited + dt
  if self.waited >= self.interval then
    self.waited = 0
    fire(object.position + rt.vec.from_angle(object.angle) * 30, object.angle)
  end
  if rt.input.pressed("mouse_left") then
    rt.audio.play("sounds/zap.wav", { volume = 0.6 })
    for index = 1, self.volley do
      fire(self.lure.position, 2 * math.pi * index / self.volley)
    end
  end
end

function Launcher:draw()
  local recoil = 8 * math.max(0, 1 - 4 * self.waited)
  local metal = { color = "#2a3a4d", outline = "#3f5670", width = 2, radius = 4 }
  rt.draw.push(self.object)
  rt.draw.rect(-recoil, -8, 38, 16, metal)
  rt.draw.circle(0, 0, 19, { color = "#1c2836", outline = "#3f5670", width = 2 })
  rt.draw.arc(
    0,
    0,
    10,
    0,
    2 * math.pi * self.waited / self.interval,
    { color = "#ff6b6b", width = 3 }
  )
end

return Launcher
