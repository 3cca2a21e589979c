-- A stage, in the form that its file has, and the changes that playing and editing make to one.

local kinds = require("connect.kinds")

---@class connect.Piece
---@field type string
---@field cell integer[] column and row, from 0 at the top left
---@field locked? boolean only false unlocks it
---@field [string] any the field that its kind turns

---@class connect.Stage
---@field format? integer
---@field name? string
---@field author? string
---@field note? string shown to the player
---@field size integer[]
---@field pieces connect.Piece[]
---@field tray? table<string, integer>

local stages = {
  KEYS = { "format", "name", "author", "note", "size", "pieces", "tray" },
  MAX_SIDE = 64,
  MAX_IN_TRAY = 999,
}

---A deep copy of plain data.
---@generic T
---@param value T
---@return T
function stages.copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in next, value do
    copy[key] = stages.copy(item)
  end
  return copy
end

---Whether two pieces of plain data are alike all the way down.
---@return boolean
function stages.same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" or rawequal(a, b) then
    return a == b
  end
  for key, item in next, a do
    if not stages.same(item, b[key]) then
      return false
    end
  end
  for key in next, b do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---@param stage connect.Stage
---@param x integer
---@param y integer
---@return boolean
function stages.contains(stage, x, y)
  return x >= 0 and y >= 0 and x < stage.size[1] and y < stage.size[2]
end

---A number for the cell, which rises in reading order.
---@param x integer
---@param y integer
---@return integer
function stages.key(x, y)
  return y * stages.MAX_SIDE + x
end

---@param stage connect.Stage
---@param x integer
---@param y integer
---@return connect.Piece?
---@return integer? index
function stages.piece_at(stage, x, y)
  for index, piece in ipairs(stage.pieces) do
    if piece.cell[1] == x and piece.cell[2] == y then
      return piece, index
    end
  end
end

---Takes away and returns the piece in a cell, if there is one.
---@param stage connect.Stage
---@param x integer
---@param y integer
---@return connect.Piece?
function stages.remove(stage, x, y)
  local _, index = stages.piece_at(stage, x, y)
  return index and table.remove(stage.pieces, index)
end

---@param stage connect.Stage
---@param name string
---@return integer
function stages.in_tray(stage, name)
  return stage.tray and stage.tray[name] or 0
end

---@param stage connect.Stage
---@param name string
---@param change integer
function stages.add_to_tray(stage, name, change)
  stage.tray = stage.tray or {}
  stage.tray[name] = stages.in_tray(stage, name) + change
end

---A piece in its kind's first position.
---@param name string
---@param x integer
---@param y integer
---@return connect.Piece
function stages.new_piece(name, x, y)
  local piece = { type = name, cell = { x, y } }
  local turns = kinds.get(name).turns
  if turns then
    piece[turns.field] = turns.values[1]
  end
  return piece
end

---How many quarter turns the piece is from its kind's first position.
---@param piece connect.Piece
---@return integer
function stages.quarter_turns(piece)
  local turns = kinds.get(piece.type).turns
  for index, value in ipairs(turns and turns.values or {}) do
    if turns and piece[turns.field] == value then
      return index - 1
    end
  end
  return 0
end

---Turns the piece clockwise. Returns false for one that does not turn.
---@param piece connect.Piece
---@param quarters integer
---@return boolean
function stages.turn(piece, quarters)
  local turns = kinds.get(piece.type).turns
  if turns then
    piece[turns.field] = turns.values[(stages.quarter_turns(piece) + quarters) % #turns.values + 1]
  end
  return turns ~= nil
end

---The piece in each position that it can be turned to, starting with its own.
---@param piece connect.Piece
---@return connect.Piece[]
function stages.positions(piece)
  local turns = kinds.get(piece.type).turns
  local positions = {}
  for index = 1, turns and #turns.values or 1 do
    positions[index] = stages.copy(piece)
    stages.turn(positions[index], index - 1)
  end
  return positions
end

---Whether the player may pick the piece up.
---@param piece connect.Piece
---@return boolean
function stages.is_loose(piece)
  return piece.locked == false and not kinds.get(piece.type).anchored
end

---For each paired piece that has a twin, the next of its kind in the stage's list.
---@param stage connect.Stage
---@return table<connect.Piece, connect.Piece>
function stages.twins(stage)
  local twins, first, last = {}, {}, {}
  for _, piece in ipairs(stage.pieces) do
    if kinds.get(piece.type).paired then
      if last[piece.type] then
        twins[last[piece.type]], twins[piece] = piece, first[piece.type]
      end
      first[piece.type], last[piece.type] = first[piece.type] or piece, piece
    end
  end
  return twins
end

return stages
