-- The text that holds the changed cells of one chunk of a layer. It never changes, so rewind and
-- saves can keep it as it is, and it names tiles rather than numbering them, so it outlasts edits
-- to the map's file.
--
-- First comes a two-letter code for each cell, row by row; ".." is a cell that has not been changed.
-- Then each code in use has a line: the code, a tab and a tile's name, which is empty for no tile.
local ffi = require("ffi")
local native = require("retrace.base.native")

native.include("visual/tilemap_edits.h")
local C = native.C

local chunks = {}

---@type integer
chunks.SIDE = C.TILE_CHUNK_SIDE

local LETTERS, FIRST_LETTER = C.TILE_CODE_LETTERS, ("a"):byte()
local CELLS = chunks.SIDE * chunks.SIDE

---How many codes there are.
chunks.CODES = LETTERS * LETTERS

---A chunk with no changes.
chunks.UNCHANGED = (".."):rep(CELLS)

local codes = native.new("char[?]", 2 * CELLS)

---@param text any
---@return boolean
function chunks.is_valid(text)
  return type(text) == "string" and #text >= 2 * CELLS
end

---The names of the tiles that a chunk uses, in the order of their codes.
---@param text string
---@return string[]
function chunks.palette(text)
  local names = {}
  for name in text:sub(2 * CELLS + 1):gmatch("\t([^\n]*)\n") do
    if #names < chunks.CODES then
      names[#names + 1] = name
    end
  end
  return names
end

---@param text string
---@param changes table<integer, string> names by cell, counting from 0
---@return string
local function put(text, changes)
  local lines = text:sub(2 * CELLS + 1)
  ffi.copy(codes, text, 2 * CELLS)
  for cell, name in pairs(changes) do
    local line = "\t" .. name .. "\n"
    local at = lines:find(line, 3, true)
    if not at then
      local count = #chunks.palette(chunks.UNCHANGED .. lines)
      local code =
        string.char(FIRST_LETTER + math.floor(count / LETTERS), FIRST_LETTER + count % LETTERS)
      at, lines = #lines + 3, lines .. code .. line
    end
    codes[2 * cell], codes[2 * cell + 1] = lines:byte(at - 2, at - 1)
  end
  return ffi.string(codes, 2 * CELLS) .. lines
end

---The same cells, without the lines that none of them uses any more.
---@param text string
---@return string
local function compacted(text)
  local palette, names = chunks.palette(text), {}
  for cell = 0, CELLS - 1 do
    local high, low = text:byte(2 * cell + 1, 2 * cell + 2)
    names[cell] = palette[(high - FIRST_LETTER) * LETTERS + low - FIRST_LETTER + 1]
  end
  return put(chunks.UNCHANGED, names)
end

---A chunk with some of its cells changed.
---@param text string?
---@param changes table<integer, string> names by cell, counting from 0
---@return string
function chunks.changed(text, changes)
  text = text or chunks.UNCHANGED
  if #chunks.palette(text) + CELLS > chunks.CODES then
    text = compacted(text)
  end
  return put(text, changes)
end

return chunks
