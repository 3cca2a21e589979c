-- Where a map's objects are, in the space of the object that shows the map.
local native = require("retrace.base.native")
local pose = require("retrace.core.pose")
local vec = require("retrace.base.vec")

native.include("visual/tilemap_solids.h")
local C = native.C

---@class retrace.MapPlacement
---@field origin retrace.Vec the point that Tiled places it by
---@field centre retrace.Vec of its box; a point's and a polyline's is the origin
---@field size retrace.Vec of that box, before the rotation
---@field corners retrace.Vec[] from the centre, before the rotation

local geometry = {}

local outline = native.new("Vec2[?]", C.TILE_OUTLINE_POINTS)
local point, box = native.new("Vec2"), native.new("Box")

---@param layer retrace.MapLayer
---@return retrace.Vec
function geometry.offset(layer)
  return vec(layer.data.offset.x, layer.data.offset.y)
end

---@param map retrace.Map
---@param object retrace.MapObject
---@return retrace.MapPlacement
function geometry.place(map, object)
  local count = C.tilemap_outline(map.data, object.data, outline)
  local left, top, right, bottom = 0, 0, 0, 0
  for at = 0, count - 1 do
    local x, y = outline[at].x, outline[at].y
    left, right = at == 0 and x or math.min(left, x), at == 0 and x or math.max(right, x)
    top, bottom = at == 0 and y or math.min(top, y), at == 0 and y or math.max(bottom, y)
  end
  local is_path = object.data.shape == C.TILED_POLYLINE
  local middle = is_path and vec.zero or vec((left + right) / 2, (top + bottom) / 2)
  local corners = {}
  for at = 1, count do
    corners[at] = vec(outline[at - 1].x, outline[at - 1].y) - middle
  end
  C.tilemap_object_origin(map.data, object.data, point)
  local origin = vec(point.x, point.y) + geometry.offset(object.layer)
  local centre = origin + middle:rotated(object.data.angle)
  return {
    origin = origin,
    centre = centre,
    size = vec(right - left, bottom - top),
    corners = corners,
  }
end

---The properties of a `shape` that is the object's, or nil if it has no area.
---@param map retrace.Map
---@param object retrace.MapObject
---@param placed retrace.MapPlacement
---@return table?
function geometry.shape(map, object, placed)
  local kind, size = object.data.shape, placed.size
  local is_upright = not map.data.isometric
  if kind == C.TILED_POLYLINE or size.x * size.y == 0 then
    return nil
  elseif
    kind == C.TILED_TILE
    or kind == C.TILED_TEXT
    or (is_upright and kind == C.TILED_RECTANGLE)
  then
    return { size = size }
  elseif is_upright and kind == C.TILED_ELLIPSE and object.data.size.x == object.data.size.y then
    return { radius = object.data.size.x / 2 }
  end
  return { points = placed.corners }
end

---The box round the map's cells, or round an infinite map's chunks.
---@param map retrace.Map
---@return retrace.Vec top_left
---@return retrace.Vec bottom_right
function geometry.bounds(map)
  C.tilemap_bounds(map.data, box)
  return vec(box.min.x, box.min.y), vec(box.max.x, box.max.y)
end

---@param owner retrace.Object the object that shows the map
---@param at retrace.Vec
---@return retrace.Vec
function geometry.to_world(owner, at)
  return pose.to_world(pose.of(owner.slot), at)
end

---@param owner retrace.Object
---@param at retrace.Vec
---@return number x not finite, if the scale is zero
---@return number y
function geometry.from_world(owner, at)
  local space = pose.of(owner.slot)
  if space.scale.x == 0 or space.scale.y == 0 then
    return math.huge, math.huge
  end
  local inside = pose.to_local(space, at)
  return inside.x, inside.y
end

return geometry
