-- A stage boiled down to numbers, for the search.
--
-- Cells are numbered in reading order, with a wall all round. A way is a heading's place in
-- headings.all, from 0. A state, `cell * 4 + way`, is a beam that is entering a cell.

local beam = require("connect.beam")
local headings = require("connect.headings")
local kinds = require("connect.kinds")
local stages = require("connect.stage")

---@class connect.Part what a piece does to beams
---@field piece? connect.Piece
---@field exits integer[][] for each way in, the ways out
---@field most_exits integer
---@field wants? "light"|"dark"
---@field outlet? integer the cell that beams leave from, if not its own

---@class connect.Board
---@field parts (connect.Part|false)[] by cell
---@field steps integer[] by way: the change in the cell's number
---@field width integer
---@field starts integer[] states
---@field goals integer[] cells
---@field choices connect.Part[] every position of every kind in the tray that could be of use
---@field stock table<string, integer>
---@field stock_size integer
---@field forks boolean whether anything can make two beams of one
---@field costs table<integer, integer>[] for the first few goals: by state, a floor on the pieces
---needed to get there; nil where there is no way

local WAYS = { right = 0, down = 1, left = 2, up = 3 }
local WALL = { exits = { [0] = {}, {}, {}, {} }, most_exits = 0 }
local MAX_COSTED_GOALS = 8

local function part_for(piece)
  local part = { piece = piece, exits = {}, most_exits = 0, wants = kinds.get(piece.type).wants }
  for heading, way in pairs(WAYS) do
    local exits = {}
    for index, exit in ipairs(beam.exits(piece, heading)) do
      exits[index] = WAYS[exit]
    end
    part.exits[way], part.most_exits = exits, math.max(part.most_exits, #exits)
  end
  return part
end

local function cell_of(board, piece)
  return (piece.cell[2] + 1) * board.width + piece.cell[1] + 1
end

local function add_pieces(board, stage, spend)
  local twins = stages.twins(stage)
  for _, piece in ipairs(stage.pieces) do
    local kind, cell = kinds.get(piece.type), cell_of(board, piece)
    local part = kind.paired and not twins[piece] and WALL or part_for(piece)
    if twins[piece] then
      part.outlet = cell_of(board, twins[piece])
      board.inlets[part.outlet] = cell
    end
    if kind.emit then
      local way = WAYS[kind.emit(piece)]
      table.insert(board.starts, (cell + board.steps[way]) * 4 + way)
    end
    if part.wants == "light" then
      table.insert(board.goals, cell)
    end
    board.parts[cell] = part
    board.has_fuses = board.has_fuses or part.wants == "dark"
    board.forks = board.forks or part.most_exits > 1
    spend(50)
  end
end

-- A piece that only stops beams can do no good unless something must stay dark.
local function add_tray(board, stage)
  for name, count in pairs(stage.tray or {}) do
    for _, piece in ipairs(count > 0 and stages.positions(stages.new_piece(name, 0, 0)) or {}) do
      local part = part_for(piece)
      if part.most_exits > 0 or board.has_fuses then
        table.insert(board.choices, part)
        board.stock[name] = count
        board.forks = board.forks or part.most_exits > 1
      end
    end
    board.stock_size = board.stock_size + (board.stock[name] or 0)
  end
end

-- Lists the states that lead straight to this one: in `free` as things are, and in `paid` if a
-- piece is added.
local function list_earlier(board, state, free, paid)
  local way = state % 4
  local behind = (state - way) / 4 - board.steps[way]
  local cell = board.inlets[behind] or behind
  local part = board.parts[cell]
  for way_in = 0, 3 do
    if part == false then
      table.insert(way_in == way and free or paid, cell * 4 + way_in)
    else
      for _, exit in ipairs(part.exits[way_in]) do
        if exit == way then
          table.insert(free, cell * 4 + way_in)
        end
      end
    end
  end
end

-- Spreads back from a goal as if any added piece could turn a beam any way and block nothing.
local function costs_to(board, goal, spend)
  local costs, cost = {}, 0
  local states = { goal * 4, goal * 4 + 1, goal * 4 + 2, goal * 4 + 3 }
  while #states > 0 do
    local dearer = {}
    for _, state in ipairs(states) do -- which grows as it goes
      if not costs[state] then
        costs[state] = cost
        list_earlier(board, state, states, dearer)
        spend(4)
      end
    end
    states, cost = dearer, cost + 1
  end
  return costs
end

---@param stage connect.Stage
---@param spend fun(work: integer)
---@return connect.Board
local function new_board(stage, spend)
  local width = stage.size[1] + 2
  local board = { width = width, parts = {}, steps = {}, inlets = {}, starts = {}, goals = {} }
  board.choices, board.stock, board.stock_size, board.costs = {}, {}, 0, {}
  for heading, way in pairs(WAYS) do
    board.steps[way] = headings.x[heading] + headings.y[heading] * width
  end
  for cell = 0, width * (stage.size[2] + 2) - 1 do
    local inside = stages.contains(stage, cell % width - 1, math.floor(cell / width) - 1)
    board.parts[cell] = not inside and WALL
  end
  add_pieces(board, stage, spend)
  add_tray(board, stage)
  for index = 1, math.min(#board.goals, MAX_COSTED_GOALS) do
    board.costs[index] = costs_to(board, board.goals[index], spend)
  end
  return board
end

return new_board
