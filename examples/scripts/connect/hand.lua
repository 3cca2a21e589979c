-- A piece that the pointer is carrying. The stage itself is left alone until the piece is put down.
local stages = require("connect.stage")

---@class connect.Hand plain data; it has no piece while it is empty
---@field piece? connect.Piece
---@field from? integer[] the cell that it came from; nil for the tray
---@field start? retrace.Vec where it was picked up
---@field dragged? boolean

local DRAG = 8 -- pixels; a shorter move is a click

local hands = {}

---@param piece connect.Piece
---@param from integer[]?
---@param pointer retrace.Vec
---@return connect.Hand
function hands.take(piece, from, pointer)
  return { piece = stages.copy(piece), from = from, start = pointer, dragged = false }
end

---@param hand connect.Hand
---@param pointer retrace.Vec
function hands.follow(hand, pointer)
  hand.dragged = hand.dragged or pointer:distance(hand.start) > DRAG
end

---Whether the piece can be put down in the cell.
---@param hand connect.Hand
---@param stage connect.Stage
---@param cell integer[]?
---@return boolean
function hands.fits(hand, stage, cell)
  return cell ~= nil
    and (stages.same(cell, hand.from) or not stages.piece_at(stage, cell[1], cell[2]))
end

---A copy of the stage with the piece in the cell, or without it if it does not fit there.
---@param hand connect.Hand
---@param stage connect.Stage
---@param cell integer[]?
---@return connect.Stage
function hands.placed(hand, stage, cell)
  local result = stages.copy(stage)
  local index = #result.pieces + 1
  if hand.from then
    index = select(2, stages.piece_at(result, hand.from[1], hand.from[2]))
    table.remove(result.pieces, index)
  end
  if cell and hands.fits(hand, stage, cell) then
    local piece = stages.copy(hand.piece)
    piece.cell = { cell[1], cell[2] }
    table.insert(result.pieces, index, piece)
  end
  return result
end

return hands
