local project = require("retrace.project.project")

describe("a file that is not found", function()
  it("is said to be a folder, if it is one", function()
    assert.same(
      { nil, "assets/scenes is a folder; name a file in it" },
      { project.find("assets/scenes") }
    )
  end)
end)
