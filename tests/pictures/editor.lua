-- Makes docs/images/editor.png from a real window. It needs ImageMagick, and is not part of the test
-- suite:
--
--   build/retrace test tests/pictures/editor.lua
--
-- luacheck: std +busted
local build_level = require("tests.e2e.support.first_level")
local e2e = require("tests.e2e.support.harness")

describe("the manual's picture of the editor", function()
  after_each(e2e.cleanup)

  it("shows the first level, with its lift selected", function()
    local designer = build_level()
    designer.screen:point(600, 20)
    designer:settle()
    local path = e2e.root .. "/docs/images/editor.png"
    e2e.output({ "import", "-window", "root", path, env = { DISPLAY = designer.screen.display } })
  end)
end)
