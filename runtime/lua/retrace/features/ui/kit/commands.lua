-- How widgets say what to paint. The commands are kept, and features/ui/kit/paint.lua draws them on each frame.

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

---@class UiCommand
---@field kind "box"|"text"|"icon"|"custom"
---@field box UiBox
---@field clip UiBox
---@field style table
---@field theme UiTheme
---@field content? any

---@class UiBoxStyle
---@field fill? any
---@field outline? any
---@field radius? number
---@field picture? string Which of the theme's pictures, if it has it, is painted instead

---@class UiTextStyle
---@field color? any
---@field size? number
---@field align? "left"|"center"|"right"
---@field bold? boolean
---@field mono? boolean
---@field wrap? boolean Flows down from the top; otherwise one line, centred and cut to fit
---@field multiline? boolean Line feeds start new lines, each of which is cut to fit
---@field font? string
---@field markup? boolean
---@field reveal? number

---@private
---@return UiCommand
function Ui:add_command(kind, box, style, content)
  local command = { kind = kind, box = box, clip = self.clip, style = style, content = content }
  command.theme = self.theme
  for layer = #self.layers + 1, self.layer do
    self.layers[layer] = {}
  end
  table.insert(self.layers[self.layer], command)
  return command
end

---@param box UiBox
---@param style UiBoxStyle
function Ui:paint_box(box, style)
  self:add_command("box", box, style)
end

---@param text string
---@param box UiBox
---@param style UiTextStyle
function Ui:paint_text(text, box, style)
  self:add_command("text", box, style, text)
end

---@param name string One of features/ui/kit/icons.lua, which is centred in the box
---@param box UiBox
---@param color any
function Ui:paint_icon(name, box, color)
  self:add_command("icon", box, { color = color }, name)
end

---@param box UiBox
---@param painter fun(box: UiBox) Called when the frame is drawn, to use rt.draw
function Ui:paint_custom(box, painter)
  self:add_command("custom", box, {}, painter)
end

---Paints the sunken background of a field.
---@param item UiItem
---@param outline? any
function Ui:paint_well(item, outline)
  local theme = self.theme
  if not outline and item.focused then
    outline = theme.accent
  elseif not outline then
    outline = item.hovered and theme.line or theme.button
  end
  self:paint_box(item, { fill = theme.well, outline = outline, picture = "well" })
  self:paint_focus(item, "well")
end

---Marks a focused widget whose box is a picture, and so has no outline to show it.
---@param item UiItem
---@param picture? string
function Ui:paint_focus(item, picture)
  local pictures = self.theme.pictures
  if item.focused and (pictures.focus or (pictures[picture] and picture ~= "hover")) then
    self:paint_box(item, { outline = self.theme.accent, picture = "focus" })
  end
end

---@param item UiItem
---@return any color
function Ui:ink(item)
  return item.disabled and self.theme.faint or self.theme.text
end
