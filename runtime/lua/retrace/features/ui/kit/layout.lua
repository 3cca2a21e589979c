-- Where widgets go: down a column, across a row, or wherever their options say.

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

---@class UiFlow
---@field x number
---@field y number Top of the next widget
---@field width number
---@field bottom number Bottom of the lowest widget so far
---@field cells? number[] In a row, the widths of its columns
---@field cell? integer The next column
---@field cell_x? number

---@param x number
---@param y number
---@param width number
---@return UiFlow
function Ui:new_flow(x, y, width)
  return { x = x, y = y, width = width, bottom = y }
end

---Where the next widget would go, without taking the room.
---@param options UiOptions
---@return UiBox
function Ui:peek(options)
  local flow = self.flow
  local x, width = flow.x, flow.width
  if flow.cells then
    x, width = flow.cell_x or x, flow.cells[flow.cell]
  end
  return {
    x = options.x or x,
    y = options.y or flow.y,
    width = options.width or width,
    height = options.height or self.theme.row,
  }
end

---Moves the flow past a box from `peek`.
---@param box UiBox
---@param options UiOptions
function Ui:advance(box, options)
  if options.y then
    return
  end
  local flow, gap = self.flow, self.theme.gap
  flow.bottom = math.max(flow.bottom, box.y + box.height)
  if flow.cells and flow.cell < #flow.cells then
    flow.cell_x = (flow.cell_x or flow.x) + flow.cells[flow.cell] + gap
    flow.cell = flow.cell + 1
  else
    flow.y, flow.cell, flow.cell_x = flow.bottom + gap, 1, nil
  end
end

---@param options UiOptions
---@param height? number Unless the options give one
---@return UiBox
function Ui:place(options, height)
  local box = self:peek(options)
  box.height = options.height or height or box.height
  self:advance(box, options)
  return box
end

---@param height number
function Ui:space(height)
  self:place({}, height)
end

local function cell_widths(columns, room, gap)
  local widths, shares = {}, 0
  local count = type(columns) == "number" and columns or #columns
  room = room - gap * (count - 1)
  for i = 1, count do
    widths[i] = type(columns) == "number" and 1 or columns[i]
    if widths[i] > 1 then
      room = room - widths[i]
    else
      shares = shares + widths[i]
    end
  end
  for i, width in ipairs(widths) do
    widths[i] = width > 1 and width or math.max(0, math.floor(room * width / shares))
  end
  return widths
end

---Lays the body's widgets side by side, starting a new line when the columns are used up.
---@param columns integer|number[] A count, or widths: pixels above 1, else shares of what is left
---@param body fun()
---@param options? UiOptions
function Ui:row(columns, body, options)
  options = options or {}
  local box = self:peek(options)
  local flow = self:new_flow(box.x, box.y, box.width)
  flow.cells, flow.cell = cell_widths(columns, box.width, self.theme.gap), 1
  self:within({ flow = flow }, body)
  box.height = flow.bottom - box.y
  self:advance(box, options)
end

---@class UiFieldOptions: UiOptions
---@field hide_label? boolean Gives the whole width to the control

---Places a widget that has its label on the left, and returns the room beside the label.
---@param label string
---@param options UiFieldOptions
---@param height? number Unless the options give one
---@return UiBox
function Ui:place_labelled(label, options, height)
  local box = self:place(options, height)
  if options.hide_label or label == "" then
    return box
  end
  local width = math.floor(box.width * 0.38)
  local label_box = { x = box.x, y = box.y, width = width - self:px(4) }
  label_box.height = height and self.theme.row or box.height
  self:paint_text(label, label_box, { color = self.theme.dim })
  return { x = box.x + width, y = box.y, width = box.width - width, height = box.height }
end

---A box with margins taken off.
---@param box UiBox
---@param left number
---@param right? number
---@param vertical? number
---@return UiBox
function Ui.inset(box, left, right, vertical)
  right, vertical = right or left, vertical or 0
  return {
    x = box.x + left,
    y = box.y + vertical,
    width = math.max(0, box.width - left - right),
    height = math.max(0, box.height - 2 * vertical),
  }
end

---@param a UiBox
---@param b UiBox
---@return UiBox
function Ui.overlap(a, b)
  local x, y = math.max(a.x, b.x), math.max(a.y, b.y)
  return {
    x = x,
    y = y,
    width = math.max(0, math.min(a.x + a.width, b.x + b.width) - x),
    height = math.max(0, math.min(a.y + a.height, b.y + b.height) - y),
  }
end
