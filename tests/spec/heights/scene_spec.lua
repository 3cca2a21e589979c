-- Plays the `heights` scene with the keyboard alone. It looks at the game only to know what to press.
local rt, play = require("retrace"), require("retrace.testing")
local widgets = require("retrace.testing.widgets")

local ball

local function wait_until(is_done, act)
  for _ = 1, 900 do
    if is_done() then
      return
    elseif act then
      act()
    end
    play.step()
  end
  error(("gave up with the ball at %s"):format(ball.position), 2)
end

local function hold(key, is_down)
  (is_down and play.press or play.release)(key)
end

-- Holds the keys for a way, and none for a small one.
local function steer(x, y)
  hold("d", x > 4)
  hold("a", x < -4)
  hold("s", y > 4)
  hold("w", y < -4)
end

local function roll_to(x, y)
  wait_until(function()
    return rt.vec(x - ball.x, y - ball.y):length() < 12
  end, function()
    local braking = ball.velocity * ball.velocity:length() / 2200
    steer(x - ball.x - braking.x, y - ball.y - braking.y)
  end)
  steer(0, 0)
  play.step(8)
end

-- Waits for a ferry to come to rest at this end of its way.
local function wait_for(ferry, x, y, top)
  local dock = rt.vec(x, y, top - ferry:get("body").height)
  wait_until(function()
    return ferry.position:distance(dock) > 20
  end)
  wait_until(function()
    return ferry.position:distance(dock) < 1
  end)
end

local function ride(name, from, to)
  local ferry = rt.find(name)
  wait_for(ferry, unpack(from))
  roll_to(from[1], from[2])
  wait_for(ferry, unpack(to))
  assert.near(0, ball.position:distance(to), 20)
end

local function roll_off_the_front(depth)
  steer(0, 10)
  wait_until(function()
    return ball.z < depth
  end)
  steer(0, 0)
end

local function wait_for_recall()
  wait_until(function()
    return ball:recalling()
  end)
  wait_until(function()
    return not ball:recalling()
  end)
end

local function stars_left()
  local left = 0
  for _, star in ipairs(rt.having("heights/star")) do
    left = left + (star:get("heights/star").gathered and 0 or 1)
  end
  return left
end

local function cross_the_field()
  for _, stop in ipairs({ { 412, 380 }, { 412, 304 }, { 732, 304 } }) do
    roll_to(unpack(stop))
  end
  assert.near(40, ball.z, 1)
  for _, stop in ipairs({ { 412, 304 }, { 412, 432 }, { 476, 432 }, { 476, 496 }, { 604, 496 } }) do
    roll_to(unpack(stop))
  end
  roll_to(604, 432)
  roll_to(796, 432)
end

describe("the heights scene", function()
  before_each(function()
    play.load("heights")
    ball = rt.find("ball")
    play.step()
  end)

  it("is played to its goal by input alone", function()
    roll_to(250, 420)
    roll_to(250, 346)
    roll_to(250, 400)
    cross_the_field()
    assert.equal(2, stars_left())
    ride("x_ferry", { 878, 432, 0 }, { 1058, 432, 0 })

    roll_to(1236, 432)
    roll_off_the_front(-60)
    roll_to(1190, 610)
    assert.near(-130, ball.z, 1)
    play.tap("space")
    wait_for_recall()
    assert.near(0, ball.z, 1)

    roll_to(1236, 366)
    ride("y_ferry", { 1236, 286, 0 }, { 1236, 126, 0 })
    roll_to(1236, -12)
    roll_to(1310, -12)
    ride("lift", { 1392, -12, 0 }, { 1392, -12, 140 })
    roll_to(1571, -12)

    assert.is_false(rt.find("goal").active)
    roll_off_the_front(-200)
    play.tap("space")
    wait_for_recall()
    assert.near(140, ball.z, 1)
    assert.equal(0, stars_left())

    roll_to(1670, -12)
    ride("sky_ferry", { 1750, -12, 140 }, { 1890, -152, 280 })
    roll_to(2100, -140)
    roll_to(2100, -190)
    assert.equal("clear", ball:get("lives").status)
  end)

  it("brings back a ball that falls off and is left to fall", function()
    roll_off_the_front(-10)
    wait_for_recall()
    play.step(60)
    assert.near(0, ball.z, 1)
  end)

  it("is opened from the hub, and leads back there", function()
    play.load("hub")
    play.step()
    widgets.click("Heights")
    assert.equal("heights", rt.scene())
    widgets.click("Back")
    assert.equal("hub", rt.scene())
  end)
end)
