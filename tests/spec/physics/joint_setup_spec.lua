local log = require("retrace.base.log")
local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, floor, load = support.ball, support.box, support.floor, support.load

describe("joints under a mirrored parent", function()
  local function rig(scale)
    local drive = { other = "car", motor_speed = 10, motor_torque = 1e5 }
    local hinge = { anchor = { -50, 0 }, min_angle = -0.1, max_angle = 0.8 }
    local rail = { axis = { 2, -1 }, max_travel = 60, motor_speed = 50, motor_force = 1e5 }
    local beam = box("beam", 100, -900, 100, 20, {}, { weld = { other = "post" } })
    beam.angle = 0.3
    local parts = {
      box("car", 0, -40, 100, 20, { mass = 5 }),
      ball("front", 35, -15, 15, { friction = 1 }, { wheel = drive }),
      ball("back", -35, -15, 15, { friction = 1 }, { wheel = drive }),
      box("door", 350, -300, 100, 10, {}, { pivot = hinge }),
      box("fan", 50, -500, 60, 10, {}, { pivot = { motor_speed = 1, motor_torque = 1e5 } }),
      box("piston", 100, -700, 40, 20, {}, { slider = rail }),
      { name = "post", position = { 50, -900 } },
      beam,
    }
    return { name = "rig", scale = scale, children = parts }
  end

  local function poses_after_a_while(scale)
    load(900, { floor(), rig(scale) })
    play.step(120)
    local poses = {}
    for _, name in ipairs({ "car", "door", "fan", "piston", "beam" }) do
      poses[name] = { position = rt.find(name).position, angle = rt.find(name).angle }
    end
    return poses
  end

  it("do the mirror image of what they do without", function()
    local plain, mirrored = poses_after_a_while({ 1, 1 }), poses_after_a_while({ -1, 1 })
    assert.is_true(plain.car.position.x > 200)
    for name, pose in pairs(plain) do
      assert.near(0, pose.position:distance(mirrored[name].position), 0.1, name)
      assert.near(pose.angle, mirrored[name].angle, 0.01, name)
    end
  end)

  it("keep a weld's angle when the parent turns round in play", function()
    local _, parent = load(900, { floor(), rig({ 1, 1 }) })
    play.step(10)
    parent.scale = { -1, 1 }
    play.step(60)
    assert.near(0.3, rt.find("beam").angle, 0.01)
  end)
end)

describe("a joint that cannot work", function()
  local function warning_about(door)
    local warn = stub(log, "warn")
    load(900, { door })
    warn:revert()
    return warn.calls[1] and warn.calls[1].vals[1]
  end

  local function door_with(joints)
    return box("door", 0, 0, 100, 10, {}, joints)
  end

  it("is warned of by name, with the remedy", function()
    local bodiless = { name = "door", components = { rope = {} } }
    assert.matches(
      'rope of "door" holds nothing: give its object a "body"',
      warning_about(bodiless)
    )
    assert.matches("to itself", warning_about(door_with({ weld = { other = "door" } })))
    local crossed = door_with({ pivot = { min_angle = 1, max_angle = -1 } })
    assert.matches("make min_angle less than max_angle", warning_about(crossed))
  end)

  it("is not confused with one on a child, which holds the parent", function()
    local door = door_with({})
    door.children = { { components = { pivot = { min_angle = 0, max_angle = 0 } } } }
    assert.is_nil(warning_about(door))
  end)
end)
