-- The inspector's overlay of shapes, which shows the invisible ones too.
local bounds = require("retrace.features.display.bounds")
local canvas = require("retrace.features.display.canvas")
local draw = require("retrace.features.display.draw_api")
local native = require("retrace.base.native")
local store = require("retrace.core.store")

local C = native.C

local MOST_SHAPES = 3000
local SOLID, SENSOR, NO_BODY = "#3fd0c9", "#9d8cff", "#8fa3b8"

local function color_of(slot)
  local owned = store.components[slot] --[[@as table<string, any>]]
  if not owned.body then
    return NO_BODY
  end
  return owned.body.sensor and SENSOR or SOLID
end

local function may_be_in_sight(slot, left, top, right, bottom)
  local at, half, scale =
    store.world.position[slot], store.world.shapes[slot].half_size, store.world.scale[slot]
  local reach = half.x * math.abs(scale.x) + half.y * math.abs(scale.y) + math.abs(at.z)
  return store.families[slot].parent ~= 0
    or (
      at.x + reach >= left
      and at.x - reach <= right
      and at.y + reach >= top
      and at.y - reach <= bottom
    )
end

---@type retrace.Overlay
return {
  label = "Shapes",
  doc = "Outlines: solid bodies in teal, sensors in violet, other shapes in grey",
  draw = function(_, pixel)
    local left, top, right, bottom = draw.visible()
    local count = 0
    for slot = 1, store.world.slot_count - 1 do
      local has_shape = store.has(slot, C.OBJECT_IN_PLAY)
        and store.world.shapes[slot].kind ~= C.SHAPE_NONE
      if has_shape and count < MOST_SHAPES and may_be_in_sight(slot, left, top, right, bottom) then
        local points = bounds.shape(slot, canvas.walk.alpha)
        local size = 2 * C.shape_piece_size(store.world.shapes + slot)
        local style = { color = color_of(slot), width = pixel, closed = size > 4 }
        for first = 1, #points, size do
          draw.polyline(table.move(points, first, first + size - 1, 1, {}), style)
        end
        count = count + 1
      end
    end
  end,
}
