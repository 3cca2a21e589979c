-- Puts torches, enemies, chests and the stairs in a room.
local Terrain = require("delve.terrain")
local biomes = require("delve.biomes")
local generator = require("delve.generator")
local rt = require("retrace")
local run = require("delve.run")
local tiles = require("delve.tiles")

---@param kind string
---@param at retrace.Vec
---@param number integer of its room
local function add_enemy(kind, at, number)
  local components = { ["delve/enemy"] = { room = number } }
  rt.spawn({ prefab = "delve/" .. kind, position = at, components = components })
  rt.wait()
end

---Paving that is well away from the doors.
---@param grid delve.Grid
---@param room delve.Room
---@return retrace.Vec[]
local function free_places(grid, room)
  local places = {}
  for row = room.row + 2, room.row + room.rows - 3 do
    for column = room.column + 2, room.column + room.columns - 3 do
      local is_walled_in = room.kind == "treasure" and math.abs(column - generator.middle(room)) < 4
      if grid:get(column, row) == "." and not is_walled_in then
        places[#places + 1] = Terrain.place(column, row)
      end
    end
  end
  return places
end

---@param grid delve.Grid
---@param room delve.Room
local function add_torches(grid, room)
  for _, column in ipairs({ room.column + 2, room.column + room.columns - 3 }) do
    if tiles.ROCK[grid:get(column, room.row - 1)] then
      rt.spawn({ prefab = "delve/torch", position = Terrain.place(column, room.row) - rt.vec(0, 6) })
    end
  end
end

---Call it from a coroutine: it makes one enemy a tick.
---@param grid delve.Grid
---@param room delve.Room
---@param number integer
return function(grid, room, number)
  local biome, middle = biomes.current(), Terrain.place(generator.middle(room))
  add_torches(grid, room)
  rt.wait()
  for _, mark in ipairs(room.marks) do
    local at = Terrain.place(mark.column, mark.row) + rt.vec(0, 3, tiles.LEDGE_HEIGHT)
    if mark.letter == "C" then
      rt.spawn({ prefab = "delve/chest", position = at })
      rt.wait()
    else
      add_enemy("totem", at, number)
    end
  end
  if room.kind == "exit" then
    rt.spawn({ prefab = "delve/stairs", position = middle })
    rt.wait()
    for index, kind in ipairs(biome.guardians) do
      add_enemy(kind, middle + rt.vec(48 * index - 24 * (#biome.guardians + 1), 14), number)
    end
  end
  local places = free_places(grid, room)
  local crowd = math.random(3, 4) + math.min(run.kit.depth, 3) * run.toughness()
  local counts = { entry = 0, treasure = 2, exit = 2, fight = math.min(crowd, 12) }
  for _ = 1, counts[room.kind] do
    add_enemy(generator.pick(biome.enemies), table.remove(places, math.random(#places)), number)
  end
end
