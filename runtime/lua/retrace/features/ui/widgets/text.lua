-- Typing: the text field, and the editing that number and colour fields borrow from it.
local Edit = require("retrace.features.ui.kit.text_edit")
local draw = require("retrace.features.display.draw_api")
local measure = require("retrace.features.ui.kit.measure")

---@class Ui
---@field edit_next? string A widget that is to start typing when it is next seen
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local MARGIN, LINES_MARGIN = 7, 4
local SUBMIT = { "enter", "keypad_enter", "pad_a" }
local CANCEL = { "escape", "pad_b" }

-- Runs before any widget, so that no script sees typed keys, whatever its order.
function Ui:begin_typing()
  local item = self.edit and self.last_by_id[self.edit.id]
  if not item then
    return
  end
  self.input:shield_typing()
  if self.input:pressed("mouse_left") and not self:points_at(item) then
    self.edit.finishing = true
  elseif self.input.composition == "" and not item.keeps_tab and self.input:take("tab") then
    local following = self:tab_from(item, function(other)
      return other.layer == item.layer and (other.editable or item.menu and other.menu == item.menu)
    end)
    self.edit.finishing, self.focus = true, following.id
    self.edit_next = following.editable and following ~= item and following.id or nil
  end
end

---Starts typing in the item, once the field that is being left has had its turn to finish.
---@param item UiItem
---@param text string
---@param wanted boolean
---@return boolean typing
function Ui:types_in(item, text, wanted)
  item.editable = not item.disabled
  if self.edit and Ui.is(item, self.edit.id) then
    return true
  elseif wanted then
    self.edit_next = item.id
  end
  if self.edit_next ~= item.id then
    return false
  elseif self.edit then
    self.edit.finishing = true
    return false
  end
  self.edit, self.edit_next = Edit.new(item.id, text), nil
  return true
end

---Where the top left of the text is, in a box that may be too small for it.
---@private
function Ui:edit_origin(box, look)
  local edit = assert(self.edit)
  if edit.look then
    return box.x, box.y - edit.scroll
  end
  return box.x - edit.scroll,
    box.y + math.floor((box.height - select(2, draw.measure("", look))) / 2)
end

---@private
function Ui:place_caret(item, box, look)
  local edit = assert(self.edit)
  if item.double_clicked then
    edit:select_all()
  elseif item.pressed or (item.held and self.input.moved) then
    local left, top = self:edit_origin(box, look)
    local place = draw.offset_at(edit.text, self.input.x - left, self.input.y - top, look)
    edit:move_to(place, not item.pressed or self.input:holds("shift"))
  end
end

local function scroll_to_caret(edit, box, caret, width, height)
  local from, length, room, whole = caret.x, caret.width, box.width, width + caret.width
  if edit.look then
    from, length, room, whole = caret.y, caret.height, box.height, height
  end
  edit.scroll = math.min(edit.scroll, from, math.max(0, whole - room))
  edit.scroll = math.max(edit.scroll, from + length - room)
end

---@private
function Ui:paint_edit(box, style, look)
  local edit, theme, composing = assert(self.edit), self.theme, self.input.composition
  local shown = edit.text:sub(1, edit.caret) .. composing .. edit.text:sub(edit.caret + 1)
  local width, height = draw.measure(shown, look)
  local caret = { width = 1, height = select(2, draw.measure("", look)) }
  caret.x, caret.y = draw.caret(shown, edit.caret + #composing, look)
  scroll_to_caret(edit, box, caret, width, height)
  local left, top = self:edit_origin(box, look)
  local function placed(part)
    part.x, part.y = left + part.x, top + part.y
    return part
  end

  local from, to = edit:range()
  if composing ~= "" then
    from, to = edit.caret, edit.caret + #composing
  end
  edit.caret_box = placed(caret)
  self:within({ clip = Ui.overlap(Ui.inset(box, 0, -caret.width), self.clip) }, function()
    for _, part in ipairs(measure.boxes(shown, from, to, look)) do
      if composing ~= "" then
        part.y, part.height = part.y + part.height - 1, 1
      end
      local fill = composing ~= "" and theme.accent or theme.selection
      self:paint_box(placed(part), { fill = fill, radius = 0 })
    end
    local room = { x = left, y = top, width = look.wrap or math.huge, height = height }
    self:paint_text(shown, room, style)
    if self.time % 1 < 0.7 then
      self:paint_box(caret, { fill = theme.text, radius = 0 })
    end
  end)
end

---The room for a field's text.
---@private
function Ui:text_box(item, style, indent)
  local margin = self:px(MARGIN)
  return Ui.inset(item, indent or margin, margin, style.wrap and self:px(LINES_MARGIN) or 0)
end

---Runs the item that is being typed in.
---@param item UiItem
---@param style UiTextStyle
---@param indent? number
---@return string text
---@return "submitted"|"left"|"cancelled"|nil ending
function Ui:type_text(item, style, indent)
  local edit, input = assert(self.edit), self.input
  local box = self:text_box(item, style, indent)
  local look = measure.look(style, self.theme, style.wrap and math.max(box.width, 1) or nil)
  edit.look = style.wrap and look or nil
  local ending = edit.finishing and "left" or nil
  item.cursor = "text"
  self:place_caret(item, box, look)
  -- While an input method is composing, the keys are its own.
  if input.composition == "" or input.text ~= "" then
    edit:handle(input, self.clipboard)
    if input:take_any(SUBMIT) then
      ending = "submitted"
    elseif input:take_any(CANCEL) then
      ending = "cancelled"
    end
  end
  self:paint_well(item, edit.refused and self.theme.danger or self.theme.accent)
  self:paint_edit(box, style, look)
  if ending then
    self.edit = nil
  end
  return ending == "cancelled" and edit.original or edit.text, ending
end

---Runs an item in which a value is being typed. Enter on text that does not parse keeps it open.
---@generic T
---@param item UiItem
---@param parse fun(text: string): T?
---@return T? value Once the typing has ended with a new value
function Ui:type_value(item, parse)
  local edit = assert(self.edit)
  local text, ending = self:type_text(item, NO_OPTIONS)
  if not ending or text == edit.original then
    return nil
  end
  local value = parse(text)
  if value == nil and ending == "submitted" then
    self.edit, edit.refused = edit, true
  end
  return value
end

---@class UiTextFieldOptions: UiFieldOptions
---@field placeholder? string
---@field icon? string
---@field mono? boolean
---@field deferred? boolean The text changes on Enter or on leaving, not with each key
---@field focus? boolean Starts typing in it now
---@field lines? integer Shows this many, and wraps. Enter then starts a line, and Ctrl+Enter submits

---@param label string
---@param text string
---@param options? UiTextFieldOptions
---@return string text
---@return boolean changed
---@return boolean submitted Enter was pressed
function Ui:text_field(label, text, options)
  options = options or NO_OPTIONS
  local style, height = { mono = options.mono, wrap = (options.lines or 1) > 1 }, nil
  if style.wrap then
    local line_height = select(2, draw.measure("", measure.look(style, self.theme)))
    height = math.ceil(options.lines * line_height) + 2 * self:px(LINES_MARGIN)
  end
  local item = self:control(label, self:place_labelled(label, options, height), options)
  local indent = options.icon and math.min(item.height, self.theme.row) or self:px(MARGIN)
  local wanted = item.pressed or (item.clicked and not item.held) or options.focus or false
  local result, ending = text, nil
  if self:types_in(item, text, wanted) then
    local edit = assert(self.edit)
    if not options.deferred and edit.text ~= text then
      edit.text, edit.caret, edit.anchor = text, #text, #text -- the caller changed it
    end
    result, ending = self:type_text(item, style, indent)
    if options.deferred and (not ending or result == edit.original) then
      result = text
    end
  else
    item.cursor = "text"
    style.color = text == "" and self.theme.faint or self:ink(item)
    self:paint_well(item)
    local shown = text == "" and options.placeholder or text
    local box = self:text_box(item, style, indent)
    local clip = style.wrap and Ui.overlap(box, self.clip) or nil
    self:within({ clip = clip }, self.paint_text, self, shown, box, style)
  end
  if options.icon then
    self:paint_icon(options.icon, Ui.inset(item, 0, item.width - indent), self.theme.faint)
  end
  return result, result ~= text, ending == "submitted"
end
