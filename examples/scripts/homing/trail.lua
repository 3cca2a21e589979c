-- A string of beads, each homing on the one before it.
local rt = require("retrace")

---@class HomingTrail : retrace.Behaviour
---@field leader retrace.Object
---@field beads integer
local Trail = rt.behaviour({
  properties = {
    leader = { type = "object", doc = "What the first bead follows" },
    beads = { type = "integer", default = 20, min = 0, max = 1000 },
  },
})

function Trail:start()
  for _, bead in ipairs(self.object.children) do
    bead:destroy()
  end
  local ahead = self.leader
  for index = 1, self.beads do
    local share = (index - 1) / self.beads
    ahead = rt.spawn({
      prefab = "homing/bead",
      parent = self.object,
      position = self.leader.position,
      scale = 1 - 0.75 * share,
      components = {
        shape = { color = rt.draw.mix("#3fd0c9", "#9d8cff", share) },
        homing = { target = ahead },
      },
    })
  end
end

Trail.on_property = Trail.start

return Trail
