local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, load = support.ball, support.box, support.load

describe("a pivot", function()
  it("swings a body about a point in the world", function()
    local bob = load(900, { ball("bob", 400, 100, 10, {}, { pivot = { anchor = { -100, 0 } } }) })
    local leftmost = 400
    for _ = 1, 90 do
      play.step()
      assert.near(100, bob.position:distance({ 300, 100 }), 2)
      leftmost = math.min(leftmost, bob.x)
    end
    assert.is_true(leftmost < 215)
  end)

  it("ties a body to another, until that one is destroyed", function()
    local hook, weight = load(900, {
      box("hook", 0, 0, 40, 40, { type = "kinematic" }),
      box("weight", 0, 20, 20, 20, {}, { pivot = { other = "hook" } }),
    })
    hook.velocity = { 60, 0 }
    play.step(60)
    assert.near(0, weight.position:distance({ 60, 20 }), 0.1)
    hook:destroy()
    play.step(30)
    assert.is_true(weight.y > 100)
  end)

  it("keeps to its limits, and turns by its motor", function()
    local flap, wheel = load(900, {
      box("flap", 50, 0, 100, 10, {}, { pivot = { anchor = { -50, 0 }, max_angle = "30deg" } }),
      ball("wheel", 300, 0, 20, {}, { pivot = { motor_speed = 2, motor_torque = 1e6 } }),
    })
    play.step(120)
    assert.near(math.rad(30), flap.angle, 0.02)
    assert.near(2, wheel.spin, 1e-3)
  end)

  it("that is pinned to the world goes along with a teleport", function()
    local bob = load(900, { ball("bob", 0, 100, 10, {}, { pivot = { anchor = { 0, -100 } } }) })
    play.step(5)
    bob:teleport({ 300, 50 })
    play.step(60)
    assert.near(0, bob.position:distance({ 300, 50 }), 0.5)
  end)

  it("outlasts a Recall, which gives the body back its type and mass", function()
    local more = { pivot = { anchor = { -100, 0 } }, history = {} }
    local bob = load(900, { ball("bob", 100, 0, 10, { mass = 4 }, more) })
    play.step(30)
    bob:recall()
    play.step(30)
    assert.equal(rt.vec(100, 0), bob.position)
    rt.physics.impulse(bob, { 0, 40 })
    assert.near(10, bob.velocity.y, 1e-4)
    play.step(30)
    assert.near(100, bob.position:length(), 2)
    assert.is_true(bob.y > 50)
  end)

  it("waits while neither end is dynamic", function()
    local bob = load(
      900,
      { ball("bob", 0, 100, 10, { type = "static" }, { pivot = { anchor = { 0, -100 } } }) }
    )
    play.step(5)
    bob:get("body").type = "dynamic"
    play.step(60)
    assert.near(100, bob.y, 0.5)
  end)
end)

describe("a spring", function()
  it("settles where it balances the weight", function()
    local spring = { other = "nail", stiffness = 30, damping = 8 }
    local bob =
      load(900, { ball("bob", 0, 100, 10, { mass = 2 }, { spring = spring }), { name = "nail" } })
    play.step(400)
    assert.near(100 + 2 * 900 / 30, bob.y, 3)
  end)

  it("stays stable however stiff it is", function()
    local spring = { other_anchor = { 0, 0 }, length = 50, stiffness = 1e12 }
    local bob = load(900, { ball("bob", 0, 100, 10, {}, { spring = spring }) })
    play.step(600)
    assert.near(50, bob.position:length(), 5)
  end)
end)
