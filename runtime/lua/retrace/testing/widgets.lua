-- `require("retrace.testing.widgets")`: works rt.ui's widgets from a spec, by their labels. Each
-- function sends real input and runs the ticks that it needs.
local game = require("retrace.features.ui.game")
local play = require("retrace.testing")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

---@class retrace.testing.widgets
local widgets = {}

---The topmost widget of the last tick with this label or id.
---@param label string
---@return UiItem?
function widgets.find(label)
  return game.ui:find(label)
end

---@param label string
---@return UiItem
local function settled(label)
  play.step(2) -- a panel takes a tick to appear, and another to find its height
  local item = widgets.find(label)
  if item then
    return item
  end
  local labels = {}
  for at, other in ipairs(game.ui.items) do
    labels[at] = other.label
  end
  return raise(wording.unknown("widget", label, labels)) --[[@as any]]
end

---Clicks the middle of a widget.
---@param label string
function widgets.click(label)
  local item = settled(label)
  play.click(item.x + item.width / 2, item.y + item.height / 2)
  play.step()
end

---Replaces the text of a text, number or colour field, and presses Enter.
---@param label string
---@param text string
function widgets.type(label, text)
  widgets.click(label)
  play.step()
  play.tap("left_ctrl")
  play.tap("a")
  play.step()
  play.tap("backspace")
  play.type(text)
  play.tap("enter")
  play.step()
end

---Clicks a slider's track.
---@param label string
---@param fraction number 0 is its left end, and 1 its right
function widgets.slide(label, fraction)
  local item = settled(label)
  local inset = item.knob_radius or 0
  play.click(item.x + inset + fraction * (item.width - 2 * inset), item.y + 1)
  play.step()
end

---Opens a dropdown and picks a choice.
---@param label string
---@param choice string
function widgets.choose(label, choice)
  widgets.click(label)
  if game.ui.edit then
    play.type(choice)
  end
  widgets.click(choice)
end

return widgets
