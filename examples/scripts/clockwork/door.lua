-- The way to the next room.
local rt = require("retrace")
local story = require("story")

local TEAL = "#3fd0c9"

---@class clockwork.Door : retrace.Behaviour
---@field needs string
local Door = rt.behaviour({
  properties = { needs = { default = "", doc = "The item that unlocks it, if it is locked" } },
})

function Door:is_unlocked()
  return self.needs == "" or story.has(self.needs)
end

function Door:on_contact(other)
  if other.name == "player" and self:is_unlocked() then
    other:send("finish")
    rt.find("room"):send("finish")
  elseif other.name == "player" then
    story.find("dialogue"):say("Locked.", other)
  end
end

function Door:draw()
  local unlocked = self:is_unlocked()
  rt.draw.push(self.object)
  rt.draw.glow(
    0,
    0,
    110 + 6 * math.sin(2 * rt.draw.time()),
    { color = TEAL, opacity = unlocked and 0.35 or 0 }
  )
  rt.draw.clip(-40, -60, 80, 100)
  local style = {
    color = "#101820",
    to = unlocked and TEAL or "#2a3a4d",
    outline = unlocked and TEAL or "#e0a030",
    width = 3,
    radius = 28,
  }
  rt.draw.rect(-28, -46, 56, 120, style)
  if not unlocked then
    rt.draw.circle(0, -4, 6, "#e0a030")
    rt.draw.polygon({ 0, -6, 6, 14, -6, 14 }, "#e0a030")
  end
end

return Door
