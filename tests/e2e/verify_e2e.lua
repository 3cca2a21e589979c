-- --verify, retracing from fresh scripts, and the warnings about state that is kept in the wrong place.
local e2e = require("tests.e2e.support.harness")

local function game(body, files, settings)
  files = files or {}
  files["assets/scenes/main.json"] = ('{ %s "objects": [{ "name": "a", "components": { "b": {} } }] }'):format(
    settings or ""
  )
  files["scripts/b.lua"] = 'local rt = require("retrace")\n'
    .. "local B = rt.behaviour({ state = { score = 0 } })\n"
    .. body
    .. "\nreturn B"
  return e2e.project(files)
end

local function verify(project, ticks, ...)
  return project:run({ "run", "--headless", "--verify", "--ticks", tostring(ticks), ... })
end

describe("--verify", function()
  after_each(e2e.cleanup)

  it("has each unsaved tweak named once", function()
    local project = game([[
      function B:start() self.object:add("shape") end
      function B:update() print("at " .. rt.tick()) end]])
    local running = project:start({ "run", "--headless", "--verify" })
    running:wait_for("at 70\n")
    project:output({ "set", "a.shape.radius", "9" })
    local tick = tonumber(project:output({ "eval", "rt.tick()" }))
    running:wait_for(("at %d\n"):format(tick + 130))
    local _, count = project:run({ "save" }).stderr:gsub("a.shape.radius was not saved", "")
    assert.equal(1, count)
  end)

  it("does not mind which core components share a value", function()
    local project = game([[
      function B:start()
        for _ = 1, 3 do
          rt.spawn({ components = { sprite = {}, shape = { points = { { 0, 0 }, { 9, 0 }, { 0, 9 } } } } })
        end
      end
      function B:update()
        local object = rt.having("sprite")[2]
        object:get("sprite").color = "#ffffff"
        object:get("shape").points = { { 0, 0 }, { 9, 0 }, { 0, 9 } }
      end]])
    local checked = verify(project, 70)
    assert.equal(0, checked.status, checked.stderr)
  end)

  it("passes everyday Lua, across scenes and coroutines, and changes nothing", function()
    local project = game(
      [[
      local tally = require("tally")
      function B:start() self:run(function() rt.wait(2) tally.n = tally.n + 100 end) end
      function B:on_load() end
      function B:update()
        tally.n, TOTAL = tally.n + 1, (TOTAL or 0) + math.random(5)
        self.score = tally.n + TOTAL + require("late").add()
        if rt.tick() == 200 then rt.load_scene("main") end
        if rt.tick() % 100 == 0 then print(self.score) end
      end]],
      {
        ["scripts/tally.lua"] = "return { n = 0 }",
        ["scripts/late.lua"] = "local n = 0 return { add = function() n = n + 1 return n end }",
      }
    )
    local checked = verify(project, 430, "--dump", "checked.json")
    local plain = project:run({ "run", "--headless", "--ticks", "430", "--dump", "plain.json" })
    assert.equal(0, checked.status, checked.stderr)
    assert.equal(plain.stdout, checked.stdout)
    assert.matches(
      "^retrace: %-%-verify: 430 ticks played the same again, and %d+ saves[^\n]*\n$",
      checked.stderr
    )
    assert.equal(project:read("plain.json"), project:read("checked.json"))
  end)

  it("passes top levels that declare actions and read progress, or are loaded late", function()
    local project = game(
      [[
      rt.input.bind("dig", { "e" })
      local best = rt.save.get("best", 0)
      function B:update()
        self.score = best * 1000 + rt.save.get("best", 0)
        rt.save.set("best", rt.tick())
        if rt.tick() == 30 then require("late") end
      end]],
      { ["scripts/late.lua"] = 'return require("retrace").shared("late", { n = 0 })' }
    )
    local checked = verify(project, 70)
    assert.equal(0, checked.status, checked.stderr)
  end)

  it("passes scripts that roll at their top levels, whenever they are loaded", function()
    local project = game(
      [[
      local roll = math.random()
      function B:update()
        if rt.tick() % 50 == 0 then self.score = roll + require("late" .. rt.tick()) end
      end]],
      {
        ["scripts/late50.lua"] = "return math.random()",
        ["scripts/late100.lua"] = "return math.random()",
      }
    )
    local checked = verify(project, 130)
    assert.equal(0, checked.status, checked.stderr)
  end)

  it("names the first field that differs", function()
    local result = verify(
      game("function B:update() if rt.tick() >= 75 then self.score = os.clock() end end"),
      300
    )
    assert.equal(1, result.status)
    assert.matches(
      'tick 75 differs .*: object "a", component b, field score was [%d.]+, and is',
      result.stderr
    )
  end)

  it("names the way to it, inside a table", function()
    local body = "function B:update() self.score = { bag = { 1, { weight = os.clock() } } } end"
    assert.matches("field score%.bag%[2%]%.weight was [%d.]+, and is", verify(game(body), 9).stderr)
    body = "function B:update() self.score = { [os.clock()] = true } end"
    assert.matches(
      "field score%[[%d.]+%] is there in place of another",
      verify(game(body), 9).stderr
    )
  end)

  it("finds the wall clock in `start` and at a top level, within the same second", function()
    for _, body in ipairs({
      "function B:start() math.randomseed(os.time()) self.score = math.random() end",
      "local seed = os.time() function B:update() self.score = seed end",
    }) do
      local result = verify(game(body), 9)
      assert.equal(1, result.status)
      assert.matches("tick 1 differs.*component b, field score", result.stderr)
    end
  end)

  it("names an object, a component or a shared key that only one of the two has", function()
    local function difference(test, deed)
      local body = [[local s = rt.shared("s", { n = 0 })
        function B:update() if rt.tick() == 70 and os.time() %s %d then %s end end]]
      return verify(game(body:format(test, os.time() + 3600, deed)), 80).stderr
    end
    local spawn = 'rt.spawn({ name = "z" })'
    assert.matches('tick 70 .*: object "z" is there, and was not', difference(">", spawn))
    assert.matches("spawn number 2 was there, and is not", difference("<", spawn))
    local added = difference("<", 'self.object:add("shape")')
    assert.matches('object "a", field components had 2 entries, and has 1', added)
    assert.matches("shared state had changed a key", difference("<", "s.n = 1"))
  end)

  it("names what a save cannot bring back", function()
    local project = game([[
      function B:start() if rt.time() > 0 then error("not twice") end end]])
    local result = verify(project, 70)
    assert.equal(1, result.status)
    assert.matches("not twice.*a save made at tick 60 cannot be loaded", result.stderr)
  end)

  it("has nothing to find in a game that reads progress as it draws", function()
    local project = game([[
      function B:draw() rt.save.get("n") end
      function B:update()
        self.score = self.score + rt.save.get("n", 0)
        rt.save.set("n", rt.tick())
        if rt.tick() == 70 then rt.quit() end
      end]])
    local running = project:start({ "run", "--record", "run.jsonl", screen = e2e.screen() })
    running:wait()
    local replayed = project:run({ "run", "--headless", "--replay", "run.jsonl" })
    assert.equal(0, replayed.status, replayed.stderr)
  end)

  it("is what a diverging replay points to, and checks the replay", function()
    local project = game("function B:update() self.score = os.clock() end")
    project:output({ "run", "--headless", "--ticks", "70", "--record", "run.jsonl" })
    local replayed = project:run({ "run", "--headless", "--replay", "run.jsonl" })
    assert.matches("diverged.*run it with %-%-verify", replayed.stderr)
    assert.not_matches("build", replayed.stderr)
    local checked = project:run({ "run", "--headless", "--replay", "run.jsonl", "--verify" })
    assert.equal(1, checked.status)
    assert.matches("tick 1 differs.*field score", checked.stderr)
  end)
end)

describe("retracing", function()
  after_each(e2e.cleanup)

  it("begins from fresh modules and globals, before an edit and after", function()
    local project = game(
      [[
      local jobs = require("jobs")
      table.insert(jobs, 1)
      OLD = (OLD or 0) + 1
      function B:start() table.insert(jobs, 1) STARTS = (STARTS or 0) + 1 end
      function B:update() self.score = #jobs * 100 + STARTS * 10 + (OLD or 0) print("running") end]],
      { ["scripts/jobs.lua"] = "return {}" }
    )
    local running = project:start({ "run", "--headless" })
    running:wait_for("running")
    local function score_after_retrace()
      return project:output({ "eval", 'rt.retrace() return rt.find("a"):get("b").score' })
    end
    assert.same({ "211\n", "211\n" }, { score_after_retrace(), score_after_retrace() })
    project:edit("scripts/b.lua", "OLD = (OLD or 0) + 1", "")
    running:wait_for("reloaded")
    assert.same({ "210\n", "210\n" }, { score_after_retrace(), score_after_retrace() })
  end)

  it("is not put out of step by what the console reads, and reloads a `bind`", function()
    local project = game([[
      rt.input.bind("dig", { "e" })
      function B:update()
        self.score = self.score + rt.save.get("n", 0)
        rt.save.set("n", rt.tick())
        print("at " .. rt.tick())
      end]])
    local running = project:start({ "run", "--headless" })
    running:wait_for("at 5\n")
    local tick = tonumber(project:output({ "eval", 'rt.save.get("n") return rt.tick()' }))
    running:wait_for(("at %d\n"):format(tick + 3))
    project:edit("scripts/b.lua", '{ "e" }', '{ "q" }')
    running:wait_for("reloaded")
    local code = 'local was = rt.find("a"):get("b").score rt.retrace() '
      .. 'return rt.find("a"):get("b").score - was .. rt.input.bindings("dig")[1]'
    assert.equal('"0q"\n', project:output({ "eval", code }))
  end)

  it("holds the game where the console seeks, until it seeks past the end", function()
    local project = game('function B:update() self.score = rt.tick() print("at " .. rt.tick()) end')
    local running = project:start({ "run", "--headless" })
    running:wait_for("at 20\n")
    project:output({ "eval", "rt.seek(7)" })
    assert.equal("7\n", project:output({ "get", "a.b.score" }))
    local resumed = project:output({ "eval", "rt.seek(math.huge) return rt.tick()" })
    running:wait_for(("at %d\n"):format(tonumber(resumed) + 5))
  end)
end)

describe("a seek after a tweak has been saved", function()
  after_each(e2e.cleanup)

  local function start_tweaked()
    local project = e2e.project({
      ["scripts/b.lua"] = [[local rt = require("retrace")
        local B = rt.behaviour({ properties = { speed = 1 }, state = { far = 0 } })
        function B:update() self.far = self.far + self.speed print("at " .. rt.tick()) end
        return B]],
      ["assets/prefabs/p.json"] = '{ "components": { "b": {} } }',
      ["assets/scenes/main.json"] = '{ "objects": [{ "name": "a", "prefab": "p" }] }',
    })
    local running = project:start({ "run", "--headless" })
    running:wait_for("at 20\n")
    project:output({ "set", "a.b.speed", "50" })
    local tick = tonumber(project:output({ "eval", "rt.tick()" }))
    running:wait_for(("at %d\n"):format(tick + 2))
    return project, running
  end

  for _, option in ipairs({ "--to-prefab", "--to-default" }) do
    it("shows the past as it was played, with " .. option, function()
      local project = start_tweaked()
      project:output({ "save", option })
      project:output({ "eval", "rt.seek(10)" })
      assert.equal("10\n", project:output({ "get", "a.b.far" }))
      project:output({ "eval", "rt.retrace()" })
      assert.equal("500\n", project:output({ "get", "a.b.far" }))
    end)
  end

  it("can be made a default from before its script was loaded", function()
    local project = game(
      [[
      function B:update()
        if rt.tick() == 10 then self.object:add("late") end
        print("at " .. rt.tick())
      end]],
      { ["scripts/late.lua"] = 'return require("retrace").behaviour({ properties = { far = 1 } })' }
    )
    project:start({ "run", "--headless" }):wait_for("at 20\n")
    project:output({ "set", "a.late.far", "33" })
    project:output({ "eval", "rt.seek(5)" })
    project:output({ "save", "--to-default" })
    assert.matches("far = 33", project:read("scripts/late.lua"))
  end)

  it("does not bring back a component that has since left the file", function()
    local project, running = start_tweaked()
    project:output({ "save" })
    project:output({ "eval", "rt.retrace()" })
    project:output({ "set", "a.b.speed", "1" })
    project:output({ "save" })
    project:save("assets/scenes/main.json", '{ "objects": [{ "name": "a" }] }')
    running:wait_for("reloaded")
    assert.equal(
      "true\n",
      project:output({ "eval", 'rt.seek(10) return not rt.find("a"):get("b")' })
    )
  end)

  it("does not bring it back once the file has been given another value", function()
    local project, running = start_tweaked()
    project:output({ "save" })
    project:edit("assets/scenes/main.json", "50", "7")
    running:wait_for("reloaded")
    project:output({ "eval", "rt.seek(10) rt.seek(math.huge)" })
    assert.equal("7\n", project:output({ "get", "a.b.speed" }))
  end)
end)

describe("in development", function()
  after_each(e2e.cleanup)

  it("an undeclared field may lead to state, but not move about in it or go", function()
    local function warnings(change)
      local body = [[
        function B:start()
          self.score = { {}, {} }
          self.tally, self.first = rt.shared("tally", { n = 0 }), self.score[1]
        end
        function B:update()
          self.tally.n, self.score[1].n = rt.tick(), rt.tick()
          if rt.tick() == 50 then %s end
        end]]
      local project = game(body:format(change), nil, '"rewind": true,')
      return project:run({ "run", "--headless", "--ticks", "600" }).stderr
    end
    assert.equal("", warnings(""))
    assert.matches("^[^\n]*b%.first changes[^\n]*\n$", warnings("self.first = self.score[2]"))
    assert.matches("^[^\n]*b%.first changes[^\n]*\n$", warnings("self.first = nil"))
  end)

  it("one warning names a declared field that draw changes", function()
    local project = game("function B:draw() self.score = self.score + 1 end")
    local result = project:run({ "run", "--headless", "--ticks", "5", "--screenshot", "a.png" })
    assert.matches("^retrace: warning: drawing has changed b%.score[^\n]*\n$", result.stderr)
  end)

  it("one warning names state that holds an FFI array or a proxy, if the game rewinds", function()
    local function warnings(value, settings)
      local project = game(("function B:start() self.score = %s end"):format(value), nil, settings)
      return project:run({ "run", "--headless", "--ticks", "60" }).stderr
    end
    local grid, rewinding = '{ cells = require("ffi").new("int[4]") }', '"rewind": true,'
    assert.matches("^[^\n]*b%.score holds an FFI array[^\n]*\n$", warnings(grid, rewinding))
    local proxy = "{ setmetatable({}, { __index = print, __newindex = print }) }"
    assert.matches("^[^\n]*b%.score holds a proxy[^\n]*\n$", warnings(proxy, rewinding))
    assert.equal("", warnings("setmetatable({}, { __index = {}, __newindex = error })", rewinding))
    assert.same({ "", "" }, { warnings(grid), warnings("{ 1ULL, rt.vec(1, 2), self }", rewinding) })
  end)

  it("one warning names an undeclared field that changes, if the game saves or rewinds", function()
    local body = [[
      function B:start() self.fixed, self.bag, self._cache = {}, {}, 0 end
      function B:update() self.bag[1], self._cache = rt.tick(), rt.tick() %s end]]
    local function warnings(project, ...)
      return project:run({ "run", "--headless", "--ticks", "600", ... }).stderr
    end
    local expected =
      "^retrace: warning: scripts/b%.lua: b%.bag changes, but is not declared[^\n]*\n$"
    local rewinding = game(body:format(""), nil, '"rewind": true,')
    assert.matches(expected, warnings(rewinding))
    assert.matches(
      expected,
      warnings(game(body:format('if rt.tick() == 50 then rt.save.write("s") end')))
    )
    assert.same({ "", "" }, { warnings(game(body:format(""))), warnings(rewinding, "--release") })
  end)
end)
