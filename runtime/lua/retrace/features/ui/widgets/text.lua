-- Typing: the text field, and the editing that number and colour fields borrow from it.
local Edit = require("retrace.features.ui.kit.text_edit")
local draw = require("retrace.features.display.draw_api")
local measure = require("retrace.features.ui.kit.measure")

---@class Ui
---@field edit_next? string A widget that is to start typing when it is next seen
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local MARGIN = 7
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
  elseif self.input.composition == "" and self.input:take("tab") then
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

---@private
function Ui:place_caret(item, box, style)
  local edit = assert(self.edit)
  if item.double_clicked then
    edit:select_all()
  elseif item.pressed or (item.held and self.input.moved) then
    local x = self.input.x - box.x + edit.scroll
    local place = draw.offset_at(edit.text, x, 0, measure.look(style, self.theme))
    edit:move_to(place, not item.pressed or self.input:holds("shift"))
  end
end

---@private
function Ui:paint_edit(box, style)
  local edit, theme, composing = assert(self.edit), self.theme, self.input.composition
  local shown = edit.text:sub(1, edit.caret) .. composing .. edit.text:sub(edit.caret + 1)
  local function x_of(place)
    return (measure.size(shown:sub(1, place), theme.text_size, style, nil, theme))
  end
  local caret = x_of(edit.caret + #composing)
  edit.scroll = math.min(edit.scroll, caret, math.max(0, x_of(#shown) - box.width + 1))
  edit.scroll = math.max(edit.scroll, caret - box.width + 1)
  local left = box.x - edit.scroll
  local function span(from, to, y, height)
    return { x = left + from, y = y, width = to - from, height = height }
  end

  local top, height = box.y + self:px(4), box.height - 2 * self:px(4)
  local from, to = edit:range()
  edit.caret_box = span(caret, caret + 1, top, height)
  self:within({ clip = Ui.overlap(box, self.clip) }, function()
    if composing ~= "" then
      local underline = span(x_of(edit.caret), caret, top + height - 1, 1)
      self:paint_box(underline, { fill = theme.accent, radius = 0 })
    elseif from < to then
      self:paint_box(
        span(x_of(from), x_of(to), top, height),
        { fill = theme.selection, radius = 2 }
      )
    end
    self:paint_text(shown, span(0, math.huge, box.y, box.height), style)
    if self.time % 1 < 0.7 then
      self:paint_box(edit.caret_box, { fill = theme.text, radius = 0 })
    end
  end)
end

---Runs the item that is being typed in.
---@param item UiItem
---@param style UiTextStyle
---@param indent? number
---@return string text
---@return "submitted"|"left"|"cancelled"|nil ending
function Ui:type_text(item, style, indent)
  local edit, input = assert(self.edit), self.input
  local box = Ui.inset(item, indent or self:px(MARGIN), self:px(MARGIN))
  local ending = edit.finishing and "left" or nil
  item.cursor = "text"
  self:place_caret(item, box, style)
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
  self:paint_edit(box, style)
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

---@param label string
---@param text string
---@param options? UiTextFieldOptions
---@return string text
---@return boolean changed
---@return boolean submitted Enter was pressed
function Ui:text_field(label, text, options)
  options = options or NO_OPTIONS
  local item = self:control(label, self:place_labelled(label, options), options)
  local style, indent = { mono = options.mono }, options.icon and item.height or self:px(MARGIN)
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
    self:paint_text(shown, Ui.inset(item, indent, self:px(MARGIN)), style)
  end
  if options.icon then
    self:paint_icon(options.icon, Ui.inset(item, 0, item.width - indent), self.theme.faint)
  end
  return result, result ~= text, ending == "submitted"
end
