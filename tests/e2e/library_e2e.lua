-- The stock library and the examples, as a game's author meets them.
local e2e = require("tests.e2e.support.harness")
local files = require("retrace.base.files")
local rt = require("retrace")

local EXAMPLES = e2e.root .. "/examples"
local HELPERS = e2e.root .. "/scripts/_stock"
local RECORDINGS = e2e.root .. "/tests/compat/release1/recordings"

local function new_game()
  local project = e2e.project()
  project:output({ "new", "." })
  return project
end

local function scene_with(components)
  return { objects = { { name = "thing", components = components } } }
end

-- A behaviour whose `start` is this code.
local function starting_with(code)
  local script = [[
    local rt = require("retrace")
    local Class = rt.behaviour({})
    function Class:start() %s end
    return Class
  ]]
  return script:format(code)
end

local function printed_by(code, more_files)
  local project = e2e.project(more_files)
  project:write("scripts/probe.lua", starting_with(code))
  project:write("assets/scenes/main.json", scene_with({ probe = { enabled = true } }))
  return project:output({ "run", "--ticks", 1 })
end

describe("the examples", function()
  after_each(e2e.cleanup)

  it("are a project that passes its check, and lists them as its own", function()
    local project = e2e.project()
    assert.matches(" 0 problems", project:output({ "check", cwd = EXAMPLES }))
    assert.matches("\n  homing\n", project:output({ "list", cwd = EXAMPLES }))
  end)

  it("are left out of a game's list, unless it is of all", function()
    local project = new_game()
    local listing = project:output({ "list" })
    assert.matches("^Scenes\n  main\n\n", listing)
    assert.matches("\n  homing %(stock%)", listing)
    assert.not_matches("\n  [%w_]+/", listing)
    local all = project:output({ "list", "--all" })
    assert.matches("\n  homing %(example%).*\n  connect/board %(example%)", all)
    assert.not_matches("_stock", all)
  end)

  it("are left out of completion", function()
    local schema = rt.json.read(new_game():path(".retrace/scene.schema.json"))
    local components = schema.definitions.components.properties
    assert.truthy(components.player and components.homing and components.body)
    for name in pairs(components) do
      assert.not_matches("/", name)
    end
  end)

  it("reload when an installed stock script or example is edited", function()
    local project = e2e.project()
    e2e.output({ "cmake", "--install", e2e.binary:match("^(.*)/"), "--prefix", project.folder })
    local game = project:start({
      program = project:path("bin/retrace"),
      cwd = project:path("share/retrace"),
      "run",
      "homing",
      "--headless",
    })
    for _, file in ipairs({ "scripts/homing.lua", "examples/scripts/homing/lure.lua" }) do
      game:wait_until("the game to start", function()
        return project:run({ "eval", "rt.tick()", cwd = project:path("share/retrace") }).status == 0
      end)
      project:edit(
        "share/retrace/" .. file,
        "\nlocal ",
        "\nio.stderr:write('new " .. file .. "') local "
      )
      game:wait_for("new " .. file)
    end
  end)
end)

describe("a stock helper", function()
  after_each(e2e.cleanup)

  local function game_with_every_short_name()
    local project = e2e.project()
    for _, file in ipairs(files.walk(HELPERS)) do
      project:write("scripts/" .. file, starting_with("error('the wrong file')"))
    end
    return project
  end

  it("is not replaced by a game's script of its short name", function()
    local project = game_with_every_short_name()
    for _, scene in ipairs({ "recall", "platforms", "clockwork/mirror" }) do
      project:output({ "run", scene, "--ticks", 120, "--screenshot", "shot.png" })
    end
  end)

  it("is not replaced when it is a behaviour, either", function()
    local project = game_with_every_short_name()
    project:write("scripts/bell.lua", 'return { { run = { { set = "rung" } } } }')
    project:write(
      "scripts/probe.lua",
      starting_with('require("_stock.story.rules").play("bell", {})')
    )
    project:write("assets/scenes/main.json", {
      objects = {
        { components = { probe = { enabled = true } } },
        { prefab = "player" },
        { prefab = "spikes" },
      },
    })
    local dump = project:output({ "run", "--ticks", 10, "--dump", "-" })
    assert.is_true(rt.json.decode(dump).shared.flags.rung)
    assert.matches('"_stock/lives/stand_in"', dump, 1, true)
  end)

  it("answers to its short name, unless the game has a script by it", function()
    local code = 'print(require("story.rules") == require("_stock.story.rules"))'
    assert.equal("true\n", printed_by(code))
    assert.equal("false\n", printed_by(code, { ["scripts/story/rules.lua"] = "return {}" }))
  end)

  it("is replaced by a copy, at its own path or at that of release 1", function()
    local text = e2e.read(HELPERS .. "/recall/trail.lua"):gsub("\n", "\nprint('copy')\n", 1)
    for _, file in ipairs({ "scripts/_stock/recall/trail.lua", "scripts/recall/trail.lua" }) do
      assert.equal("copy\n", printed_by('require("recall")', { [file] = text }))
    end
  end)
end)

describe("a core component that release 1 lacked", function()
  after_each(e2e.cleanup)

  local SPEC = [[
    local play, rt = require("retrace.testing"), require("retrace")
    local definition = require("retrace.core.objects.core_component").define({
      name = "novelty", doc = "", properties = { maker = "core" },
    })
    require("retrace.core.objects.registry").add_core(definition)
    it("is found", function()
      play.load({ objects = { { name = "thing", components = { novelty = {} } } } })
      print("made by " .. rt.find("thing"):get("novelty").maker)
    end)
  ]]
  local OWN = 'return require("retrace").behaviour({ properties = { maker = "game" } })'

  local function maker(scripts)
    local project = e2e.project(scripts)
    project:write("tests/novelty_spec.lua", SPEC)
    return project:output({ "test" }):match("made by (%a+)")
  end

  it("gives way to the game's own behaviour", function()
    assert.equal("game", maker({ ["scripts/novelty.lua"] = OWN }))
    assert.equal("game", maker({ ["scripts/novelty/init.lua"] = OWN }))
  end)

  it("does not give way to a plain module, or to nothing", function()
    assert.equal("core", maker({ ["scripts/novelty.lua"] = "return {}" }))
    assert.equal("core", maker({}))
  end)

  it("differs in that from one that release 1 had", function()
    local code = 'print(self.object:add("text", { text = "core" }).text)'
    assert.equal("core\n", printed_by(code, { ["scripts/text.lua"] = OWN }))
  end)
end)

describe("retrace copy", function()
  after_each(e2e.cleanup)

  it("takes the name of a script, scene, prefab or asset, or a path", function()
    local project = new_game()
    for name, file in pairs({
      ["connect.solver"] = "scripts/connect/solver.lua",
      ["story.reactions"] = "scripts/_stock/story/reactions.lua",
      ["platforms"] = "assets/scenes/platforms.json",
      ["player"] = "assets/prefabs/player.json",
      ["sounds/jump.wav"] = "assets/sounds/jump.wav",
      ["./assets/scenes/homing.json"] = "assets/scenes/homing.json",
    }) do
      assert.equal("Copied " .. file .. "\n", project:output({ "copy", name }))
      assert.equal(e2e.read(require("retrace.project.project").lookup(file)), project:read(file))
    end
    assert.matches(" 0 problems", project:output({ "check" }))
  end)

  it("prefers the script, and mentions what else has the name", function()
    local result = new_game():run({ "copy", "homing" })
    assert.same({ 0, "Copied scripts/homing.lua\n" }, { result.status, result.stdout })
    assert.matches("assets/scenes/homing.json has that name too", result.stderr, 1, true)
  end)

  it("copies a folder whole, or not at all", function()
    local project = e2e.project({ ["scripts/connect/pieces/portal.lua"] = "mine" })
    local result = project:run({ "copy", "scripts/connect/pieces/" })
    assert.equal(1, result.status)
    assert.matches("scripts/connect/pieces/portal.lua already exists", result.stderr, 1, true)
    assert.same({ "scripts/connect/pieces/portal.lua" }, files.walk(project.folder))
    assert.equal("mine", project:read("scripts/connect/pieces/portal.lua"))
    project:output({ "copy", "assets/stages" })
    assert.same(files.walk(EXAMPLES .. "/assets/stages"), files.walk(project:path("assets/stages")))
  end)

  it("refuses other names, with the nearest", function()
    local project = e2e.project()
    assert.matches('did you mean "oscillator"', project:run({ "copy", "oscilator" }).stderr)
    for _, name in ipairs({ "", ".", "/", "../LICENSE", "scripts/../../dev", "%s" }) do
      local result = project:run({ "copy", name })
      assert.equal(1, result.status, name)
      assert.matches("unknown stock or example file", result.stderr)
    end
    assert.same({}, files.walk(project.folder))
  end)

  it("points to the original in the project that it belongs to", function()
    local result = e2e.project():run({ "copy", "connect/board", cwd = e2e.root })
    assert.equal(1, result.status)
    assert.matches("examples/scripts/connect/board.lua belongs to this project", result.stderr)
  end)

  it("brings the file of each of the hub's cards, by the name that the card shows", function()
    local project, count = new_game(), 0
    for _, object in ipairs(rt.json.read("assets/scenes/hub.json").objects) do
      local card = object.components["hub/card"]
      if card then
        project:output({ "copy", (card.file:match("^scripts/(.*)%.") or card.scene) })
        assert.is_true(project:exists(card.file), card.file)
        count = count + 1
      end
    end
    assert.equal(8, count)
  end)

  it("gives a running demo a file whose edits reload", function()
    local project = new_game()
    local game = project:start({ "run", "homing", "--headless" })
    game:wait_until("the game to start", function()
      return project:run({ "eval", "rt.tick()" }).status == 0
    end)
    project:output({ "copy", "homing" })
    project:edit("scripts/homing.lua", "\nlocal ", "\nio.stderr:write('edited') local ")
    game:wait_for("edited")
  end)
end)

describe("retrace pack", function()
  after_each(e2e.cleanup)

  -- The examples' files that are in the packed game, and what the command printed.
  local function pack(project)
    local printed = project:output({ "pack", "--out", "dist" })
    return files.walk(project:path("dist/runtime/stock/examples")), printed
  end

  it("ships no other demo with Delve, whose actions have demos' names", function()
    local scenes = {}
    for _, file in ipairs((pack(e2e.project({ ["assets/project.json"] = { start = "delve" } })))) do
      scenes[#scenes + 1] = file:match("^assets/scenes/(.*)")
    end
    table.sort(scenes)
    assert.same(
      { "delve.json", "delve/camp.json", "delve/ending.json", "delve/floor.json" },
      scenes
    )
  end)

  it("ships no example for stock behaviours, objects or actions of a demo's name", function()
    local project = new_game()
    local names = {}
    for name in project:output({ "list" }):gmatch("\n  ([%w_]+) %(stock%)") do
      names[#names + 1] = name ~= "demo_frame" and ("o:get(%q)"):format(name) or nil
    end
    assert.is_true(#names > 20)
    project:write("scripts/all.lua", "return function(o) " .. table.concat(names, " ") .. " end")
    project:write("scripts/noise.lua", 'return function(name) return "sounds/" .. name end')
    project:write("scripts/keys.lua", 'return { "rewind" }')
    project:write("assets/project.json", { actions = { rewind = { "r" } } })
    project:write("assets/scenes/more.json", {
      objects = { { name = "hub", components = { homing = { enabled = true } } } },
    })
    local examples, printed = pack(project)
    assert.same({}, examples, printed)
    assert.not_matches("examples", printed)
  end)

  it("ships what a game names and what that needs, says why, and the game plays", function()
    local code = [[
      rt.spawn({ prefab = "homing/burst" })
      print(rt.files.exists("assets/sounds/clockwork/" .. "tick.wav"), require("connect.headings") ~= nil)
    ]]
    local project = e2e.project({
      ["scripts/probe.lua"] = starting_with(code),
      ["assets/scenes/main.json"] = scene_with({ probe = { enabled = true } }),
    })
    local examples, printed = pack(project)
    assert.matches("assets/prefabs/homing/burst.json, for scripts/probe.lua", printed, 1, true)
    assert.matches("scripts/homing/burst.lua", table.concat(examples, " "), 1, true)
    assert.not_matches("scenes", table.concat(examples, " "))
    assert.equal(
      "true\ttrue\n",
      project:output({ program = project:path("dist/play"), "--ticks", 5 })
    )
  end)

  it("finds every file of the demos from the hub", function()
    local project = e2e.project({ ["assets/project.json"] = { start = "hub" } })
    local expected = {}
    for _, file in ipairs(files.walk(EXAMPLES)) do
      local is_played = file:find("/.*/") and not file:find("^assets/source/")
      expected[#expected + 1] = is_played and file or nil
    end
    assert.same(expected, (pack(project)))
    local fonts = table.concat(files.walk(project:path("dist/runtime/fonts")), " ")
    assert.matches("CJK", fonts) -- for Delve's Japanese
    local play = project:path("dist/play")
    project:output({ program = play, "--headless", "--replay", RECORDINGS .. "/connect.jsonl" })
  end)
end)
