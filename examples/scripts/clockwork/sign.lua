-- A notice screwed to the wall.
local draw_plate = require("clockwork.plate")
local rt = require("retrace")

---@class clockwork.Sign : retrace.Behaviour
---@field text string
---@field wrap number
local Sign = rt.behaviour({
  properties = {
    text = { default = "", doc = "An action in braces, such as {jump}, becomes its button" },
    wrap = { default = 260, min = 40, doc = "The longest line, in pixels" },
  },
})

function Sign:draw()
  rt.draw.push(self.object)
  local look = { size = 16, color = "#c5d2e0", outline = "#7a6030", wrap = self.wrap }
  local width, height = draw_plate(self.text, 0, 0, look)
  for side = -1, 1, 2 do
    rt.draw.circle(side * (width / 2 - 7), 7 - height / 2, 2, "#a87420")
    rt.draw.circle(side * (width / 2 - 7), height / 2 - 7, 2, "#a87420")
  end
end

return Sign
