-- The colours and sizes of widgets.

---@class UiTheme
---@field font string
---@field bold_font string
---@field mono_font string
---@field crisp? boolean
---@field text_outline? retrace.ColorLike
---@field text_shadow? retrace.ColorLike
---@field text_size number
---@field title_size? number Of a panel's title; a little more than the text's by default
---@field icon_size? number The text's by default
---@field line_height number
---@field row number Height of a widget
---@field gap number Space between widgets
---@field padding number Space inside a panel
---@field radius number
---@field panel_radius number
---@field number_width number Width of the number beside a slider
---@field scale number The sizes have been multiplied by it, and the pictures will be
---@field detail number What margins, knobs and the like are multiplied by
---@field pictures table<string, UiPicture>
local theme = {
  font = "sans",
  bold_font = "bold",
  mono_font = "mono",
  text_size = 16,
  line_height = 1.25,
  row = 32,
  gap = 8,
  padding = 14,
  radius = 6,
  panel_radius = 10,
  number_width = 64,
  scale = 1,
  detail = 1,
  pictures = {},

  panel = "#1c2836f5",
  popup = "#223044",
  well = "#101820",
  button = "#2a3a4d",
  disabled = "#2a3a4d60",
  hover = "#364a62",
  selected = "#3fd0c933",
  selection = "#3fd0c955",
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
