-- Where the panels are: how large, whether they are folded away, and at what scale they are drawn.
local numbers = require("retrace.base.numbers")
local preferences = require("retrace.tools.inspector.preferences")
local settings = require("retrace.scene.settings")
local state = require("retrace.tools.inspector.state")

---@alias retrace.Side "left"|"right"|"bottom"

local docks = {}

docks.BAR = 40

local RANGES, chosen = preferences.RANGES, preferences.values

-- In a smaller window than this, the panels are scaled down to fit. In a larger one than the
-- second they are scaled up, by quarters.
local LEAST_WIDTH, LEAST_HEIGHT, PLAIN_WIDTH, PLAIN_HEIGHT = 1060, 560, 1920, 1080
local LEAST = { left = RANGES.left[1], right = RANGES.right[1], bottom = 110 }
local LEAST_VIEW, USUAL_BOTTOM, GRIP = 240, 164, 6

---@param side retrace.Side
---@return boolean
local function is_folded(side)
  return chosen[side .. "_folded"]
end

---@param side retrace.Side
---@param folded boolean
function docks.fold(side, folded)
  chosen[side .. "_folded"] = folded
end

---@param side retrace.Side
---@return string # the preference that has its size
local function size_key(side)
  return side == "bottom" and state.is_editing and "palette" or side
end

---@param steps integer up or down; 0 goes back to what suits the window
function docks.zoom(steps)
  chosen.zoom = steps == 0 and 1 or numbers.clamp(chosen.zoom + steps / 4, unpack(RANGES.zoom))
end

---@param width number of the window, in points
---@param height number
---@return number
function docks.scale(width, height)
  local suited = math.floor(4 * math.min(width / PLAIN_WIDTH, height / PLAIN_HEIGHT) + 0.25) / 4
  return math.min(math.max(1, suited) * chosen.zoom, width / LEAST_WIDTH, height / LEAST_HEIGHT)
end

---The height of the timeline, which the edit mode does not have.
---@return number
function docks.timeline_height()
  return state.is_editing and 0 or docks.BAR
end

---@param side retrace.Side
---@param most number
---@param usual? number
---@return number
local function size_of(side, most, usual)
  local size = chosen[size_key(side)]
  size = size >= LEAST[side] and size or usual
  return is_folded(side) and 0 or math.floor(math.min(size, most))
end

---The part of the window that is left for the game.
---@param width number
---@param height number
---@return UiBox
function docks.view(width, height)
  if not state.is_open then
    return { x = 0, y = 0, width = width, height = height }
  end
  local left = size_of("left", (width - LEAST_VIEW) * 0.4)
  local across = width - left - size_of("right", width - LEAST_VIEW - left)
  local down, size = height - docks.BAR - docks.timeline_height(), settings.current.view.size
  -- In play, the panels below take what the view's proportions leave over.
  local spare = state.is_editing and 0 or down - math.ceil(across * size.y / size.x)
  local bottom = size_of("bottom", down - LEAST_VIEW / 2, numbers.clamp(spare, USUAL_BOTTOM, 260))
  return { x = left, y = docks.BAR, width = across, height = down - bottom }
end

---@param ui Ui
---@param side retrace.Side
---@param box UiBox
---@param wanted number the size that the pointer stands for
local function splitter(ui, side, box, wanted)
  local tooltip = "Drag to resize; double click to fold"
  local item = ui:control(side .. " splitter", box, { tooltip = tooltip })
  item.cursor = side == "bottom" and "hand" or "resize_x"
  if item.double_clicked then
    docks.fold(side, not is_folded(side))
  elseif item.held and ui.input.moved and not item.pressed then
    docks.fold(side, wanted < LEAST[side] / 2)
    if not is_folded(side) then
      chosen[size_key(side)] = math.max(LEAST[side], wanted)
    end
  end
  if item.hovered or item.held then
    local line = side == "bottom" and ui.inset(item, 0, 0, 2) or ui.inset(item, 2)
    ui:paint_box(line, { fill = ui.theme.accent, radius = 0 })
  end
end

---The edges by which the panels are dragged.
---@param ui Ui
---@param view UiBox
function docks.splitters(ui, view)
  local width, height, input = ui.screen.width, ui.screen.height, ui.input
  local function upright(x)
    x = numbers.clamp(x - GRIP / 2, 0, width - GRIP)
    return { x = x, y = view.y, width = GRIP, height = height - view.y }
  end
  local y = math.min(view.y + view.height + docks.timeline_height() - GRIP / 2, height - GRIP)
  splitter(ui, "left", upright(view.x), input.x)
  splitter(ui, "right", upright(view.x + view.width), width - input.x)
  splitter(ui, "bottom", { x = view.x, y = y, width = view.width, height = GRIP }, height - input.y)
end

local PARTS = { left = { 0, 0, 5, 12 }, bottom = { 0, 8, 16, 4 }, right = { 11, 0, 5, 12 } }

---A button for the toolbar, which folds a panel away or brings it back.
---@param ui Ui
---@param side retrace.Side
function docks.button(ui, side)
  local tooltip = ("Show or hide the %s panel"):format(side)
  local item = ui:area("Fold " .. side, { tooltip = tooltip })
  local x, y, part = item.x + item.width / 2 - 8, item.y + item.height / 2 - 6, PARTS[side]
  local ink = item.hovered and ui.theme.text or ui.theme.dim
  ui:paint_box({ x = x, y = y, width = 16, height = 12 }, { outline = ink, radius = 2 })
  ui:paint_box(
    { x = x + part[1], y = y + part[2], width = part[3], height = part[4] },
    { fill = not is_folded(side) and ink or nil, outline = ink, radius = 1 }
  )
  if item.clicked then
    docks.fold(side, not is_folded(side))
  end
end

return docks
