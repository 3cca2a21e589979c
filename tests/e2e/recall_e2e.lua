local e2e = require("tests.e2e.support.harness")

-- It recalls its object slowly, and reports any tick in which that did not go one step back.
local WATCH = [[
local rt = require("retrace")
local Watch = rt.behaviour({ during_recall = true, state = { last = 0, version = "" } })

function Watch:late_update()
  local object = self.object
  if object:recalling() and object.x ~= self.last - 0.25 then
    print("jumped")
  elseif object:recalling() and self.version ~= "first" then
    self.version = "first"
    print("recalling with first")
  elseif rt.tick() == 30 then
    object:recall(0.25)
  end
  self.last = object.x
end

function Watch:on_recall_end()
  print("ended at " .. self.object.x .. " with first")
end

return Watch
]]

describe("Recall", function()
  after_each(e2e.cleanup)

  it("goes on smoothly across a hot reload, and ends in the new code", function()
    local components = { mover = { velocity = { 60, 0 } }, history = {}, watch = {} }
    local project = e2e.project({
      ["scripts/watch.lua"] = WATCH,
      ["assets/scenes/main.json"] = { objects = { { components = components } } },
    })
    local game = project:start({ "run", "main", "--headless" })
    game:wait_for("recalling with first")
    project:save("scripts/watch.lua", (WATCH:gsub("first", "second")))
    game:wait_for("recalling with second")
    game:wait_for("ended at 0 with second")
    assert.is_nil(game:stdout():find("jumped"))
  end)
end)
