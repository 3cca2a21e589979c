-- Keeps a number of darts swirling round this object. Each chases a mark of its own on one of the
-- object's children, which spin too fast for it to catch up.
local rt = require("retrace")

---@class HomingSwarm : retrace.Behaviour
---@field count integer
---@field radius number
---@field recall_action string
local Swarm = rt.behaviour({
  properties = {
    count = { type = "integer", default = 100, min = 0, max = 5000, doc = "How many darts" },
    radius = { default = 280, min = 0, max = 2000, doc = "How far out the furthest mark is" },
    recall_action = { default = "space", doc = "Hold it to send them back the way they came" },
  },
})

---@param wheel retrace.Object
---@param radius number
local function spawn_dart(wheel, radius)
  local bearing, share = 2 * math.pi * math.random(), math.random()
  local offset = rt.vec.from_angle(bearing) * radius * (0.3 + 0.7 * share)
  local mark = rt.spawn({ name = "mark", tags = { "swarm" }, parent = wheel, position = offset })
  rt.spawn({
    prefab = "homing/dart",
    position = mark.world_position,
    angle = mark.world_angle + bearing + math.pi / 2,
    components = {
      shape = { color = rt.draw.mix("#fff1c4", "#e0a030", share) },
      homing = { target = mark, speed = 220 + 300 * share, turn_rate = 4 + 2 * math.random() },
    },
  })
end

function Swarm:start()
  for _, part in ipairs(rt.tagged("swarm")) do
    part:destroy()
  end
  local wheels = self.object.children
  for index = 1, self.count do
    spawn_dart(wheels[index % #wheels + 1], self.radius)
  end
end

Swarm.on_property = Swarm.start

function Swarm:update()
  if rt.input.pressed(self.recall_action) then
    rt.audio.play("sounds/recall.wav")
    for _, dart in ipairs(rt.tagged("dart")) do
      dart:recall(1.5)
    end
  end
  if rt.input.released(self.recall_action) then
    for _, dart in ipairs(rt.tagged("dart")) do
      dart:stop_recall()
    end
  end
end

return Swarm
