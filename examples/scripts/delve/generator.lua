-- Makes a floor's plan: a tree of rooms in solid rock. It knows nothing of objects or tiles.
--
-- Cells: # rock, * rock with gems, % cracked rock, @ bedrock, . paving, : dirt, O pit, ^ ledge.
local Grid = require("delve.grid")

---@alias delve.Box {column: integer, row: integer, columns: integer, rows: integer}

---@class delve.Room
---@field column integer
---@field row integer
---@field columns integer
---@field rows integer
---@field kind "entry"|"fight"|"treasure"|"exit"
---@field steps integer from the entry
---@field marks {letter: string, column: integer, row: integer}[] where its totems and chests go
---@field status "asleep"|"awake"|"cleared"

local generator = { COLUMNS = 64, ROWS = 48 }

local ACROSS, DOWN, PLOT_COLUMNS, PLOT_ROWS, MARGIN = 3, 3, 20, 14, 2
local STEPS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

-- What stands in the middle of a room. T is a ledge with a totem, and C one with a chest.
-- stylua: ignore
local LAYOUTS = {
  entry = { { "^^.....OO", "^^......O", ".........", "O........", "OO.....*#" } },
  fight = {
    { "#.......#", ".........", "...OOO...", ".........", "#.......#" },
    { "OO.....OO", "O..^^^..O", "...^T^...", "O.......O", "OO.....OO" },
    { "..#...#..", "..*...#..", ".........", "..#...*..", "..#...#.." },
    { "^T.....OO", "^^....OOO", "....OOO..", "..OOO..^^", "..OO...^^" },
    { "^^.....^^", "^T.....T^", ".........", "....*....", "...*#*..." },
    { "...OOO...", ".#.....#.", ".*.....*.", ".#.....#.", "...OOO..." },
    { ".OOO.OOO.", ".O.....O.", "....T....", ".O.....O.", ".OOO.OOO." },
  },
  treasure = {
    { "..OOOOO..", ".OO^^^OO.", ".OO^C^OO.", "..O...O..", "..OOOOO.." },
    { "..#*#*#..", "..#...#..", "..*.C.*..", "..#...#..", "..#*#*#.." },
  },
  exit = { { "#.......#", ".........", ".........", ".........", "#.......#" } },
}

---@generic T
---@param list T[]
---@return T
function generator.pick(list)
  return list[math.random(#list)]
end

---@param room delve.Box
---@return integer column
---@return integer row
function generator.middle(room)
  return room.column + math.floor(room.columns / 2), room.row + math.floor(room.rows / 2)
end

---@param x integer which plot
---@param y integer
---@param steps integer
---@return delve.Room
local function room_in(x, y, steps)
  local columns, rows = generator.pick({ 13, 15, 17 }), generator.pick({ 9, 9, 11 })
  return {
    column = MARGIN + x * PLOT_COLUMNS + math.random(1, PLOT_COLUMNS - columns - 1),
    row = MARGIN + y * PLOT_ROWS + math.random(1, PLOT_ROWS - rows - 1),
    columns = columns,
    rows = rows,
    kind = "fight",
    steps = steps,
    marks = {},
    status = "asleep",
  }
end

---Iterates over the cells of a way between two rooms, which turns twice.
---@param from delve.Room
---@param to delve.Room
---@return fun(): integer, integer
local function way_between(from, to)
  return coroutine.wrap(function()
    local column, row = generator.middle(from)
    local last_column, last_row = generator.middle(to)
    local function walk_to(x, y)
      while column ~= x or row ~= y do
        column = column + math.max(-1, math.min(1, x - column))
        row = row + math.max(-1, math.min(1, y - row))
        coroutine.yield(column, row)
      end
    end
    if math.abs(last_column - column) > PLOT_COLUMNS / 2 then
      walk_to(math.floor((column + last_column) / 2), row)
      walk_to(column, last_row)
    else
      walk_to(column, math.floor((row + last_row) / 2))
      walk_to(last_column, row)
    end
    walk_to(last_column, last_row)
  end)
end

---Grows a tree of rooms over the plots, and digs a corridor along each branch.
---@param grid delve.Grid
---@param count integer
---@return delve.Room[]
local function grow_rooms(grid, count)
  local x, y = math.random(0, ACROSS - 1), math.random(0, DOWN - 1)
  local rooms, plots, taken = { room_in(x, y, 0) }, { { x, y } }, { [y * ACROSS + x] = true }
  while #rooms < count do
    local index = math.random() < 0.7 and #rooms or math.random(#rooms)
    local step = generator.pick(STEPS)
    x, y = plots[index][1] + step[1], plots[index][2] + step[2]
    if x >= 0 and x < ACROSS and y >= 0 and y < DOWN and not taken[y * ACROSS + x] then
      local room = room_in(x, y, rooms[index].steps + 1)
      for column, row in way_between(rooms[index], room) do
        grid:fill({ column = column - 1, row = row - 1, columns = 3, rows = 3 }, ":")
      end
      rooms[#rooms + 1], plots[#plots + 1], taken[y * ACROSS + x] = room, { x, y }, true
    end
  end
  return rooms
end

---The way down is in the farthest room, and the treasure in any other.
---@param rooms delve.Room[]
local function assign_kinds(rooms)
  local exit = rooms[1]
  for _, room in ipairs(rooms) do
    exit = room.steps >= exit.steps and room or exit
  end
  rooms[1].kind, rooms[1].status, exit.kind = "entry", "cleared", "exit"
  local treasure
  repeat
    treasure = generator.pick(rooms)
  until treasure.kind == "fight"
  treasure.kind = "treasure"
end

---A layout keeps two cells from the walls, so there is always a way round it.
---@param grid delve.Grid
---@param room delve.Room
local function furnish(grid, room)
  grid:fill(room, ".")
  local column, row = generator.middle(room)
  for y, line in ipairs(generator.pick(LAYOUTS[room.kind])) do
    grid:set(column - 4, row + y - 3, (line:gsub("[TC]", "^")))
    for x, letter in line:gmatch("()([TC])") do
      table.insert(room.marks, { letter = letter, column = column + x - 5, row = row + y - 3 })
    end
  end
end

---@param depth integer
---@return delve.Grid
---@return delve.Room[] rooms the entry first
function generator.plan(depth)
  local columns, rows = generator.COLUMNS, generator.ROWS
  local grid = Grid.new(columns, rows, "@")
  grid:fill({ column = 1, row = 1, columns = columns - 2, rows = rows - 2 }, "#")
  for _ = 1, 110 do
    grid:set(math.random(1, columns - 2), math.random(1, rows - 2), "*")
  end
  local rooms = grow_rooms(grid, math.min(8, 5 + depth))
  assign_kinds(rooms)
  for _, room in ipairs(rooms) do
    furnish(grid, room)
  end
  return grid, rooms
end

return generator
