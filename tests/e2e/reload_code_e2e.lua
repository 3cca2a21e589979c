local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")

local COUNTER = "scripts/counter.lua"

describe("saving a behaviour", function()
  after_each(e2e.cleanup)

  it("runs the new code on the state that the old code left", function()
    local project, game = counter.start({
      [COUNTER] = counter.script("first", "function Counter:start() self.note = 'kept' end"),
    })
    game:wait_for("first 3")
    local hooks = [[
      function Counter:start() print("started again") end
      function Counter:on_reload() print("note: " .. self.note) end
    ]]
    project:save(COUNTER, counter.script("second", hooks))
    game:wait_for("note: kept")
    game:wait_for("second ")
    counter.assert_unbroken(game)
    assert.not_matches("started again", game:stdout())
  end)

  it("gives new state its default, and forgets a deleted method", function()
    local project, game = counter.start({
      [COUNTER] = counter.script("first", "function Counter:late_update() print('late') end"),
    })
    game:wait_for("late")
    local report = "function Counter:on_reload() print('lives:', self.lives, self.late_update) end"
    local script = counter.script("second", report):gsub("count = 0", "count = 0, lives = 3")
    project:save(COUNTER, script)
    game:wait_for("lives:\t3\tnil")
    counter.keeps_printing(game, "second")
    assert.not_matches("second.*late", game:stdout())
  end)

  it("keeps a rewind from bringing back state of a type that has been changed", function()
    local project, game = counter.start({
      ["assets/scenes/main.json"] = [=[{ "rewind": {},
        "objects": [{ "name": "meter", "components": { "counter": {} } }] }]=],
    })
    game:wait_for("first 3")
    project:save(COUNTER, 'return require("retrace").behaviour({ state = { count = "many" } })')
    game:wait_for("reloaded")
    project:output({ "eval", "rt.rewind.start(1e6)" })
    game:wait_until("it has been rewound", function()
      return project:output({ "eval", "rt.time()" }) == "0\n"
    end)
    assert.equal('"many"\n', project:output({ "get", "meter.counter.count" }))
  end)

  it("applies an edited default wherever nothing overrides it", function()
    local function lamp(default)
      return ([[
        local rt = require("retrace")
        local Lamp = rt.behaviour({ properties = { watts = %d } })
        function Lamp:update() io.write(self.object.name, "=", self.watts, " ") end
        function Lamp:late_update() io.write("\n") end
        return Lamp
      ]]):format(default)
    end
    local project, game = counter.start({
      ["scripts/lamp.lua"] = lamp(10),
      ["assets/prefabs/bright.json"] = '{ "components": { "lamp": { "watts": 99 } } }',
      ["assets/scenes/main.json"] = [[{ "objects": [
        { "name": "plain", "components": { "lamp": {} } },
        { "name": "pinned", "components": { "lamp": { "watts": 10 } } },
        { "prefab": "bright" },
        { "name": "tweaked", "components": { "lamp": {} } }
      ] }]],
    }, "--set", "tweaked.lamp.watts=7")
    game:wait_for("plain=10 pinned=10 bright=99 tweaked=7")
    project:save("scripts/lamp.lua", lamp(25))
    game:wait_for("plain=25 pinned=10 bright=99 tweaked=7")
  end)

  it("fires a pending timer once, in the new code, and lets a coroutine finish", function()
    local timers = [[
      function Counter:on_reload()
        if not self.armed then
          self.armed = true
          self:after(1.5, "ring", "bell")
          self:run(function()
            rt.wait(1.5)
            print("the coroutine finished")
          end)
          print("armed")
        end
      end
      function Counter:ring(what) print("old " .. what) end
    ]]
    local project, game = counter.start()
    project:save(COUNTER, counter.script("first", timers))
    game:wait_for("armed")
    project:edit(COUNTER, '"old "', '"new "')
    game:wait_until("both have ended", function()
      return game:stdout():find("bell") and game:stdout():find("finished")
    end)
    counter.keeps_printing(game, "first")
    assert.equal(1, select(2, game:stdout():gsub("bell", "")))
    assert.equal(1, select(2, game:stdout():gsub("the coroutine finished", "")))
    assert.matches("new bell", game:stdout())
  end)

  it("replaces a stock behaviour with a file of the same name, while it runs", function()
    local project, game = counter.start({
      ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "counter": {}, "mover": {} } }] }',
    })
    project:save("scripts/mover.lua", counter.script("own"))
    game:wait_for("own 1")
  end)
end)

describe("saving a module", function()
  after_each(e2e.cleanup)

  local function user(name, module)
    return ([[
      local rt = require("retrace")
      local word = require("%s").word
      local User = rt.behaviour({})
      function User:update() print("%s says " .. word) end
      return User
    ]]):format(module, name)
  end

  local function start()
    return counter.start({
      ["scripts/lib/words.lua"] = "return { word = 'tick' }",
      ["scripts/lib/loud.lua"] = "return { word = require('lib.words').word:upper() }",
      ["scripts/near.lua"] = user("near", "lib.words"),
      ["scripts/far.lua"] = user("far", "lib.loud"),
      ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "near": {}, "far": {} } }] }',
    })
  end

  it("reaches all that use it, through other modules and copies in locals too", function()
    local project, game = start()
    game:wait_for("far says TICK\nnear says tick")
    project:edit("scripts/lib/words.lua", "tick", "tock")
    game:wait_for("far says TOCK\nnear says tock")
    assert.not_matches("TICK\nnear says tock", game:stdout())
    assert.not_matches("TOCK\nnear says tick", game:stdout())
  end)

  it("changes nothing when one of its users then fails to load", function()
    local project, game = start()
    project:save("scripts/lib/words.lua", "return { word = 42 }")
    game:wait_for("scripts/lib/loud.lua:1:")
    counter.keeps_printing(game, "near says")
    assert.not_matches("42", game:stdout())
    project:save("scripts/lib/words.lua", "return { word = 'mended' }")
    game:wait_for("far says MENDED\nnear says mended")
  end)
end)

describe("the ways that editors save", function()
  after_each(e2e.cleanup)

  it("all end with the last version running", function()
    local project, game = counter.start()
    local path = project:path(COUNTER)

    assert(os.rename(path, path .. "~")) -- as vim does
    project:write(COUNTER, counter.script("renamed"))
    assert(os.remove(path .. "~"))
    game:wait_for("renamed ")

    project:save(COUNTER, counter.script("swapped"))
    game:wait_for("swapped ")

    local file = assert(io.open(path, "w"))
    counter.keeps_printing(game, "swapped")
    file:write(counter.script("truncated"))
    file:close()
    game:wait_for("truncated ")

    for _, label in ipairs({ "one", "two", "six" }) do -- the same size, in the same instant
      project:write(COUNTER, counter.script(label))
    end
    game:wait_for("six ")
    counter.keeps_printing(game, "six")
    counter.assert_unbroken(game)
  end)

  it("include making a folder, and replacing one", function()
    local project, game = counter.start()
    project:write("scripts/new/deep/word.lua", "return 'made'")
    local script = counter.script("LABEL"):gsub('"LABEL "', 'require("new.deep.word") .. " "')
    project:save(COUNTER, script)
    game:wait_for("made ")
    project:write("scripts/new/deep/word.lua", "return 'edited'")
    game:wait_for("edited ")

    project:write("elsewhere/deep/word.lua", "return 'moved'")
    project:remove("scripts/new")
    assert(os.rename(project:path("elsewhere"), project:path("scripts/new")))
    game:wait_for("moved ")
    project:write("scripts/new/deep/word.lua", "return 'watched'")
    game:wait_for("watched ")
    counter.assert_unbroken(game)
  end)

  it("leave the old code running while a file is empty, half written or missing", function()
    local project, game = counter.start()
    local whole = counter.script("second")
    for _, text in ipairs({ "", whole:sub(1, 100), (whole:gsub("return Counter", "")) }) do
      project:write(COUNTER, text)
      counter.keeps_printing(game, "first")
    end
    project:remove(COUNTER)
    counter.keeps_printing(game, "first")
    assert.not_matches("second", game:stdout())
    project:write(COUNTER, whole)
    game:wait_for("second ")
    counter.assert_unbroken(game)
  end)
end)
