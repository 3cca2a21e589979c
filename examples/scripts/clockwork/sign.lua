-- A notice screwed to the wall. Only the one nearest the player is open, so one is read at a time.
local draw_plate = require("clockwork.plate")
local rt = require("retrace")

local UNFOLDING = 0.3 -- seconds

---@class clockwork.Sign : retrace.Behaviour
---@field text string
---@field wrap number
---@field open number
local Sign = rt.behaviour({
  properties = {
    text = { default = "", doc = "An action in braces, such as {jump}, becomes its button" },
    wrap = { default = 260, min = 40, doc = "The longest line, in pixels" },
  },
  state = { open = { default = 0, doc = "From 0, folded away, to 1" } },
})

---@return boolean
function Sign:is_nearest()
  local player = rt.find("player")
  if not player then
    return true
  end
  local distance = self.object.position:distance(player.position)
  for _, other in ipairs(rt.having("clockwork/sign")) do
    if other.position:distance(player.position) < distance then
      return false
    end
  end
  return true
end

---@param dt number
function Sign:update(dt)
  self.open = math.max(0, math.min(1, self.open + (self:is_nearest() and dt or -dt) / UNFOLDING))
end

function Sign:draw()
  rt.draw.push(self.object)
  if self.open < 0.5 then
    draw_plate("?", 0, 0, { size = 13, color = "#a87420", outline = "#7a6030" })
    return
  end
  rt.draw.scale(1, 2 * self.open - 1)
  local look = { size = 16, color = "#c5d2e0", outline = "#7a6030", wrap = self.wrap }
  local width, height = draw_plate(self.text, 0, 0, look)
  for side = -1, 1, 2 do
    rt.draw.circle(side * (width / 2 - 7), 7 - height / 2, 2, "#a87420")
    rt.draw.circle(side * (width / 2 - 7), height / 2 - 7, 2, "#a87420")
  end
end

return Sign
