-- Follows the beam over a stage, cell by cell, and says whether the stage is won.

local headings = require("connect.headings")
local kinds = require("connect.kinds")
local stages = require("connect.stage")

---@class connect.Run a straight stretch of beam
---@field from integer[] a piece's cell
---@field to integer[] a piece's cell, or the first cell off the board
---@field heading connect.Heading
---@field ending "edge"|"stopped"|"passed"

---@class connect.Light
---@field runs connect.Run[] each once, even in a loop
---@field lit table<integer, boolean> by stages.key: the pieces that fire, pass on or sense the beam
---@field goals integer
---@field goals_lit integer
---@field fuses_lit integer
---@field won boolean

local beam = {}

---The headings on which a beam leaves a piece that it meets.
---@param piece connect.Piece
---@param heading connect.Heading
---@return connect.Heading[]
function beam.exits(piece, heading)
  local route = kinds.get(piece.type).route
  local exits = route and { route(piece, heading) } or {}
  for _, exit in ipairs(exits) do
    if not headings.x[exit] then
      local message =
        "scripts/connect/pieces/%s.lua: route returned %s; use right, down, left or up"
      error(message:format(piece.type, tostring(exit)), 0)
    end
  end
  return exits
end

local function key_of(piece)
  return stages.key(piece.cell[1], piece.cell[2])
end

-- Fills in where the run ends, and returns the piece there.
local function extend(run, stage, board)
  local x, y = run.from[1], run.from[2]
  repeat
    x, y = x + headings.x[run.heading], y + headings.y[run.heading]
  until not stages.contains(stage, x, y) or board[stages.key(x, y)]
  run.to = { x, y }
  return stages.contains(stage, x, y) and board[stages.key(x, y)] or nil
end

local function judge(light, stage)
  for _, piece in ipairs(stage.pieces) do
    local wants, lit = kinds.get(piece.type).wants, light.lit[key_of(piece)] and 1 or 0
    if wants == "light" then
      light.goals, light.goals_lit = light.goals + 1, light.goals_lit + lit
    elseif wants == "dark" then
      light.fuses_lit = light.fuses_lit + lit
    end
  end
  light.won = light.goals > 0 and light.goals_lit == light.goals and light.fuses_lit == 0
end

---@param stage connect.Stage
---@return connect.Light
function beam.trace(stage)
  local light = { runs = {}, lit = {}, goals = 0, goals_lit = 0, fuses_lit = 0, won = false }
  local board, departed, twins = {}, {}, stages.twins(stage)

  local function depart(piece, heading)
    local way = key_of(piece) .. heading
    if not departed[way] then
      departed[way], light.lit[key_of(piece)] = true, true
      table.insert(light.runs, { from = { piece.cell[1], piece.cell[2] }, heading = heading })
    end
  end

  local function arrive(piece, heading)
    local kind = kinds.get(piece.type)
    local outlet = not kind.paired and piece or twins[piece]
    local exits = outlet and beam.exits(piece, heading) or {}
    for _, exit in ipairs(exits) do
      depart(outlet, exit)
    end
    if #exits > 0 or kind.wants then
      light.lit[key_of(piece)] = true
    end
    return #exits > 0 and "passed" or "stopped"
  end

  for _, piece in ipairs(stage.pieces) do
    board[key_of(piece)] = piece
    local emit = kinds.get(piece.type).emit
    if emit then
      depart(piece, emit(piece))
    end
  end
  for _, run in ipairs(light.runs) do -- which grows as it goes
    local piece = extend(run, stage, board)
    run.ending = piece and arrive(piece, run.heading) or "edge"
  end
  judge(light, stage)
  return light
end

return beam
