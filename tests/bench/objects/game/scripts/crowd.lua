-- Spawns the objects, leads them round in a circle as their target, and times the ticks.
local resident_bytes = dofile("tests/bench/support/resident.lua")
local rt = require("retrace")

local WARM_TICKS, GARBAGE_TICKS = 10, 10

local Crowd = rt.behaviour({
  order = -1,
  properties = {
    style = { default = "plain", options = { "plain", "vec" } },
    count = 100000,
    ticks = 200,
  },
})

function Crowd:start()
  local bytes, started = resident_bytes(), os.clock()
  for index = 1, self.count do
    local x, y = index * 7 % 1280, index * 13 % 720
    local components = index % 2 == 0
        and { [self.style .. "/swing"] = { base = y, phase = index % 100 / 100 } }
      or { [self.style .. "/chase"] = { target = self.object, speed = 50 + index % 100 } }
    rt.spawn({ position = { x, y }, tags = { "member" }, components = components })
  end
  print("ns_a_spawn=" .. (os.clock() - started) * 1e9 / self.count)
  collectgarbage()
  print("bytes_an_object=" .. (resident_bytes() - bytes) / self.count)
end

function Crowd:report()
  print("ns_an_object=" .. (os.clock() - self.started) * 1e9 / self.count / self.ticks)
  local sum = 0
  for _, member in ipairs(rt.tagged("member")) do
    sum = sum + member.x + member.y
  end
  print("checksum=" .. sum)
end

function Crowd:update()
  local done = rt.tick() - 1 - WARM_TICKS
  if done == 0 then
    self.started = os.clock()
  elseif done == self.ticks then
    self:report()
    collectgarbage("stop")
    self.least_garbage = math.huge
  elseif done > self.ticks then
    -- The least of several ticks, since the compiler allocates too when it makes a trace.
    local garbage = (collectgarbage("count") - self.kilobytes) * 1024
    self.least_garbage = math.min(self.least_garbage, garbage)
  end
  if done == self.ticks + GARBAGE_TICKS then
    print("garbage_bytes_a_tick=" .. self.least_garbage)
    rt.quit()
  end
  self.kilobytes = collectgarbage("count")
  self.object.x = 640 + 300 * math.cos(rt.time())
  self.object.y = 360 + 300 * math.sin(rt.time())
end

return Crowd
