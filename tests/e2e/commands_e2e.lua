local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local rt = require("retrace")

describe("the command line", function()
  after_each(e2e.cleanup)

  it("has help for every command, on stdout", function()
    local project = e2e.project()
    local overview = project:output({ "--help" })
    for name in ("run test list check new pack get set eval save editor reference"):gmatch("%a+") do
      assert.matches("retrace " .. name, overview)
      assert.matches(
        "^Usage: retrace " .. name .. ".*%-%-project DIR",
        project:output({ name, "--help" })
      )
    end
  end)

  it("exits 2 on wrong usage, and says what is wrong on stderr", function()
    local project = counter.project()
    for expected, arguments in pairs({
      ["Usage"] = {},
      ['did you mean "run"'] = { "rnu" },
      ['did you mean "--ticks"'] = { "run", "--tick", 1 },
      ["--ticks needs N"] = { "run", "--ticks" },
      ['got "-1"'] = { "run", "--ticks", -1 },
      ["PATH=VALUE"] = { "run", "--ticks", 1, "--set", "meter" },
      ['did you mean "step"'] = { "run", "--ticks", 1, "--set", "meter.counter.stpe=1" },
      ['"extra"'] = { "check", "extra" },
      ["not a folder"] = { "list", "--project", "nowhere" },
      ["DIR is missing"] = { "new" },
      ["--out DIR is missing"] = { "pack" },
    }) do
      local result = project:run(arguments)
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.matches(expected, result.stderr, 1, true)
    end
  end)
end)

describe("retrace run", function()
  after_each(e2e.cleanup)

  it("with no display exits 1, and suggests what works", function()
    local result = counter.project():run({ "run" })
    assert.equal(1, result.status)
    assert.matches("%-%-headless.*%-%-ticks", result.stderr)
  end)

  it("dumps the last state, with overrides, and keeps stdout for it", function()
    local result = counter
      .project()
      :run({ "run", "--ticks", 2, "--set", "meter.counter.step=-5", "--dump", "-" })
    assert.equal("first -5\nfirst -10\n", result.stderr)
    local dump = rt.json.decode(result.stdout)
    assert.same({ 2, "meter" }, { dump.tick, dump.objects[1].name })
    assert.same({ enabled = true, step = -5, count = -10 }, dump.objects[1].components.counter)
  end)

  it("finds the project above the working directory, or above the scene's file", function()
    local project, elsewhere = counter.project(), e2e.project()
    assert.equal(
      "first 1\n",
      project:output({ "run", "--ticks", 1, cwd = project:path("scripts") })
    )
    elsewhere:output({
      "run",
      project:path("assets/scenes/main.json"),
      "--ticks",
      1,
      "--dump",
      "out.json",
    })
    assert.matches("meter", elsewhere:read("out.json"))
  end)

  it("repeats its random numbers for one seed, which is 0 with --ticks", function()
    local script = counter.script("first", "function Counter:start() print(math.random()) end")
    local project = counter.project({ ["scripts/counter.lua"] = script })
    local unseeded = project:output({ "run", "--ticks", 0 })
    assert.equal(unseeded, project:output({ "run", "--ticks", 0, "--seed", 0 }))
    assert.not_equal(unseeded, project:output({ "run", "--ticks", 0, "--seed", 1 }))
  end)

  it("exits 1 at the first script error, with --ticks or --release", function()
    local script =
      counter.script("first", "function Counter:late_update() assert(self.count < 2) end")
    local project = counter.project({ ["scripts/counter.lua"] = script })
    for _, arguments in ipairs({ { "run", "--ticks", 9 }, { "run", "--headless", "--release" } }) do
      local result = project:run(arguments)
      assert.same({ 1, "first 1\nfirst 2\n" }, { result.status, result.stdout })
      assert.matches("scripts/counter.lua:7", result.stderr)
    end
  end)

  it("exits 1 on an unknown scene, or a dump that cannot be written", function()
    local project = counter.project()
    local result = project:run({ "run", "mian", "--ticks", 1 })
    assert.equal(1, result.status)
    assert.matches('did you mean "main"', result.stderr)
    result = project:run({ "run", "--ticks", 1, "--dump", "/dev/full" })
    assert.equal(1, result.status)
    assert.matches("/dev/full", result.stderr)
  end)

  it("names project.json when its start is no scene", function()
    local result =
      counter.project({ ["assets/project.json"] = { start = "mian" } }):run({ "run", "--ticks", 1 })
    assert.matches('assets/project.json: start: unknown scene "mian"', result.stderr, 1, true)
  end)

  it("takes a key's other name in an action", function()
    local project = counter.project({
      ["assets/project.json"] = { start = "main", actions = { go = { "return" } } },
      ["scripts/counter.lua"] = counter.script(
        "first",
        "function Counter:ui() print(rt.input.down('go')) end"
      ),
      ["keys.jsonl"] = '{"tick": 1, "press": "enter"}',
    })
    assert.matches("^true\n", project:output({ "run", "--headless", "--replay", "keys.jsonl" }))
  end)

  it("in release mode neither reloads nor answers", function()
    local project, game = counter.start({}, "--release")
    project:save("scripts/counter.lua", counter.script("second"))
    assert.equal(1, project:run({ "get", "meter.position" }).status)
    counter.keeps_printing(game, "first")
    assert.not_matches("second", game:stdout())
  end)

  it("does not race to catch up after a stall, and dumps when it is interrupted", function()
    local started = e2e.now()
    local project, game = counter.start({}, "--dump", "out.json")
    game:signal("STOP")
    e2e.sleep(2)
    game:signal("CONT")
    counter.keeps_printing(game, "first")
    assert.equal(0, game:stop("INT").status)
    local ticks = rt.json.decode(project:read("out.json")).tick
    assert.is_true(ticks < (e2e.now() - started - 1) * 60)
  end)

  it("seeds the random numbers that a script's top level draws", function()
    local script = counter.script("first", "print(math.random())")
    local project = counter.project({ ["scripts/counter.lua"] = script })
    local function drawn(seed)
      return project:output({ "run", "--ticks", 0, "--seed", seed })
    end
    assert.equal(drawn(1), drawn(1))
    assert.are_not.equal(drawn(1), drawn(2))
  end)

  it("profiles, and names only the lines that do stop compilation", function()
    local objects = {}
    for at = 1, 100 do
      objects[at] = '{ "components": { "homing": {}, "closes": {}, "walks": {}, "peeks": {} } }'
    end
    local function script(body)
      return (
        "local B = require('retrace').behaviour({ state = { bag = { a = 1 } } })\n"
        .. "function B:update()\n%s\nend\nreturn B"
      ):format(body)
    end
    local project = counter.project({
      ["assets/scenes/main.json"] = '{ "objects": [' .. table.concat(objects, ",") .. "] }",
      ["scripts/closes.lua"] = script("self.later = function() return self end"),
      ["scripts/walks.lua"] = script("for key in pairs(self.bag) do self.last = key end"),
      ["scripts/peeks.lua"] = script("self.last = next(self.bag)"),
    })
    local report = project:output({ "run", "--ticks", 120, "--profile" })
    assert.matches("homing +[%d.]+ +100 ", report)
    assert.matches("scripts/closes.lua:3: it makes a closure", report, 1, true)
    assert.not_matches("scripts/walks.lua", report, 1, true)
    assert.matches("scripts/peeks.lua:3: it uses next", report, 1, true)
    assert.not_matches("homing.lua", report, 1, true)
  end)

  it("takes a cap on scripts' memory", function()
    local hoard = "function Counter:start() self.hoard = ('x'):rep(60e6) end"
    local project = counter.project({ ["scripts/counter.lua"] = counter.script("first", hoard) })
    local result = project:run({ "run", "--ticks", 1, "--memory", 32 })
    assert.equal(1, result.status)
    assert.matches("%-%-memory", result.stderr)
    assert.equal("first 1\n", project:output({ "run", "--ticks", 1 }))
  end)

  it("does not count what keyframes keep against that cap", function()
    local script = [[
      local rt, keyframes = require("retrace"), require("retrace.app.keyframes")
      local Hoarder = rt.behaviour({})
      function Hoarder:start()
        local kept = {}
        for at = 1, 40 do kept[at] = ("x"):rep(1e6 + at) end
        debug.getregistry().out_of_keyframes_reach = kept
      end
      function Hoarder:update()
        self._passing = tostring(rt.tick() % 10):rep(1e6 + rt.tick())
        keyframes.need_one()
        if rt.tick() == 300 then print(select(2, keyframes.bytes()) > 25e6) end
      end
      return Hoarder]]
    local project = e2e.project({
      ["scripts/hoarder.lua"] = script,
      ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "hoarder": {} } }] }',
    })
    assert.equal("true\n", project:output({ "run", "main", "--ticks", 300, "--memory", 64 }))
  end)
end)

describe("retrace list and check", function()
  after_each(e2e.cleanup)

  it("lists scenes and behaviours with their properties", function()
    local listing = counter.project():output({ "list" })
    assert.matches("\n  main\n", listing)
    assert.matches("counter\n%s+step = 1%s+number", listing)
    assert.matches("oscillator %(stock%).-amplitude = 100", listing)
  end)

  it("lists what it can, and fails, when project.json is wrong", function()
    local result = counter.project({ ["assets/project.json"] = { titel = "" } }):run({ "list" })
    assert.equal(1, result.status)
    assert.matches("\n  main\n", result.stdout)
    assert.matches('did you mean "title"', result.stderr)
  end)

  it("reports every broken file, used or not, and plays nothing", function()
    local result = counter
      .project({
        ["scripts/spare.lua"] = "\nlocal = 1",
        ["assets/prefabs/spare.json"] = '{ "layer": 0.5 }',
        ["assets/spare.ogg"] = "OggS and no more",
      })
      :run({ "check" })
    assert.equal(1, result.status)
    assert.matches("scripts/spare.lua:2.*prefabs/spare.json:1.*assets/spare.ogg", result.stderr)
    assert.not_matches("first", result.stdout)
  end)

  it("finds nothing wrong with the stock library", function()
    assert.matches(" 0 problems", e2e.project():output({ "check", "--project", e2e.root }))
  end)
end)

describe("retrace test", function()
  after_each(e2e.cleanup)

  -- Laid out as Lua libraries usually are, and knowing nothing of Retrace.
  local LIBRARY = {
    [".busted"] = 'return { default = { lpath = "src/?.lua", helper = "spec/helper.lua" } }',
    ["src/stack.lua"] = "return { push = function(list, item) list[#list + 1] = item end }",
    ["spec/helper.lua"] = "_G.HELPED = true",
    ["spec/stack_spec.lua"] = [[
      local stack = require("stack")
      describe("stack", function()
        it("pushes", function()
          local list, watched = {}, spy.on(stack, "push")
          stack.push(list, HELPED)
          assert.spy(watched).was.called(1)
          assert.same({ true }, list)
          assert.has_error(function() stack.push() end)
        end)
        it("fails #broken", function() assert.equal(1, 2) end)
        pending("pops")
      end)
    ]],
  }

  it("runs an ordinary library's specs, with busted's flags and exit status", function()
    local project = e2e.project(LIBRARY)
    local result = project:run({ "test" })
    assert.equal(1, result.status)
    assert.matches("1 success / 1 failure / 0 errors / 1 pending", result.stdout)
    assert.matches("1 success / 0 failures", project:output({ "test", "--exclude-tags=broken" }))
    assert.matches(
      "1 success / 0 failures",
      project:output({ "test", "--filter", "pushes", "spec" })
    )
    assert.matches("stack_spec.lua:3: stack pushes", project:output({ "test", "--list" }))
  end)

  it("finds the project of a spec that is named from outside it", function()
    local project = counter.project({
      ["tests/main_spec.lua"] = 'it("loads", function() require("retrace.testing").load("main") end)',
    })
    assert.matches("1 success", e2e.project():output({ "test", project:path("tests") }))
  end)

  it("starts each spec file as a new process would", function()
    local spec = [[
      local rt, play = require("retrace"), require("retrace.testing")
      local function assert_untouched()
        assert.has_error(function() rt.input.bindings("glide") end)
        assert.has_error(function() rt.audio.volume("voices") end)
        assert.equal(1, rt.audio.volume("music"))
        assert.equal("greeting", rt.language.translate("greeting"))
        assert.equal("Retrace", rt.window.title)
        assert.is_nil(rt.save.get("best"))
        assert.is_nil(math.double)
        assert.is_nil(rawget(rt, "extra"))
        assert.is_nil(rawget(_G, "SCORE"))
      end
      it("finds nothing of the other", function()
        assert.equal(0, rt.tick())
        assert_untouched()
        play.load({ objects = {} })
        assert_untouched()
        assert.equal(1, require("declaring").loads)
        play.load("main")
        play.step()
        rt.save.set("best", 7)
        rt.window.title = "Changed"
        assert.same({ "g" }, rt.input.bindings("glide"))
        assert.equal("Hello", rt.language.translate("greeting"))
      end)
    ]]
    local project = counter.project({
      ["assets/languages/story/en.json"] = { greeting = "Hello" },
      ["scripts/declaring.lua"] = [[
        local rt = require("retrace")
        rt.input.bind("glide", { "g" })
        rt.language.include("assets/languages/story")
        rt.audio.add_bus("voices")
        rt.audio.volume("music", 0.5)
        math.double, rt.extra, SCORE = print, print, 3
        local tally = rt.shared("tally", { loads = 0 })
        return { loads = tally.loads + 1 }
      ]],
      ["tests/first_spec.lua"] = spec,
      ["tests/second_spec.lua"] = spec,
    })
    local output = project:output({ "test", env = { RETRACE_DATA = false } })
    assert.matches("2 successes / 0 failures", output)
  end)

  it("says where specs go when there are none", function()
    local result = counter.project():run({ "test" })
    assert.equal(1, result.status)
    assert.matches("tests/NAME_spec.lua", result.stderr, 1, true)
  end)

  it("has busted's output formats", function()
    local project = e2e.project(LIBRARY)
    local function printed(format)
      return project:run({ "test", "-o", format }).stdout
    end
    assert.matches("ok 1 %- stack pushes\nnot ok 2", printed("TAP"))
    assert.matches("<testsuites.-failures='1'", printed("junit"))
    -- Busted's JSON writer cannot describe a pending spec, inside Retrace or out.
    local report = project:output({ "test", "-o", "json", "--filter", "pushes" })
    assert.equal("stack pushes", rt.json.decode(report).successes[1].name)
  end)

  it("fails a spec whose script never returns, and goes on to the next", function()
    local project = counter.project({
      ["scripts/counter.lua"] = counter.script(
        "first",
        "function Counter:late_update() while true do end end"
      ),
      ["tests/game_spec.lua"] = [[
        local play = require("retrace.testing")
        it("hangs", function() play.load("main") play.step() end)
        it("loads", function() play.load("main") assert.truthy(require("retrace").find("meter")) end)
      ]],
    })
    local result = project:run({ "test", "--watchdog", 0.1 })
    assert.equal(1, result.status)
    assert.matches("1 success.*scripts/counter.lua:7", result.stdout)
  end)
end)
