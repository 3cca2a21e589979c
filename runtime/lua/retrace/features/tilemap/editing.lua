-- How scripts change a `tilemap` component's cells.
local arguments = require("retrace.features.tilemap.arguments")
local changes = require("retrace.features.tilemap.changes")
local chunks = require("retrace.features.tilemap.chunks")
local core_component = require("retrace.core.objects.core_component")
local guard = require("retrace.base.guard")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local shown = require("retrace.features.tilemap.shown")
local store = require("retrace.core.store")
local tile_names = require("retrace.features.tilemap.tile_names")
local wording = require("retrace.base.wording")

local C = native.C

---What `tile` gives, or `{id, tileset}`, or just an id in the first tileset.
---@alias retrace.TileLike retrace.Tile|table|integer

---@class retrace.Tilemap
local Tilemap = {}

local SIDE = chunks.SIDE
local MOST_EARNING = 200000 -- changes
local SPAWNS_A_CHANGE = 15 -- what one change takes, in the watchdog's measure

---@param call string
---@param map retrace.Map
---@param column integer
---@param row integer
local function require_on_map(call, map, column, row)
  local data, far = map.data, C.TILED_SIDE_LIMIT
  if data.infinite and (math.abs(column) > far or math.abs(row) > far) then
    raise(
      "%s: column %s, row %s is past the limit of %d cells from the origin",
      call,
      column,
      row,
      far
    )
  elseif
    not data.infinite and (column < 0 or column >= data.columns or row < 0 or row >= data.rows)
  then
    local message = "%s: column %s, row %s is off the map, whose cells run from 0, 0 to %d, %d"
    raise(message, call, column, row, data.columns - 1, data.rows - 1)
  end
end

---The layer of the cell's topmost tile, or else the topmost tile layer.
---@param map retrace.Map
---@param column integer
---@param row integer
---@return retrace.MapLayer?
local function topmost_layer(map, column, row)
  local top
  for index = #map.layers, 1, -1 do
    local layer = map.layers[index]
    if layer.key and C.tilemap_cell(layer.data, column, row) ~= 0 then
      return layer
    end
    top = top or layer.key and layer
  end
  return top
end

---@param call string
---@param map retrace.Map
---@param name any
---@return retrace.MapLayer?
local function chosen_layer(call, map, name)
  local layer = name ~= nil and arguments.layer_named(map, name) or nil
  if layer and not layer.key then
    raise("%s: %s is not a tile layer", call, wording.show(name))
  end
  return layer
end

---@param holder table
---@param key any
---@return table
local function inner(holder, key)
  holder[key] = holder[key] or {}
  return holder[key]
end

---Notes one cell's new tile, in the form that `changes.with` takes.
---@param call string
---@param added table
---@param map retrace.Map
---@param layer retrace.MapLayer?
---@param column integer
---@param row integer
---@param tile any
local function add(call, added, map, layer, column, row, tile)
  local name, problem = tile_names.of(map, tile)
  if not name then
    raise("%s: %s", call, problem)
  end
  layer = layer
    or type(tile) == "table" and map.tile_layers[tile.layer] and arguments.layer_named(
      map,
      tile.layer
    )
    or topmost_layer(map, column, row)
  if not (layer and layer.key) then
    return raise("%s: %s has no tile layer to put it in", call, map.file)
  end
  local names =
    inner(inner(inner(added, layer.key), math.floor(row / SIDE)), math.floor(column / SIDE))
  names[row % SIDE * SIDE + column % SIDE] = name
end

---One callback may lay out a whole map, a cell at a time. So changes earn time from the watchdog,
---until there has been one for every cell: an endless loop is still caught.
---@param each retrace.ShownMap
local function earn_time(each)
  local data = each.source.data
  each.change_count = (each.change_count or 0) + 1
  if each.change_count <= math.min(data.columns * data.rows * data.layer_count, MOST_EARNING) then
    guard.watch.spawns = bit.tobit(guard.watch.spawns + SPAWNS_A_CHANGE)
  end
end

---@param component retrace.Tilemap
---@param added table
local function commit(component, added)
  phase.require_simulating()
  local state = core_component.values(component).tile_changes
  local each = shown.by_slot[store.slot_of(component.object)]
  earn_time(each)
  each.is_being_set = true
  core_component.write(component, "tile_changes", changes.with(state, added))
  each.is_being_set = false
end

---Puts a tile in a cell, or with nil clears it. Bodies, lasers and paths follow at once.
---@param column integer
---@param row integer
---@param tile retrace.TileLike?
---@param layer? string by default the tile's own, or else that of the cell's topmost tile, or else the top one
function Tilemap:set_tile(column, row, tile, layer)
  local map, added = arguments.map_of(self), {}
  arguments.require_cell(column, row)
  column, row = math.floor(column), math.floor(row)
  require_on_map("set_tile", map, column, row)
  add("set_tile", added, map, chosen_layer("set_tile", map, layer), column, row, tile)
  commit(self, added)
end

---The same for a rectangle of cells, and much quicker than one at a time. A function is asked for each
---cell's tile, row by row, and sees the map as it was before.
---@param column integer the first
---@param row integer the first
---@param columns integer
---@param rows integer
---@param tile retrace.TileLike|(fun(column: integer, row: integer): retrace.TileLike?)|nil
---@param layer? string
function Tilemap:fill(column, row, columns, rows, tile, layer)
  local map, added = arguments.map_of(self), {}
  arguments.require_cell(column, row)
  arguments.require_cell(columns, rows)
  local left, top = math.floor(column), math.floor(row)
  local right, bottom = left + math.floor(columns) - 1, top + math.floor(rows) - 1
  local chosen = chosen_layer("fill", map, layer)
  if right < left or bottom < top then
    return
  elseif columns * rows > C.TILED_CELL_LIMIT then
    raise("fill: that is more than the limit of %d cells", C.TILED_CELL_LIMIT)
  end
  require_on_map("fill", map, left, top)
  require_on_map("fill", map, right, bottom)
  for y = top, bottom do
    for x = left, right do
      local given = tile
      if type(tile) == "function" then
        given = tile(x, y)
      end
      add("fill", added, map, chosen, x, y, given)
    end
  end
  if arguments.map_of(self) ~= map then
    raise("fill: its function changed the tilemap's map; only return tiles from it")
  end
  commit(self, added)
end

return Tilemap
