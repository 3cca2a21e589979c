-- The work of the `objects` benchmark, done by the stock behaviours with history on.
local rt = require("retrace")

local WARM_TICKS = 10

local Crowd = rt.behaviour({ order = -1, properties = { count = 100000, ticks = 200 } })

function Crowd:start()
  for index = 1, self.count do
    local components = { history = {} }
    if index % 2 == 0 then
      components.oscillator = { frequency = { 0, 0.5 }, amplitude = 40, offset = index % 100 / 100 }
    else
      components.homing = { target = self.object, speed = 50 + index % 100 }
    end
    rt.spawn({ position = { index * 7 % 1280, index * 13 % 720 }, components = components })
  end
end

function Crowd:report()
  local seconds = (os.clock() - self.started) / self.ticks
  print("ns_an_object=" .. seconds * 1e9 / self.count)
  print("ms_a_tick=" .. seconds * 1e3)
  local sum = 0
  for _, member in ipairs(rt.history.objects()) do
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
    rt.quit()
  end
  self.object.position = rt.vec(640, 360) + rt.vec.from_angle(rt.time()) * 300
end

return Crowd
