-- Spawns recorded objects that move in one way, lets them run, and prints what that cost.
local rt = require("retrace")

local Workload = rt.behaviour({
  properties = {
    motion = { type = "enum", options = { "line", "oscillating", "homing", "pile" } },
    bodies = false,
    objects = 10000,
    ticks = 1200,
  },
})

local function anywhere()
  return rt.vec(1280 * math.random(), 720 * math.random())
end

local function between(low, high)
  return low + (high - low) * math.random()
end

local motions = {}

function motions.line(description)
  description.velocity = rt.vec.from_angle(between(0, 2 * math.pi)) * between(20, 300)
end

function motions.oscillating(description)
  description.components.oscillator = {
    frequency = { between(0.1, 1), between(0.1, 1) },
    offset = math.random(),
  }
end

function motions.homing(description, workload)
  description.components.homing = {
    target = "prey",
    speed = between(50, 200),
    mode = workload.bodies and "velocity" or "move",
  }
end

-- Boxes and balls fall into bins of fifty, whose floors heave so that nothing comes to rest.
function motions.pile(description, _, index)
  local bin, place = math.floor((index - 1) / 50), (index - 1) % 50
  local left = 200 * bin
  description.position = { left + 30 + 30 * (place % 5), 600 - 30 * math.floor(place / 5) }
  description.angle, description.spin = between(0, 3), between(-8, 8)
  description.components.shape = index % 2 == 0 and { size = { 18, 18 } } or { radius = 10 }
  description.components.body = { bounce = 0.3 }
  if place == 0 then
    rt.spawn({
      position = { left, 700 },
      components = {
        shape = {
          points = {
            { 0, -900 },
            { 10, -900 },
            { 10, 0 },
            { 170, -30 },
            { 170, -900 },
            { 180, -900 },
            { 180, 60 },
            { 0, 60 },
          },
        },
        body = { type = "kinematic" },
        oscillator = { frequency = { 0, 1 }, amplitude = 30 },
      },
    })
  end
end

function Workload:start()
  rt.spawn({
    name = "prey",
    position = { 640, 360 },
    components = { oscillator = { frequency = { 0.13, 0.17 }, amplitude = 600 } },
  })
  for index = 1, self.objects do
    local description = { position = anywhere(), components = { history = {} } }
    if self.bodies then
      description.components.shape = { radius = 1 }
      description.components.body = { type = "kinematic", hits = {} }
    end
    motions[self.motion](description, self, index)
    rt.spawn(description)
  end
end

function Workload:update()
  if rt.tick() > self.ticks then
    local stats = rt.stats()
    print("bytes_per_sample=" .. stats.history_bytes / stats.history_samples)
    rt.quit()
  end
end

return Workload
