local rt, play = require("retrace"), require("retrace.testing")

local function furthest(objects, point)
  local distance = 0
  for _, object in ipairs(objects) do
    distance = math.max(distance, object.world_position:distance(point))
  end
  return distance
end

describe("the homing scene", function()
  before_each(function()
    play.load("homing")
  end)

  it("plays by itself in full view, and cleans up after its missiles", function()
    local lure, first_drones, count = rt.find("lure"), rt.tagged("drone"), rt.count()
    for _ = 1, 12 do
      local before = lure.position
      play.step(60)
      assert.is_true(lure.position:distance(before) > 5)
      assert.near(640, lure.x, 500)
      assert.near(360, lure.y, 250)
    end
    assert.are_not.same(first_drones, rt.tagged("drone"))
    assert.equal(#first_drones, #rt.tagged("drone"))
    assert.near(count, rt.count(), 8)
  end)

  it("brings the trail to the pointer, and keeps the swarm wheeling round it", function()
    play.step()
    play.point(300, 400)
    play.step(200)
    assert.equal(rt.vec(300, 400), rt.find("lure").position)
    assert.near(12, rt.find("bead").position:distance({ 300, 400 }), 0.01)
    assert.near(200, furthest(rt.tagged("dart"), { 300, 400 }), 100)
  end)

  it("has a plain chaser of each mode, of which the one with a body goes round posts", function()
    local mover, bumper, posts = rt.find("mover"), rt.find("bumper"), {}
    assert.same({ "move", "velocity" }, { mover:get("homing").mode, bumper:get("homing").mode })
    for _, object in ipairs(rt.having("body")) do
      posts[#posts + 1] = object.name == "post" and object or nil
    end
    local nearest = { [mover] = math.huge, [bumper] = math.huge }
    for _ = 1, 200 do
      play.step()
      for chaser in pairs(nearest) do
        for _, post in ipairs(posts) do
          nearest[chaser] = math.min(nearest[chaser], chaser.position:distance(post.position))
        end
      end
    end
    assert.is_true(nearest[mover] < 44 and nearest[bumper] > 44 and nearest[bumper] < 66)
  end)

  it("fires a ring of missiles on a click", function()
    play.click(300, 400)
    play.step()
    assert.equal(7, #rt.having("homing/missile"))
  end)

  it("recalls the swarm while Space is held", function()
    play.step(30)
    local dart = rt.find("dart")
    local position = dart.position
    play.step(30)
    play.press("space")
    play.step(20)
    assert.equal(position, dart.position)
    play.release("space")
    play.step()
    assert.is_false(dart:recalling())
  end)
end)
