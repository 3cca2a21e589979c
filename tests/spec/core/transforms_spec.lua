-- Families of turned, mirrored and stretched objects, against plain products of matrices.
local pose = require("retrace.core.pose")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local vec = rt.vec
local IDENTITY = { x = vec(1, 0), y = vec(0, 1), origin = vec.zero }
local CORNERS = { vec(-12, -7), vec(12, -7), vec(12, 7), vec(-12, 7) }

local function direction(matrix, v)
  return matrix.x * v.x + matrix.y * v.y
end

local function point(matrix, v)
  return matrix.origin + direction(matrix, v)
end

local function matrix_of(object)
  if not object then
    return IDENTITY
  end
  local outer = matrix_of(object.parent)
  return {
    x = direction(outer, vec(object.scale.x, 0):rotated(object.angle)),
    y = direction(outer, vec(0, object.scale.y):rotated(object.angle)),
    origin = point(outer, object.position),
  }
end

local function assert_near(expected, actual, tolerance)
  assert(expected:distance(actual) <= tolerance, ("%s is not %s"):format(actual, expected))
end

local function between(low, high)
  return low + (high - low) * math.random()
end

local function any_scale()
  local x = between(0.7, 1.6)
  local y = math.random() < 0.3 and x or between(0.7, 1.6)
  return vec(math.random() < 0.4 and -x or x, math.random() < 0.4 and -y or y)
end

-- Calls `check` with the youngest of each of many families, and its matrix.
local function for_families(count, components, check, others)
  for seed = 1, count do
    play.load(
      { view = { size = { 256, 256 }, background = "#000" }, objects = others or {} },
      nil,
      seed
    )
    local object
    for depth = 1, math.random(2, 4) do
      object = rt.spawn({
        parent = object,
        position = depth == 1 and vec(128, 128) or vec(between(-9, 9), between(-9, 9)),
        angle = math.random() < 0.2 and 0 or between(-8, 8),
        scale = any_scale(),
      })
    end
    object:add("shape", { size = { 24, 14 }, color = "#f00" })
    for name, values in pairs(components) do
      object:add(name, values)
    end
    check(object, matrix_of(object))
  end
end

-- Calls `check` with points just inside each corner of the shape, and just outside each side.
local function round_the_edge(matrix, margin, check)
  for index, corner in ipairs(CORNERS) do
    check(point(matrix, corner * (1 - margin)), true)
    check(point(matrix, corner:lerp(CORNERS[index % 4 + 1], 0.2) * (1 + margin)), false)
  end
end

describe("an object under any parents", function()
  it("is where the product of their matrices puts it, and points as they turn it", function()
    for_families(200, {}, function(object, matrix)
      assert_near(matrix.origin, object.world_position, 1e-9)
      local pointing = direction(matrix_of(object.parent), vec.from_angle(object.angle))
      assert_near(pointing:normalized(), vec.from_angle(object.world_angle), 1e-9)
      assert_near(point(matrix, CORNERS[1]), pose.to_world(pose.of(object.slot), CORNERS[1]), 1e-9)
    end)
  end)

  it("goes to a world position and angle that it is given, whole turns and all", function()
    for_families(200, {}, function(object)
      local position, angle = vec(between(0, 200), between(0, 200), 5), between(-9, 9)
      object.world_position, object.world_angle = position, angle
      assert_near(position, object.world_position, 1e-3)
      assert.near(angle, object.world_angle, 1e-4)
    end)
  end)

  it("has its own pose found again from the world's, as the editor needs", function()
    for_families(200, {}, function(object)
      local own = pose.within(pose.of(object.parent.slot), pose.of(object.slot))
      assert_near(object.position, own.position, 1e-9)
      assert_near(object.scale, own.scale, 1e-9)
      assert.near(object.angle, own.angle, 1e-9)
      assert.near(0, own.shear, 1e-9)
    end)
  end)

  it("is clicked within its outline", function()
    for_families(100, {}, function(object, matrix)
      round_the_edge(matrix, 0.01, function(at, is_inside)
        assert.equal(is_inside, rt.objects_at(at)[1] == object)
      end)
    end)
  end)

  it("stops a beam at its outline", function()
    for_families(100, { optic = { kind = "wall" } }, function(_, matrix)
      local edge, from = point(matrix, vec(12, 4)), point(matrix, vec(60, 20))
      assert_near(edge, rt.laser.cast(from, edge - from).point, 0.01)
    end)
  end)

  it("is solid within its outline", function()
    for _, type in ipairs({ "static", "kinematic", "dynamic" }) do
      for_families(40, { body = { type = type, gravity_scale = 0 } }, function(object)
        object.angle = object.angle + 1
        play.step(2)
        round_the_edge(matrix_of(object), 0.03, function(at, is_inside)
          assert.equal(is_inside, rt.physics.at_point(at)[1] == object)
        end)
      end)
    end
  end)

  it("spins as a body the way that its own spin says, and stays where it is", function()
    for_families(40, { body = { gravity_scale = 0 } }, function(object)
      local position, angle = object.position, object.angle
      object.spin = 2
      for _ = 1, 30 do
        play.step()
        assert.is_true(object.angle > angle)
        angle = object.angle
      end
      assert_near(position, object.position, 0.01)
    end)
  end)

  it("fires its laser along its own x axis", function()
    for_families(50, { laser = { range = 100 } }, function(object, matrix)
      local ahead = matrix.x:normalized() * (object.scale.x < 0 and -100 or 100)
      assert_near(matrix.origin + ahead, object:get("laser"):runs()[1].to, 0.01)
    end)
  end)

  it("is walked round at its outline", function()
    local floor = { components = { shape = { size = { 900, 900 } }, walkable = {} } }
    for_families(40, { obstacle = {} }, function(_, matrix)
      round_the_edge(matrix, 0.1, function(at, is_inside)
        assert.equal(is_inside, rt.nav.nearest(at, 0):distance(at) > 0.01)
      end)
    end, { floor })
  end)

  it("is drawn within its outline, as a shape and by a script", function()
    local Painter = rt.behaviour({})
    function Painter:draw()
      rt.draw.push(self.object)
      rt.draw.rect(-12, -7, 24, 14, { color = "#0f0", blend = "add" })
    end
    play.define("painter", Painter)
    for_families(25, { painter = {} }, function(_, matrix)
      local picture = studio.shot()
      local is_large = math.abs(matrix.x:cross(matrix.y)) / matrix.x:length() > 0.8
      round_the_edge(matrix, is_large and 0.3 or 0.7, function(at, is_inside)
        local color = picture:color(math.floor(at.x), math.floor(at.y))
        assert.equal(is_inside and "#ffff00" or "#000000", color)
      end)
    end)
  end)
end)
