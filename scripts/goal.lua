-- Clears the game when something with `lives` touches it.
local course = require("_stock.lives.course")
local rt = require("retrace")

local TEAL = "#3fd0c9"

---@class Goal : retrace.Behaviour
---@field next_scene string
---@field portal boolean
---@field reached boolean
local Goal = rt.behaviour({
  properties = {
    next_scene = { default = "", doc = "The scene that follows; with none, this one starts again" },
    portal = { default = false, doc = "Draw turning rings of light, 90 pixels across" },
  },
  state = { reached = false },
})

function Goal:start()
  course.join(self.object)
end

---@param other retrace.Object
function Goal:on_contact(other)
  local lives = course.lives_of(other)
  if lives and lives.status == "playing" then
    self.reached = true
    lives:finish(self.next_scene)
    self.object:send("on_reached", other)
  end
end

function Goal:draw()
  if not self.portal then
    return
  end
  local time = rt.draw.time()
  rt.draw.push(self.object)
  rt.draw.glow(0, 0, self.reached and 170 or 110, { color = TEAL, opacity = 0.4 })
  for ring = 1, 3 do
    local style = { color = TEAL, width = ring + 1, round = true, opacity = 0.4 + 0.2 * ring }
    for third = 1, 3 do
      local from = time * (ring == 2 and -1.2 or 0.8) + ring + third * 2 * math.pi / 3
      rt.draw.arc(0, 0, 12 + 11 * ring, from, from + 1.5, style)
    end
  end
end

return Goal
