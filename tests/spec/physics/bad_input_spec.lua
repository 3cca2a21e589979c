local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, load = support.ball, support.box, support.load

describe("a mistake with physics", function()
  local function refused(words, action, ...)
    local arguments = { ... }
    local ok, message = pcall(function()
      action(unpack(arguments))
    end)
    assert.is_false(ok)
    assert.matches(words, message, 1, true)
    assert.matches("bad_input_spec.lua", message, 1, true)
  end

  it("is explained at the caller's line", function()
    local puck, bare = load(0, { ball("puck", 0, 0, 5), { name = "bare" } })
    refused("finite", rt.physics.impulse, puck, { 0 / 0, 0 })
    refused("has no body", rt.physics.force, bare, { 1, 0 })
    refused("an object", rt.physics.torque, "puck", 1)
    refused("direction", rt.physics.ray, { 0, 0 }, { 0, 0 })
    refused("sensors", rt.physics.at_point, { 0, 0 }, { sensor = true })
    refused("cross", rt.physics.in_polygon, { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 20 } })
    refused("mass", rt.spawn, ball("bad", 0, 0, 5, { mass = 0 }))
    refused("list of group names", rt.spawn, ball("bad", 0, 0, 5, { hits = { 1 } }))
  end)

  it("names the limit on groups, which starts afresh in each scene", function()
    for round = 1, 2 do
      load(0, {})
      for index = 1, 31 do
        rt.spawn(ball("ball", 0, 0, 5, { group = round .. "-" .. index }))
      end
      assert.error_matches(function()
        rt.spawn(ball("ball", 0, 0, 5, { group = "extra" }))
        play.step()
      end, "32 groups")
    end
  end)
end)

describe("whatever scripts pass to physics", function()
  local NUMBERS =
    { 0, 1, -1, 0.5, 30, -200, 1e-300, 1e-9, 1e6, 1e9, -1e20, 3e38, 1e308, 1 / 0, 0 / 0 }
  local OTHERS = { true, false, "static", "kinematic", "dynamic", {}, { "default" }, print }
  local FIELDS = {
    body = {
      "type",
      "mass",
      "friction",
      "bounce",
      "damping",
      "sensor",
      "fixed_rotation",
      "gravity_scale",
      "one_way",
      "group",
      "hits",
      "enabled",
    },
    pivot = {
      "other",
      "anchor",
      "other_anchor",
      "min_angle",
      "motor_speed",
      "motor_torque",
      "enabled",
    },
    spring = { "other", "anchor", "other_anchor", "length", "stiffness", "damping", "collide" },
    shape = { "radius", "size", "length" },
  }
  local COMPONENTS = { "body", "body", "pivot", "spring", "shape" }
  local OBJECT_FIELDS = { "position", "velocity", "angle", "spin", "scale", "parent", "active" }
  local CALLS =
    { "force", "impulse", "torque", "ride", "sweep", "velocity_at", "overlapping", "contacts" }
  local QUERIES = { "set_gravity", "ray", "at_point", "in_circle", "in_box", "in_polygon" }
  local objects

  local function pick(list)
    return list[math.random(#list)]
  end

  local function value()
    return pick({
      pick(NUMBERS),
      pick(NUMBERS),
      rt.vec(pick(NUMBERS), pick(NUMBERS)),
      { pick(NUMBERS), pick(NUMBERS) },
      pick(OTHERS),
      pick(objects),
    })
  end

  local ACTIONS = {
    function(object)
      object[pick(OBJECT_FIELDS)] = value()
    end,
    function(object)
      local name = pick(COMPONENTS)
      local component = object:get(name) or object:add(name)
      component[pick(FIELDS[name])] = value()
    end,
    function(object)
      rt.physics[pick(CALLS)](object, value(), math.random(2) == 1 and value() or nil)
    end,
    function()
      rt.physics[pick(QUERIES)](unpack({ value(), value(), value(), value() }, 1, math.random(4)))
    end,
  }

  it("raises or is simulated, and leaves every number finite", function()
    local accepted = 0
    for seed = 1, 10 do
      local scene = { support.floor() }
      for index = 1, 8 do
        scene[#scene + 1] = box("crate" .. index, index * 15, -20 * index, 20, 20)
      end
      objects = { load(900, scene) }
      math.randomseed(seed)
      for _ = 1, 60 do
        for _ = 1, 10 do
          accepted = accepted + (pcall(pick(ACTIONS), pick(objects)) and 1 or 0)
        end
        play.step()
      end
      for _, object in ipairs(objects) do
        local sum = object.position:length() + object.velocity:length() + object.angle + object.spin
        assert.equal(0, sum - sum)
      end
    end
    assert.is_true(accepted > 500)
  end)
end)
