local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

local COUNTER = "scripts/counter.lua"

local function occurrences(text, part)
  return select(2, text:gsub(part, ""))
end

describe("a running game", function()
  after_each(e2e.cleanup)

  for how, take_away in pairs({
    deleted = system.remove,
    moved = function(folder)
      assert(os.rename(folder, folder .. ".old"))
    end,
  }) do
    it(("goes on reloading when its folder is %s and put back"):format(how), function()
      local project, game = counter.start()
      local copy = counter.project({ [COUNTER] = counter.script("second") })
      take_away(project.folder)
      counter.keeps_printing(game, "first")
      process.output({ "cp", "-r", copy.folder, project.folder })
      game:wait_for("second ")
      project:save(COUNTER, counter.script("third"))
      game:wait_for("third ")
      counter.assert_unbroken(game)
      assert.matches("reloaded", game:stderr())
      assert.not_matches("error", game:stderr())
      assert.equal("2\n", project:output({ "eval", "return 1 + 1" }))
    end)
  end

  it("takes what git changes under its lock as one change", function()
    local reads_all = [[
      local sum = 0
      for part = 1, 300 do sum = sum + require("parts.p" .. part) end
      function Counter:on_reload() print("sum=" .. sum) end]]
    local scripts = { [COUNTER] = counter.script("first", reads_all), [".git/HEAD"] = "" }
    for part = 1, 300 do
      scripts[("scripts/parts/p%d.lua"):format(part)] = "return 1"
    end
    local project, game = counter.start(scripts)
    counter.keeps_printing(game, "first")
    project:write(".git/index.lock", "")
    for part = 1, 300 do
      local file = ("scripts/parts/p%d.lua"):format(part)
      project:remove(file)
      project:write(file, "return 2")
      if part % 100 == 1 then
        counter.keeps_printing(game, "first")
      end
    end
    project:remove(".git/index.lock")
    game:wait_for("sum=600")
    assert.equal(1, occurrences(game:stdout(), "sum="))
  end)
end)

describe("a data file that a script has read", function()
  after_each(e2e.cleanup)

  it("runs that script again, unless it is broken", function()
    local project, game = counter.start({
      ["data/items.json"] = '{ "price": 1 }',
      ["scripts/items.lua"] = 'return require("retrace").json.read("data/items.json")',
      [COUNTER] = counter.script(
        "first",
        [[local items = require("items")
        function Counter:on_reload() print("price=" .. items.price) end]]
      ),
    })
    project:save("data/items.json", '{ "price": 2 }')
    game:wait_for("price=2")
    project:save("data/items.json", '{ "price": ')
    game:wait_until("it names the broken file", function()
      return game:stderr():find("data/items.json:1:", 1, true)
    end)
    project:save("data/items.json", '{ "price": 3 }')
    game:wait_for("price=3")
    assert.equal(2, occurrences(game:stdout(), "price="))
  end)

  it("may be a folder's list, read in play; the game's own writing is no change", function()
    local project, game = counter.start({
      ["assets/levels/a.txt"] = "a",
      [COUNTER] = counter.script(
        "first",
        [[function Counter:on_reload() print("levels=" .. #rt.files.list("assets/levels")) end
        function Counter:start() self:on_reload() self:after(0.1, "add") end
        function Counter:add() rt.files.write("assets/levels/b.txt", "b") print("added") end]]
      ),
    })
    game:wait_for("added")
    counter.keeps_printing(game, "first")
    project:save("assets/levels/c.txt", "c")
    game:wait_for("levels=3")
    assert.not_matches("levels=2", game:stdout())
  end)
end)
