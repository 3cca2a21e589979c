local e2e = require("tests.e2e.support.harness")
local system = require("tests.e2e.support.system")

local DOCS = e2e.root .. "/docs"

describe("the manual", function()
  after_each(e2e.cleanup)

  it("has a reference that is up to date", function()
    local fresh = e2e.project()
    fresh:output({ "reference", "--project", e2e.root, "." })
    local names = system.list(fresh.folder)
    assert.same(names, system.list(DOCS .. "/reference"), "the pages differ; run ./dev docs")
    for _, name in ipairs(names) do
      local is_current = fresh:read(name) == e2e.read(DOCS .. "/reference/" .. name)
      assert(is_current, ("docs/reference/%s is stale; run ./dev docs"):format(name))
    end
    assert.matches("### `rt.wait_until(condition)`", fresh:read("rt.md"), 1, true)
    assert.matches("## oscillator.-| `amplitude` | number[^|]*| `100` |", fresh:read("stock.md"))
  end)
end)
