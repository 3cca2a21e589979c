local rt, play = require("retrace"), require("retrace.testing")

describe("the recall scene", function()
  local ball, crate

  before_each(function()
    play.load("recall")
    ball, crate = rt.find("ball"), rt.find("crate")
  end)

  local function wait_until(is_done)
    for _ = 1, 600 do
      if is_done() then
        return
      end
      play.step()
    end
    error(
      ("gave up with the ball at %s and the crate at %s"):format(ball.position, crate.position),
      2
    )
  end

  local function roll_right_to(x)
    play.press("d")
    wait_until(function()
      return ball.x >= x
    end)
    play.release("d")
  end

  local function drop_into_well()
    roll_right_to(215)
    play.step(20)
    roll_right_to(240)
    play.press("s")
    play.step(60)
    play.release("s")
    assert.near(632, ball.y, 1)
  end

  -- The least y that it reaches by hopping to the right for four seconds.
  local function highest_hop()
    local highest = ball.y
    play.press("d")
    for _ = 1, 240 do
      play.tap("w")
      play.step()
      highest = math.min(highest, ball.y)
    end
    play.release("d")
    return highest
  end

  it("is played to its goal by input alone", function()
    drop_into_well()
    roll_right_to(310)
    play.tap("space")
    play.step()
    wait_until(function()
      return not ball:recalling()
    end)
    assert.equal(90, ball.x)
    wait_until(function()
      return rt.find("goal").active
    end)

    roll_right_to(215)
    play.tap("w")
    roll_right_to(crate.x - 150)
    play.step(60)
    roll_right_to(crate.x - 125)
    play.tap("w")
    roll_right_to(crate.x - 25)
    play.press("s")
    play.step(30)
    play.release("s")
    assert.near(crate.x, ball.x, 25)

    play.click(crate.x, crate.y)
    play.step()
    wait_until(function()
      return crate.x > 1020
    end)
    play.tap("w")
    roll_right_to(1185)
    play.step(10)
    assert.equal("clear", ball:get("lives").status)
  end)

  it("has a well that only Recall gets out of", function()
    drop_into_well()
    assert.is_true(highest_hop() > 520)
    assert.is_true(ball.x < 400)
  end)

  it("has a ledge that is far out of reach without the crate", function()
    roll_right_to(215)
    assert.is_true(highest_hop() > 250)
  end)

  it("sends the crate down again if it is recalled empty", function()
    play.step(200)
    local landed = crate.position
    play.click(crate.x, crate.y)
    play.step(150)
    assert.is_true(crate.y < 300)
    play.step(300)
    assert.near(0, crate.position:distance(landed), 5)
  end)
end)
