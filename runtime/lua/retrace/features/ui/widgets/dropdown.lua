-- Choosing one of a list. A long list gets a field that narrows it as one types.

local tables = require("retrace.base.tables")

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local VISIBLE_ROWS = 10

local function matching(choices, filter)
  if filter == "" then
    return choices
  end
  local found = {}
  for _, choice in ipairs(choices) do
    if tostring(choice):lower():find(filter:lower(), 1, true) then
      found[#found + 1] = choice
    end
  end
  return found
end

-- Returns the choices that are left, and the first of them if Enter was pressed.
---@private
function Ui:filter_choices(memory, choices)
  local options =
    { hide_label = true, icon = "search", placeholder = "Filter", focus = memory.fresh }
  local filter, _, submitted = self:text_field("Filter", memory.filter, options)
  if filter ~= memory.filter or memory.fresh then
    memory.filter, memory.matches = filter, matching(choices, filter)
  end
  if self.edit and self.input:take("down") then
    self.edit = nil
  end
  return memory.matches, submitted and memory.matches[1] or nil
end

---The pop-up list of a widget that was clicked. It returns a choice in the pass in which it is made.
---@generic T
---@param owner UiItem
---@param choices T[]|fun(): T[] A function is called once, when the list opens
---@param current? T
---@return T?
function Ui:choose(owner, choices, current)
  if not owner.clicked and not Ui.is(owner, self.popup_id) then
    return nil
  end
  local memory, theme = self:memory(owner.id), self.theme
  memory.fresh = owner.clicked
  if memory.fresh then
    memory.filter, memory.choices = "", type(choices) == "function" and choices() or choices
  end
  local shown, chosen = memory.choices, nil
  local is_long = #shown > VISIBLE_ROWS
  local around = 2 * self:px(6) + (is_long and theme.row + theme.gap or 0)
  local fitting = math.floor((self.screen.height - around) / theme.row)
  local height = math.max(1, math.min(#shown, VISIBLE_ROWS, fitting)) * theme.row
  self:popup(owner, math.max(owner.width, theme.row * 8), height + around, function(opened)
    if is_long then
      shown, chosen = self:filter_choices(memory, shown)
    end
    local reveal
    if opened then
      local listed = shown --[[@as any[] ]]
      reveal = tables.index_of(listed, current) or 1
    end
    local options = { height = height, row_height = theme.row, reveal = reveal }
    self:list("choices", #shown, options, function(index)
      local choice = shown[index]
      if
        self:button(tostring(choice), { flat = true, align = "left", selected = choice == current })
      then
        chosen = choice
      end
      if index == reveal then
        self.focus = self.items[#self.items].id
      end
    end)
  end)
  if chosen ~= nil then
    self:close_popup(owner)
  end
  return chosen
end

---A button that offers a list, and returns what is chosen from it.
---@generic T
---@param label string
---@param choices T[]|fun(): T[]
---@param options UiButtonOptions
---@return T?
function Ui:choice_button(label, choices, options)
  self:button(label, options)
  return self:choose(self.items[#self.items], choices)
end

---@class UiDropdownOptions: UiFieldOptions
---@field placeholder? string Shown while the value is nil

---@generic T
---@param label string
---@param value T
---@param choices T[]|fun(): T[]
---@param options? UiDropdownOptions
---@return T value
---@return boolean changed
function Ui:dropdown(label, value, choices, options)
  options = options or NO_OPTIONS
  local theme = self.theme
  local item = self:control(label, self:place_labelled(label, options), options)
  local chosen = self:choose(item, choices, value)
  local changed = chosen ~= nil and chosen ~= value
  if changed then
    value = chosen
  end
  local fill = item.hovered and theme.hover or theme.button
  self:paint_button(item, fill, NO_OPTIONS)
  local text = value == nil and (options.placeholder or "") or tostring(value)
  self:paint_text(
    text,
    Ui.inset(item, self:px(8), item.height - self:px(4)),
    { color = self:ink(item) }
  )
  self:paint_icon("down", Ui.inset(item, item.width - item.height, 0), theme.dim)
  return value, changed
end
