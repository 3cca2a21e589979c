-- Rewinds the world for as long as its sand lasts. The sand is the one thing that does not go back.
local Floor = require("delve.floor")
local look = require("delve.look")
local rt = require("retrace")

local kit = require("delve.run").kit

---@class delve.Hourglass : retrace.Behaviour
---@field sand number
---@field capacity number
local Hourglass = rt.behaviour({
  during_rewind = true,
  properties = {
    capacity = { default = 5, min = 0, max = 8, doc = "Seconds that it can undo" },
    refill = { default = 0.1, min = 0, max = 1, doc = "Seconds of sand gained in a second" },
    speed = { default = 2, min = 1, max = 4, doc = "Ticks undone in each tick" },
  },
  state = { sand = 0 },
})

function Hourglass:start()
  self.sand = self.capacity
end

---@param dt number
function Hourglass:update(dt)
  local floor, was_active = Floor.find(), rt.rewind.active()
  -- The making of the floor is a coroutine, which could not be taken back.
  local has_past = floor.age > 0.25 and rt.rewind.available() > 0
  local is_allowed = has_past and (floor.phase == "playing" or floor.phase == "dying")
  local is_asked = was_active and rt.input.down("rewind") or rt.input.pressed("rewind")
  if is_allowed and is_asked and self.sand >= self.speed * dt then
    self.sand = self.sand - self.speed * dt
    rt.rewind.start(self.speed)
    if not was_active then
      rt.audio.play("sounds/rewind.wav", { volume = 0.7 })
    end
  else
    self.sand = math.min(self.capacity, self.sand + self.refill * kit.sand * dt)
    rt.rewind.stop()
  end
end

function Hourglass:draw_ui()
  if rt.rewind.active() then
    rt.draw.rect(0, 0, 320, 180, { color = "#c9b0ff", blend = "multiply" })
    for line = 0, 5 do
      rt.draw.rect(0, (line * 37 - rt.tick() * 3) % 180, 320, 1 + line % 2, "#fff8ea30")
    end
    look.text("◀◀", 160, 24, look.GOLD)
  end
end

return Hourglass
