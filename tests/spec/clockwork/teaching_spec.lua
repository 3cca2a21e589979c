local rt, play = require("retrace"), require("retrace.testing")

local function open_signs()
  local texts = {}
  for _, object in ipairs(rt.having("clockwork/sign")) do
    local sign = object:get("clockwork/sign")
    texts[#texts + 1] = sign.open > 0 and sign.text:match("^%a+") or nil
  end
  return texts
end

describe("Clockwork's first room", function()
  it("shows one sign at a time, and three keys", function()
    play.load("clockwork/cellar")
    play.step(30)
    assert.same({ "Run" }, open_signs())
    local legend = rt.having("demo_frame")[1]:get("demo_frame").controls
    assert.equal("A D: move | Space: jump | Click or Q: Recall", legend)
    rt.find("player"):teleport({ 700, 600 })
    play.step(30)
    assert.same({ "Whatever" }, open_signs())
  end)
end)
