local wording = require("retrace.base.wording")

describe("the hint for an unknown name", function()
  local names = { "a", "left", "left_alt", "left_shift", "right_shift", "speed", "top_sped_up" }

  it("prefers the closest name that contains the word", function()
    assert.equal("left_shift", wording.nearest("shift", names))
    assert.equal("left_alt", wording.nearest("Alt", names))
  end)

  it("prefers a name that is one slip away to that", function()
    assert.equal("speed", wording.nearest("sped", names))
  end)

  it("is otherwise the closest, if there is any", function()
    assert.equal("left", wording.nearest("lfet_", names))
    assert.is_nil(wording.nearest("shift", {}))
  end)
end)
