-- Draws a map's layers, and the tiles of the objects that it has spawned.
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local color = require("retrace.base.color")
local draw = require("retrace.features.display.draw_api")
local ffi = require("ffi")
local geometry = require("retrace.features.tilemap.geometry")
local native = require("retrace.base.native")
local vec = require("retrace.base.vec")

native.include("render/canvas.h")
native.include("render/tiles.h")
local C = native.C

local painting = {}

local ALIGNS, VALIGNS = { "left", "center", "right" }, { "top", "middle", "bottom" }
local LARGEST_TEXT = 512
local NONE = {}
local origin, piece = native.new("Vec2"), native.new("TilePiece")
local painter, bounds = native.new("TilePainter", { walk = canvas.walk }), native.new("Box")

---@param map retrace.Map
---@param sorting integer a `TileSorting`
local function prepare_painter(map, sorting)
  painter.map, painter.textures = map.data, map.textures
  painter.seconds, painter.sorting = draw.time(), sorting
end

---Whether a layer is the floor of an isometric map, which is often made of blocks.
---@param map retrace.Map
---@param layer retrace.MapLayer
---@return boolean
local function is_isometric_floor(map, layer)
  if not map.data.isometric or layer.properties.layer ~= nil then
    return false
  end
  for _, each in ipairs(map.layers) do
    if each.data.kind == C.TILED_TILE_LAYER then
      return each == layer
    end
  end
  return false
end

---@param map retrace.Map
---@param layer retrace.MapLayer
---@return integer sorting a `TileSorting`
local function sorting_of(map, layer)
  local setting = layer.properties.y_sort
  if not canvas.walk.y_sort or setting == false or setting == "false" then
    return C.TILES_FLAT
  elseif setting then
    return C.TILES_ALL
  end
  return is_isometric_floor(map, layer) and C.TILES_FLAT or C.TILES_TALL
end

---How far the view has moved from where parallax shifts nothing, in the map's space.
---@param owner retrace.Object
---@param map retrace.Map
---@param mode string
---@return number x
---@return number y
local function travel(owner, map, mode)
  if mode == "off" then
    return 0, 0
  end
  local camera_x, camera_y = camera.drawing:drawn_pose()
  local x, y = geometry.from_world(owner, vec(camera_x, camera_y))
  if mode == "origin" then
    return x - map.data.parallax_origin.x, y - map.data.parallax_origin.y
  end
  local _, _, width, height = camera.drawing:area()
  local home_x, home_y = geometry.from_world(owner, vec(width / 2, height / 2))
  return x - home_x, y - home_y
end

---@param renderer any
---@param object any a `TiledObject`
---@param tint any
local function paint_text(renderer, object, tint)
  local text, depth = object.text, C.canvas_depth(renderer)
  local ink = text.color
  if C.canvas_push(renderer) then
    C.canvas_transform(renderer, origin.x, origin.y, object.angle, 1, 1)
    C.canvas_tint(renderer, tint)
    draw.text(ffi.string(text.text), object.size.x * text.align.x, object.size.y * text.align.y, {
      size = math.min(text.size, LARGEST_TEXT),
      color = color.new(ink.r, ink.g, ink.b, ink.a * object.opacity),
      align = ALIGNS[text.align.x * 2 + 1],
      valign = VALIGNS[text.align.y * 2 + 1],
      wrap = text.wrap and math.max(object.size.x, 0) or nil,
    })
    C.canvas_pop_to(renderer, depth)
  end
end

---@param renderer any
---@param map retrace.Map
---@param layer retrace.MapLayer
---@param spawned table<string, any> by key, those that draw themselves
local function paint_objects(renderer, map, layer, spawned)
  local tint = layer.data.tint
  for _, object in ipairs(layer.objects) do
    local data = object.data
    if data.visible and rawequal(spawned[object.key], nil) then
      C.tilemap_object_origin(map.data, data, origin)
      if data.shape == C.TILED_TILE then
        C.tiles_draw_object(renderer, painter, data, origin.x, origin.y, data.angle, tint)
      elseif data.shape == C.TILED_TEXT then
        paint_text(renderer, data, tint)
      end
    end
  end
end

---Draws a range of layers, in the space of the object that shows the map.
---@param renderer any
---@param shown retrace.ShownMap
---@param first integer
---@param last integer
function painting.layers(renderer, shown, first, last)
  local map, values, depth = shown.map, shown.values, C.canvas_depth(renderer)
  for index = first, math.min(last, #map.layers) do
    local layer = map.layers[index]
    local data = layer.data
    if data.visible and C.canvas_push(renderer) then
      local x, y, slack_x, slack_y = 0, 0, 1 - data.parallax.x, 1 - data.parallax.y
      if slack_x ~= 0 or slack_y ~= 0 then
        x, y = travel(shown.owner, map, values.parallax)
      end
      x, y = data.offset.x + x * slack_x, data.offset.y + y * slack_y
      C.canvas_transform(renderer, x, y, 0, 1, 1)
      prepare_painter(map, sorting_of(map, layer))
      if data.kind ~= C.TILED_OBJECT_LAYER then
        C.tiles_draw_layer(renderer, painter, map.finder, data)
      elseif values.objects then
        paint_objects(renderer, map, layer, values.spawned or NONE)
      end
      C.canvas_pop_to(renderer, depth)
    end
  end
end

---Draws a tile object, centred.
---@param renderer any
---@param map retrace.Map
---@param object retrace.MapObject?
function painting.tile_object(renderer, map, object)
  if object and object.data.shape == C.TILED_TILE and object.layer.data.visible then
    local data, tint, quad = object.data, object.layer.data.tint, piece.quad
    C.tilemap_object_piece(map.data, data, -1, piece)
    local x, y = -quad.x - quad.width / 2, -quad.y - quad.height / 2
    prepare_painter(map, C.TILES_FLAT)
    C.tiles_draw_object(renderer, painter, data, x, y, 0, tint)
  end
end

---How far below its origin the object that draws a map's layers is sorted: by the map's top, so that
---its ground is behind all that stands on it.
---@param map retrace.Map
---@return number
function painting.foot_of_layers(map)
  C.tilemap_bounds(map.data, bounds)
  return math.min(bounds.min.y, 0)
end

---The same for the object that draws a tile object, centred.
---@param object retrace.MapObject?
---@return number
function painting.foot_of_object(object)
  return object and object.data.size.y / 2 or 0
end

return painting
