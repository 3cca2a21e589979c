local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")

local SCENE, PREFAB = "assets/scenes/main.json", "assets/prefabs/crate.json"

-- Play moves the crate and changes its label, and a report of the world is printed every tick.
local FILES = {
  [SCENE] = [[{ "objects": [
    { "name": "meter", "components": { "counter": {}, "report": {} } },
    { "prefab": "crate", "name": "a", "position": [10, 0], "components": { "tag": { "weight": 5 } } },
    { "prefab": "crate", "name": "b", "position": [20, 0] }
  ] }]],
  [PREFAB] = '{ "tags": ["crate"], "components": { "tag": { "weight": 1, "label": "new" } } }',
  ["scripts/tag.lua"] = [[
    return require("retrace").behaviour({ properties = { weight = 0, label = "" } })
  ]],
  ["scripts/report.lua"] = [[
    local rt = require("retrace")
    local Report = rt.behaviour({})
    function Report:start()
      rt.find("a").x = 111
      rt.find("a"):get("tag").label = "worn"
    end
    function Report:update()
      local words = {}
      for index, crate in ipairs(rt.tagged("crate")) do
        local tag = crate:get("tag")
        words[index] = ("%s:%g:%g:%s"):format(crate.name, crate.x, tag.weight, tag.label)
      end
      print("[" .. table.concat(words, " ") .. "]")
    end
    return Report
  ]],
}

describe("saving the running scene", function()
  after_each(e2e.cleanup)

  it("applies just what changed, and leaves the rest of play as it is", function()
    local project, game = counter.start(FILES)
    game:wait_for("[a:111:5:worn b:20:1:new]")
    project:edit(SCENE, '"weight": 5', '"weight": 6')
    game:wait_for("[a:111:6:worn b:20:1:new]")
    project:edit(SCENE, "[20, 0]", "[25, 0]")
    game:wait_for("[a:111:6:worn b:25:1:new]")
    project:edit(SCENE, '"weight": 6', "")
    game:wait_for("[a:111:1:worn b:25:1:new]")
    counter.assert_unbroken(game)
  end)

  it("adds and removes objects, wherever they stand in the list", function()
    local project, game = counter.start(FILES)
    project:edit(SCENE, '"objects": [', '"objects": [{ "prefab": "crate", "name": "c" },')
    game:wait_for("[a:111:5:worn b:20:1:new c:0:1:new]")
    project:save(SCENE, (project:read(SCENE):gsub(',%s*{ "prefab": "crate", "name": "b".-}', "")))
    game:wait_for("[a:111:5:worn c:0:1:new]")
    counter.assert_unbroken(game)
  end)

  it("changes nothing while the file is wrong, and says where", function()
    local project, game = counter.start(FILES)
    project:save(SCENE, (FILES[SCENE]:gsub("20, 0", "25, 0"):gsub("weight", "wieght")))
    game:wait_for("main.json:3")
    project:save(SCENE, FILES[SCENE]:sub(1, 120))
    counter.keeps_printing(game, "first")
    assert.not_matches("b:25", game:stdout())
    project:save(SCENE, (FILES[SCENE]:gsub("20, 0", "30, 0")))
    game:wait_for("[a:111:5:worn b:30:1:new]")
    counter.assert_unbroken(game)
  end)
end)

describe("saving a prefab", function()
  after_each(e2e.cleanup)

  it("reaches its objects, except where the scene overrides it", function()
    local project, game = counter.start(FILES)
    project:edit(PREFAB, '"weight": 1', '"weight": 2')
    game:wait_for("[a:111:5:worn b:20:2:new]")
    counter.assert_unbroken(game)
  end)
end)
