-- Loads Tiled maps from the project, and remembers the last good version of each.
local assets = require("retrace.project.assets")
local ffi = require("ffi")
local hooks = require("retrace.base.hooks")
local layouts = require("retrace.features.tilemap.layouts")
local native = require("retrace.base.native")
local paths = require("retrace.features.tilemap.paths")
local pictures = require("retrace.features.display.pictures")
local properties = require("retrace.features.tilemap.properties")
local tables = require("retrace.base.tables")

native.include("base/hash.h")
native.include("formats/tiled.h")
native.include("render/tiles.h")
local C = native.C

---@class retrace.MapLayer
---@field data any its `TiledLayer`
---@field index integer
---@field name string
---@field properties table its own, over those of its groups
---@field objects retrace.MapObject[]
---@field key? string of a tile layer: its name, and a count if a lower one has that too
---@field edits? any the `TileEdits` that holds its data, once play has changed that

---@class retrace.MapObject
---@field data any its `TiledObject`
---@field key string its id as text, or a stand-in where that is missing or taken
---@field layer retrace.MapLayer

---One version of a map. It never changes.
---@class retrace.Map
---@field file string
---@field project_file? string the Tiled project that its classes come from
---@field data any the `TiledMap`
---@field finder any a `TileFinder`
---@field textures any one for each image
---@field pictures retrace.Picture[]
---@field layers retrace.MapLayer[]
---@field objects table<string, retrace.MapObject> by key
---@field digests table<string, any> of the files that it was read from, but for pictures
---@field sizes table<retrace.Picture, string> what the pictures measured then
---@field tile_layers table<string, retrace.MapLayer> by key
---@field cells_by_name table<string, integer> a cache for tile_names.lua
---@field common_solids table<integer, retrace.Description> a cache for solids.lua, as is the next
---@field gatherer? any a `TileSolids`

local maps = {}

-- Each transparent colour makes another copy of its picture.
local MOST_COLOR_KEYS = 4

-- Maps of Automapping rules use five marker tiles that are built into Tiled, and have no file.
local MARKER_TILES = [[<tileset name="Automapping Rules" tilewidth="32" tileheight="32">
  <tile id="0"/><tile id="1"/><tile id="2"/><tile id="3"/><tile id="4"/></tileset>]]

---@type table<string, retrace.Map> by project path
maps.known = {}

---The files that the last attempt at each map asked for, found or not.
---@type table<string, table<string, true>>
maps.uses = {}

---The text of each map that has no file, by the name that stands for one.
---@type table<string, string>
local unfiled = {}

---@type table<table, string> those names, by layout
local layout_names = setmetatable({}, { __mode = "k" })

---@param bytes string?
---@return any
local function digest_of(bytes)
  return bytes and C.hash_bytes(0, bytes, #bytes)
end

---@param picture retrace.Picture
---@return string
local function size_of(picture)
  return picture.is_loaded and picture.width .. "x" .. picture.height or ""
end

---@param reader any
---@param map retrace.Map
---@param wanted any
---@return string? problem
local function answer(reader, map, wanted)
  local text = wanted.kind == C.TILED_MAP_FILE and unfiled[map.file]
    or ffi.string(wanted.path):find(":/automap%-tiles%.tsx$") and MARKER_TILES
  if text then
    C.tiled_give_file(reader, text, #text)
    return nil
  end
  local file, problem = paths.resolve(ffi.string(wanted.path))
  if not file then
    return problem
  end
  maps.uses[map.file][file] = true
  hooks.emit("file_used", file)
  if wanted.kind == C.TILED_IMAGE_FILE then
    local picture = pictures.get(file)
    map.sizes[picture] = size_of(picture)
    C.tiled_give_image(reader, picture.is_loaded and picture.width or 0, picture.height)
    return nil
  end
  local bytes, reason = assets.read(file)
  if bytes then
    map.digests[file] = digest_of(bytes)
    C.tiled_give_file(reader, bytes, #bytes)
  end
  return reason
end

---@param map retrace.Map
---@return string? problem
local function add_pictures(map)
  local by_path, real_names = {}, {}
  map.textures = native.new("Texture *[?]", map.data.image_count + 1)
  for index = 0, map.data.image_count - 1 do
    local named, key = ffi.string(map.data.images[index].path), map.data.images[index].transparent
    -- By its real name, or each spelling of it would get copies of its own.
    real_names[named] = real_names[named] or paths.resolve(named) or named
    local path = real_names[named]
    local by_key = by_path[path] or {}
    if not by_key[key] then
      if #tables.keys(by_key) == MOST_COLOR_KEYS then
        local message = "%s: %s has more than the limit of %d transparent colours"
        return message:format(map.file, path, MOST_COLOR_KEYS)
      end
      by_key[key] = pictures.get(path, key >= 0 and key or nil)
      table.insert(map.pictures, by_key[key])
    end
    by_path[path], map.textures[index] = by_key, by_key[key].texture
  end
  return nil
end

---@param map retrace.Map
---@param index integer
---@return retrace.MapLayer
local function read_layer(map, index)
  local data = map.data.layers + (index - 1)
  local group = map.layers[data.group + 1]
  local layer = { data = data, index = index, name = ffi.string(data.name), objects = {} }
  layer.properties = tables.copy(group and group.properties or {}, properties.read(data.properties))
  if data.kind == C.TILED_TILE_LAYER then
    local count = 1
    layer.key = layer.name
    while map.tile_layers[layer.key] do
      count = count + 1
      layer.key = ("%s#%d"):format(layer.name, count)
    end
    map.tile_layers[layer.key] = layer
  end
  for at = 1, data.object_count do
    local object = { data = data.objects + (at - 1), layer = layer }
    object.key = tostring(object.data.id)
    if object.data.id == 0 or map.objects[object.key] then
      object.key = ("%d/%d"):format(index, at)
    end
    layer.objects[at], map.objects[object.key] = object, object
  end
  return layer
end

---@param file string
---@return retrace.Map?
---@return string? problem
local function read(file)
  local map = { file = file, pictures = {}, layers = {}, objects = {}, digests = {}, sizes = {} }
  map.tile_layers, map.cells_by_name, map.common_solids = {}, {}, {}
  local reader = ffi.gc(C.tiled_open(file), C.tiled_close)
  map.project_file = not unfiled[file] and paths.project_file_of(file) or nil
  if map.project_file then
    C.tiled_use_project(reader, map.project_file)
  end
  local wanted, own_problem = C.tiled_wanted(reader), nil
  maps.uses[file] = {}
  while wanted ~= nil do
    local problem = answer(reader, map, wanted)
    if problem then
      own_problem = wanted.kind == C.TILED_MAP_FILE and problem or nil
      C.tiled_refuse(reader, problem)
    end
    wanted = C.tiled_wanted(reader)
  end
  local data = C.tiled_finish(reader, native.error)
  C.tiled_close(ffi.gc(reader, nil))
  if data == nil then
    local problem = own_problem or native.error_message()
    -- Nobody can see the text that a layout was turned into, so a place in it is no help.
    return nil,
      unfiled[file] and (problem:gsub("^assets/%(layout %x+%):%d+:%d+", "layout")) or problem
  end
  map.data = ffi.gc(data, C.tiled_free)
  map.finder = ffi.gc(C.tilemap_finder_create(data), C.tilemap_finder_destroy)
  for index = 1, data.layer_count do
    map.layers[index] = read_layer(map, index)
  end
  local problem = add_pictures(map)
  return not problem and map or nil, problem
end

---@param map retrace.Map
---@return boolean
local function is_current(map)
  if not unfiled[map.file] and map.project_file ~= paths.project_file_of(map.file) then
    return false
  end
  for file, digest in next, map.digests do
    if digest_of((assets.read(file))) ~= digest then
      return false
    end
  end
  for picture, size in next, map.sizes do
    if size_of(assets.use(picture)) ~= size then
      return false
    end
  end
  return true
end

---The map as its files are now. If they have not changed, it is the same table as before.
---@param file string a project path
---@return retrace.Map?
---@return string? problem
function maps.load(file)
  local known = maps.known[file]
  if known and is_current(known) then
    return known
  end
  local map, problem = read(file)
  maps.known[file] = map or known
  if map and known then
    -- The collector cannot see how large the versions that it has yet to free are.
    collectgarbage("step", math.ceil(map.data.columns * map.data.rows / 256))
  end
  return map, problem
end

---The project path of a `tilemap`'s map. A layout has one that names no file.
---@param values {map: string?, layout: table?}
---@return string?
function maps.file_of(values)
  local layout = values.layout
  if layout and not layout_names[layout] then
    local text = layouts.as_tiled(layout)
    layout_names[layout] = ("assets/(layout %s)"):format(bit.tohex(digest_of(text), 16))
    unfiled[layout_names[layout]] = text
  end
  return layout and layout_names[layout] or values.map and assets.file_of(values.map)
end

---The last good version of a component's map.
---@param values {map: string?, layout: table?}
---@return retrace.Map?
function maps.get(values)
  local file = maps.file_of(values)
  return file and (maps.known[file] or maps.load(file)) or nil
end

return maps
