-- What the edit mode draws over the world: the grid, the game's view, what play leaves unseen, and
-- the selection's handles.
local bounds = require("retrace.features.display.bounds")
local camera = require("retrace.features.display.camera")
local document = require("retrace.scene.document")
local draw = require("retrace.features.display.draw_api")
local grid = require("retrace.tools.edit_mode.grid")
local handles = require("retrace.tools.edit_mode.handles")
local overlays = require("retrace.tools.inspector.overlays")
local store = require("retrace.core.store")

local FRAME, UNSEEN = "#9d8cffb0", "#8fa3b880"

---@param pixel number
local function paint_view_frame(pixel)
  local x, y = camera.centre()
  local width, height = camera.view_size()
  width, height = width / camera.values.zoom, height / camera.values.zoom
  draw.push(x, y, camera.values.angle)
  draw.rect(-width / 2, -height / 2, width, height, { outline = FRAME, width = pixel })
  draw.translate(-width / 2, -height / 2)
  draw.scale(pixel)
  draw.text("Game view", 2, -16, { size = 11, color = FRAME })
  draw.pop()
end

---Outlines an invisible shape, and marks an object that has no look at all.
---@param object retrace.Object
---@param pixel number
local function paint_unseen(object, pixel)
  local owned = store.components[object.slot] --[[@as table<string, any>]]
  if owned.shape and not (owned.shape.visible and object.visible and object.active) then
    local points = bounds.shape(object.slot, 1)
    draw.polyline(points, { color = UNSEEN, width = pixel, closed = #points > 4 })
  elseif not (owned.shape or owned.sprite or owned.text or object.parent) then
    local x, y = draw.pose(object)
    local reach = 5 * pixel
    local corners = { x - reach, y, x, y - reach, x + reach, y, x, y + reach }
    draw.polygon(corners, { outline = UNSEEN, width = 1.5 * pixel })
  end
end

---@param pixel number
return function(pixel)
  grid.paint(pixel)
  paint_view_frame(pixel)
  document.each_entry(assert(document.current), function(entry)
    local object = document.living(entry)
    if object then
      paint_unseen(object, pixel)
      overlays.draw_guides(object, pixel)
    end
  end)
  handles.paint(pixel)
end
