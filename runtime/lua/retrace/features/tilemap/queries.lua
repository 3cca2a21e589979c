-- What scripts can ask a `tilemap` component. Points are in the world, and cells count from 0.
local arguments = require("retrace.features.tilemap.arguments")
local ffi = require("ffi")
local geometry = require("retrace.features.tilemap.geometry")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local pose = require("retrace.core.pose")
local properties = require("retrace.features.tilemap.properties")
local shown = require("retrace.features.tilemap.shown")
local solids = require("retrace.features.tilemap.solids")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local C = native.C

---@class retrace.Tile
---@field id integer within its tileset, as Tiled shows it
---@field tileset string
---@field class string
---@field properties table
---@field layer string
---@field column integer
---@field row integer
---@field solid boolean whether any of it collides
---@field flip_x? true
---@field flip_y? true
---@field flip_diagonal? true swaps its x and y, before the other two

---An object as it was placed in Tiled.
---@class retrace.Marker
---@field id integer
---@field name string
---@field class string
---@field layer string
---@field position retrace.Vec its centre
---@field size retrace.Vec
---@field angle number
---@field points retrace.Vec[] its outline or path
---@field properties table
---@field object? retrace.Object what was spawned from it, while that lives

---A tile map's properties are its fields.
---@class retrace.Tilemap : retrace.Component
local Tilemap = {}

local map_of, layer_named, require_cell =
  arguments.map_of, arguments.layer_named, arguments.require_cell

local point = native.new("Vec2")

---@param map retrace.Map
---@param layer retrace.MapLayer
---@param column number
---@param row number
---@return retrace.Tile?
local function tile_in(map, layer, column, row)
  local cell = C.tilemap_cell(layer.data, column, row)
  if cell == 0 then
    return nil
  end
  local tile, setting = C.tilemap_tile(map.data, cell), solids.setting(layer.properties)
  return {
    id = tile.id,
    tileset = ffi.string(map.data.tilesets[tile.tileset].name),
    class = ffi.string(tile.class_name),
    properties = properties.read(tile.properties),
    layer = layer.name,
    column = math.floor(column),
    row = math.floor(row),
    solid = setting ~= false and C.tilemap_is_solid(map.data, cell, setting == true),
    flip_x = bit.band(cell, C.TILED_FLIP_X) ~= 0 or nil,
    flip_y = bit.band(cell, C.TILED_FLIP_Y) ~= 0 or nil,
    flip_diagonal = bit.band(cell, C.TILED_FLIP_DIAGONAL) ~= 0 or nil,
  }
end

---The first tile that `look` finds in the named layer, or else from the top layer down.
---@param map retrace.Map
---@param name string?
---@param look fun(layer: retrace.MapLayer): retrace.Tile?
---@return retrace.Tile?
local function topmost(map, name, look)
  local layers = name ~= nil and { layer_named(map, name) } or map.layers
  for index = #layers, 1, -1 do
    local tile = look(layers[index])
    if tile then
      return tile
    end
  end
  return nil
end

---The tile in a cell: that of the named layer, or else the topmost.
---@param column integer
---@param row integer
---@param layer? string
---@return retrace.Tile?
function Tilemap:tile(column, row, layer)
  local map = map_of(self)
  require_cell(column, row)
  return topmost(map, layer, function(each)
    return tile_in(map, each, column, row)
  end)
end

---The same for the cell under a point.
---@param at retrace.VecLike
---@param layer? string
---@return retrace.Tile?
function Tilemap:tile_at(at, layer)
  local map, owner = map_of(self)
  local x, y = geometry.from_world(owner, vec.from(at))
  return topmost(map, layer, function(each)
    C.tilemap_coordinates(map.data, x - each.data.offset.x, y - each.data.offset.y, point)
    return tile_in(map, each, point.x, point.y)
  end)
end

---The cell under a point, which may be off the map.
---@param at retrace.VecLike
---@return integer column
---@return integer row
function Tilemap:cell_at(at)
  local map, owner = map_of(self)
  local x, y = geometry.from_world(owner, vec.from(at))
  C.tilemap_coordinates(map.data, x, y, point)
  return math.floor(point.x), math.floor(point.y)
end

---The middle of a cell.
---@param column integer
---@param row integer
---@return retrace.Vec
function Tilemap:cell_position(column, row)
  local map, owner = map_of(self)
  require_cell(column, row)
  C.tilemap_point(map.data, column + 0.5, row + 0.5, point)
  return geometry.to_world(owner, vec(point.x, point.y))
end

---A cell's width and height, before the object's scale.
---@return retrace.Vec
function Tilemap:cell_size()
  local data = map_of(self).data
  return vec(data.tile_width, data.tile_height)
end

---How many cells the map has. An infinite map's are those of its chunks, which may start anywhere.
---@return integer columns
---@return integer rows
---@return integer first_column
---@return integer first_row
function Tilemap:grid()
  local area = map_of(self).data.area
  return area.right - area.left + 1, area.bottom - area.top + 1, area.left, area.top
end

---The map's width and height, before the object's scale.
---@return retrace.Vec
function Tilemap:size()
  local from, to = geometry.bounds((map_of(self)))
  return to - from
end

---The box round the map in the world, as `rt.camera.bounds` takes it.
---@return number[] box x, y, width and height
function Tilemap:bounds()
  local map, owner = map_of(self)
  local from, to = geometry.bounds(map)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, corner in ipairs({ from, to, vec(from.x, to.y), vec(to.x, from.y) }) do
    local at = geometry.to_world(owner, corner)
    left, top = math.min(left, at.x), math.min(top, at.y)
    right, bottom = math.max(right, at.x), math.max(bottom, at.y)
  end
  return { left, top, right - left, bottom - top }
end

---The names of the layers, bottom first.
---@return string[]
function Tilemap:layers()
  local names = {}
  for index, layer in ipairs(map_of(self).layers) do
    names[index] = layer.name
  end
  return names
end

---The custom properties of a layer, or else of the map.
---@param layer? string
---@return table
function Tilemap:properties(layer)
  local map = map_of(self)
  return layer ~= nil and plain.copy(layer_named(map, layer).properties)
    or properties.read(map.data.properties)
end

---@param map retrace.Map
---@param owner retrace.Object
---@param object retrace.MapObject
---@return retrace.Marker
local function marker_of(map, owner, object)
  local data, placed, points = object.data, geometry.place(map, object), {}
  for at, corner in ipairs(placed.corners) do
    points[at] = geometry.to_world(owner, placed.centre + corner:rotated(data.angle))
  end
  local spawned = (shown.by_slot[owner.slot].values.spawned or {})[object.key]
  return {
    id = data.id,
    name = ffi.string(data.name),
    class = ffi.string(data.class_name),
    layer = object.layer.name,
    position = geometry.to_world(owner, placed.centre),
    size = placed.size,
    angle = pose.angle_to_world(pose.of(owner.slot), data.angle),
    points = points,
    properties = properties.of_object(map.data, data),
    object = spawned and store.is_alive(spawned) and spawned or nil,
  }
end

---The map's objects, spawned or not: all of them, or those with this id, name, class or layer.
---@param which? string|integer
---@return retrace.Marker[]
function Tilemap:markers(which)
  local map, owner = map_of(self)
  local found = {}
  for _, layer in ipairs(map.layers) do
    for _, object in ipairs(layer.objects) do
      local data = object.data
      local is_named = which == ffi.string(data.name) or which == ffi.string(data.class_name)
      if which == nil or which == layer.name or which == data.id or is_named then
        found[#found + 1] = marker_of(map, owner, object)
      end
    end
  end
  return found
end

return Tilemap
