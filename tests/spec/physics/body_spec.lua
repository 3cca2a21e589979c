local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, floor, load = support.ball, support.box, support.floor, support.load

describe("a body", function()
  it("of any shape falls and comes to rest on the floor", function()
    local arch =
      { { -30, -20 }, { 30, -20 }, { 30, 10 }, { 20, 10 }, { 0, -10 }, { -20, 10 }, { -30, 10 } }
    local shapes = { { size = { 20, 20 } }, { radius = 10 }, { points = arch }, { length = 50 } }
    for _, shape in ipairs(shapes) do
      local thing = load(900, { box("thing", 0, -100, 1, 1, {}, { shape = shape }), floor() })
      play.step(120)
      assert.near(shape.length and -0.5 or -10, thing.y, 0.2)
      assert.equal(rt.vec(0, 0), thing.velocity)
    end
  end)

  it("can lie in the hollow of a concave polygon", function()
    local cup = {
      { -60, -80 },
      { -40, -80 },
      { -40, 0 },
      { 40, 0 },
      { 40, -80 },
      { 60, -80 },
      { 60, 20 },
      { -60, 20 },
    }
    local marble = load(900, { ball("marble", 0, -200, 10), support.terrain(cup) })
    play.step(90)
    assert.near(-10, marble.y, 0.2)
  end)

  it("follows its scale, gravity_scale and damping", function()
    local big, feather, slowed = load(900, {
      box("big", 0, -100, 20, 20),
      ball("feather", 200, -2000, 5, { gravity_scale = 0.5 }),
      ball("slowed", 400, -100, 5, { gravity_scale = 0, damping = 1 }),
      floor(),
    })
    big.scale, slowed.velocity = { 3, 3 }, { 100, 0 }
    play.step(60)
    assert.near(-30, big.y, 0.2)
    assert.near(450, feather.velocity.y, 0.01)
    assert.near(100 / math.exp(1), slowed.velocity.x, 0.01)
  end)

  it("bounces off a floor that has no bounce of its own", function()
    local rubber = load(900, { ball("rubber", 0, -210, 10, { bounce = 0.5 }), floor() })
    play.step(45)
    local top = 0
    for _ = 1, 40 do
      play.step()
      top = math.min(top, rubber.y)
    end
    assert.near(-60, top, 3)
  end)

  it("takes up a script's change to its properties", function()
    local crate = load(900, { box("crate", 0, -100, 20, 20, { type = "static" }), floor() })
    play.step(10)
    assert.equal(-100, crate.y)
    crate:get("body").type = "dynamic"
    play.step(60)
    assert.near(-10, crate.y, 0.2)
    crate:get("body").sensor = true
    play.step(60)
    assert.is_true(crate.y > 100)
  end)

  it("is out of the simulation while it is inactive or disabled", function()
    local crate, ground = load(900, { box("crate", 0, -10, 20, 20), floor() })
    play.step(60)
    crate.active, ground:get("body").enabled = false, false
    play.step(30)
    assert.near(-10, crate.y, 0.2)
    crate.active = true
    play.step(30)
    assert.is_true(crate.y > 90)
  end)

  it("collides only with the groups that it hits", function()
    local ghost, picky = load(900, {
      ball("ghost", 0, -20, 10, { hits = { "spirits" } }),
      ball("picky", 100, -20, 10, { group = "spirits", hits = { "default" } }),
      floor(),
    })
    play.step(60)
    assert.is_true(ghost.y > 100)
    assert.near(-10, picky.y, 0.2)
  end)

  it("passes up through a one-way platform and lands on it", function()
    local shot = load(
      900,
      { ball("shot", 0, 80, 10), box("ledge", 0, 5, 200, 10, { type = "static", one_way = true }) }
    )
    shot.velocity = { 0, -600 }
    play.step(120)
    assert.near(-10, shot.y, 0.2)
  end)

  it("does not pass a thin wall at 2,000 pixels a second", function()
    for start = 0, 33 do
      local shot =
        load(0, { ball("shot", start, 0, 1), box("wall", 300, 0, 2, 400, { type = "static" }) })
      shot.velocity = { 2000, 0 }
      play.step(15)
      assert.near(298, shot.x, 0.2)
    end
  end)

  it("that a script moves carries and pushes, at the matching velocity", function()
    local mover = { mover = { velocity = { 60, 0 } } }
    local cart, rider, _, pushed = load(900, {
      box("cart", 0, -200, 200, 20, { type = "kinematic" }, mover),
      box("rider", 0, -220, 20, 20),
      box("block", 0, -20, 40, 40, { type = "kinematic" }, mover),
      box("pushed", 50, -10, 20, 20),
      floor(),
    })
    play.step(120)
    assert.near(60, cart.velocity.x, 0.01)
    assert.near(120, cart.x, 0.01)
    assert.near(120, rider.x, 4)
    assert.near(150, pushed.x, 0.3)
  end)

  it("that homes by velocity stops at a wall", function()
    local homing = { homing = { target = "bait", mode = "velocity", speed = 400, face = false } }
    local hunter = load(0, {
      ball("hunter", 0, 0, 10, {}, homing),
      box("wall", 100, 0, 20, 400, { type = "static" }),
      { name = "bait", position = { 300, 0 } },
    })
    play.step(60)
    assert.near(80, hunter.x, 0.2)
  end)

  it("stands still in a pause unless it runs paused", function()
    local held, free = load(900, { ball("held", 0, 0, 5), ball("free", 50, 0, 5) })
    free.runs_paused = true
    rt.pause(true)
    play.step(10)
    assert.equal(0, held.y)
    assert.is_true(free.y > 10)
  end)

  it("repeats bit for bit when its scene is loaded again", function()
    local function run()
      local pile = { floor() }
      for index = 1, 30 do
        pile[#pile + 1] = box("crate", index % 5 * 17, -25 * index, 20, 20)
      end
      load(900, pile)
      play.step(200)
      return play.hash()
    end
    assert.equal(run(), run())
  end)
end)

describe("rt.physics", function()
  it("applies a force for one step and an impulse at once", function()
    local puck = load(0, { ball("puck", 0, 0, 10, { mass = 2 }) })
    rt.physics.force(puck, { 1200, 0 })
    play.step(2)
    assert.near(10, puck.velocity.x, 1e-4)
    rt.physics.impulse(puck, { 0, 20 }, puck.position + { 10, 0 })
    assert.near(10, puck.velocity.y, 1e-4)
    assert.near(2, puck.spin, 1e-4)
    rt.physics.torque(puck, -6000)
    play.step()
    assert.near(1, puck.spin, 1e-4)
  end)

  it("keeps gravity as part of the simulation's state", function()
    local crate = load(900, { box("crate", 0, -10, 20, 20), floor() })
    play.step(90)
    local before = play.hash()
    rt.physics.set_gravity({ 0, -900 })
    assert.equal(rt.vec(0, -900), rt.physics.gravity())
    assert.not_equal(before, play.hash())
    play.step(30)
    assert.is_true(crate.y < -100)
  end)
end)
