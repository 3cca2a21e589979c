-- The floor's cells: it lays them as tiles, lets them be dug, and charts those that have been seen.
local Grid = require("delve.grid")
local biomes = require("delve.biomes")
local effects = require("delve.effects")
local generator = require("delve.generator")
local rt = require("retrace")
local tiles = require("delve.tiles")

local SIZE = tiles.SIZE
local BATCH_COLUMNS, BATCH_ROWS = 16, 8
local AFTER_A_BLOW = { ["#"] = "%", ["%"] = ":", ["*"] = ":" }

---@class delve.Terrain : retrace.Behaviour
---@field grid delve.Grid
---@field chart delve.Grid a space where nobody has looked
local Terrain = rt.behaviour({ state = { grid = {}, chart = {} } })

---@return delve.Terrain
function Terrain.find()
  return assert(rt.find("terrain")):get("delve/terrain")
end

---@return retrace.Vec middle
function Terrain.place(column, row)
  return rt.vec((column + 0.5) * SIZE, (row + 0.5) * SIZE)
end

---@param point retrace.Vec|retrace.Object
---@return integer column
---@return integer row
function Terrain.cell(point)
  return math.floor(point.x / SIZE), math.floor(point.y / SIZE)
end

function Terrain:start()
  self.grid = Grid.new(0, 0, "@")
  self.chart = Grid.new(generator.COLUMNS, generator.ROWS, " ")
end

---@return string
function Terrain:letter_at(x, y)
  return self.grid:get(math.floor(x / SIZE), math.floor(y / SIZE))
end

---@return boolean
function Terrain:is_rock(x, y)
  return tiles.ROCK[self:letter_at(x, y)] ~= nil
end

---@return number z of the ground there
function Terrain:height_at(x, y)
  return self:letter_at(x, y) == "^" and tiles.LEDGE_HEIGHT or tiles.GROUND_HEIGHT
end

---@param layer string
function Terrain:lay(layer, column, row, columns, rows)
  local grid, choose = self.grid, tiles.layers[layer]
  self.object:get("tilemap"):fill(column, row, columns, rows, function(x, y)
    return choose(grid, x, y)
  end, layer)
end

---Lays a plan, a little in each tick. Call it from a coroutine.
---@param grid delve.Grid
function Terrain:build(grid)
  self.grid = grid
  self.object:add("tilemap", { layout = tiles.layout(biomes.current().name) })
  for layer in pairs(tiles.layers) do
    local rows = (layer == "pits" or layer == "ledges") and 2 * BATCH_ROWS or BATCH_ROWS
    for row = 0, generator.ROWS - 1, rows do
      for column = 0, generator.COLUMNS - 1, BATCH_COLUMNS do
        rt.wait()
        self:lay(layer, column, row, BATCH_COLUMNS, rows)
      end
      if layer == "rock" then -- the last layer: a query bakes the paths of what has been laid so far
        rt.wait()
        rt.nav.nearest(rt.vec.zero, tiles.CLEARANCE)
      end
    end
  end
end

---Strikes a cell with a pick.
---@return boolean was_rock
function Terrain:dig(column, row)
  local letter, at = self.grid:get(column, row), Terrain.place(column, row)
  local left = AFTER_A_BLOW[letter]
  if tiles.ROCK[letter] then
    effects.sound("dig", left and 1 or 1.8)
    effects.burst("rubble", at, left == ":" and 16 or 5)
    rt.camera.shake(1.5, 0.12)
  end
  if left then
    self.grid:set(column, row, left)
    self:lay("rock", column - 1, row - 1, 3, 3)
    self:lay("ground", column, row, 1, 2)
    effects.drop("gem", at, letter == "*" and 3 or 0)
  end
  return tiles.ROCK[letter] ~= nil
end

---Copies a part of the floor to the chart.
function Terrain:reveal(column, row, columns, rows)
  local first, last = math.max(0, column), math.min(generator.COLUMNS, column + columns)
  for y = math.max(0, row), math.min(generator.ROWS, row + rows) - 1 do
    self.chart:set(first, y, self.grid.rows[y + 1]:sub(first + 1, last))
  end
end

return Terrain
