-- The size of widgets' text.
local arguments = require("retrace.features.display.arguments")
local default_theme = require("retrace.features.ui.kit.theme")
local draw = require("retrace.features.display.draw_api")
local native = require("retrace.base.native")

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
    crisp = theme.crisp,
    markup = style.markup,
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

local MOST_BOXES = 256
local found = native.new("Box[?]", MOST_BOXES)

---The boxes that cover the text between two places: one a line, or more where its direction changes.
---@param text string
---@param from integer
---@param to integer
---@param look retrace.TextStyle
---@return UiBox[]
function measure.boxes(text, from, to, look)
  local boxes, style = {}, arguments.text_style(look)
  for index = 1, native.C.layout_boxes(style, text, #text, from, to, found, MOST_BOXES) do
    local min, max = found[index - 1].min, found[index - 1].max
    boxes[index] = { x = min.x, y = min.y, width = max.x - min.x, height = max.y - min.y }
  end
  return boxes
end

---The text's first characters and an ellipsis. It never ends within a tag of markup.
---@param text string
---@param count integer
---@param style table For rt.draw.text
---@return string
local function cut(text, count, style)
  local layout = native.C.layout_of(arguments.text_style(style), text, #text)
  return text:sub(1, layout.characters[count].offset) .. "…"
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
  -- The longest start that fits. Searching in reading order serves text of either direction.
  local low, high = 0, draw.length(text, style)
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if draw.measure(cut(text, middle, style), style) <= room then
      low = middle
    else
      high = middle
    end
  end
  return cut(text, low, style)
end

return measure
