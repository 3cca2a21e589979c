-- Labels, buttons, checkboxes, tooltips, and areas for widgets of one's own.
local measure = require("retrace.features.ui.kit.measure")

---@class Ui
---@field hover_start { id: string?, time: number }?
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local TOOLTIP_DELAY, TOOLTIP_WIDTH, TOOLTIP_LAYER = 0.5, 300, 8

local LABEL_ROOM = 1.12 -- a label's height, in lines

---The height of a text's lines after the first.
---@private
function Ui:further_lines(text, size)
  return math.ceil(select(2, text:gsub("\n", "")) * size * self.theme.line_height)
end

---@class UiLabelOptions: UiOptions, UiTextStyle

---@param text string
---@param options? UiLabelOptions
function Ui:label(text, options)
  options = options or NO_OPTIONS
  local theme = self.theme
  local size = options.size or theme.text_size
  local height = self.flow.cells and theme.row or math.ceil(size * theme.line_height * LABEL_ROOM)
  if options.wrap and not options.height then
    height = select(2, measure.size(text, size, options, self:peek(options).width, theme))
  elseif options.multiline then
    height = height + self:further_lines(text, size)
  end
  local box = self:place(options, height)
  if options.tooltip then
    self:region(text, box, options)
  end
  self:paint_text(text, box, options)
end

function Ui:separator()
  self:paint_box(self:place(NO_OPTIONS, 1), { fill = self.theme.button, radius = 0 })
end

---@class UiButtonOptions: UiFieldOptions
---@field icon? string
---@field shortcut? string|string[] Buttons or chords ("ctrl+s") that press it
---@field selected? boolean Shows it as switched on
---@field primary? boolean Fills it with the accent colour
---@field flat? boolean No background until it is hovered
---@field color? any Of the text and icon
---@field align? "left"|"center"|"right"
---@field multiline? boolean

---@private
function Ui:button_colors(item, options)
  local theme = self.theme
  local lit = (item.hovered or item.focused) and not item.held
  if item.disabled then
    return not options.flat and theme.disabled or nil, theme.faint
  elseif options.primary then
    return lit and theme.accent_hover or theme.accent, theme.on_accent
  elseif options.selected then
    return theme.selected, options.color or theme.accent
  end
  local resting = (item.held or not options.flat) and theme.button or nil
  return lit and theme.hover or resting, options.color or theme.text
end

---Which of the theme's pictures a button has now. Those that it lacks fall back on "button".
---@param item UiItem
---@param options UiButtonOptions
---@return string?
function Ui:button_picture(item, options)
  local wanted
  if item.disabled then
    wanted = not options.flat and "disabled" or nil
  elseif options.primary or options.selected then
    return options.primary and "primary" or "selected"
  elseif item.held or item.hovered or item.focused then
    wanted = item.held and "pressed" or "hover"
  end
  if self.theme.pictures[wanted] then
    return wanted
  end
  return not options.flat and "button" or nil
end

---@param item UiItem
---@param fill any
---@param options UiButtonOptions
function Ui:paint_button(item, fill, options)
  local picture = self:button_picture(item, options)
  local outline = item.focused and self.theme.accent or nil
  self:paint_box(item, { fill = fill, outline = outline, picture = picture })
  self:paint_focus(item, picture)
end

---@param label string
---@param options? UiButtonOptions
---@return boolean clicked
function Ui:button(label, options)
  options = options or NO_OPTIONS
  local taller = options.multiline and self:further_lines(label, self.theme.text_size) or 0
  local item = self:control(label, self:place(options, self.theme.row + taller), options)
  local fill, ink = self:button_colors(item, options)
  self:paint_button(item, fill, options)

  local shows_label = label ~= "" and not options.hide_label
  local indent = 0
  if options.icon then
    indent = shows_label and item.height - taller or item.width
    self:paint_icon(options.icon, Ui.inset(item, 0, item.width - indent), ink)
  end
  if shows_label then
    local align = options.align or (options.icon and "left" or "center")
    local margin = self:px(align == "center" and 2 or 8)
    local box = Ui.inset(item, math.max(margin, indent - 1), self:px(2))
    local style =
      { color = ink, align = align, bold = options.primary, multiline = options.multiline }
    self:paint_text(label, box, style)
  end
  if item.clicked then
    return true
  end
  return options.shortcut ~= nil and not item.disabled and self:shortcut(options.shortcut)
end

---@param label string
---@param value boolean
---@param options? UiFieldOptions
---@return boolean value
---@return boolean changed
function Ui:checkbox(label, value, options)
  options = options or NO_OPTIONS
  local theme = self.theme
  local item = self:control(label, self:place(options), options)
  if item.clicked then
    value = not value
  end
  local side = (theme.icon_size or theme.text_size) + self:px(3)
  local y = item.y + math.floor((item.height - side) / 2)
  local box = { x = item.x, y = y, width = side, height = side }
  local on_color = item.disabled and theme.line or theme.accent
  local outline = value and on_color or theme.line
  if item.hovered or item.focused then
    outline = theme.text
  end
  local fill, picture = value and on_color or theme.well, value and "checked" or "checkbox"
  self:paint_box(box, { fill = fill, outline = outline, radius = self:px(4), picture = picture })
  self:paint_focus(item, picture)
  if value and not theme.pictures.checked then
    self:paint_icon("check", box, theme.on_accent)
  end
  if not options.hide_label then
    self:paint_text(label, Ui.inset(item, side + self:px(8), 0), { color = self:ink(item) })
  end
  return value, item.clicked
end

---A widget that paints nothing.
---@param label string
---@param options? UiOptions
---@return UiItem
function Ui:area(label, options)
  options = options or NO_OPTIONS
  return self:control(label, self:place(options), options)
end

function Ui:show_tooltip()
  local item = self.hot
  if not item or not item.tooltip or self.active then
    self.hover_start = nil
    return
  end
  if not self.hover_start or self.hover_start.id ~= item.id then
    self.hover_start = { id = item.id, time = self.time }
  end
  if self.time - self.hover_start.time < TOOLTIP_DELAY then
    return
  end
  local theme, style = self.theme, { wrap = true }
  local room, across, down = self:px(TOOLTIP_WIDTH), self:px(9), self:px(6)
  local width, height = measure.size(item.tooltip, theme.text_size, style, room, theme)
  local box = self:beside(item, math.ceil(width) + 2 * across, height + 2 * down)
  self.layer = TOOLTIP_LAYER
  self:paint_box(box, { fill = theme.well, outline = theme.line, picture = "tooltip" })
  local text_box = { x = box.x + across, y = box.y + down, width = room, height = height }
  self:paint_text(item.tooltip, text_box, style)
  self.layer = 1
end
