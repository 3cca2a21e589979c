local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local function block(name, position, size, height, body, more)
  body = body or { type = "static" }
  body.height = height
  local made = support.box(name, 0, 0, size, size, body, more)
  made.position = position
  return made
end

local function crate(position, body, more)
  return block("crate", position, 20, 20, body or {}, more)
end

-- Its top is at z = 0.
local function ground()
  return block("ground", { 0, 0, -10 }, 2000, 10)
end

local function load(objects)
  play.load({ gravity = { 0, 0, -900 }, rewind = { seconds = 10 }, objects = objects })
  local found = {}
  for index, object in ipairs(objects) do
    found[index] = rt.find(object.name)
  end
  return unpack(found)
end

describe("a body with a height", function()
  it("falls as a body in the plane does, for ever if nothing is beneath it", function()
    local faller = load({ crate({ 0, 0, 0 }) })
    play.step(60)
    assert.near(-900, faller.velocity.z, 0.01)
    assert.near(-457.5, faller.z, 0.01)
  end)

  it("lands on the highest top beneath it, however fast, and hears of it once", function()
    local landing, speed
    local heard = support.listen(function(object, _, contact)
      landing, speed = contact, object.velocity.z
    end)
    local faller = load({
      crate({ 5, 0, 9000 }, {}, { listener = {} }),
      ground(),
      block("shelf", { 0, 0, 50 }, 100, 1),
    })
    play.step(400)
    assert.equal(rt.vec(5, 0, 51), faller.position)
    assert.equal(rt.vec(0, 0, 0), faller.velocity)
    assert.same({ "crate meets shelf" }, heard)
    assert.same({ point = rt.vec(5, 0, 51), normal = rt.vec(0, 0, 1) }, landing)
    assert.near(-math.sqrt(2 * 900 * 8949), speed, 15)
  end)

  it("collides sideways only where the spans overlap, or with what has no height", function()
    for z, stop in pairs({ [0] = 80, [39] = 80, [40] = 280, [-20] = 280 }) do
      local mover = load({
        crate({ 0, 0, z }, { gravity_scale = 0 }),
        block("low", { 100, 0, 0 }, 20, 40),
        block("wall", { 300, 0, 500 }, 20, 0),
      })
      mover.velocity = { 600, 0 }
      play.step(60)
      assert.near(stop, mover.x, 0.2)
      assert.equal(z, mover.z)
    end
  end)

  it("slides from block to block, and falls off the last", function()
    local objects = { crate({ 0, 0, 30 }) }
    for index = 0, 5 do
      objects[#objects + 1] = block("block", { 20 * index, 0, 0.1 * index }, 20, 30 - 0.1 * index)
    end
    local slider = load(objects)
    slider.velocity = { 60, 0 }
    play.step(115)
    assert.near(0, slider.position:distance({ 115, 0, 30 }), 0.01)
    play.step(30)
    assert.is_true(slider.z < 0)
  end)

  it("rides a lift along all three axes, with whatever is stacked on it", function()
    local lift, rider, top = load({
      block("lift", { 0, 0, -10 }, 100, 10, { type = "kinematic" }),
      crate({ 20, 0, 0 }),
      block("top", { 25, 0, 20 }, 10, 10, {}),
    })
    play.step(90) -- they are asleep
    for _, velocity in ipairs({ { 90, -40, 300 }, { -200, 0, -700 }, { 0, 0, 0 }, { 1, 0, 1 } }) do
      lift.velocity = velocity
      for _ = 1, 50 do
        play.step()
        assert.near(0, (rider.position - lift.position):distance({ 20, 0, 10 }), 0.06)
        assert.near(0, (top.position - lift.position):distance({ 25, 0, 30 }), 0.06)
      end
    end
  end)

  it("turns with its ground, and is wiped off it by a wall", function()
    local table, rider = load({
      block("table", { 0, 0, -10 }, 200, 10, { type = "kinematic" }),
      crate({ 50, 0, 0 }),
      block("wall", { 100, 50, 0 }, 20, 40),
    })
    table.spin = math.pi / 2
    play.step(60)
    assert.near(0, rider.position:distance({ 0, 50, 0 }), 0.01)
    assert.near(math.pi / 2, rider.angle, 1e-4)
    table.spin, table.velocity = 0, { 100, 0 }
    play.step(90)
    assert.near(80, rider.x, 0.2)
    play.step(60)
    assert.is_true(rider.z < -20)
  end)

  it("bounces, and is stopped by a ceiling unless that is one-way", function()
    local rubber = load({ crate({ 0, 0, 200 }, { bounce = 0.5 }), ground() })
    play.step(45)
    local top = 0
    for _ = 1, 40 do
      play.step()
      top = math.max(top, rubber.z)
    end
    assert.near(50, top, 4)
    for one_way, rest in pairs({ [false] = 0, [true] = 55 }) do
      local roof = block("roof", { 0, 0, 50 }, 100, 5, { type = "static", one_way = one_way })
      local jumper = load({ crate({ 0, 0, 0 }, { mass = 2 }), ground(), roof })
      rt.physics.impulse(jumper, { 0, 0, 1000 })
      play.step(120)
      assert.equal(rest, jumper.z)
    end
  end)

  it("wakes and falls when its ground goes, and climbs out of one that it is put in", function()
    local sunk, floor = load({ crate({ 0, 0, -6 }), ground() })
    play.step(90)
    assert.equal(rt.vec(0, 0, 0), sunk.position)
    floor:destroy()
    play.step(20)
    assert.is_true(sunk.z < -30)
  end)

  it("meets a sensor only at its level, even in passing", function()
    local heard = support.listen()
    load({
      crate({ 0, 0, 5000 }),
      block("ring", { 0, 0, 0 }, 50, 1, { type = "static", sensor = true }, { listener = {} }),
    })
    play.step(150)
    assert.same({}, heard)
    play.step(100)
    assert.same({ "ring meets crate", "ring leaves crate" }, heard)
  end)

  it("is found by queries at its level", function()
    local hero, floor, low, high = load({
      crate({ 0, 0, 0 }),
      ground(),
      block("low", { 100, 0, 0 }, 20, 10),
      block("high", { 200, 0, 30 }, 20, 10),
    })
    assert.equal(low, rt.physics.ray(hero.position, { 1, 0 }).object)
    assert.near(0, rt.physics.ray({ 0, 0, 35 }, { 1, 0 }).point:distance({ 190, 0, 35 }), 1e-9)
    assert.is_nil(rt.physics.ray({ 0, 0, 25 }, { 1, 0 }))
    assert.same({}, rt.physics.at_point({ 200, 0 }))
    assert.same({ high }, rt.physics.at_point({ 200, 0 }, { height = 50 }))
    assert.same({ floor, high }, rt.physics.in_circle({ 200, 0 }, 5, { any_height = true }))
    assert.same({ floor, low, high }, rt.physics.in_box(50, 0, 200, 5))
    assert.same({ low }, rt.physics.in_box(50, 0, 200, 5, { z = 0 }))
    assert.same({}, rt.physics.overlapping(hero))
    assert.equal(low, rt.physics.sweep(hero, { 300, 0 }).object)
    hero.position = { 100, 0, 10 }
    assert.is_nil(rt.physics.sweep(hero, { 300, 0 }))
    hero.z = 25
    local below = rt.physics.ground(hero)
    assert.same({ low, 15, rt.vec(100, 0, 10) }, { below.object, below.distance, below.point })
  end)

  it("is recalled up its fall, and carries a rider there", function()
    local raft = load({ block("raft", { 0, 0, 200 }, 60, 10, {}, { history = {} }), ground() })
    raft.velocity = { 50, 0 }
    play.step(60)
    local rider = rt.spawn(crate({ raft.x, 0, 10 }))
    raft:recall()
    while raft:recalling() do
      play.step()
      assert.near(0, (rider.position - raft.position):distance({ 0, 0, 10 }), 0.06)
    end
    assert.equal(rt.vec(0, 0, 200), raft.position)
    play.step(90)
    assert.same({ 0, 10 }, { raft.z, rider.z })
  end)

  it("is rewound and saved in the middle of a fall", function()
    local faller = load({ crate({ 0, 0, 300 }), ground() })
    play.step(20)
    local before = play.hash()
    assert(rt.save.write("fall"))
    play.step(10)
    local z = faller.z
    play.step(50)
    rt.rewind.start()
    play.step(60)
    rt.rewind.stop()
    assert.equal(before, play.hash())
    play.step(10)
    assert.near(z, faller.z, 0.001)
    assert(rt.save.load("fall"))
    play.step(11)
    assert.near(z, rt.find("crate").z, 0.001)
  end)
end)

describe("top_down with a height", function()
  local function hero()
    return crate({ 0, 0, 0 }, {}, { top_down = {} })
  end

  it("walks up and down steps, and has to jump onto what is higher", function()
    local walker = load({
      hero(),
      ground(),
      block("step", { 100, 0, 0 }, 100, 8),
      block("wall", { 500, 0, 0 }, 400, 40),
    })
    play.press("move_right")
    local levels = {}
    for _ = 1, 120 do
      play.step()
      levels[walker.z] = true
    end
    assert.same({ [0] = true, [8] = true }, levels)
    assert.near(290, walker.x, 0.2)
    play.tap("jump")
    play.step(10)
    play.tap("jump") -- in the air, it does nothing
    play.step(40)
    assert.equal(40, walker.z)
    assert.is_true(walker:get("top_down").grounded)
  end)

  it("does not step up where it has no headroom", function()
    local walker = load({
      hero(),
      ground(),
      block("step", { 100, 0, 0 }, 100, 8),
      block("lintel", { 100, 0, 24 }, 100, 8),
    })
    play.press("move_right")
    play.step(60)
    assert.near(0, walker.position:distance({ 40, 0, 0 }), 0.2)
  end)

  it("comes down where it jumped from on a sliding floor", function()
    local walker, floor =
      load({ hero(), block("floor", { 0, 0, -10 }, 60, 10, { type = "kinematic" }) })
    floor.velocity = { 150, 0, 40 }
    play.step(10)
    local offset = walker.position - floor.position
    play.tap("jump")
    play.step(20)
    assert.is_true(walker.z - floor.z > 50)
    play.step(60)
    assert.near(0, (walker.position - floor.position):distance(offset), 3)
  end)
end)

describe("a body that is wholly inside a floor", function()
  it("comes out on top, rather than falling through", function()
    local buried = load({ crate({ 0, 0, 0 }), block("floor", { 0, 0, 0 }, 2000, 30) })
    play.step(30)
    assert.same({ 0, 0, 30 }, { buried.x, buried.y, buried.z })
  end)

  it("leaves a tall pillar by its side", function()
    local buried = load({ crate({ 5, 0, 0 }), block("pillar", { 0, 0, 0 }, 40, 90), ground() })
    play.step(60)
    assert.near(30, buried.x, 0.5)
    assert.equal(0, buried.z)
  end)
end)

describe("top_down under a gravity with no z", function()
  it("does not jump, since it would never come down", function()
    local hero = load({ crate({ 0, 0, 0 }, {}, { top_down = {} }), ground() })
    rt.physics.set_gravity({ 0, 0 })
    play.step(5)
    play.tap("jump")
    play.step(30)
    assert.equal(0, hero.z)
  end)
end)

describe("the rider of a lift that is going down", function()
  it("stays aboard from the lift's first tick, as after loading a save", function()
    local swing = { oscillator = { frequency = { 0.3, 0, -0.5 }, amplitude = 60 } }
    local lift, rider = load({
      block("lift", { 0, 0, 0 }, 100, 10, { type = "kinematic" }, swing),
      crate({ 0, 0, 10 }),
    })
    for _ = 1, 20 do
      play.step()
      assert.near(0, rider.position:distance(lift.position + { 0, 0, 10 }), 0.01)
    end
  end)
end)

describe("top_down on a lift that an oscillator moves", function()
  local function ride()
    local swing = { oscillator = { frequency = { 0.3, 0, -0.5 }, amplitude = 100 } }
    return load({
      block("lift", { 0, 0, 0 }, 100, 10, { type = "kinematic" }, swing),
      crate({ 0, 0, 10 }, {}, { top_down = {} }),
    })
  end

  it("stands still on it, down and up", function()
    local lift, hero = ride()
    for _ = 1, 150 do
      play.step()
      assert.is_true(hero:get("top_down").grounded)
      assert.near(0, hero.position:distance(lift.position + { 0, 0, 10 }), 0.1)
    end
  end)

  it("can jump while it goes down", function()
    local _, hero = ride()
    play.step(20)
    play.tap("jump")
    play.step()
    assert.is_true(hero.velocity.z > 250)
  end)
end)

describe("rt.physics.ground, when a script has just lowered the lift", function()
  it("says that its rider still stands there, unless it was teleported", function()
    local lift, rider =
      load({ block("lift", { 0, 0, 0 }, 100, 10, { type = "kinematic" }), crate({ 0, 0, 10 }) })
    play.step(5)
    lift.z = -3
    assert.equal(0, rt.physics.ground(rider).distance)
    play.step()
    lift:teleport({ 0, 0, -50 })
    assert.near(47, rt.physics.ground(rider).distance, 0.01)
  end)
end)
