-- Shows a stage and its beam, centred on its object. Pieces and runs of beam are pooled objects.
local beam = require("connect.beam")
local colors = require("connect.colors")
local headings = require("connect.headings")
local kinds = require("connect.kinds")
local paint = require("connect.paint")
local rt = require("retrace")
local stages = require("connect.stage")

local RIM = 12
local RUN_LAYER, PIECE_LAYER = 1, 2
local STOPS_SHORT = 0.37 -- of a cell: a beam that is stopped ends at the piece's side

---@class connect.BoardView : retrace.Behaviour
---@field room retrace.Vec
---@field largest_cell number
---@field stage connect.Stage
---@field cell_size number
---@field pieces table<string, retrace.Object>
---@field runs retrace.Object[]
---@field charge number
---@field won boolean
---@field routes? table<string, function|false>
local Board = rt.behaviour({
  properties = {
    room = { type = "vec", default = { 840, 470 }, doc = "The most space that the cells may take" },
    largest_cell = { default = 96, min = 8, doc = "Pixels" },
  },
  state = {
    stage = { type = "table", default = { size = { 1, 1 }, pieces = {} } },
    cell_size = 64,
    pieces = { type = "table", doc = "The object for each piece, by its type and cell" },
    runs = { type = "table", doc = "The object for each run of beam" },
    charge = { default = 0, doc = "The share of the goals that are lit" },
    won = false,
  },
})

---The middle of a cell, in the world.
---@param cell integer[]
---@return number x
---@return number y
function Board:centre_of(cell)
  local size = self.stage.size
  return self.object.x + (cell[1] + 0.5 - size[1] / 2) * self.cell_size,
    self.object.y + (cell[2] + 0.5 - size[2] / 2) * self.cell_size
end

---@param point retrace.Vec
---@return integer[]? cell nil off the board
function Board:cell_at(point)
  local x = math.floor((point.x - self.object.x) / self.cell_size + self.stage.size[1] / 2)
  local y = math.floor((point.y - self.object.y) / self.cell_size + self.stage.size[2] / 2)
  return stages.contains(self.stage, x, y) and { x, y } or nil
end

---@return any view the new object's behaviour
function Board:spawn(name, layer)
  local components = { ["connect/" .. name] = {} }
  local object =
    rt.spawn({ name = name, layer = self.object.layer + layer, components = components })
  return object:get("connect/" .. name)
end

-- A piece that is still in its cell keeps its object, so that it can be seen to turn.
function Board:show_pieces(light)
  local earlier = self.pieces
  self.pieces = {}
  for _, piece in ipairs(self.stage.pieces) do
    local key = stages.key(piece.cell[1], piece.cell[2])
    local name = piece.type .. " " .. key
    local view = earlier[name] and earlier[name]:get("connect/piece")
      or self:spawn("piece", PIECE_LAYER)
    local turns = kinds.get(piece.type).turns
    view.object:teleport({ self:centre_of(piece.cell) })
    view:turn_to(stages.quarter_turns(piece), turns and #turns.values or 1)
    view.angle = earlier[name] and view.angle or view.aim
    view.kind, view.size, view.lit = piece.type, self.cell_size, light.lit[key] or false
    self.pieces[name], earlier[name] = view.object, nil
  end
  for _, object in pairs(earlier) do
    object:destroy()
  end
end

function Board:show_runs(light)
  for _, object in ipairs(self.runs) do
    object:destroy()
  end
  self.runs = {}
  for index, run in ipairs(light.runs) do
    local view = self:spawn("run", RUN_LAYER)
    local cells = math.abs(run.to[1] - run.from[1]) + math.abs(run.to[2] - run.from[2])
    local short = run.ending == "edge" and 0.5 or run.ending == "stopped" and STOPS_SHORT or 0
    view.object.angle = math.atan2(headings.y[run.heading], headings.x[run.heading])
    view.object:teleport({ self:centre_of(run.from) })
    view.length, view.size = (cells - short) * self.cell_size, self.cell_size
    view.sparks, view.won = run.ending ~= "passed", light.won
    self.runs[index] = view.object
  end
end

function Board:refresh()
  local size, light = self.stage.size, beam.trace(self.stage)
  self.cell_size =
    math.floor(math.min(self.room.x / size[1], self.room.y / size[2], self.largest_cell))
  self.charge, self.won = light.goals_lit / math.max(1, light.goals), light.won
  self:show_pieces(light)
  self:show_runs(light)
  self.routes = {}
  for _, piece in ipairs(self.stage.pieces) do
    self.routes[piece.type] = kinds.get(piece.type).route or false
  end
end

---@param stage connect.Stage
function Board:show(stage)
  if not stages.same(stage, self.stage) then
    self.stage = stages.copy(stage)
    self:refresh()
  end
end

function Board:on_property()
  self:refresh()
end

function Board:on_teleport()
  self:refresh()
end

-- A piece's file may have been reloaded with a new rule.
function Board:update()
  for name, route in pairs(self.routes or {}) do
    if (kinds.get(name).route or false) ~= route then
      return self:refresh()
    end
  end
end

function Board:draw()
  local size, columns, rows = self.cell_size, self.stage.size[1], self.stage.size[2]
  local left, top = self.object.x - columns * size / 2, self.object.y - rows * size / 2
  rt.draw.rect(left - RIM, top - RIM, columns * size + 2 * RIM, rows * size + 2 * RIM, {
    color = "#141e29",
    outline = colors.line,
    width = 1.5,
    radius = 16,
  })
  local gap, style = math.max(0.5, size * 0.03), { color = colors.panel, radius = size * 0.1 }
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do
      style.color = (row + column) % 2 == 0 and colors.panel or "#1f2c3c"
      rt.draw.rect(
        left + column * size + gap,
        top + row * size + gap,
        size - 2 * gap,
        size - 2 * gap,
        style
      )
    end
  end
  for _, piece in ipairs(self.stage.pieces) do
    if piece.locked == false then
      local x, y = self:centre_of(piece.cell)
      paint.tile(x, y, size)
    end
  end
end

return Board
