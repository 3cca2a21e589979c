-- The size of widgets' text.
local default_theme = require("retrace.features.ui.kit.theme")
local draw = require("retrace.features.display.draw_api")

local measure = {}

---How rt.draw is to set a widget's text.
---@param style UiTextStyle
---@param theme UiTheme
---@param wrap? number
---@return retrace.TextStyle
function measure.look(style, theme, wrap)
  local font = style.mono and theme.mono_font or style.bold and theme.bold_font or theme.font
  return {
    font = style.font or font,
    size = style.size or theme.text_size,
    line_height = theme.line_height,
    wrap = wrap,
  }
end

---@param text string
---@param size number
---@param style UiTextStyle
---@param wrap? number
---@param theme? UiTheme
---@return number width
---@return number height
function measure.size(text, size, style, wrap, theme)
  local look = measure.look(style, theme or default_theme, wrap)
  look.size = size
  return draw.measure(text, look)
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
