-- Casts the workload's rays through rt.laser, and then times moving mirrors.
local rt = require("retrace")
local workload = require("workload")

local MOVED, ROUNDS = 1000, 300

local Entrant = rt.behaviour({ properties = { mirrors = 10000, layout = "uniform" } })

local function cast(x, y, dx, dy)
  local hit = rt.laser.cast(rt.vec(x, y), rt.vec(dx, dy), workload.RAY_RANGE)
  if hit then
    return hit.distance, hit.normal.x, hit.normal.y
  end
end

-- Each round is what one tick would do: the script's moves, and a cast that must see them.
local function time_moves(mirrors)
  local started = os.clock()
  for round = 1, ROUNDS do
    for index = 1, MOVED do
      local mirror = mirrors[index]
      mirror.x = mirror.x + 3 * math.cos(index + round / 20)
      mirror.y = mirror.y + 3 * math.sin(index + round / 20)
      mirror.angle = mirror.angle + 0.02
    end
    cast(500, 500, 1, 0)
  end
  print("share_of_tick_moving=" .. (os.clock() - started) / ROUNDS * 60)
end

function Entrant:start()
  local mirrors = {}
  local components = { shape = { length = workload.MIRROR_LENGTH }, optic = { kind = "mirror" } }
  workload.build(self.mirrors, self.layout, function(x, y, angle)
    table.insert(mirrors, rt.spawn({ position = { x, y }, angle = angle, components = components }))
  end)
  workload.run(cast)
  time_moves(mirrors)
end

return Entrant
