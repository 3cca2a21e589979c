local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, floor = support.ball, support.box, support.floor

local function load(objects)
  return support.load(900, objects, { rewind = { seconds = 20 } })
end

local function go_back(ticks)
  rt.rewind.start()
  play.step(ticks)
  rt.rewind.stop()
end

describe("physics under world rewind", function()
  it("returns a pile, a joint and gravity to the same hash", function()
    local objects =
      { floor(), ball("bob", 300, -200, 10, {}, { pivot = { anchor = { -100, 0 } } }) }
    for index = 1, 12 do
      objects[#objects + 1] = box("crate", index % 3 * 13, -25 * index, 20, 20)
    end
    local _, bob, crate = load(objects)
    play.step(30)
    local before = play.hash()
    play.step(10)
    rt.physics.set_gravity({ 500, 0 })
    bob:get("pivot").anchor = { 0, 0 }
    crate:destroy()
    play.step(50)
    go_back(60)
    assert.equal(before, play.hash())
    play.step(100)
    assert.near(100, bob.position:distance({ 200, -200 }), 2)
    assert.near(-10, crate.y, 1)
  end)

  it("lets a falling body go on as it did before", function()
    local marble = load({ ball("marble", 0, 0, 10) })
    play.step(60)
    local y = marble.y
    go_back(40)
    play.step(40)
    assert.near(y, marble.y, 0.001)
  end)

  it("tells of no contact on the way back, and of each again as it happens again", function()
    local heard = support.listen()
    load({ ball("marble", 0, -60, 10, {}, { listener = {} }), floor() })
    play.step(60)
    go_back(20)
    play.step(20)
    assert.same({ "marble meets floor" }, heard)
    go_back(55)
    assert.equal(1, #heard)
    play.step(55)
    assert.same({ "marble meets floor", "marble meets floor" }, heard)
  end)

  it("keeps a timeless body falling, and lets it ride what goes back", function()
    local marble = ball("marble", 0, -1000, 10, {}, { listener = {} })
    marble.timeless = true
    local heard = support.listen()
    local lift = load({ box("lift", 0, 10, 200, 20, { type = "kinematic", friction = 1 }), marble })
    lift.velocity = { 0, 30 }
    play.step(80)
    marble = rt.find("marble")
    go_back(70)
    assert.near(15, lift.y, 0.01)
    assert.near(lift.y - 20, marble.y, 0.3)
    assert.same({ "marble meets lift" }, heard)
  end)

  it("does not let a revived platform's reported velocity move it", function()
    local swing = { oscillator = { frequency = { 0.5, 0 }, pause = 0.5 } }
    local lift = load({ box("lift", 0, 0, 200, 20, { type = "kinematic" }, swing) })
    local track = {}
    for tick = 1, 90 do
      play.step()
      track[tick] = lift.x
    end
    lift:destroy()
    play.step()
    go_back(81)
    for tick = 11, 90 do
      play.step()
      assert.equal(track[tick], lift.x)
    end
  end)
end)

describe("a rewind never zeroes a velocity", function()
  it("across any change of a body's type", function()
    local changes = { type = { "static", "kinematic", "dynamic" }, enabled = { false } }
    for _, first in ipairs(changes.type) do
      for field, values in pairs(changes) do
        for _, value in ipairs(values) do
          local puck = load({ ball("puck", 0, 0, 5, { type = first }) })
          puck.velocity, puck.spin = { 30, 0 }, 1
          play.step(10)
          local before = play.hash()
          puck:get("body")[field] = value
          play.step(10)
          go_back(10)
          assert.equal(before, play.hash())
          play.step()
          assert.same({ 30, 1 }, { puck.velocity.x, puck.spin })
        end
      end
    end
  end)

  it("that a script's moves took over later", function()
    local lift = load({ box("lift", 0, 0, 200, 20, { type = "kinematic" }) })
    lift.velocity = { 60, 0 }
    play.step(10)
    for _ = 1, 10 do
      lift.x = lift.x + 1
      play.step()
    end
    go_back(15)
    play.step(30)
    assert.equal(60, lift.velocity.x)
    assert.near(35, lift.x, 1e-3)
  end)

  it("nor sets a platform going with one that only reported a move", function()
    local lift = load({ box("lift", 0, 0, 200, 20, { type = "kinematic" }) })
    play.step()
    lift.x = 1
    play.step()
    lift.velocity = { 0, 5 }
    play.step(10)
    go_back(10)
    play.step(30)
    assert.equal(rt.vec(1, 0), lift.position)
  end)
end)
