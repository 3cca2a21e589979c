-- Says whether a stage can be won, and with how few pieces.

local beam = require("connect.beam")
local rearrange = require("connect.solver.rearrange")
local search = require("connect.solver.search")
local stages = require("connect.stage")
local validate = require("connect.validate")

---A piece to add. With `from`, it is the unlocked piece in that cell instead, moved or turned; with
---`from` and no `cell`, that piece goes back to the tray.
---@class connect.Move: connect.Piece
---@field from? integer[]

---A search that can be done a little at a time. Work is counted, not timed, so that it takes the
---same number of steps on every machine.
---@class connect.Job
---@field done boolean
---@field moves? connect.Move[]
---@field reason? string why there are none
---@field gave_up? boolean the stage may yet have a solution
---@field package work integer
---@field package limit integer
---@field package pause_at number
---@field package thread thread
local Job = {}
Job.__index = Job

local solver = {
  LIMIT = 25e6, -- the work that solve does before it gives up: about a second
  SLICE = 40e3, -- the work of one step: a few milliseconds
}

local function work_out(stage, spend)
  local light = beam.trace(stage)
  if light.goals == 0 then
    return nil, "the stage has no goal"
  end
  local moves = light.won and {} or search(stage, math.huge, spend) or rearrange(stage, spend)
  if not moves then
    return nil, "no arrangement of the pieces wins the stage"
  end
  return moves
end

---Begins to solve a copy of the stage.
---@param stage any
---@param limit? integer the work after which it gives up
---@return connect.Job
function solver.start(stage, limit)
  local job = setmetatable({ done = false, work = 0, limit = limit or solver.LIMIT }, Job)
  local valid, problem = validate(stage)
  if not valid then
    job.done, job.reason = true, problem
    return job
  end
  local function spend(work)
    job.work = job.work + work
    if job.work >= job.pause_at then
      coroutine.yield()
    end
  end
  local copy = stages.copy(stage)
  job.thread = coroutine.create(function()
    job.moves, job.reason = work_out(copy, spend)
    job.done = true
  end)
  return job
end

---Works on for a moment.
---@return boolean done
function Job:step()
  if self.done then
    return true
  end
  self.pause_at = self.work + solver.SLICE
  local ok, problem = coroutine.resume(self.thread)
  if not ok then
    self.done, self.reason = true, tostring(problem)
    error(problem, 0)
  end
  if not self.done and self.work >= self.limit then
    self.done, self.gave_up = true, true
    self.reason = "gave up: too many arrangements; try a smaller board or tray"
  end
  return self.done
end

---The fewest pieces to add, which is none for a stage already won. Only when adding cannot win it
---are its unlocked pieces moved too, so as to leave the fewest of them in the beam.
---@param stage any
---@param limit? integer the work after which it gives up
---@return connect.Move[]?
---@return string? reason
function solver.solve(stage, limit)
  local job = solver.start(stage, limit)
  repeat
    local done = job:step()
  until done
  return job.moves, job.reason
end

---A copy of the stage with the moves made.
---@param stage connect.Stage
---@param moves connect.Move[]
---@return connect.Stage
function solver.apply(stage, moves)
  local result = stages.copy(stage)
  for _, move in ipairs(moves) do
    if move.from then
      stages.remove(result, move.from[1], move.from[2])
    end
  end
  for _, move in ipairs(moves) do
    if move.cell then
      local piece = stages.copy(move)
      piece.from, piece.locked = nil, false
      table.insert(result.pieces, piece)
    end
    if not (move.from and move.cell) then
      stages.add_to_tray(result, move.type, move.from and 1 or -1)
    end
  end
  return result
end

return solver
