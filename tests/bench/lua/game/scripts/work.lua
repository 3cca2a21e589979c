-- Everyday Lua, which both engines run. Each case has a number of entities, `make(index)` for each
-- one's data, and `update(data, tick)`, whose results are summed.
local work = {}

local function stats(index)
  return { hp = index, mana = 2, armour = 3, speed = 4, luck = 5, power = 6 }
end

local function sum(values)
  local total = 0
  for _, value in pairs(values) do
    total = total + value
  end
  return total
end

local function thousand_keys(key_of)
  return function()
    local values = {}
    for at = 1, 1000 do
      values[key_of(at)] = at
    end
    return values
  end
end

local function itself(value)
  return value
end

local function sparse_id(at)
  return at * 7919
end

local function item_name(at)
  return "item" .. at
end

work.pairs_record = { count = 2000, make = stats, update = sum }
work.pairs_array = { count = 20, make = thousand_keys(itself), update = sum }
work.pairs_ids = { count = 10, make = thousand_keys(sparse_id), update = sum }
work.pairs_names = { count = 10, make = thousand_keys(item_name), update = sum }

-- One key goes and another comes in each tick, so the set is sorted every time.
local function changing(key_of)
  local function update(set, tick)
    set[key_of(tick)], set[key_of(tick + 1000 * set.id)] = nil, 1
    return sum(set)
  end
  local function make(id)
    local set = thousand_keys(key_of)()
    set.id = id + 1
    return set
  end
  return { count = 10, make = make, update = update }
end

work.changing_ids, work.changing_names = changing(sparse_id), changing(item_name)

work.strings = { count = 2000, make = stats }

function work.strings.update(entity, tick)
  local health = ("HP %d/%d"):format(entity.hp, tick)
  local parts = { health, "MP " .. entity.mana + tick, ("x"):rep(tick % 5) }
  return #table.concat(parts, ", "):upper()
end

local SIDE = 64
local CELLS = SIDE * SIDE
local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local walls, seed = {}, 1
for cell = 0, CELLS - 1 do
  seed = seed * 16807 % 2147483647
  walls[cell] = seed % 100 < 25 and cell > 2 * SIDE and cell < CELLS - 2 * SIDE
end

local function take_best(open)
  local best, least = nil, math.huge
  for cell, score in pairs(open) do
    if score < least then
      best, least = cell, score
    end
  end
  if best then
    open[best] = nil
  end
  return best
end

-- A* whose open list is a table that is scanned, as in most tutorials.
work.astar_set = { count = 2, ticks = 10, make = itself }

function work.astar_set.update(start)
  local costs, open = { [start] = 0 }, { [start] = start }
  for cell in take_best, open do
    if cell == CELLS - 1 then
      return costs[cell]
    end
    for _, step in ipairs(STEPS) do
      local x, y = cell % SIDE + step[1], math.floor(cell / SIDE) + step[2]
      local near = y * SIDE + x
      local is_free = x >= 0 and x < SIDE and y >= 0 and y < SIDE and not walls[near]
      if is_free and costs[cell] + 1 < (costs[near] or math.huge) then
        costs[near] = costs[cell] + 1
        -- Ties go by cell, so that any order of `pairs` does the same work.
        open[near] = (costs[near] + 2 * SIDE - x - y) * CELLS + near
      end
    end
  end
  return 0
end

return work
