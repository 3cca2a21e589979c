-- Widgets that hold others: panels, scrolling areas, long lists and pop-ups.

local numbers = require("retrace.base.numbers")

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local SCROLLBAR_WIDTH, SHORTEST_THUMB, ROWS_PER_NOTCH = 10, 24, 3
local CANCEL = { "escape", "pad_b" }

---@class UiPanelOptions: UiOptions
---@field anchor? number[] Which point of the panel is at x, y: {0.5, 0.5} is its centre
---@field hide_label? boolean
---@field menu? boolean The keyboard and gamepad move among its widgets
---@field modal? boolean A menu that dims and blocks everything beneath
---@field padding? number
---@field color? any
---@field radius? number

---@private
function Ui:panel_box(label, options)
  local box = self:peek(options)
  local before = self.last_by_id[self.scope .. "/" .. (options.id or label)]
  box.height = options.height or (before and before.height or 0)
  if options.anchor then
    box.x = math.floor(box.x - box.width * options.anchor[1])
    box.y = math.floor(box.y - box.height * options.anchor[2])
  end
  return box, before ~= nil
end

---@private
function Ui:fill_panel(label, options, body)
  local theme = self.theme
  local box, was_measured = self:panel_box(label, options)
  if options.anchor and not options.height and not was_measured then
    self.clip = { x = 0, y = 0, width = 0, height = 0 } -- it cannot be placed until its height is known
  end
  local item = self:region(label, box, options)
  local fill = options.color or theme.panel
  self:paint_box(item, { fill = fill, outline = theme.button, radius = options.radius or 10 })

  local padding = options.padding or theme.padding
  local flow = self:new_flow(item.x + padding, item.y + padding, item.width - 2 * padding)
  local menu = (options.menu or options.modal) and item.id or nil
  self:within({ flow = flow, scope = item.id, menu_id = menu }, function()
    if label ~= "" and not options.hide_label then
      self:label(label, { bold = true, size = theme.text_size + 2 })
    end
    body()
  end)
  item.height = options.height or flow.bottom + padding - item.y
  self:reaches(item)
  self:advance(item, options)
end

---A titled box that grows to fit the body's widgets unless it is given a height.
---@param label string
---@param options UiPanelOptions
---@param body fun()
function Ui:panel(label, options, body)
  self:within({ layer = options.modal and self.layer + 1 or nil }, function()
    if options.modal then
      self.clip = self.screen
      self:region("", self.screen, { id = label .. " shade" })
      self:paint_box(self.screen, { fill = self.theme.shade, radius = 0 })
    end
    self:fill_panel(label, options, body)
  end)
end

---@private
function Ui:scrollbar(item, memory)
  local range = memory.content - item.height
  local thumb = math.max(SHORTEST_THUMB, item.height * item.height / memory.content)
  local travel = math.max(1, item.height - thumb)
  local track = Ui.inset(item, item.width - SCROLLBAR_WIDTH, 0)
  local bar
  self:within({ menu_id = false, scope = item.id }, function()
    bar = self:control("scrollbar", track, NO_OPTIONS)
  end)
  if bar.pressed then
    local grip = self.input.y - item.y - travel * memory.offset / range
    memory.grip = grip >= 0 and grip <= thumb and grip or thumb / 2
  end
  if bar.held then
    memory.offset = numbers.clamp((self.input.y - item.y - memory.grip) / travel, 0, 1) * range
  end
  local y = item.y + travel * memory.offset / range
  local fill = (bar.hovered or bar.held) and self.theme.dim or self.theme.line
  self:paint_box({ x = track.x + 4, y = y, width = 4, height = thumb }, { fill = fill, radius = 2 })
end

---@private
function Ui:turn_wheel(item, memory)
  local on_top = not self.top or self.top.layer <= item.layer
  if self.input.wheel ~= 0 and on_top and self:points_at(item) and self:points_at(item.clip) then
    memory.offset = memory.offset + self.input.wheel * ROWS_PER_NOTCH * self.theme.row
    self.input.wheel = 0
  end
end

local function reveal(memory, top, bottom, height)
  memory.offset = math.min(top, math.max(memory.offset, bottom - height))
end

-- `body(flow, offset)` fills the area and returns the height of all its content.
---@private
function Ui:scrolling(item, body)
  local memory = self:memory(item.id)
  memory.content = memory.content or 0
  memory.offset = numbers.clamp(memory.offset or 0, 0, math.max(0, memory.content - item.height))
  local offset = math.floor(memory.offset)
  local width = item.width - (memory.content > item.height and SCROLLBAR_WIDTH or 0)
  local flow = self:new_flow(item.x, item.y - offset, width)
  self:within({ flow = flow, clip = Ui.overlap(item, self.clip), scope = item.id }, function()
    memory.content = body(flow, offset)
  end)
  if memory.content <= item.height then
    return
  end
  local focused = self.focus_moved and self.by_id[self.focus]
  if focused and focused.id:sub(1, #item.id) == item.id then
    local top = focused.y - item.y + offset
    reveal(memory, top, top + focused.height, item.height)
  end
  self:turn_wheel(item, memory)
  memory.offset = numbers.clamp(memory.offset, 0, memory.content - item.height)
  self:scrollbar(item, memory)
end

---An area of a fixed height whose widgets scroll.
---@param label string
---@param options UiOptions
---@param body fun()
function Ui:scroll(label, options, body)
  local item = self:region(label, self:place(options, self.theme.row * 6), options)
  self:scrolling(item, function(flow, offset)
    body()
    return flow.bottom - item.y + offset
  end)
end

---@class UiListOptions: UiOptions
---@field row_height? number
---@field reveal? integer A row to scroll into sight

---A scrolling list that only visits the rows in sight, so its length costs nothing.
---@param label string
---@param count integer
---@param options UiListOptions
---@param row fun(index: integer) Adds the widgets of one row
function Ui:list(label, count, options, row)
  local item = self:region(label, self:place(options, self.theme.row * 6), options)
  local pitch = options.row_height or self.theme.row + 2
  local memory = self:memory(item.id)
  memory.content, memory.offset = count * pitch, memory.offset or 0
  if options.reveal then
    reveal(memory, (options.reveal - 1) * pitch, options.reveal * pitch, item.height)
  end
  self:scrolling(item, function(flow, offset)
    -- One row more at each end gives the focus somewhere to go.
    local last = math.min(count, math.ceil((offset + item.height) / pitch) + 1)
    for index = math.max(1, math.floor(offset / pitch)), last do
      self.flow = self:new_flow(item.x, item.y - offset + (index - 1) * pitch, flow.width)
      self.scope = item.id .. "/" .. index
      row(index)
    end
    return count * pitch
  end)
end

---A box under the item, or over it where there is no room, kept on the screen.
---@param item UiBox
---@param width number
---@param height number
---@return UiBox
function Ui:beside(item, width, height)
  local y = item.y + item.height + 4
  if y + height > self.screen.height then
    y = math.max(0, item.y - height - 4)
  end
  local x = math.max(0, math.min(item.x, self.screen.width - width - 4))
  return { x = x, y = y, width = width, height = height }
end

---@param owner UiItem
function Ui:close_popup(owner)
  self.popup_id, self.focus = nil, owner.id
end

---A floating menu that a click on its owner opens, and Escape or a click elsewhere closes.
---@param owner UiItem
---@param width number
---@param height number
---@param body fun(opened: boolean) `opened` is true in its first pass
function Ui:popup(owner, width, height, body)
  if owner.clicked then
    self.popup_id = owner.id
  end
  if self.popup_id ~= owner.id then
    return
  end
  self:within({ layer = self.layer + 1, clip = self.screen, scope = owner.id }, function()
    self:region("", self.screen, { id = "outside" })
    local box = self:beside(owner, width, height)
    local clicked_away = not self:points_at(box) and self.input:take("mouse_left")
    local options = { id = "popup", menu = true, padding = 6, radius = 6, color = self.theme.popup }
    options.x, options.y, options.width, options.height = box.x, box.y, width, height
    -- Escape leaves a field that has been typed in, and otherwise the whole menu.
    local is_typing = self.edit
      and (self.edit.text ~= self.edit.original or self.input.composition ~= "")
    local cancelled = not is_typing and self.input:take_any(CANCEL)
    self:panel("", options, function()
      body(owner.clicked)
    end)
    if cancelled then
      self.edit = nil
    end
    if clicked_away or cancelled then
      self:close_popup(owner)
    end
  end)
end
