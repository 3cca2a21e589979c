local pilot = require("tests.spec.platformer.pilot")
local play = require("retrace.testing")
local rt = require("retrace")

local jump_to, walk_to = pilot.jump_to, pilot.walk_to

describe("the rewind scene", function()
  local player, lives
  before_each(function()
    player, lives = pilot.start("rewind")
  end)

  local function rewind_until(done)
    play.press("left_shift")
    for _ = 1, 600 do
      play.step()
      if done() then
        play.release("left_shift")
        return play.step(2)
      end
    end
    error("going back did not help", 2)
  end

  local function fetch_the_key()
    walk_to(290)
    play.step(40)
    assert.equal(player, rt.find("key"):get("rewind/key").holder)
  end

  local function pass_the_locked_gate()
    fetch_the_key()
    rewind_until(function()
      return player.x < 150
    end)
    walk_to(200)
    jump_to(400)
    walk_to(610)
  end

  -- Runs right and jumps, in every rhythm.
  local function struggle(check)
    play.press("right")
    for tick = 1, 600 do
      play[tick % (30 + math.floor(tick / 20)) > 4 and "press" or "release"]("space")
      play.step()
      check()
    end
  end

  it("is won by rewinding twice", function()
    pass_the_locked_gate()
    jump_to(610)
    play.step(90)
    assert.is_true(rt.find("plank").y > 700)
    rewind_until(function()
      return rt.find("plank"):get("body").type == "static"
    end)
    walk_to(1210)
    assert.equal("clear", lives.status)
  end)

  it("keeps the first gate shut without the key", function()
    walk_to(200)
    jump_to(400)
    struggle(function()
      assert.is_true(player.x < 470)
    end)
  end)

  it("has no way out of the well but a rewind", function()
    fetch_the_key()
    struggle(function()
      assert.is_true(player.y > 450)
    end)
  end)

  it("has no way over the fallen bridge, and a fall can be taken back", function()
    pass_the_locked_gate()
    jump_to(610)
    walk_to(665)
    play.press("right")
    play.press("space")
    play.step(120)
    assert.equal("down", lives.status)
    play.release("right")
    rewind_until(function()
      return player.x < 600
    end)
    assert.same({ "playing", true }, { lives.status, player.visible })
    jump_to(610)
    assert.is_true(player:get("platformer").grounded)
  end)

  it("goes back to the very state that it was in", function()
    play.step(10)
    local before = play.hash()
    play.press("left")
    play.tap("space")
    play.step(30)
    rt.rewind.start()
    play.step(30)
    assert.equal(before, play.hash())
  end)
end)
