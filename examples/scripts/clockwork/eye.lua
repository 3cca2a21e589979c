-- Turns its switch on while a beam is on it, or for good if it latches. It sends `on_lit`.
local rt = require("retrace")

local TEAL = "#3fd0c9"

---@class clockwork.Eye : retrace.Behaviour
---@field latches boolean
local Eye = rt.behaviour({
  properties = { latches = { default = false, doc = "Whether it stays on once it has been lit" } },
})

function Eye:on_beam_enter()
  local switch = self.object:get("clockwork/switch")
  if not switch.on then
    switch.on = true
    self.object:send("on_lit")
    rt.audio.play("sounds/pickup.wav")
    rt.spawn({ prefab = "sparks", position = self.object.position })
  end
end

function Eye:on_beam_exit()
  self.object:get("clockwork/switch").on = self.latches
end

function Eye:draw()
  local on, radius = self.object:get("clockwork/switch").on, self.object:get("shape").radius
  rt.draw.push(self.object)
  rt.draw.circle(0, 0, radius, { color = "#101820", outline = on and TEAL or "#8fa3b8", width = 3 })
  rt.draw.circle(
    0,
    0,
    0.5 * radius,
    { color = on and "#c9fffb" or "#2f8f8f", glow = on and 8 or 0 }
  )
  rt.draw.glow(0, 0, 4 * radius, { color = TEAL, opacity = on and 0.5 or 0.1 })
end

return Eye
