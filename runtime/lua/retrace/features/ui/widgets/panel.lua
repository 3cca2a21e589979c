-- Panels: titled boxes that fit their widgets, and scroll when those are too tall.

---@class Ui
local Ui = require("retrace.features.ui.kit.context")

---@class UiPanelOptions: UiOptions
---@field anchor? number[] Which point of the panel is at x, y: {0.5, 0.5} is its centre
---@field hide_label? boolean
---@field menu? boolean The keyboard and gamepad move among its widgets
---@field modal? boolean A menu that dims and blocks everything beneath
---@field padding? number
---@field color? any
---@field radius? number
---@field max_height? number Past this it scrolls; by default, what the view has room for
---@field scroll? boolean False lets its widgets run over instead
---@field theme? string|table For it and its widgets
---@field picture? string Which of the theme's pictures it has

-- With less room than this a panel is on its way into or out of the view, and is left whole.
local FEWEST_ROWS = 3

---The most height that keeps the panel in the view.
---@private
function Ui:room_for_panel(y, options)
  local above = options.anchor and options.anchor[2] or 0
  local room = math.min(
    above > 0 and y / above or math.huge,
    above < 1 and (self.screen.height - y) / (1 - above) or math.huge
  )
  local may_shrink = self.clip == self.screen and options.scroll ~= false
  return may_shrink and room >= FEWEST_ROWS * self.theme.row and math.floor(room) or math.huge
end

---@private
---@return UiBox box
---@return number tallest
---@return number? needed The height that its widgets took in the pass before
function Ui:panel_box(label, options)
  local box = self:peek(options)
  local id = self.scope .. "/" .. (options.id or label)
  local before = self.last_by_id[id] or self:predecessor(options.id) --[[@as any]]
  local needed = before and before.needed
  local tallest = options.height or options.max_height or self:room_for_panel(box.y, options)
  box.height = options.height or math.min(needed or 0, tallest)
  if options.anchor then
    box.x = math.floor(box.x - box.width * options.anchor[1])
    box.y = math.floor(box.y - box.height * options.anchor[2])
  end
  return box, tallest, needed
end

---Runs the body in what is left of the panel below its title.
---@private
function Ui:scroll_panel(item, padding, body)
  local flow = self.flow
  local area = { x = flow.x, y = flow.y, width = flow.width }
  area.height = math.max(1, item.y + item.height - padding - flow.y)
  self:scrolling(setmetatable(area, { __index = item }), function(inner, offset)
    body()
    flow.bottom = inner.bottom + offset
    return flow.bottom - area.y
  end)
end

---@private
function Ui:fill_panel(label, options, body)
  local theme = self.theme
  local box, tallest, needed = self:panel_box(label, options)
  if options.anchor and not options.height and not needed then
    self.clip = { x = 0, y = 0, width = 0, height = 0 } -- it cannot be placed until its height is known
  end
  local item = self:region(label, box, options) --[[@as any]]
  self:paint_box(item, {
    fill = options.color or theme.panel,
    outline = theme.button,
    radius = options.radius or theme.panel_radius,
    picture = options.picture or not options.color and "panel" or nil,
  })

  local padding = options.padding or theme.padding
  local scrolls = needed and needed - padding > tallest and options.scroll ~= false
  local flow = self:new_flow(item.x + padding, item.y + padding, item.width - 2 * padding)
  local menu = (options.menu or options.modal) and item.id or nil
  self:within({ flow = flow, scope = item.id, menu_id = menu }, function()
    if label ~= "" and not options.hide_label then
      self:label(label, { bold = true, size = theme.title_size or theme.text_size + self:px(2) })
    end
    if scrolls then
      self:scroll_panel(item, padding, body)
    else
      body()
    end
  end)
  item.needed = flow.bottom + padding - item.y
  item.height = options.height or math.min(item.needed, tallest)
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
