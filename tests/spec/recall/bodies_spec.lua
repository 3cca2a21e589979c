local rt, play = require("retrace"), require("retrace.testing")

local function pose(object)
  return { object.x, object.y, object.angle }
end

local function box(position, size, body, history)
  return rt.spawn({
    position = position,
    components = { shape = { size = size }, body = body, history = history },
  })
end

local function load_floor()
  play.load({ gravity = { 0, 900 }, objects = {} })
  box({ 0, 520 }, { 100000, 40 }, { type = "static", friction = 1 })
end

-- The poses of the ticks in which it moved.
local function record(object, ticks)
  local poses = { pose(object) }
  for _ = 1, ticks do
    play.step()
    local now, last = pose(object), poses[#poses]
    if now[1] ~= last[1] or now[2] ~= last[2] or now[3] ~= last[3] then
      table.insert(poses, now)
    end
  end
  return poses
end

describe("Recall of a body", function()
  before_each(load_floor)

  it("retraces a tumble bit for bit, whatever forces act on it", function()
    local crate = box({ 0, 100 }, { 40, 40 }, { bounce = 0.3 }, {})
    crate.velocity, crate.spin = { 150, 0 }, 5
    local poses = record(crate, 200)
    crate:recall()
    for index = #poses - 1, 1, -1 do
      rt.physics.impulse(crate, { 500, 500 })
      play.step()
      assert.same(poses[index], pose(crate))
    end
    assert.is_false(crate:recalling())
  end)

  it("records nothing once a heap has settled, and sets off at once", function()
    local crates = {}
    for index = 1, 6 do
      crates[index] = box({ 9 * index, 480 - 50 * index }, { 40, 40 }, { friction = 0.8 }, {})
    end
    play.step(420)
    local samples = rt.stats().history_samples
    play.step(1200)
    assert.equal(samples, rt.stats().history_samples)
    local rest = crates[6].position
    crates[6]:recall()
    play.step(30)
    assert.is_true(crates[6].position:distance(rest) > 0.5)
  end)

  it("is dynamic again afterwards, at rest and with its own mass", function()
    local crate = box({ 0, 100 }, { 40, 40 }, { mass = 4 }, {})
    play.step(30)
    crate:recall()
    play.step(10)
    crate:stop_recall()
    assert.equal("dynamic", crate:get("body").type)
    assert.equal(rt.vec(0, 0), crate.velocity)
    rt.physics.impulse(crate, { 400, 0 })
    play.step()
    assert.near(100, crate.velocity.x, 1e-3)
    assert.near(15, crate.velocity.y, 1e-3)
  end)

  it("falls as it did before when it keeps its velocity", function()
    local crate = box({ 0, 0 }, { 40, 40 }, {}, { keep_velocity = true })
    crate.velocity, crate.spin = { 80, -100 }, 2
    local poses = record(crate, 50)
    crate:recall()
    play.step(30)
    crate:stop_recall()
    play.step(30)
    for field = 1, 3 do
      assert.near(poses[51][field], pose(crate)[field], 1e-2)
    end
  end)

  it("carries a rider up its fall and along its slide", function()
    local crate = box({ 0, 300 }, { 200, 40 }, { friction = 1, fixed_rotation = true }, {})
    crate.velocity = { 100, 0 }
    play.step(90)
    local rider = box({ crate.x, 450 }, { 20, 20 }, { friction = 1 })
    play.step(30)
    crate:recall(0.5)
    while crate:recalling() do
      play.step()
      assert.near(crate.y - 30, rider.y, 4)
      assert.near(crate.x, rider.x, 10)
    end
    assert.equal(rt.vec(0, 300), crate.position)
  end)

  it("pushes a dynamic body out of its way", function()
    local pusher = box({ 0, 480 }, { 40, 40 }, { type = "kinematic" }, {})
    pusher:add("mover", { velocity = { 200, 0 }, distance = 200 })
    play.step(60)
    local crate = box({ 100, 480 }, { 40, 40 }, { friction = 1 })
    pusher:recall()
    play.step(60)
    assert.equal(0, pusher.x)
    assert.is_true(crate.x < -35)
  end)

  it("does not fling a rider when it jumps back over a teleport", function()
    local floor = box({ 0, 300 }, { 2000, 20 }, { type = "kinematic", friction = 1 }, {})
    local rider = box({ 0, 280 }, { 20, 20 }, { friction = 1 })
    play.step(10)
    floor:teleport({ 500, 300 })
    play.step(10)
    floor:recall()
    play.step(10)
    assert.equal(0, floor.x)
    assert.near(0, rider.x, 1)
  end)

  it("lets an oscillating platform resume its track", function()
    local lift = box({ 0, 200 }, { 100, 20 }, { type = "kinematic" }, {})
    lift:add("oscillator", { frequency = { 0.25, 0 } })
    play.step(100)
    lift:recall()
    play.step(70)
    lift:stop_recall()
    for tick = 31, 90 do
      play.step()
      assert.near(100 * math.sin(math.pi * tick / 120), lift.x, 1e-3)
    end
  end)

  it("takes a thousand at once", function()
    local crates = {}
    for index = 1, 1000 do
      crates[index] = box({ 30 * index, 400 + index % 50 }, { 20, 20 }, {}, {})
      crates[index].spin = index % 7
    end
    play.step(40)
    for _, crate in ipairs(crates) do
      crate:recall()
    end
    local left = 1000
    while left > 0 do
      play.step()
      for index, crate in pairs(crates) do
        if not crate:recalling() then
          assert.same({ 30 * index, 400 + index % 50, 0 }, pose(crate))
          crates[index], left = nil, left - 1
        end
      end
    end
  end)
end)
