-- Draws words on a dark plate, with the names of buttons filled in by `controls.spell`.
local controls = require("clockwork.controls")
local rt = require("retrace")

---@param text string
---@param x number its middle
---@param y number
---@param look {size: number, color: string, outline: string, wrap: number?}
---@return number width
---@return number height
return function(text, x, y, look)
  text = controls.spell(text)
  local style =
    { size = look.size, color = look.color, wrap = look.wrap, align = "center", valign = "middle" }
  local width, height = rt.draw.measure(text, style)
  width, height = width + 1.8 * look.size, height + 0.9 * look.size
  local back = { color = "#101820e8", outline = look.outline, radius = 8 }
  rt.draw.rect(x - width / 2, y - height / 2, width, height, back)
  rt.draw.text(text, x, y, style)
  return width, height
end
