-- What a LÖVE game would write by hand: a ring of the numbers that change, and a save as Lua source.
local COUNT, WARM_TICKS, TICKS, RING = 10000, 10, 300, 3600

local guards = {}
for at = 1, COUNT do
  guards[at] = { x = at % 1000, y = at % 700, radius = 4, pace = 40 + at % 90, walked = 0, way = 1 }
end

local function walk()
  for _, guard in ipairs(guards) do
    local step = guard.pace / 60
    guard.x, guard.walked = guard.x + guard.way * step, guard.walked + step
    if guard.walked > 150 then
      guard.way, guard.walked = -guard.way, 0
    end
  end
end

local function snapshot()
  local numbers = {}
  for at, guard in ipairs(guards) do
    numbers[3 * at - 2], numbers[3 * at - 1], numbers[3 * at] = guard.x, guard.walked, guard.way
  end
  return numbers
end

local function rewind()
  local ring, began = {}, 0
  for tick = 1, WARM_TICKS + TICKS do
    began = tick == WARM_TICKS + 1 and os.clock() or began
    walk()
    ring[tick % RING] = snapshot()
  end
  print("ms_a_tick=" .. (os.clock() - began) * 1000 / TICKS)
  assert(#ring[TICKS] == 3 * COUNT)
end

local function save()
  for _ = 1, WARM_TICKS do
    walk()
  end
  local began, parts = os.clock(), { "return {" }
  for _, guard in ipairs(guards) do
    parts[#parts + 1] = "{"
    for key, value in pairs(guard) do
      parts[#parts + 1] = ("[%q]=%.17g,"):format(key, value)
    end
    parts[#parts + 1] = "},"
  end
  assert(io.tmpfile()):write(table.concat(parts), "}")
  print("write_ms=" .. (os.clock() - began) * 1000)
end

if os.getenv("WORK") == "save" then
  save()
else
  rewind()
end
love.event.quit()
