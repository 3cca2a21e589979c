local Pace = require("retrace.app.keyframes.pace")

local function pace_after(...)
  local pace = Pace.new()
  for _, cost in ipairs({ ... }) do
    pace:note(cost.seconds or 0, cost.lua_bytes or 0)
  end
  return pace
end

describe("the pace of keyframes", function()
  it("keeps them under a tenth of the run, and overlooks one that was slow", function()
    local pace = pace_after({ seconds = 0.005 }, { seconds = 0.5 }, { seconds = 0.005 })
    assert.is_false(pace:is_due(0.05))
    assert.is_true(pace:is_due(0.07))
  end)

  it("counts the work that they make for the collector", function()
    local cost = { seconds = 0.005, lua_bytes = 2e6 }
    assert.is_false(pace_after(cost, cost):is_due(0.07))
  end)
end)
