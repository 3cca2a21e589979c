-- The scenes that Retrace and LÖVE both simulate, and what is measured of them.
--
-- WORK in the environment is pileCOUNT, pyramidROWS, chainMASS (of the last of 20 links) or
-- columnCOUNT (of other bodies, which are kept awake). The floor is y = 0.
local kind, size = os.getenv("WORK"):match("(%a+)(%d+)")
size = tonumber(size)

local LINKS, LINK_LENGTH, CHAIN_Y = 20, 20, -1000
local COLUMN_BOXES = 20

local work = { bodies = {}, ticks = kind == "pile" and 240 or 600 }

local function add(body)
  table.insert(work.bodies, body)
end

local function add_pile(count)
  local columns = math.ceil(math.sqrt(count) * 2)
  for index = 0, count - 1 do
    local row = math.floor(index / columns)
    local x = 12 + index % columns * 20 + (index * 7 + row * 3) % 5 - 2 + row % 2 * 6
    local radius = (index + row) % 2 == 0 and 8 or nil
    add({ x = x, y = -12 - row * 20, width = 16, height = 16, radius = radius })
  end
  for _, x in ipairs({ -50, columns * 20 + 60 }) do
    add({ x = x, y = -1000, width = 100, height = 2000, static = true })
  end
end

if kind == "pile" then
  add_pile(size)
elseif kind == "pyramid" then
  for row = 0, size - 1 do
    for index = 0, size - row - 1 do
      add({ x = (index + row / 2) * 32, y = -16 - row * 32, width = 32, height = 32 })
    end
  end
elseif kind == "column" then
  for index = 0, COLUMN_BOXES - 1 do
    add({ x = -500 + math.sin(7 * index), y = -10 - index * 20, width = 20, height = 20 })
  end
  add_pile(size)
  work.kept_awake = { COLUMN_BOXES, COLUMN_BOXES + 1 }
else
  for index = 1, LINKS do
    local x, mass = (index - 0.5) * LINK_LENGTH, index == LINKS and size or 1
    add({ x = x, y = CHAIN_Y, width = LINK_LENGTH, height = 4, mass = mass, pinned = true })
  end
end
add({ x = 1000, y = 50, width = 8000, height = 100, static = true })

local worst_stretch = 0

---Call it after each step. `pose` gives a body's x, y and angle by its index.
function work.watch(pose)
  local pin_x, pin_y, gaps = 0, CHAIN_Y, 0
  for index = 1, kind == "chain" and LINKS or 0 do
    local x, y, angle = pose(index)
    local dx, dy = math.cos(angle) * LINK_LENGTH / 2, math.sin(angle) * LINK_LENGTH / 2
    gaps = gaps + math.sqrt((x - dx - pin_x) ^ 2 + (y - dy - pin_y) ^ 2)
    pin_x, pin_y = x + dx, y + dy
  end
  worst_stretch = math.max(worst_stretch, gaps / (LINKS * LINK_LENGTH))
end

function work.report(seconds, pose)
  local count, height, lost = 0, 0, 0
  for index, body in ipairs(work.bodies) do
    if not body.static and (kind ~= "column" or index <= COLUMN_BOXES) then
      local x, y = pose(index)
      count, height = count + 1, height - y
      lost = lost
        + (math.max(math.abs(x - body.x), math.abs(y - body.y)) > body.width / 2 and 1 or 0)
    end
  end
  print("ms_a_step=" .. seconds * 1000 / work.ticks)
  print("mean_height=" .. height / count)
  print("boxes_lost=" .. lost)
  print("stretch_percent=" .. worst_stretch * 100)
end

return work
