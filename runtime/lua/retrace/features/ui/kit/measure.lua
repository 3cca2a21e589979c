-- The size of widgets' text.
local draw = require("retrace.features.display.draw_api")

local measure = {}

---@param style UiTextStyle
---@return string font
function measure.font(style)
  if style.mono then
    return "mono"
  end
  return style.bold and "bold" or "sans"
end

---@param text string
---@param size number
---@param style UiTextStyle
---@param wrap? number
---@return number width
---@return number height
function measure.size(text, size, style, wrap)
  return draw.measure(text, { size = size, font = measure.font(style), wrap = wrap })
end

---The count of bytes before the gap between characters that is nearest to x.
---@param text string
---@param size number
---@param style UiTextStyle
---@param x number
---@return integer
function measure.place_at(text, size, style, x)
  return draw.offset_at(text, x, size / 2, { size = size, font = measure.font(style) })
end

---The text, cut with an ellipsis if it is wider than the room.
---@param text string
---@param style table For rt.draw.text
---@param room number
---@return string
function measure.fit(text, style, room)
  if draw.measure(text, style) <= room then
    return text
  end
  local kept = draw.offset_at(text, room - style.size * 1.2, style.size / 2, style)
  return text:sub(1, kept) .. "…"
end

return measure
