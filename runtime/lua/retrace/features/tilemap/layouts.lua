-- A `tilemap`'s `layout`: an empty map that is described in Lua or a scene, and has no file. It is
-- turned into what Tiled would have saved, so that all the rest treats it like any other.
local file_kinds = require("retrace.base.file_kinds")
local json = require("retrace.base.json")
local native = require("retrace.base.native")
local schema = require("retrace.core.schema")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

native.include("formats/tiled.h")
local C = native.C

local layouts = {}

local LARGEST_TILE = 16384

---A check for a table that has these keys.
---@param declarations table<string, table>
---@param required string[]
---@return fun(given: any): table?, string?
local function record(declarations, required)
  local fields = {}
  for name, declaration in pairs(declarations) do
    fields[name] = schema.field(name, tables.copy(declaration, { optional = true }))
  end
  return function(given)
    if type(given) ~= "table" then
      return nil, wording.expected("a table", given)
    end
    local checked = {}
    for name, value in pairs(given) do
      if not fields[name] then
        return nil, wording.unknown("key", name, fields)
      end
      local is_square = name == "tile_size" and type(value) == "number"
      local kept, problem = types.check(fields[name], is_square and { value, value } or value)
      if problem then
        return nil, name .. ": " .. problem
      end
      checked[name] = schema.value_of(kept)
    end
    for _, name in ipairs(required) do
      if checked[name] == nil then
        return nil, ('"%s" is missing'):format(name)
      end
    end
    return checked
  end
end

---The declaration of a list. An item that is just text stands for what `expand` makes of it.
---@param check fun(given: any): table?, string?
---@param expand? fun(text: string): table
---@return table
local function list_of(check, expand)
  local function check_list(given)
    if not tables.is_list(given) then
      return nil, wording.expected("a list", given)
    end
    local list = {}
    for at, item in ipairs(given) do
      local checked, problem = check(expand and type(item) == "string" and expand(item) or item)
      if problem then
        return nil, ("item %d: %s"):format(at, problem)
      end
      list[at] = checked
    end
    return list
  end
  return { type = "table", check = check_list }
end

---@param given table
---@return table?
---@return string? problem
local function check_properties(given)
  for name, value in pairs(given) do
    local kind = type(value)
    local is_simple = kind == "string" or kind == "boolean" or (kind == "number" and value * 0 == 0)
    if type(name) ~= "string" or not is_simple then
      return nil, ("%s: %s"):format(name, wording.expected("a number, text or a boolean", value))
    end
  end
  return tables.copy(given)
end

local SIZE = { type = "vec", min = 0, max = LARGEST_TILE }
local TEXT, FLAG = { type = "string" }, { type = "boolean" }
local PROPERTIES = { type = "table", check = check_properties }
local SIDE = { type = "integer", min = 1, max = C.TILED_SIDE_LIMIT }
local GAP = { type = "integer", min = 0, max = LARGEST_TILE }

local check_tile = record({
  id = { type = "integer", min = 0, max = C.TILED_TILE_LIMIT - 1 },
  class = TEXT,
  solid = FLAG,
  properties = PROPERTIES,
}, { "id" })

local check_tileset = record({
  source = TEXT,
  name = TEXT,
  image = TEXT,
  tile_size = SIZE,
  margin = GAP,
  spacing = GAP,
  tiles = list_of(check_tile),
}, {})

local check_layer = record(
  { name = TEXT, solid = FLAG, visible = FLAG, properties = PROPERTIES },
  { "name" }
)

local check_map = record({
  columns = SIDE,
  rows = SIDE,
  tile_size = SIZE,
  isometric = FLAG,
  properties = PROPERTIES,
  tilesets = list_of(check_tileset, function(file)
    return file_kinds.of(file) == "picture" and { image = file } or { source = file }
  end),
  layers = list_of(check_layer, function(name)
    return { name = name }
  end),
}, { "columns", "rows", "tile_size", "tilesets" })

---@param given table
---@return table?
---@return string? problem
function layouts.check(given)
  local layout, problem = check_map(given)
  if not layout then
    return nil, problem
  end
  layout.layers = layout.layers or { { name = "tiles" } }
  if layout.columns * layout.rows * #layout.layers > C.TILED_CELL_LIMIT then
    return nil, ("its layers have more than the limit of %d cells"):format(C.TILED_CELL_LIMIT)
  end
  return layout
end

---@param holder {properties: table?, solid: boolean?}
---@return table
local function properties_of(holder)
  return json.object(tables.copy(holder.properties or {}, { solid = holder.solid }))
end

---@param tileset table
---@param cell retrace.Vec
---@return table
local function tiled_tileset(tileset, cell)
  if tileset.source then
    return { source = tileset.source }
  end
  local size, tiles = tileset.tile_size or cell, {}
  for at, tile in ipairs(tileset.tiles or {}) do
    tiles[at] = { id = tile.id, type = tile.class, properties = properties_of(tile) }
  end
  return {
    name = tileset.name or (tileset.image or ""):match("([^/\\]-)%.?%w*$"),
    image = tileset.image,
    tilewidth = size.x,
    tileheight = size.y,
    margin = tileset.margin,
    spacing = tileset.spacing,
    tiles = tiles,
  }
end

---The text of a map in Tiled's JSON, as if it lay in assets/.
---@param layout table a checked one
---@return string
function layouts.as_tiled(layout)
  local tilesets, layers = {}, {}
  for at, tileset in ipairs(layout.tilesets) do
    tilesets[at] = tiled_tileset(tileset, layout.tile_size)
  end
  for at, layer in ipairs(layout.layers) do
    layers[at] = {
      type = "tilelayer",
      name = layer.name,
      visible = layer.visible,
      properties = properties_of(layer),
    }
  end
  return json.encode({
    orientation = layout.isometric and "isometric" or "orthogonal",
    width = layout.columns,
    height = layout.rows,
    tilewidth = layout.tile_size.x,
    tileheight = layout.tile_size.y,
    properties = properties_of(layout),
    tilesets = tilesets,
    layers = layers,
  })
end

return layouts
