-- The cells that play has changed: a `tilemap`'s `tile_changes`, and their mirror in C.
--
-- The state is a chunk's text by layer, then by row of chunks, then by column. No table in it is ever
-- changed: a write copies the three on the way to a chunk, so comparing two versions is quick too.
local chunks = require("retrace.features.tilemap.chunks")
local ffi = require("ffi")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local solids = require("retrace.features.tilemap.solids")
local tables = require("retrace.base.tables")
local tile_names = require("retrace.features.tilemap.tile_names")
local wording = require("retrace.base.wording")

local C = native.C

---@alias retrace.TileChanges table<string, table<integer, table<integer, string>>>

---A chunk of a layer, by its first cell.
---@class retrace.MapChunk
---@field layer integer
---@field left integer
---@field top integer

local changes = {}

local SIDE = chunks.SIDE
local NONE = {}
local palette = native.new("uint32_t[?]", chunks.CODES)

---@param list any
---@param is_valid fun(item: any): boolean
---@return boolean
local function is_by_place(list, is_valid)
  if type(list) ~= "table" then
    return false
  end
  for at, item in next, list do
    local is_place = type(at) == "number" and at % 1 == 0
    if not (is_place and math.abs(at) <= C.TILED_SIDE_LIMIT / SIDE and is_valid(item)) then
      return false
    end
  end
  return true
end

---@param row any
---@return boolean
local function is_row(row)
  return is_by_place(row, chunks.is_valid)
end

---Checks the state as a save or a script gives it.
---@param state table
---@return retrace.TileChanges?
---@return string? problem
function changes.check(state)
  local copy = {}
  for key, rows in next, state do
    if type(key) ~= "string" or not is_by_place(rows, is_row) then
      return nil, "change tiles with set_tile or fill, or set this to nil to undo every change"
    end
    copy[key] = {}
    for at, row in next, rows do
      copy[key][at] = tables.copy(row)
    end
  end
  return copy
end

---A version of the state that has more changes.
---@param state retrace.TileChanges?
---@param added table<string, table<integer, table<integer, table<integer, string>>>> tiles' names
---by cell, in place of each chunk's text
---@return retrace.TileChanges
function changes.with(state, added)
  state = tables.copy(state or NONE)
  for key, added_rows in pairs(added) do
    local rows = tables.copy(state[key] or NONE)
    for down, added_row in pairs(added_rows) do
      local row = tables.copy(rows[down] or NONE)
      for across, names in pairs(added_row) do
        row[across] = chunks.changed(row[across], names)
      end
      rows[down] = row
    end
    state[key] = rows
  end
  return state
end

---The layer with this key, made the shown map's own so that its cells can change.
---@param shown retrace.ShownMap
---@param key string
---@return retrace.MapLayer?
local function own_layer(shown, key)
  local source = shown.source
  local original = source.tile_layers[key]
  if not original then
    return nil
  elseif shown.map == source then
    shown.map = tables.copy(source, { layers = tables.copy(source.layers) })
  end
  local layers = shown.map.layers
  if layers[original.index] == original then
    local is_solid = solids.setting(original.properties) == true
    local edits = C.tilemap_edits_create(source.data, original.data, is_solid)
    layers[original.index] = tables.copy(original, {
      edits = ffi.gc(edits, C.tilemap_edits_destroy),
      data = C.tilemap_edits_layer(edits),
    })
  end
  return layers[original.index]
end

---@param shown retrace.ShownMap
---@param problem string
local function warn(shown, problem)
  local message = ("%s: changed tiles are not shown: %s"):format(shown.source.file, problem)
  if not shown.warned[message] then
    shown.warned[message] = true
    log.warn(message)
  end
end

---@param shown retrace.ShownMap
---@param layer retrace.MapLayer
---@param chunk retrace.MapChunk
---@param text string
---@return boolean collides_differently
local function set_chunk(shown, layer, chunk, text)
  local names = chunks.palette(text)
  for at, name in ipairs(names) do
    local cell, problem = tile_names.cell(shown.source, name)
    palette[at - 1] = cell or C.TILE_AS_ORIGINAL
    if problem then
      warn(shown, problem)
    end
  end
  return C.tilemap_edits_set(layer.edits, chunk.left, chunk.top, text, palette, #names)
end

---Visits the keys, in order, at which two tables differ.
---@param old table?
---@param new table?
---@param visit fun(key: any, old: any, new: any)
local function each_difference(old, new, visit)
  old, new = old or NONE, new or NONE
  local keys = {}
  for key, value in next, new do
    keys[#keys + 1] = value ~= old[key] and key or nil
  end
  for key in next, old do
    keys[#keys + 1] = new[key] == nil and key or nil
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    visit(key, old[key], new[key])
  end
end

---Brings the shown cells up to date with the state.
---@param shown retrace.ShownMap
---@return retrace.MapChunk[] chunks those that now collide differently
function changes.mirror(shown)
  local found, state = {}, shown.values.tile_changes
  each_difference(shown.mirrored, state, function(key, old_rows, new_rows)
    local layer = own_layer(shown, key)
    if not layer then
      if new_rows then
        warn(shown, "it has no tile layer " .. wording.show(key))
      end
      return
    end
    each_difference(old_rows, new_rows, function(down, old_row, new_row)
      each_difference(old_row, new_row, function(across, _, text)
        local chunk = { layer = layer.index, left = across * SIDE, top = down * SIDE }
        if set_chunk(shown, layer, chunk, text or chunks.UNCHANGED) then
          found[#found + 1] = chunk
        end
      end)
    end)
  end)
  shown.mirrored = state
  return found
end

---Starts again from a version of the map, which has none of the changes.
---@param shown retrace.ShownMap
---@param source retrace.Map
---@return retrace.MapChunk[] chunks those that collide differently from that version's
function changes.mirror_afresh(shown, source)
  shown.source, shown.map, shown.mirrored = source, source, nil
  return changes.mirror(shown)
end

return changes
