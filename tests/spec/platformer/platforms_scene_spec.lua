local pilot = require("tests.spec.platformer.pilot")
local play = require("retrace.testing")
local rt = require("retrace")

local jump_to, wait_for, walk_to = pilot.jump_to, pilot.wait_for, pilot.walk_to

local function cross_to_the_yard()
  walk_to(530)
  jump_to(wait_for("slider", function(slider)
    return slider.x < 660
  end))
  wait_for("slider", function(slider)
    return slider.x > 875
  end)
  jump_to(1020)
end

local function climb_to_the_gallery()
  walk_to(1325)
  jump_to(rt.find("crate"))
  jump_to(1450)
  walk_to(1620)
  jump_to(wait_for("lift", function(lift)
    return lift.y > 390 and lift.velocity.y > 0
  end))
  wait_for("lift", function(lift)
    return lift.y < 245
  end)
  jump_to(1880)
end

local function pass_the_machines()
  jump_to(wait_for("pusher", function(pusher)
    return pusher.x < 2030 and pusher.velocity.x < 0
  end))
  wait_for("pusher", function(pusher)
    return pusher.x > 2230
  end)
  jump_to(2380)
  wait_for("press", function(press)
    return press.y < 80 and press.velocity.y < 0
  end)
  walk_to(2600)
end

local function descend_to_the_goal()
  jump_to(wait_for("ferry", function(ferry)
    return ferry.x < 2705 and ferry.velocity.x < 0
  end))
  wait_for("ferry", function(ferry)
    return ferry.x > 2855
  end)
  jump_to(3060)
  walk_to(3200)
  jump_to(3360)
  walk_to(3790)
end

describe("the platforms scene", function()
  local lives
  before_each(function()
    lives = select(2, pilot.start("platforms"))
  end)

  it("can be played to its goal without losing a life, and then again", function()
    cross_to_the_yard()
    climb_to_the_gallery()
    pass_the_machines()
    descend_to_the_goal()
    assert.equal("clear", lives.status)
    assert.is_true(#rt.tagged("cog") < 8)

    play.step(40)
    play.tap("enter")
    play.step(2)
    assert.equal("playing", rt.find("player"):get("lives").status)
    assert.equal(8, #rt.tagged("cog"))
  end)

  it("costs a life to fall in the furnace", function()
    walk_to(530)
    wait_for("slider", function(slider)
      return slider.x > 875
    end)
    play.press("right")
    play.step(45)
    assert.equal(1, lives.lost)
  end)
end)
