-- A gate that is open while all the switches that name it are on. It never shuts on anything.
local rt = require("retrace")

local TEAL, CORAL = "#3fd0c9", "#ff6b6b"
local SPEED = 4 -- openings a second

---@class clockwork.Gate : retrace.Behaviour
---@field open boolean
---@field raised number
local Gate = rt.behaviour({
  state = { open = false, raised = { default = 0, doc = "From 0 to 1, as drawn" } },
})

function Gate:switches()
  local switches = {}
  for _, object in ipairs(rt.having("clockwork/switch")) do
    local switch = object:get("clockwork/switch")
    switches[#switches + 1] = switch.gate == self.object and switch or nil
  end
  return switches
end

function Gate:update(dt)
  local open = true
  for _, switch in ipairs(self:switches()) do
    open = open and switch.on
  end
  open = open or self.open and #rt.physics.overlapping(self.object, { groups = { "player" } }) > 0
  if open ~= self.open then
    self.open = open
    self.object:get("body").enabled = not open
    rt.audio.play("sounds/door.wav", { pitch = open and 1 or 0.8 })
  end
  self.raised = math.max(0, math.min(1, self.raised + (open and dt or -dt) * SPEED))
end

function Gate:draw()
  local size = self.object:get("shape").size
  local top, length = -size.y / 2, size.y * (1 - 0.9 * self.raised)
  rt.draw.push(self.object)
  for bar = -1, 1 do
    rt.draw.rect(bar * 11 - 3, top, 6, length, { color = "#8fa3b8", to = "#5b7694", radius = 2 })
  end
  rt.draw.rect(-17, top + length - 10, 34, 10, { color = "#e0a030", radius = 3 })
  for index, switch in ipairs(self:switches()) do
    rt.draw.circle(0, top + 2 - 20 * index, 6, { color = switch.on and TEAL or CORAL, glow = 7 })
  end
end

return Gate
