-- What both entrants draw, and how they are timed.
local WARM_UP, FRAMES = 20, 100
local COUNTS = { shapes = 20000, labels = 2000, culled = 100000, sorted = 10000 }

local work = { name = os.getenv("WORK"), PICTURES = 20 }
work.count = COUNTS[work.name]

local screens = work.name == "culled" and 10 or 1 -- along each side of the world

function work.place(index)
  return index * 7919 % (1280 * screens), index * 104729 % (719 * screens)
end

function work.picture(index)
  return work.name == "sorted" and index * 7 % work.PICTURES + 1 or 1
end

function work.sway(index, tick)
  return 10 * math.sin(index + tick / 20)
end

function work.label(index, tick)
  return "HP " .. index + tick * 7
end

local started

-- Call it in every tick. It prints the figures and returns true when the work is done.
function work.is_done(tick, draw_calls)
  if tick == WARM_UP then
    started = os.clock()
  elseif tick == WARM_UP + FRAMES then
    print("frame_cpu_ms=" .. (os.clock() - started) * 1000 / FRAMES)
    local checksum = 0
    for index = 1, work.count do
      local x, y = work.place(index)
      checksum = checksum + x + y
    end
    print("checksum=" .. checksum)
    print("draw_calls=" .. draw_calls)
    return true
  end
  return false
end

return work
