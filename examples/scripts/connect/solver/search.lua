-- Finds the fewest tray pieces that win a stage.
--
-- It follows the beams, and settles each free cell when a beam first gets there: either a piece
-- goes in it or it stays empty. That meets every arrangement in which all the added pieces are lit,
-- once each, and a smallest solution is one of those. It allows no pieces, then one, then two, so
-- the first solution that it finds is a smallest.

local new_board = require("connect.solver.board")
local stages = require("connect.stage")

local Search = {}
Search.__index = Search

-- Marks are undone in reverse, as the search backs out.
function Search:mark(marks, key)
  marks[key] = true
  self.trail_size = self.trail_size + 1
  self.trail_marks[self.trail_size], self.trail_keys[self.trail_size] = marks, key
end

function Search:unmark_to(size)
  for index = self.trail_size, size + 1, -1 do
    self.trail_marks[index][self.trail_keys[index]] = false
  end
  self.trail_size = size
end

-- Takes a beam through a piece, queueing what leaves it. Returns false if that loses the stage.
function Search:meet(part, cell, way)
  if part.wants == "dark" then
    return false
  end
  if part.wants == "light" and not self.lit[cell] then
    self:mark(self.lit, cell)
  end
  local exits = part.exits[way]
  for index = 1, #exits do
    local exit = exits[index]
    local state = ((part.outlet or cell) + self.board.steps[exit]) * 4 + exit
    if not self.queued[state] then
      self:mark(self.queued, state)
      self.queue_size = self.queue_size + 1
      self.queue[self.queue_size] = state
    end
  end
  return true
end

function Search:dark_goals()
  local goals, count = self.board.goals, 0
  for index = 1, #goals do
    count = count + (self.lit[goals[index]] and 0 or 1)
  end
  return count
end

-- A floor on the pieces still needed for one goal. The light must come from a waiting beam, or
-- from a piece already added, which a beam may yet meet again from any side.
function Search:floor_for(costs, first_waiting)
  local least, steps = math.huge, self.board.steps
  for index = first_waiting, self.queue_size do
    least = math.min(least, costs[self.queue[index]] or least)
  end
  for index = 1, #self.added do
    for way = 0, 3 do
      least = math.min(least, costs[(self.added[index] + steps[way]) * 4 + way] or least)
    end
  end
  return least
end

function Search:may_win(first_waiting, spare)
  local board = self.board
  if not board.forks and self:dark_goals() > self.queue_size - first_waiting + 1 then
    return false
  end
  for index = 1, #board.costs do
    local floor = self.lit[board.goals[index]] and 0
      or self:floor_for(board.costs[index], first_waiting)
    if floor > spare then
      self.wanted_more = self.wanted_more or floor < math.huge
      return false
    end
  end
  return true
end

-- Tries each piece in the cell that beam number `present` has reached.
function Search:try_pieces(cell, way, present, spare)
  local board = self.board
  local queue_size, trail_size = self.queue_size, self.trail_size
  table.insert(self.added, cell)
  for index = 1, #board.choices do
    local part = board.choices[index]
    local name = part.piece.type
    if board.stock[name] > 0 then
      self.spend(4 + #self.added + #board.goals)
      board.parts[cell], board.stock[name] = part, board.stock[name] - 1
      if self:meet(part, cell, way) and self:follow(present + 1, spare - 1) then
        return true
      end
      board.stock[name], self.queue_size = board.stock[name] + 1, queue_size
      self:unmark_to(trail_size)
    end
  end
  board.parts[cell] = false
  table.remove(self.added)
  return false
end

-- Follows the waiting beams, adding at most `spare` pieces. On success they stay on the board.
function Search:follow(present, spare)
  if not self:may_win(present, spare) then
    return false
  end
  local parts = self.board.parts
  while present <= self.queue_size do
    local way = self.queue[present] % 4
    local cell, step = (self.queue[present] - way) / 4, self.board.steps[way]
    while not parts[cell] do
      if spare == 0 then
        self.wanted_more = true
      elseif not self.empty[cell] then
        if self:try_pieces(cell, way, present, spare) then
          return true
        end
        self:mark(self.empty, cell)
      end
      cell = cell + step
    end
    self.spend(4)
    if not self:meet(parts[cell], cell, way) then
      return false
    end
    present = present + 1
  end
  return self:dark_goals() == 0
end

function Search:added_pieces()
  local pieces, width = {}, self.board.width
  for index, cell in ipairs(self.added) do
    pieces[index] = stages.copy(self.board.parts[cell].piece)
    pieces[index].cell = { cell % width - 1, math.floor(cell / width) - 1 }
  end
  return pieces
end

---@param stage connect.Stage
---@param most number the most pieces worth trying
---@param spend fun(work: integer) told of work as it is done; it may yield
---@return connect.Piece[]? pieces in the order in which the beam meets them
local function search(stage, most, spend)
  local board = new_board(stage, spend)
  for allowed = 0, math.min(most, board.stock_size) do
    local self = setmetatable({ board = board, spend = spend, added = {} }, Search)
    self.queue, self.queue_size = stages.copy(board.starts), #board.starts
    self.queued, self.empty, self.lit = {}, {}, {}
    self.trail_marks, self.trail_keys, self.trail_size = {}, {}, 0
    if self:follow(1, allowed) then
      return self:added_pieces()
    end
    if not self.wanted_more then
      return nil
    end
  end
end

return search
