local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")

local COUNTER = "scripts/counter.lua"
local LOW_LIMITS = { "--watchdog", 0.3, "--memory", 64 }

local function late_update(code)
  return counter.script("broken", "function Counter:late_update() " .. code .. " end")
end

local function assert_paused(game)
  local printed = game:stdout()
  e2e.sleep(0.15)
  assert.equal(printed, game:stdout())
end

local function mend(project, game)
  project:save(COUNTER, counter.script("mended"))
  game:wait_for("mended ")
  counter.assert_unbroken(game)
end

describe("a file that does not load", function()
  after_each(e2e.cleanup)

  it("changes nothing, and is reported with its line", function()
    local project, game = counter.start()
    project:save(COUNTER, counter.script("broken", "local = 1"))
    game:wait_for("scripts/counter.lua:7:")
    project:save(COUNTER, counter.script("broken", "\nerror('100% %s wrong')"))
    game:wait_for("scripts/counter.lua:8: 100% %s wrong")
    counter.keeps_printing(game, "first")
    assert.not_matches("broken", game:stdout())
    assert.not_matches("counter.lua", game:stdout())
    mend(project, game)
  end)

  it("leaves nothing behind in the world", function()
    local project, game = counter.start()
    project:save(COUNTER, counter.script("broken", "rt.spawn({}) error('late')"))
    game:wait_for("scripts/counter.lua:7:")
    assert.equal("1\n", project:output({ "eval", "rt.count()" }))
  end)

  it("ends a run that it is needed to start", function()
    local project = counter.project({ [COUNTER] = counter.script("broken", "local = 1") })
    local result = project:run({ "run", "--headless" })
    assert.equal(1, result.status)
    assert.matches("scripts/counter.lua:7:", result.stderr, 1, true)
  end)
end)

describe("an error in a callback", function()
  after_each(e2e.cleanup)

  it("pauses at the end of the tick, is shown once, and resumes with nothing lost", function()
    local project, game = counter.start({
      [COUNTER] = counter
        .script("first", "function Counter:late_update() Counter.check(self) end")
        :gsub(
          "return Counter",
          "function Counter:check()\n  assert(self.count < 5, 'too high')\nend\n%0"
        ),
      ["scripts/witness.lua"] = [[
        local rt = require("retrace")
        local Witness = rt.behaviour({ order = 1 })
        function Witness:late_update() print("end of tick #" .. rt.tick()) end
        return Witness
      ]],
      ["assets/scenes/main.json"] = [[{ "objects": [
        { "name": "meter", "components": { "counter": {} } }, { "components": { "witness": {} } }
      ] }]],
    })
    game:wait_for("too high")
    game:wait_for("end of tick #5")
    assert_paused(game)
    assert.matches("end of tick #5\n$", game:stdout())

    local report = game:stderr()
    assert.equal(1, select(2, report:gsub("scripts/counter.lua:9: too high", "")))
    assert.matches("assert(self.count < 5, 'too high')", report, 1, true)
    assert.matches("meter", report)
    assert.matches("scripts/counter.lua:7", report, 1, true)

    project:save(COUNTER, counter.script("broken", "local = 1"))
    game:wait_for("scripts/counter.lua:7: ")
    assert_paused(game)
    mend(project, game)
    game:wait_for("end of tick #6")
  end)

  it("is shown once when a hundred objects make it", function()
    local objects = {}
    for index = 1, 100 do
      objects[index] = '{ "components": { "counter": {} } }'
    end
    local _, game = counter.start({
      [COUNTER] = late_update("error('all' .. ' at once')"),
      ["assets/scenes/main.json"] = '{ "objects": [' .. table.concat(objects, ",") .. "] }",
    })
    game:wait_for("all at once")
    assert_paused(game)
    assert.equal(1, select(2, game:stderr():gsub("all at once", "")))
  end)
end)

describe("a script that runs away", function()
  after_each(e2e.cleanup)

  local runaways = {
    ["a compiled loop"] = "while true do end",
    ["an interpreted loop"] = "jit.off(true) while true do self.waste = function() end end",
    ["a loop that catches errors"] = "while true do pcall(function() while true do end end) end",
    ["a loop in a coroutine"] = "self:run(function() repeat until false end)",
    ["a loop that spawns"] = "while true do rt.spawn({}):destroy() end",
    ["recursion through C"] = "local function deeper() return (('a'):gsub('.', deeper)) end deeper()",
    ["recursion"] = "local function deeper() return 1 + deeper() end deeper()",
    ["allocation"] = "local all = {} while true do all[#all + 1] = ('x'):rep(1e6) .. #all end",
  }
  for name, code in pairs(runaways) do
    it("in " .. name .. " is stopped, reported and can be mended", function()
      local project, game = counter.start({}, unpack(LOW_LIMITS))
      project:save(COUNTER, late_update(code))
      game:wait_for("scripts/counter.lua:7")
      assert_paused(game)
      assert.matches("7 | function Counter:late_update.*stack traceback", game:stderr())
      mend(project, game)
    end)
  end

  it("at a file's top level leaves the old code running", function()
    local project, game = counter.start({}, unpack(LOW_LIMITS))
    project:save(COUNTER, counter.script("broken", "while true do end"))
    game:wait_for("scripts/counter.lua:7")
    counter.keeps_printing(game, "first")
    mend(project, game)
  end)

  it("in a loop gets, by default, less than two seconds of processor time", function()
    local project = counter.project({ [COUNTER] = late_update("while true do end") })
    local result = project:run({ "run", "--ticks", 5 })
    assert.equal(1, result.status)
    local starting_up = project:run({ "run", "--ticks", 0 }).cpu_seconds
    assert.is_true(result.cpu_seconds - starting_up < 2)
  end)
end)
