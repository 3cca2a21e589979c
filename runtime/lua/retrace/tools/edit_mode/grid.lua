-- The grid, and snapping to it.
local draw = require("retrace.features.display.draw_api")
local preferences = require("retrace.tools.inspector.preferences")
local vec = require("retrace.base.vec")

local grid = {}

local LEAST_GAP, LINES_A_BLOCK = 7, 4
local FINE, COARSE, AXIS = "#8fa3b80e", "#8fa3b820", "#8fa3b850"

local chosen = preferences.values

function grid.toggle()
  chosen.snaps = not chosen.snaps
end

---Whether to snap now. Ctrl turns that round while it is held.
---@param ui Ui
---@return boolean
function grid.applies(ui)
  return chosen.snaps ~= ui.input:holds("ctrl")
end

---@param number number
---@param step number
---@return number
function grid.round(number, step)
  return math.floor(number / step + 0.5) * step
end

---The nearest crossing of the grid, or else the nearest whole pixel.
---@param point retrace.Vec
---@param snaps boolean
---@return retrace.Vec
function grid.snap(point, snaps)
  local step = snaps and chosen.grid_size or 1
  return vec(grid.round(point.x, step), grid.round(point.y, step))
end

---@param ui Ui
function grid.widgets(ui)
  local options = { icon = "grid", flat = true, selected = chosen.snaps }
  options.tooltip = "Snap to the grid (G). Ctrl turns this round for one drag."
  if ui:button("Snap", options) then
    grid.toggle()
  end
  options = { hide_label = true, step = 1, speed = 0.2, suffix = " px" }
  options.min, options.max = unpack(preferences.RANGES.grid_size)
  options.tooltip = "The size of the grid"
  chosen.grid_size = ui:drag("Grid size", chosen.grid_size, options)
end

---@param line integer
---@return string
local function color_of(line)
  return line == 0 and AXIS or line % LINES_A_BLOCK == 0 and COARSE or FINE
end

---@param pixel number
function grid.paint(pixel)
  local x, y, right, bottom = draw.visible()
  local step, width, height = chosen.grid_size, right - x, bottom - y
  while step < LEAST_GAP * pixel do
    step = step * LINES_A_BLOCK
  end
  for line = math.ceil(x / step), right / step do
    draw.rect(line * step - pixel / 2, y, pixel, height, color_of(line))
  end
  for line = math.ceil(y / step), bottom / step do
    draw.rect(x, line * step - pixel / 2, width, pixel, color_of(line))
  end
end

return grid
