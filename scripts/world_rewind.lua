-- Runs the whole world backwards for as long as its action is held. The scene needs `rewind`.
local rt = require("retrace")

---@class WorldRewind: retrace.Behaviour
---@field action string
---@field speed number
---@field is_held boolean
local WorldRewind = rt.behaviour({
  doc = "Rewinds the world while an action is held",
  during_rewind = true,
  during_recall = true,
  properties = {
    action = { default = "left_shift", doc = "The action or button to hold" },
    speed = { default = 1, min = 0, max = 60, doc = "Ticks gone back in each tick" },
  },
  state = { is_held = false },
})

function WorldRewind:update()
  local is_held = rt.input.down(self.action)
  if is_held then
    rt.rewind.start(self.speed)
  elseif self.is_held then
    rt.rewind.stop()
  end
  self.is_held = is_held
end

-- With this behaviour gone, nothing would ever end the rewind.
function WorldRewind:on_destroy()
  if self.is_held then
    rt.rewind.stop()
  end
end

return WorldRewind
