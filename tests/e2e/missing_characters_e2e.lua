local e2e = require("tests.e2e.support.harness")

-- Unicode has given U+40000 no meaning, so no font has it.
local UNASSIGNED, JOINER = "\241\128\128\128", "\226\128\141"

local function warnings_for(text, ...)
  local label = { components = { text = { text = text, font = "pixel" } } }
  local project = e2e.project({ ["assets/scenes/main.json"] = { objects = { label, label } } })
  local result = project:run({ "run", "main", "--ticks", "1", "--screenshot", "a.png", ... })
  assert.equal(0, result.status)
  return result.stderr
end

describe("a character that no font has", function()
  after_each(e2e.cleanup)

  it("is warned of once, with its font", function()
    local warnings = warnings_for("a" .. UNASSIGNED .. UNASSIGNED)
    assert.matches('the font "pixel" [^\n]*%(U%+40000%); list a file that has it', warnings)
    assert.equal(1, select(2, warnings:gsub("warning", "")))
  end)

  it("is not warned of in a release, nor if it is never seen", function()
    assert.not_matches("warning", warnings_for(UNASSIGNED, "--release"))
    assert.not_matches("warning", warnings_for("a\t\n" .. JOINER .. "b"))
  end)
end)
