-- Widgets that hold others: scrolling areas, long lists and pop-ups.

local numbers = require("retrace.base.numbers")

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

local NO_OPTIONS = {}
local SCROLLBAR_WIDTH, SHORTEST_THUMB, ROWS_PER_NOTCH = 10, 24, 3
local CANCEL = { "escape", "pad_b" }

---@private
function Ui:scrollbar(item, memory)
  local range = memory.content - item.height
  local thumb = math.max(self:px(SHORTEST_THUMB), item.height * item.height / memory.content)
  local travel = math.max(1, item.height - thumb)
  local track = Ui.inset(item, item.width - self:px(SCROLLBAR_WIDTH), 0)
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
  local box = { x = track.x + self:px(4), y = math.floor(y), width = self:px(4) }
  box.height = math.floor(thumb)
  self:paint_box(box, { fill = fill, radius = self:px(2), picture = "thumb" })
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

---@param item UiItem
---@param body fun(flow: UiFlow, offset: number): number Fills it, and returns the content's height
function Ui:scrolling(item, body)
  local memory = self:memory(item.id)
  memory.content = memory.content or 0
  memory.offset = numbers.clamp(memory.offset or 0, 0, math.max(0, memory.content - item.height))
  local offset = math.floor(memory.offset)
  local width = item.width - (memory.content > item.height and self:px(SCROLLBAR_WIDTH) or 0)
  local flow = self:new_flow(item.x, item.y - offset, width)
  self:within({ flow = flow, clip = Ui.overlap(item, self.clip), scope = item.id }, function()
    memory.content = body(flow, offset)
  end)
  if memory.content <= item.height then
    return
  end
  local focused = self.by_id[self.focus]
  local has_focus = focused
    and focused.layer == item.layer
    and focused.id:sub(1, #item.id) == item.id
  if has_focus and self.focus_moved then
    local top = focused.y - item.y + offset
    reveal(memory, top, top + focused.height, item.height)
  elseif has_focus then
    memory.offset = memory.offset + self.pushed * self.theme.row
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
  local pitch = options.row_height or self.theme.row + self:px(2)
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
  local margin = self:px(4)
  local y = item.y + item.height + margin
  if y + height > self.screen.height then
    y = math.max(0, item.y - height - margin)
  end
  local x = math.max(0, math.min(item.x, self.screen.width - width - margin))
  return { x = x, y = y, width = width, height = height }
end

---@param owner UiItem
function Ui:close_popup(owner)
  self.popup_id, self.focus = nil, owner.id
  -- Or the pop-up would have the keys for one pass more, and the owner lose the focus.
  for _, item in ipairs(self.places[owner.layer + 1] or {}) do
    item.menu = nil
  end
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
  if not Ui.is(owner, self.popup_id) then
    return
  end
  self:within({ layer = self.layer + 1, clip = self.screen, scope = owner.id }, function()
    self:region("", self.screen, { id = "outside" })
    local box = self:beside(owner, width, height)
    local clicked_away = not self:points_at(box) and self.input:take("mouse_left")
    local options = { id = "popup", menu = true, color = self.theme.popup, picture = "popup" }
    options.padding, options.radius = self:px(6), self.theme.radius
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
