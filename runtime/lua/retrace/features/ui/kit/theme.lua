-- The colours and sizes of widgets.

---@class UiTheme
---@field text_size number
---@field row number Height of a widget
---@field gap number Space between widgets
---@field padding number Space inside a panel
---@field radius number
---@field number_width number Width of the number beside a slider
local theme = {
  text_size = 16,
  row = 32,
  gap = 8,
  padding = 14,
  radius = 6,
  number_width = 64,

  panel = "#1c2836f5",
  popup = "#223044",
  well = "#101820",
  button = "#2a3a4d",
  hover = "#364a62",
  selected = "#3fd0c933",
  shade = "#080c11b0",
  line = "#3f5670",
  text = "#e8eef4",
  dim = "#8fa3b8",
  faint = "#5b7088",
  accent = "#3fd0c9",
  accent_hover = "#72e4de",
  on_accent = "#0b1a1f",
  changed = "#e0a030",
  danger = "#ff6b6b",
  timeless = "#9d8cff",
}

return theme
