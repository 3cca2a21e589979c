-- Names a tile as "ID FLIPS TILESET", which still means the same once a map has other tilesets, or
-- its tilesets more tiles. The empty name is no tile.
local ffi = require("ffi")
local native = require("retrace.base.native")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local C = native.C

local tile_names = {}

local FLIPS = tables.set_of_words("flip_x flip_y flip_diagonal")

---@param name string
---@return string
local function on_one_line(name)
  return (name:gsub("%c", " "))
end

---@param data any a `TiledMap`
---@param name string
---@return integer? cell
---@return string? problem
local function find_cell(data, name)
  local id_text, flips, wanted = name:match("^(%d+) ([0-7]) (.*)$")
  local id, known = tonumber(id_text) or math.huge, {}
  for index = 0, data.tileset_count - 1 do
    local tileset = data.tilesets[index]
    local own_name = on_one_line(ffi.string(tileset.name))
    known[own_name] = true
    if
      own_name == wanted
      and id < tileset.tile_count
      and data.tiles[tileset.first_tile + id].exists
    then
      return bit.lshift(tileset.first_tile + id + 1, C.TILED_CELL_SHIFT) + tonumber(flips)
    end
  end
  if known[wanted] then
    return nil, ("the tileset %s has no tile with the id %s"):format(wording.show(wanted), id_text)
  end
  return nil, wording.unknown("tileset", wanted or name, known)
end

---The cell that shows a named tile on a map.
---@param map retrace.Map
---@param name string
---@return integer? cell
---@return string? problem
function tile_names.cell(map, name)
  ---@type integer?, string?
  local cell, problem = name == "" and 0 or map.cells_by_name[name], nil
  if not cell then
    cell, problem = find_cell(map.data, name)
    map.cells_by_name[name] = cell
  end
  return cell, problem
end

---A tile may carry the game's own fields, so only one that looks like a flip is taken for a slip.
---@param tile table
---@return string? problem
local function flip_problem(tile)
  for key in pairs(tile) do
    if type(key) == "string" and not FLIPS[key] and key:find("flip", 1, true) == 1 then
      return wording.unknown("flip", key, FLIPS)
    end
  end
  return nil
end

---The name of a tile as a script gives it.
---@param map retrace.Map
---@param tile any
---@return string? name
---@return string? problem
function tile_names.of(map, tile)
  if not tile then
    return ""
  end
  local id, tileset, flips = tile, nil, 0
  if type(tile) == "table" then
    local problem = flip_problem(tile)
    if problem then
      return nil, problem
    end
    id, tileset = tile.id or tile[1], tile.tileset or tile[2]
    flips = (tile.flip_x and C.TILED_FLIP_X or 0)
      + (tile.flip_y and C.TILED_FLIP_Y or 0)
      + (tile.flip_diagonal and C.TILED_FLIP_DIAGONAL or 0)
  end
  if type(id) ~= "number" or id % 1 ~= 0 or id < 0 or id >= 2 ^ 31 then
    return nil, wording.expected("a tile, such as 3 or { id = 3 }, or nil", tile)
  elseif tileset ~= nil and type(tileset) ~= "string" then
    return nil, "tileset: " .. wording.expected("a tileset's name", tileset)
  end
  tileset = tileset or map.data.tileset_count > 0 and ffi.string(map.data.tilesets[0].name) or ""
  local name = ("%d %d %s"):format(id, flips, on_one_line(tileset))
  local cell, problem = tile_names.cell(map, name)
  return cell and name, problem
end

return tile_names
