local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local ball, box, load = support.ball, support.box, support.load

describe("a heap of bodies on one spot", function()
  it("is refused with the limit and the remedy", function()
    load(0, {})
    for _ = 1, 3000 do
      rt.spawn(ball("ball", 0, 0, 5, { sensor = true }))
    end
    assert.error_matches(play.step, "too many bodies overlap near .*250000 pairs.*Spread them out")
  end)

  it("spreads out without bursting", function()
    for _, count in ipairs({ 2, 10, 60 }) do
      load(0, {})
      local heap = {}
      for index = 1, count do
        heap[index] =
          rt.spawn(box("box", 3 * math.sin(7 * index), 3 * math.sin(13 * index), 20, 20))
      end
      play.step(180)
      for _, each in ipairs(heap) do
        assert.is_true(each.velocity:length() < 10)
        assert.same({ each }, rt.physics.in_circle(each.position, 9))
      end
    end
  end)

  it("is no trouble if they do not hit each other", function()
    local target = load(0, { ball("target", 0, 0, 5, { type = "static" }) })
    for _ = 1, 3000 do
      rt.spawn(ball("shot", 0, 0, 5, { sensor = true, group = "shots", hits = { "default" } }))
    end
    play.step()
    assert.equal(3000, #rt.physics.contacts(target))
  end)
end)

describe("a bullet", function()
  it("meets another fast body where their paths cross", function()
    for offset = 0, 45, 5 do
      local heard = support.listen()
      local shot, skeet = load(0, {
        ball("shot", -200 - offset, 0, 2, { bullet = true }, { listener = {} }),
        box("skeet", 0, -200 - offset, 4, 4),
      })
      shot.velocity, skeet.velocity = { 3000, 0 }, { 0, 3000 }
      while not heard[1] and shot.x < 100 do
        play.step()
      end
      assert.same({ "shot meets skeet" }, heard)
      assert.near(0, shot.position:length() + skeet.position:length(), 8)
    end
  end)
end)

describe("a ray through a crowd", function()
  local RADIUS = 6

  local function first_by_looking_at_all(balls, origin, way, reach)
    local first, least = nil, math.huge
    for _, each in ipairs(balls) do
      local offset = each.position - origin
      local along = offset:dot(way)
      local depth = reach ^ 2 - (offset:dot(offset) - along ^ 2)
      local distance = depth > 0 and along - math.sqrt(depth) or -1
      if distance >= 0 and distance < least then
        first, least = each, distance
      end
    end
    return first, least
  end

  it("meets the nearest body of any group and type, whatever its way and width", function()
    load(0, {})
    local balls = {}
    for at = 1, 400 do
      local body = { type = at % 2 == 0 and "static" or "kinematic", group = "g" .. at % 3 }
      balls[at] = rt.spawn(ball("ball", at * 7919 % 997, at * 104729 % 991, RADIUS, body))
    end
    local ways = { rt.vec(1, 0), rt.vec(0, 1), rt.vec(-1, 0), rt.vec(0, -1) }
    for at = 1, 300 do
      local origin, width = rt.vec(at * 37 % 1000 + 0.37, at * 91 % 1000 + 0.41), at % 3 * 4
      local way = ways[at % 8] or rt.vec(math.cos(at), math.sin(at))
      local first, distance = first_by_looking_at_all(balls, origin, way, RADIUS + width)
      local hit = rt.physics.ray(origin, way, nil, { radius = width })
      assert.equal(first, hit and hit.object, "ray " .. at)
      assert.is_true(not hit or math.abs(hit.distance - distance) < 0.1, "ray " .. at)
    end
  end)
end)
