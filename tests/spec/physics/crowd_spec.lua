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
