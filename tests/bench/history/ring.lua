-- The usual way to keep history in Lua: a ring of reused tables for each object. It does the work
-- of record.c.
--
-- usage: luajit ring.lua OBJECTS TICKS
local object_count, ticks = tonumber(arg[1]), tonumber(arg[2])

local objects = {}
for index = 1, object_count do
  objects[index] = { x = 0, y = 0, z = 0, angle = 0, vx = 0, vy = 0, spin = 0, ring = {} }
end

local function swing(tick)
  for index = 1, object_count do
    objects[index].x = 640 + 100 * math.sin(0.05 * tick + index)
    objects[index].y = 360 + 100 * math.sin(0.03 * tick + index)
  end
end

local function record(place)
  for index = 1, object_count do
    local object = objects[index]
    local sample = object.ring[place]
    if not sample then
      sample = { x = 0, y = 0, z = 0, angle = 0, vx = 0, vy = 0, spin = 0 }
      object.ring[place] = sample
    end
    sample.x, sample.y, sample.z, sample.angle = object.x, object.y, object.z, object.angle
    sample.vx, sample.vy, sample.spin = object.vx, object.vy, object.spin
  end
end

-- The first pass fills the rings, and the second is timed.
collectgarbage("stop")
local total = 0
for tick = 0, 2 * ticks - 1 do
  swing(tick)
  local started = os.clock()
  record(tick % ticks + 1)
  if tick >= ticks then
    total = total + os.clock() - started
  end
end

local checksum = 0
for _, sample in ipairs(objects[1].ring) do
  checksum = checksum + sample.x + sample.y
end
print("ns_per_sample=" .. total * 1e9 / ticks / object_count)
print("bytes_per_sample=" .. collectgarbage("count") * 1024 / ticks / object_count)
print("checksum=" .. checksum)
