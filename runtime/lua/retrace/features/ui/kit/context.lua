-- The heart of the widget kit. A context turns one input record into one list of paint commands:
-- `begin`, any number of widgets, `finish`. It touches neither the screen nor a clock, so it runs
-- the same headless and in a replay.
--
-- Widgets come in painting order, so which is on top is only known from the pass before.
local Input = require("retrace.features.ui.kit.input")
local guard = require("retrace.base.guard")
local tables = require("retrace.base.tables")
local theme = require("retrace.features.ui.kit.theme")

---@class UiBox
---@field x number
---@field y number
---@field width number
---@field height number

---One widget in one pass.
---@class UiItem: UiBox
---@field id string
---@field label string
---@field hovered boolean
---@field pressed boolean The mouse went down on it in this pass
---@field held boolean From that pass to the one in which the mouse comes up
---@field clicked boolean By the mouse, the keyboard or a gamepad
---@field double_clicked boolean
---@field focused boolean It has the keyboard's and gamepad's highlight
---@field disabled? boolean
---@field clip UiBox
---@field layer integer
---@field order integer
---@field place integer Among the items of its layer
---@field scope string
---@field kind? string|function
---@field given_id? string
---@field was? UiItem What it seems to have been in the pass before, under another label
---@field menu? string The menu whose keys can reach it
---@field tooltip? string
---@field cursor? string
---@field knob_radius? number A slider's
---@field editable? boolean Tab can start typing in it
---@field keeps_tab? boolean While it is typed in, Tab does not leave it
---@field keeps_sideways? boolean Left and right change its value instead of moving the focus

---@class UiOptions
---@field x? number With `y`, places the widget in view coordinates instead of in the flow
---@field y? number
---@field width? number
---@field height? number
---@field id? string Tells it from others when its label changes or is shared
---@field tooltip? string
---@field disabled? boolean

---@class UiClipboard
---@field get fun(): string
---@field set fun(text: string)

---@class Ui
---@field input UiInput
---@field theme UiTheme
---@field clipboard UiClipboard
---@field screen UiBox
---@field time number
---@field items UiItem[]
---@field last_items UiItem[]
---@field by_id table<string, UiItem>
---@field last_by_id table<string, UiItem>
---@field places UiItem[][] The items of each layer
---@field last_places UiItem[][]
---@field layers UiCommand[][] What to paint: the widgets, then each depth of pop-up
---@field layer integer
---@field clip UiBox
---@field scope string
---@field flow UiFlow
---@field menu_id? string
---@field top? UiItem What was topmost under the pointer
---@field hot? UiItem What is hovered
---@field active? string What the mouse went down on
---@field press { x: number, y: number, time: number, id: string? }
---@field focus? string
---@field edit? UiEdit The text being typed
---@field popup_id? string
---@field memories table<string, table>
local Ui = {}
Ui.__index = Ui

local DOUBLE_CLICK_SECONDS = 0.35
local ITEMS_PER_LAYER = 1e6

---@param clipboard UiClipboard
---@param overrides? table Changes to the theme
---@return Ui
function Ui.new(clipboard, overrides)
  return setmetatable({
    input = Input.new(),
    theme = setmetatable(overrides or {}, { __index = theme }),
    clipboard = clipboard,
    items = {},
    by_id = {},
    places = {},
    layers = {},
    memories = {},
    press = { x = 0, y = 0, time = 0 },
  }, Ui)
end

---@param box UiBox
---@return boolean
function Ui:points_at(box)
  local x, y = self.input.x - box.x, self.input.y - box.y
  return x >= 0 and y >= 0 and x < box.width and y < box.height
end

---@private
function Ui:find_top()
  local top
  for _, item in ipairs(self.last_items) do
    local is_covered = top and top.order > item.order
    if not is_covered and self:points_at(item) and self:points_at(item.clip) then
      top = item
    end
  end
  return top
end

---@param record any An InputRecord
---@param width number
---@param height number
---@param time number Seconds, for tooltips, double clicks and the caret
function Ui:begin(record, width, height, time)
  self.input:read(record)
  self.time = time
  self.screen = { x = 0, y = 0, width = width, height = height }
  self.last_items, self.items = self.items, {}
  self.last_by_id, self.by_id = self.by_id, {}
  self.last_places, self.places = self.places, {}
  self.layers, self.layer = { {} }, 1
  self.clip, self.scope, self.menu_id, self.hot = self.screen, "", nil, nil
  self.flow = self:new_flow(self.theme.padding, self.theme.padding, self.theme.row * 8)

  self.top = self:find_top()
  if self.top then
    self.input:shield_pointer()
  end
  if self.input:pressed("mouse_left") then
    self.active = nil
  end
  self:begin_typing()
  self:move_focus()
end

function Ui:finish()
  self:finish_renaming()
  if not self.input:down("mouse_left") then
    self.active = nil
  end
  if self.edit and not self.by_id[self.edit.id] then
    self.edit = nil
  end
  if self.popup_id and not self.by_id[self.popup_id] then
    self.popup_id = nil
  end
  self:show_tooltip()
end

---A table that a widget keeps from pass to pass.
---@param id string
---@return table
function Ui:memory(id)
  if not self.memories[id] then
    local was = self.by_id[id] and self.by_id[id].was
    self.memories[id] = tables.copy(was and self.memories[was.id] or {})
  end
  return self.memories[id]
end

---A margin or other detail, given in the default theme's pixels, in this theme's.
---@param pixels number
---@return number
function Ui:px(pixels)
  return math.max(1, math.floor(pixels * self.theme.detail + 0.5))
end

---@private
function Ui:unique_id(name)
  local id = self.scope .. "/" .. name
  local first = self.by_id[id] --[[@as any]]
  if first then
    first.namesakes = (first.namesakes or 0) + 1
    return id .. "#" .. first.namesakes
  end
  return id
end

---Whether the pointer is on the item and on nothing above it.
---@param item UiItem
---@return boolean
function Ui:reaches(item)
  if not (self:points_at(item) and self:points_at(item.clip)) then
    return false
  end
  self.input:shield_pointer()
  local top, before = self.top, self.last_by_id[item.id] or item.was
  return not top
    or (before and before.order >= top.order)
    or (not before and item.layer >= top.layer)
end

---Adds a region that hides what is under it from the pointer, and does nothing else.
---@param label string
---@param box UiBox
---@param options UiOptions
---@return UiItem
function Ui:region(label, box, options)
  local item = {
    id = self:unique_id(options.id or label),
    label = label,
    x = box.x,
    y = box.y,
    width = box.width,
    height = box.height,
    clip = self.clip,
    layer = self.layer,
    order = self.layer * ITEMS_PER_LAYER + #self.items,
    scope = self.scope,
    kind = self.kind,
    given_id = options.id,
    tooltip = options.tooltip,
    disabled = options.disabled,
    hovered = false,
    pressed = false,
    held = false,
    clicked = false,
    double_clicked = false,
    focused = false,
  }
  item.was = not self.last_by_id[item.id] and self:predecessor(options.id) or nil
  local places = self.places[self.layer] or {}
  self.places[self.layer], item.place = places, #places + 1
  self.items[#self.items + 1], self.by_id[item.id], places[item.place] = item, item, item
  if self:reaches(item) and Ui.is(item, self.active or item.id) then
    self.hot, item.hovered = item, not item.disabled
  end
  return item
end

---@private
function Ui:press_on(item)
  local last = self.press
  item.pressed = true
  item.double_clicked = last.id == item.id and self.time - last.time < DOUBLE_CLICK_SECONDS
  self.active = item.id
  self.press = { x = self.input.x, y = self.input.y, time = self.time, id = item.id }
end

---Adds a region that can be pressed, dragged and focused.
---@param label string
---@param box UiBox
---@param options UiOptions
---@return UiItem
function Ui:control(label, box, options)
  local item = self:region(label, box, options)
  if item.disabled then
    return item
  end
  if item.hovered and self.input:take("mouse_left") then
    self:press_on(item)
  end
  item.held = Ui.is(item, self.active)
  item.clicked = item.held and item.hovered and not self.input:down("mouse_left")
  if self.menu_id then
    self:join_menu(item)
  end
  return item
end

-- A script's error is described while its stack is still there.
local function keep_place(thrown)
  return guard.is_in_script() and guard.capture(thrown) or thrown
end

---Runs the body with some of the context's fields changed. They are put back even if it fails, so
---that one script's error does not displace the widgets of the next.
---@param changes table
---@param body function
function Ui:within(changes, body, ...)
  local flow, clip, scope, layer, menu = self.flow, self.clip, self.scope, self.layer, self.menu_id
  local outer_theme = self.theme
  for name, value in next, changes do
    self[name] = value
  end
  local ok, problem = xpcall(body, keep_place, ...)
  self.flow, self.clip, self.scope, self.layer, self.menu_id = flow, clip, scope, layer, menu
  self.theme = outer_theme
  if not ok then
    error(problem, 0)
  end
end

---Whether one of the chords was pressed, which it then keeps from the world. None fires while text
---is being typed.
---@param chords string|string[]
---@return boolean
function Ui:shortcut(chords)
  if self.edit then
    return false
  elseif type(chords) == "string" then
    return self.input:take_chord(chords)
  end
  for _, chord in ipairs(chords) do
    if self.input:take_chord(chord) then
      return true
    end
  end
  return false
end

---The topmost widget of the latest pass with this label or id.
---@param label string
---@return UiItem?
function Ui:find(label)
  local found
  for _, item in ipairs(self.items) do
    local matches = item.label == label or item.id:sub(-#label - 1) == "/" .. label
    if matches and not (found and found.layer >= item.layer) then
      found = item
    end
  end
  return found
end

return Ui
