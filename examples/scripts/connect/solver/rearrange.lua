-- Solves a stage that adding pieces cannot win, by moving and turning its unlocked pieces too.

local beam = require("connect.beam")
local search = require("connect.solver.search")
local stages = require("connect.stage")

-- Returns the stage with its loose pieces back in the tray, those pieces, and the places in its
-- list of the pieces that can only be turned.
local function lift(stage)
  local bare, loose, dials = stages.copy(stage), {}, {}
  bare.pieces = {}
  for _, piece in ipairs(stage.pieces) do
    if stages.is_loose(piece) then
      table.insert(loose, piece)
      stages.add_to_tray(bare, piece.type, 1)
    else
      table.insert(bare.pieces, piece)
      if piece.locked == false and #stages.positions(piece) > 1 then
        table.insert(dials, #bare.pieces)
      end
    end
  end
  return bare, loose, dials
end

-- Searches with each setting of the dials from `first` on, keeping the smallest solution in `best`.
local function try_settings(bare, dials, first, best, spend)
  local index = dials[first]
  if not index then
    local added = search(bare, best.added and #best.added - 1 or math.huge, spend)
    if added then
      best.added, best.stage = added, stages.copy(bare)
    end
    return
  end
  local as_found = bare.pieces[index]
  for _, piece in ipairs(stages.positions(as_found)) do
    bare.pieces[index] = piece
    try_settings(bare, dials, first + 1, best, spend)
  end
  bare.pieces[index] = as_found
end

-- Gives each wanted piece that has none yet a loose piece of its type, where `suits` agrees.
local function match_up(wanted, loose, sources, suits)
  for _, piece in ipairs(wanted) do
    for index, candidate in ipairs(sources[piece] and {} or loose) do
      if candidate.type == piece.type and suits(piece, candidate) then
        sources[piece] = table.remove(loose, index)
        break
      end
    end
  end
end

local function add_move(moves, from, to)
  local move = stages.copy(to)
  move.locked = from and from.locked
  if not stages.same(move, from) then
    move.from, move.locked = from and stages.copy(from.cell), nil
    table.insert(moves, move)
  end
end

-- Whether a spare piece can stay where it is. If so, it joins the winning stage.
local function can_stay(won, piece, spend)
  spend(50 * #won.pieces)
  if stages.piece_at(won, piece.cell[1], piece.cell[2]) then
    return false
  end
  table.insert(won.pieces, piece)
  if beam.trace(won).won then
    return true
  end
  table.remove(won.pieces)
  return false
end

---@param stage connect.Stage
---@param spend fun(work: integer)
---@return connect.Move[]?
local function rearrange(stage, spend)
  local bare, loose, dials = lift(stage)
  local best = {}
  if #loose + #dials > 0 then
    try_settings(bare, dials, 1, best, spend)
  end
  if not best.added then
    return nil
  end

  local moves, sources, won = {}, {}, best.stage
  for _, index in ipairs(dials) do
    add_move(moves, bare.pieces[index], won.pieces[index])
  end
  match_up(best.added, loose, sources, function(piece, candidate)
    return stages.same(piece.cell, candidate.cell)
  end)
  match_up(best.added, loose, sources, function()
    return true
  end)
  for _, piece in ipairs(best.added) do
    add_move(moves, sources[piece], piece)
    table.insert(won.pieces, piece)
  end
  for _, piece in ipairs(loose) do
    if not can_stay(won, piece, spend) then
      table.insert(moves, { type = piece.type, from = stages.copy(piece.cell) })
    end
  end
  return moves
end

return rearrange
