-- Keyboard and gamepad control. Only widgets in a menu take part, so that a button on a game's
-- HUD never steals the arrow keys. Of several menus, the topmost has the keys.

---@class Ui
---@field menu_with_keys? string
---@field focus_moved boolean The keys moved the focus in this pass, so lists should reveal it
---@field pushed integer -1 or 1 if up or down found no widget to go to, so that lists scroll instead
local Ui = require("retrace.features.ui.kit.context")

local DIRECTIONS = {
  { x = -1, y = 0, keys = { "left", "pad_left", "pad_stick_left" } },
  { x = 1, y = 0, keys = { "right", "pad_right", "pad_stick_right" } },
  { x = 0, y = -1, keys = { "up", "pad_up", "pad_stick_up" } },
  { x = 0, y = 1, keys = { "down", "pad_down", "pad_stick_down" } },
}
local ACCEPT = { "enter", "keypad_enter", "space", "pad_a" }

local function topmost_menu(items)
  local top
  for _, item in ipairs(items) do
    if item.menu and not (top and top.order > item.order) then
      top = item
    end
  end
  return top and top.menu
end

local function gap_between(a, a_size, b, b_size)
  return math.max(0, a - b - b_size, b - a - a_size)
end

-- How far `to` is in the direction, with straying sideways counted heavily; nil if it is not there.
local function distance(from, to, direction)
  local dx = to.x + to.width / 2 - from.x - from.width / 2
  local dy = to.y + to.height / 2 - from.y - from.height / 2
  local gap_x = gap_between(from.x, from.width, to.x, to.width)
  local gap_y = gap_between(from.y, from.height, to.y, to.height)
  if direction.x ~= 0 then
    local clear = dx * direction.x >= (from.width + to.width) / 2 - 1
    return clear and gap_x + 4 * gap_y + math.abs(dy) / 100 or nil
  end
  local clear = dy * direction.y >= (from.height + to.height) / 2 - 1
  return clear and gap_y + 4 * gap_x + math.abs(dx) / 100 or nil
end

local function neighbour(items, from, direction)
  local best, best_distance = from, math.huge
  for _, item in ipairs(items) do
    local away = item.menu == from.menu and distance(from, item, direction)
    if away and away < best_distance then
      best, best_distance = item, away
    end
  end
  return best
end

---The item of the last pass that comes after (or, with shift, before) this one and passes the test.
---@param from UiItem
---@param test fun(item: UiItem): boolean?
---@return UiItem
function Ui:tab_from(from, test)
  local ring, place = {}, 1
  for _, item in ipairs(self.last_items) do
    if item == from or test(item) then
      ring[#ring + 1] = item
      if item == from then
        place = #ring
      end
    end
  end
  local step = self.input:holds("shift") and -1 or 1
  return ring[(place - 1 + step) % #ring + 1]
end

---@private
function Ui:focus_wanted(from)
  for _, direction in ipairs(DIRECTIONS) do
    local kept = direction.x ~= 0 and from.keeps_sideways
    if not kept and self.input:take_any(direction.keys, true) then
      local found = neighbour(self.last_items, from, direction)
      self.pushed = found == from and direction.y or 0
      return self.pushed == 0 and found or nil
    end
  end
  if self.input:take("tab", true) then
    return self:tab_from(from, function(item)
      return item.menu == from.menu
    end)
  end
end

function Ui:move_focus()
  self.menu_with_keys, self.focus_moved = topmost_menu(self.last_items), false
  self.pushed = 0
  local from = self.last_by_id[self.focus]
  if not from or from.menu ~= self.menu_with_keys then
    self.focus = nil
    return
  end
  local wanted = not self.edit and self:focus_wanted(from)
  if wanted then
    self.focus, self.focus_moved = wanted.id, true
  end
end

---@param item UiItem
function Ui:join_menu(item)
  item.menu = self.menu_id
  if not self.menu_with_keys or (item.was and item.was.menu == self.menu_with_keys) then
    self.menu_with_keys = item.menu
  end
  if item.menu ~= self.menu_with_keys then
    return
  end
  if not self.focus or item.pressed or (item.hovered and self.input.moved) then
    self.focus = item.id
  end
  item.focused = Ui.is(item, self.focus)
  if item.focused and not self.edit and self.input:take_any(ACCEPT) then
    item.clicked = true
  end
end

function Ui:focus_last()
  local item = self.items[#self.items]
  if item and item.menu then
    self.focus, self.focus_moved, item.focused = item.id, true, true
  end
end

---For a focused widget whose value lies along a line: -1, 0 or 1.
---@param item UiItem
---@return integer
function Ui:sideways(item)
  item.keeps_sideways = true
  if not item.focused or self.edit then
    return 0
  end
  local left = self.input:take_any(DIRECTIONS[1].keys, true)
  local right = self.input:take_any(DIRECTIONS[2].keys, true)
  return (right and 1 or 0) - (left and 1 or 0)
end

---Lets the keyboard and gamepad move among the body's widgets.
---@param name string
---@param body fun()
function Ui:menu(name, body)
  self:within({ menu_id = self.scope .. "/" .. name }, body)
end
