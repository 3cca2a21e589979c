local e2e = require("tests.e2e.support.harness")

local VISITOR = [[
local rt = require("retrace")
local Visitor = rt.behaviour({ state = { visits = 0, steps = 0 } })
function Visitor:update()
  self.steps = self.steps + 1
  if rt.tick() == 1 then
    self.visits = rt.save.get("visits", 0) + 1
    rt.save.set("visits", self.visits)
  elseif rt.tick() == 10 then
    rt.save.write("game")
  elseif rt.tick() == 30 then
    rt.save.load("game")
  elseif rt.tick() == 70 then
    print(self.visits, self.steps)
  end
end
return Visitor
]]

describe("a recording of a game that saves", function()
  after_each(e2e.cleanup)

  it("replays what was read, and writes nothing", function()
    local project = e2e.project({
      ["scripts/visitor.lua"] = VISITOR,
      ["assets/scenes/main.json"] = {
        objects = { { components = { visitor = { enabled = true } } } },
      },
    })
    local function run(...)
      return project:output({ "run", "main", "--headless", "--ticks", 70, ... })
    end
    assert.equal("1\t50\n", run())
    assert.equal("2\t50\n", run("--record", "visit.jsonl"))
    assert.equal("2\t50\n", run("--replay", "visit.jsonl"))
    assert.equal("3\t50\n", run())
  end)
end)
