-- Which tile shows each cell of a plan. The tileset's first row is ground, and each of the others
-- is a kind of rock, with a tile for each set of open sides.
local generator = require("delve.generator")

local tiles = { SIZE = 16, GROUND_HEIGHT = 1, LEDGE_HEIGHT = 7 }

---How far paths keep from rock, pits and ledges.
tiles.CLEARANCE = 6

local PAVING, DECORATED, DIRT, SHADED_PAVING, SHADED_DIRT, PIT_SIDE, PIT = 0, 4, 8, 12, 13, 14, 15

---The tileset's row for each kind of rock.
tiles.ROCK = { ["#"] = 1, ["*"] = 3, ["%"] = 4, ["@"] = 5 }

local ROCK, LEDGE = tiles.ROCK, { ["^"] = true }

---From 0 to 99, and always the same for a cell, so that digging changes no neighbour's look.
---@return integer
local function luck(column, row)
  return (column * column * 31 + row * row * 57 + column * row * 13 + column * 7) % 101 % 100
end

---Adds up the sides with no neighbour of the set: 1 north, 2 east, 4 south and 8 west.
---@return integer
local function open_sides(grid, column, row, set)
  return (set[grid:get(column, row - 1)] and 0 or 1)
    + (set[grid:get(column + 1, row)] and 0 or 2)
    + (set[grid:get(column, row + 1)] and 0 or 4)
    + (set[grid:get(column - 1, row)] and 0 or 8)
end

---For each layer, the tile in a cell, or nil.
---@type table<string, fun(grid: delve.Grid, column: integer, row: integer): retrace.TileLike?>
tiles.layers = {}

function tiles.layers.ground(grid, column, row)
  local letter, above, roll = grid:get(column, row), grid:get(column, row - 1), luck(column, row)
  if letter == "O" then
    return nil
  elseif ROCK[above] or LEDGE[above] then
    return letter == "." and SHADED_PAVING or SHADED_DIRT
  elseif letter ~= "." then
    return DIRT + roll % 4
  end
  return (roll < 14 and DECORATED or PAVING) + roll % 4
end

function tiles.layers.pits(grid, column, row)
  return grid:get(column, row) == "O" and (grid:get(column, row - 1) == "O" and PIT or PIT_SIDE)
    or nil
end

function tiles.layers.ledges(grid, column, row)
  if LEDGE[grid:get(column, row)] then
    return { tileset = "ledges", id = open_sides(grid, column, row, LEDGE) }
  end
  return nil
end

function tiles.layers.rock(grid, column, row)
  local kind = ROCK[grid:get(column, row)]
  if kind == 1 and luck(column, row) < 25 then
    kind = 2
  end
  return kind and kind * 16 + open_sides(grid, column, row, ROCK)
end

---An empty map in a biome's colours. The ground is a thin solid to stand on, so a pit is a real hole.
---@param name string
---@return table
function tiles.layout(name)
  local function solid(layer, properties)
    properties["body.group"], properties["body.friction"] = layer, 0
    return { name = layer, solid = true, properties = properties }
  end
  return {
    columns = generator.COLUMNS,
    rows = generator.ROWS,
    tile_size = tiles.SIZE,
    tilesets = {
      ("images/delve/%s.png"):format(name),
      {
        name = "ledges",
        image = ("images/delve/%s_ledges.png"):format(name),
        tile_size = { 16, 22 },
      },
    },
    layers = {
      solid("ground", { ["body.height"] = tiles.GROUND_HEIGHT, ["obstacle.enabled"] = false }),
      solid("pits", {}),
      solid("rock", { tags = "rock" }),
      solid("ledges", { ["body.height"] = tiles.LEDGE_HEIGHT, y_sort = false }),
    },
  }
end

return tiles
