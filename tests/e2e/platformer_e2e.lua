local e2e = require("tests.e2e.support.harness")

describe("a platformer", function()
  after_each(e2e.cleanup)

  local function warnings(gravity)
    local scene = { gravity = gravity, objects = { { prefab = "player" } } }
    local project = e2e.project({ ["assets/scenes/main.json"] = scene })
    local run = project:run({ "run", "main", "--headless", "--ticks", 10 })
    return select(2, run.stderr:gsub("there is no gravity", ""))
  end

  it("says once that its scene has no gravity", function()
    assert.equal(1, warnings(nil))
    assert.equal(0, warnings({ 0, 1600 }))
  end)
end)
