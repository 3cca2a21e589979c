-- What is drawn over the world: the selection, its paths, and each feature's overlay that is ticked.
local bounds = require("retrace.features.display.bounds")
local callbacks = require("retrace.core.objects.callbacks")
local canvas = require("retrace.features.display.canvas")
local draw = require("retrace.features.display.draw_api")
local paths = require("retrace.tools.inspector.paths")
local state = require("retrace.tools.inspector.state")
local theme = require("retrace.features.ui.kit.theme")

---What a feature's overlay.lua returns. `draw` works in the world, where one point of the screen is `pixel`.
---@class retrace.Overlay
---@field label string
---@field doc string
---@field draw fun(selected: retrace.Object?, pixel: number)

local overlays = {}

---@type retrace.Overlay[]
local all = {
  require("retrace.features.physics.overlay"),
  require("retrace.features.recall.overlay"),
  require("retrace.features.nav.overlay"),
  require("retrace.features.display.overlay"),
}

---@type table<retrace.Overlay, boolean>
local shown = {}

---How many rows of widgets the panel has.
overlays.ROWS = 1 + math.ceil(#all / 2)

---@param ui Ui
function overlays.panel(ui)
  ui:label("Overlays", { color = ui.theme.faint, size = 12, height = ui.theme.row })
  ui:row({ 1, 0.8 }, function()
    for _, overlay in ipairs(all) do
      shown[overlay] =
        ui:checkbox(overlay.label, shown[overlay] or false, { tooltip = overlay.doc })
    end
  end)
end

local function highlight(object, pixel)
  local points, box = bounds.shape(object.slot, canvas.walk.alpha), bounds.box(object)
  if points[1] then
    draw.polyline(points, { color = "#ffffff", width = 1.5 * pixel, closed = #points > 4 })
  elseif box then
    draw.push(object)
    local width = 1.5 * pixel / math.max(0.01, math.abs(object.scale.x))
    draw.rect(box.x, box.y, box.width, box.height, { outline = "#ffffff", width = width })
    draw.pop()
  end
  local x, y = draw.pose(object)
  draw.circle(x, y, 3.5 * pixel, { color = theme.accent, outline = theme.well, width = pixel })
end

---Calls an object's `draw_editor` callbacks.
---@param object retrace.Object
---@param pixel number
function overlays.draw_guides(object, pixel)
  for _, instance in ipairs(callbacks.listeners(object, "draw_editor")) do
    canvas.isolated(function()
      callbacks.call(instance, "draw_editor", pixel)
    end)
  end
end

---@param pixel number
function overlays.draw(pixel)
  local selected = state.selected()
  for _, overlay in ipairs(all) do
    if shown[overlay] then
      canvas.isolated(overlay.draw, selected, pixel)
    end
  end
  if selected and not state.is_editing then
    paths.draw(selected, pixel)
  end
  for _, object in ipairs(state.selection()) do
    if not state.is_editing then
      overlays.draw_guides(object, pixel)
    end
    highlight(object, pixel)
  end
end

return overlays
