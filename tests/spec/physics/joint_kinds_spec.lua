local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, floor, load = support.ball, support.box, support.floor, support.load

describe("a rope", function()
  it("is slack until it is taut, and then does not stretch", function()
    local bob =
      load(900, { ball("bob", 30, 0, 5, {}, { rope = { other_anchor = { 0, 0 }, length = 200 } }) })
    play.step(20)
    assert.near(300, bob.velocity.y, 0.1)
    for _ = 1, 120 do
      play.step()
      assert.is_true(bob.position:length() < 200.5)
    end
    assert.near(200, bob.position:length(), 0.5)
  end)

  it("can be one of several on a body, each on a child", function()
    local sign = box("sign", 0, 100, 200, 20)
    sign.children = {}
    for index, x in ipairs({ -90, 90 }) do
      local rope = { other_anchor = { x, 0 } }
      sign.children[index] = { name = "rope", position = { x, -10 }, components = { rope = rope } }
    end
    sign = load(900, { sign })
    play.step(120)
    assert.near(0, sign.position:distance({ 0, 100 }) + math.abs(sign.angle), 0.1)
    rt.find("rope"):destroy()
    play.step(30)
    assert.is_true(sign.angle < -0.5)
  end)
end)

describe("a weld", function()
  it("holds a beam out at the angle that it started at", function()
    local beam = box("beam", 60, 0, 100, 10, {}, { weld = { other = "post", anchor = { -50, 0 } } })
    beam.angle = 0.3
    local post
    post, beam = load(900, { box("post", 0, 0, 20, 100, { type = "kinematic" }), beam })
    play.step(60)
    assert.near(0.3, beam.angle, 0.005)
    post.spin = 1
    play.step(60)
    assert.near(1.3, beam.angle, 0.005)
    assert.near(0, beam.position:distance(rt.vec(60, 0):rotated(1)), 0.3)
  end)
end)

describe("a slider", function()
  it("keeps to its axis and its limits, and is driven by its motor", function()
    local slider = { axis = { 1, 1 }, min_travel = -50, max_travel = 100, anchor = { 8, 0 } }
    local piston = load(900, { box("piston", 0, 0, 20, 20, {}, { slider = slider }) })
    play.step(90)
    assert.near(0, piston.position:distance(rt.vec(1, 1):normalized() * 100), 0.1)
    assert.near(0, piston.angle, 1e-3)
    piston:get("slider").motor_speed, piston:get("slider").motor_force = -60, 5000
    play.step(60)
    assert.near(40, piston.position:length(), 0.5)
    play.step(120)
    assert.near(0, piston.position:distance(rt.vec(1, 1):normalized() * -50), 0.1)
  end)

  it("refuses an axis that points nowhere", function()
    load(0, {})
    assert.error_matches(function()
      rt.spawn(box("piston", 0, 0, 20, 20, {}, { slider = { axis = { 0, 0 } } }))
    end, "expected a direction")
  end)
end)

describe("a wheel", function()
  it("bears a car on its spring, and drives it", function()
    local function wheel(x)
      local joint = { other = "car", motor_speed = 10, motor_torque = 1e5 }
      return ball("wheel", x, -15, 15, { friction = 1 }, { wheel = joint })
    end
    local car =
      load(900, { box("car", 0, -40, 120, 20, { mass = 8 }), wheel(-45), wheel(45), floor() })
    play.step(240)
    assert.near(150, car.velocity.x, 1)
    assert.near(-40 + 8 * 900 / (2 * 400), car.y, 0.3)
    assert.near(0, car.angle, 0.01)
  end)
end)

describe("a joint with a breaking force", function()
  local breaks
  before_each(function()
    breaks = {}
    local Listener = rt.behaviour({})
    function Listener:on_joint_break(joint, force)
      breaks[#breaks + 1] = { self.object.name, joint, math.floor(force + 0.5) }
    end
    play.define("listener", Listener)
  end)

  for _, kind in ipairs({ "pivot", "rope", "weld", "slider" }) do
    it(("holds less, breaks under more, and is mended by a rewind: %s"):format(kind), function()
      local joint = { break_force = 2000, anchor = { 0, -50 } }
      local objects = { ball("bob", 0, 50, 10, { mass = 2 }, { [kind] = joint, listener = {} }) }
      local bob = support.load(900, objects, { rewind = { seconds = 5 } })
      play.step(60)
      assert.same({}, breaks)
      bob:get("body").mass = 3
      play.step(30)
      assert.equal(1, #breaks)
      assert.equal(bob:get(kind), breaks[1][2])
      assert.near(2700, breaks[1][3], 30)
      assert.is_false(bob:get(kind).enabled)
      assert.is_true(bob.y > 100)

      rt.rewind.start()
      play.step(40)
      rt.rewind.stop()
      play.step(60)
      assert.near(50, bob.y, 0.1)
    end)
  end
end)

describe("a chain of twenty links", function()
  for last_mass, most in pairs({ [1] = 0.05, [20] = 0.1 }) do
    it(("swings without stretching, with a last link of mass %d"):format(last_mass), function()
      local objects = {}
      for index = 1, 20 do
        local pivot = { anchor = { -10, 0 }, other = index > 1 and "link" .. index - 1 or nil }
        local body = { mass = index == 20 and last_mass or 1 }
        objects[index] = box("link" .. index, index * 20 - 10, 0, 20, 4, body, { pivot = pivot })
      end
      local links = { load(900, objects) }
      for _ = 1, 300 do
        play.step()
        local pin, gaps = rt.vec(0, 0), 0
        for _, link in ipairs(links) do
          local half = rt.vec(10, 0):rotated(link.angle)
          gaps, pin = gaps + pin:distance(link.position - half), link.position + half
        end
        assert.is_true(gaps < most * 400)
      end
    end)
  end
end)
