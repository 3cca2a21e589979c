-- The mirrors and beams of workload.c, for the entrants that are written in Lua.
local FIELD_SIZE, MAX_CASTS, LIFT, MIN_SECONDS = 1000, 64, 1e-3, 0.3
local CLUSTERS, CLUSTER_SIZE = 8, 60

local workload = { MIRROR_LENGTH = 10, RAY_RANGE = 1500 }

local seed = 1

local function random()
  seed = seed * 48271 % 2147483647
  return seed / 2147483647
end

-- Calls add(x, y, angle) for each mirror.
function workload.build(count, layout, add)
  for index = 0, count - 1 do
    local x, y = random() * FIELD_SIZE, random() * FIELD_SIZE
    if layout == "clustered" and index % 10 ~= 0 then
      local cluster, scale = index % CLUSTERS, CLUSTER_SIZE / FIELD_SIZE
      x, y = cluster * 337 % 900 + x * scale, cluster * 571 % 900 + y * scale
    end
    add(x, y, random() * math.pi)
  end
end

-- Returns how many rays it cast, and the length of the first.
local function follow_beam(cast, x, y, dx, dy)
  local first = 0
  for casts = 1, MAX_CASTS do
    local distance, normal_x, normal_y = cast(x, y, dx, dy)
    if not distance then
      return casts, first
    end
    first = casts == 1 and distance or first
    x, y = x + dx * distance, y + dy * distance
    local push = -2 * (dx * normal_x + dy * normal_y)
    dx, dy = dx + normal_x * push, dy + normal_y * push
    x, y = x + dx * LIFT, y + dy * LIFT
  end
  return MAX_CASTS, first
end

-- cast(x, y, dx, dy) returns the distance and the normal's x and y, or nil.
function workload.run(cast)
  local beams = {}
  for index = 1, 10000 do
    local x, y, angle = random() * FIELD_SIZE, random() * FIELD_SIZE, random() * 2 * math.pi
    beams[index] = { x, y, math.cos(angle), math.sin(angle) }
  end
  local rays, checksum, started = 0, 0, os.clock()
  while os.clock() - started < MIN_SECONDS do
    checksum = 0
    for _, beam in ipairs(beams) do
      local casts, first = follow_beam(cast, beam[1], beam[2], beam[3], beam[4])
      rays, checksum = rays + casts, checksum + first
    end
  end
  print("rays_per_second=" .. rays / (os.clock() - started))
  print("checksum=" .. checksum)
end

return workload
