local Options = require("retrace.core.schema.options")
local rt, play = require("retrace"), require("retrace.testing")

describe("a call's options", function()
  it("come back in their stored form, with defaults", function()
    local known = Options.new({ at = { type = "vec" }, loop = true, note = Options.any })
    assert.same({ at = rt.vec(1, 2), loop = true }, known:read("f", { at = { 1, 2 } }))
    assert.same(
      { at = rt.vec(0, 0), loop = false, note = print },
      known:read("f", { loop = false, note = print })
    )
  end)

  it("are checked with no garbage", function()
    local known, given =
      Options.new({ radius = 0, sensors = false }), { radius = 2, sensors = true }
    local function churn()
      local before = collectgarbage("count")
      for _ = 1, 10000 do
        known:check("f", given)
      end
      return collectgarbage("count") - before
    end
    collectgarbage("stop")
    local least = math.min(churn(), churn(), churn()) -- the compiler allocates as it warms up
    collectgarbage("restart")
    assert.is_true(least < 10)
  end)

  it("are refused in the same words by every feature", function()
    play.load({ objects = {} })
    local calls = {
      { "audio", rt.audio.play, "a.wav" },
      { "behaviour", rt.behaviour },
      { "follow", rt.camera.follow, rt.spawn({}) },
      { "rt.draw", rt.draw.measure, "a" },
      { "rt.laser.trace", rt.laser.trace, { 0, 0 }, { 1, 0 } },
      { "rt.physics.at_point", rt.physics.at_point, { 0, 0 } },
      { "rt.ui.button", rt.ui.button, "a" },
      { "save", rt.save.write, "slot" },
    }
    for _, call in ipairs(calls) do
      table.insert(call, { wrnog = 1 })
      assert.error_matches(function()
        call[2](unpack(call, 3))
      end, call[1] .. ': unknown option "wrnog"; did you mean', 1, true)
    end
  end)
end)
