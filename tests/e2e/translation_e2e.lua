local e2e = require("tests.e2e.support.harness")

local SWITCHER = [[
local rt = require("retrace")
local Switcher = rt.behaviour({ state = { said = "" } })
function Switcher:update()
  self.said = self.said .. rt.language.translate("word")
  if rt.tick() == 2 then
    rt.language.set(rt.language.current() == "en" and "ja" or "en")
  elseif rt.tick() == 4 then
    print(self.said)
  end
end
return Switcher
]]

describe("a game in two languages", function()
  local project
  before_each(function()
    project = e2e.project({
      ["scripts/switcher.lua"] = SWITCHER,
      ["assets/languages/en.json"] = '{ "word": "e", "more": "m" }',
      ["assets/languages/ja.json"] = '{ "word": "日" }',
      ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "switcher": {} } }] }',
    })
  end)
  after_each(e2e.cleanup)

  it("keeps the choice, and replays what play read without changing that", function()
    local function run(...)
      return project:output({ "run", "main", "--headless", "--ticks", 60, ... })
    end
    assert.equal("ee日日\n", run())
    assert.equal("日日ee\n", run("--record", "switch.jsonl"))
    assert.equal("日日ee\n", run("--replay", "switch.jsonl"))
    assert.equal("日日ee\n", run("--replay", "switch.jsonl"))
    assert.equal("ee日日\n", run())
  end)

  it("is checked, with its themes", function()
    project:write("assets/themes/own.json", '{ "font": "pixel, fonts/gone.ttf" }')
    local result = project:run({ "check" })
    assert.equal(1, result.status)
    assert.matches("ja.json has no text for more", result.stderr)
    assert.matches("own.json: assets/fonts/gone.ttf does not exist", result.stdout .. result.stderr)
  end)
end)
