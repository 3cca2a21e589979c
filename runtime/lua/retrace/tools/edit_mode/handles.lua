-- The handles round the one selected object: shows them, and gives drags to them.
local draw = require("retrace.features.display.draw_api")
local grid = require("retrace.tools.edit_mode.grid")
local grips = require("retrace.tools.edit_mode.grips")
local lens = require("retrace.tools.inspector.lens")
local state = require("retrace.tools.inspector.state")
local theme = require("retrace.features.ui.kit.theme")
local travel = require("retrace.tools.inspector.travel")
local undo = require("retrace.tools.editing.undo")

local handles = {}

local REACH, THRESHOLD = 6, 2

---The handle that is held. It was made from the object as it was then, and is dragged from there.
---@type {grip: retrace.Grip, from: retrace.Vec, has_moved: boolean?}?
local held

---@type string?
local lit

---@param pixel number
---@return retrace.Grip[]
local function current(pixel)
  local objects = state.selection()
  return objects[1] and not objects[2] and grips.of(objects[1], pixel) or {}
end

---@param ui Ui
---@param point retrace.Vec
local function follow(ui, point)
  ---@cast held -nil
  held.has_moved = held.has_moved or travel(ui) >= THRESHOLD
  if held.has_moved and ui.input.moved then
    local grip, snaps = held.grip, grid.applies(ui)
    local drag = { free = grip.at + point - held.from, snaps = snaps }
    drag.to = grid.snap(drag.free, snaps)
    drag.is_even, drag.is_centred = ui.input:holds("shift"), ui.input:holds("alt")
    state.act(undo.group, grip.does, grip.drag, drag)
  end
end

---@param ui Ui
---@param viewport retrace.Viewport
function handles.run(ui, viewport)
  local point = lens.to_world(viewport.pointer)
  lit = held and held.grip.label
  for _, grip in ipairs(current(viewport.pixel)) do
    local at = viewport.to_screen(grip.shown or grip.at)
    local box = { x = at.x - REACH, y = at.y - REACH, width = 2 * REACH, height = 2 * REACH }
    local item = ui:control(grip.label, box, { tooltip = grip.tooltip })
    item.cursor, lit = "hand", lit or (item.hovered and grip.label or nil)
    if grip.remove and (item.double_clicked or (item.hovered and ui.input:take("mouse_right"))) then
      state.act(grip.remove)
    elseif item.pressed then
      held = { grip = grip, from = point }
    end
  end
  if held then
    follow(ui, point)
    held = ui.input:down("mouse_left") and held or nil
  end
end

---@param pixel number
function handles.paint(pixel)
  for _, grip in ipairs(current(pixel)) do
    local at, color = grip.shown or grip.at, grip.color or theme.accent
    local size = (grip.label == lit and 5.5 or grip.is_minor and 2.5 or 4) * pixel
    local style = { color = grip.label == lit and color or theme.well, outline = color }
    style.width = 1.5 * pixel
    if grip.tied_to then
      draw.line(at.x, at.y, grip.tied_to.x, grip.tied_to.y, { color = color, width = pixel })
    end
    if grip.is_round then
      draw.circle(at.x, at.y, size + pixel / 2, style)
    else
      draw.rect(at.x - size, at.y - size, 2 * size, 2 * size, style)
    end
  end
end

return handles
