local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local rt = require("retrace")
local system = require("tests.e2e.support.system")

local BUILD = e2e.binary:match("^(.*)/")

-- A copy that has no self-contained build near it, whether or not ./dev dist has been run.
local function installed()
  local prefix = system.temporary_folder() .. "/usr"
  e2e.output({ "cmake", "--install", BUILD, "--prefix", prefix })
  return prefix .. "/bin/retrace"
end

describe("retrace new", function()
  after_each(e2e.cleanup)

  it("makes a game that checks, passes its spec and has its folder's name", function()
    local name = [[ゲーム "100%" it's]]
    local project = e2e.project({ [name .. "/README.md"] = "mine" })
    project:output({ "new", name })
    assert.equal(name, rt.json.read(project:path(name .. "/assets/project.json")).title)
    assert.equal("mine", project:read(name .. "/README.md"))
    assert.matches("0 problems", project:output({ "check", "--project", name }))
    assert.matches("1 success / 0 failures", project:output({ "test", "--project", name }))
  end)

  it("writes nothing when something is in the way", function()
    for _, path in ipairs({ "game/scripts/player.lua", "game/tests", "game" }) do
      local project = e2e.project({ [path] = "mine" })
      local result = project:run({ "new", "game" })
      assert.equal(1, result.status)
      assert.matches(path .. " already exists", result.stderr, 1, true)
      assert.equal("mine", project:read(path))
      assert.is_false(project:exists("game/assets"))
    end
  end)
end)

describe("retrace editor", function()
  after_each(e2e.cleanup)

  it(
    "describes the whole API and the project's behaviours, and keeps the user's settings",
    function()
      local project = counter.project({ [".luarc.json"] = "{}" })
      project:output({ "editor" })
      assert.equal("{}", project:read(".luarc.json"))

      local definitions = project:read(".retrace/lua/retrace.lua")
      assert(loadstring(definitions))
      for name, value in pairs(rt) do
        assert.matches(
          type(value) == "function" and "function retrace." .. name or "@field " .. name,
          definitions
        )
        for member, inner in pairs(type(value) == "table" and value or {}) do
          if type(inner) == "function" then
            local class = definitions:match("@class retrace%." .. name .. "\n.-\n\n%-%-%-@class")
              or definitions
            assert.truthy(
              class:find("[. ]" .. member .. "[( ]"),
              ("rt.%s.%s is missing"):format(name, member)
            )
          end
        end
      end

      local scene = rt.json.read(project:path(".retrace/scene.schema.json"))
      local components = scene.definitions.components.properties
      assert.same({ type = { "number" }, default = 1 }, components.counter.properties.step)
      assert.is_nil(components.counter.properties.count)
      assert.same({ "nearest", "linear" }, scene.properties.view.properties.filter.enum)
      assert.is_false(components.shape.additionalProperties)
    end
  )
end)

describe("retrace pack", function()
  after_each(e2e.cleanup)

  it("builds an archive that plays elsewhere, from its own files alone", function()
    local project = counter.project({
      ["assets/project.json"] = { start = "main", title = "It's $HOME" },
      ["assets/scenes/main.json"] = [[{ "view": { "size": [120, 60], "background": "#000" }, "objects": [
        { "position": [60, 30], "components": { "mover": {}, "report": {}, "text": { "text": "敵" } } }
      ] }]],
      ["scripts/report.lua"] = [[
        local rt = require("retrace")
        local Report = rt.behaviour({})
        function Report:start()
          print(rt.files.read("data/motto.txt"), os.getenv("RETRACE_SAVE_FOLDER"))
        end
        function Report:draw_ui() print(io.open("/proc/self/maps"):read("*a")) end
        return Report
      ]],
      ["data/motto.txt"] = "shipped",
      ["private/notes.txt"] = "not shipped",
      ["LICENSE"] = "the game's own",
      ["-out/play"] = "from an earlier pack",
      ["-out/runtime/fonts.conf"] = "",
      ["-out/game/stale.txt"] = "",
      ["-out/notes.txt"] = "the user's",
    })
    project:output({ program = installed(), "pack", "--out", "-out", "--include", "data" })
    assert.same(
      { "game", "licenses", "notes.txt", "play", "runtime" },
      system.list(project:path("-out"))
    )
    assert.same({ "assets", "data", "scripts" }, system.list(project:path("-out/game")))

    local player = e2e.project({}, "ゲーム: 1; 2")
    e2e.output({ "tar", "-xzf", project:path("-out.tar.gz"), cwd = player.folder })
    system.remove(project.folder)
    local play = player:path("-out/play")
    local printed = player:output({ program = play, "--ticks", 1, "--screenshot", "shot.png" })
    assert.matches("shipped\tIt's $HOME", printed, 1, true)
    for _, file in ipairs({ "lib/libluajit", "lib/libSDL2-" }) do
      assert.matches(player:path("-out/runtime/" .. file), printed, 1, true)
    end
    assert.not_matches(e2e.root, printed, 1, true)
    assert.is_false(player:exists("-out/runtime/lib/libc.so.6"))
    assert.is_true(player:exists("-out/runtime/stock/scripts/mover.lua"))
    assert.matches("CJK", table.concat(system.list(player:path("-out/runtime/fonts"))))
    assert.is_true(e2e.picture(player:path("shot.png")):count(function(red)
      return red > 128
    end) > 20)

    assert.equal(e2e.read(e2e.root .. "/LICENSE"), player:read("-out/licenses/retrace.txt"))
    assert.equal("the game's own", player:read("-out/licenses/game/LICENSE"))
    local summary = player:read("-out/licenses/README.txt")
    for _, name in ipairs({ "libsdl2", "luajit", "musl", "fonts-noto-cjk" }) do
      assert.matches("\n" .. name:gsub("%-", "%%-") .. " %d", summary)
      assert.is_true(player:exists("-out/licenses/" .. name .. ".txt"))
    end
    assert.equal(2, player:run({ program = play, "--no-such-option" }).status)
  end)

  it("keeps long and unusual names whole in the archive, with no other program's help", function()
    local name = "assets/" .. ("長い名前/"):rep(12) .. "-it's $here.txt"
    local project = counter.project({ [name] = "kept", ["assets/empty.txt"] = "" })
    project:output({ "pack", "--out", "out", env = { PATH = "/nowhere" } })
    local player = e2e.project()
    e2e.output({ "tar", "-xzf", project:path("out.tar.gz"), cwd = player.folder })
    assert.equal("", e2e.output({ "diff", "--recursive", project:path("out"), player:path("out") }))
    assert.equal("kept", player:read("out/game/" .. name))
  end)

  it("says how to get a build for Windows, and refuses other systems", function()
    local project = counter.project()
    local result =
      project:run({ program = installed(), "pack", "--target", "windows", "--out", "out" })
    assert.equal(1, result.status)
    assert.matches("./dev dist", result.stderr, 1, true)
    assert.equal(2, project:run({ "pack", "--target", "amiga", "--out", "out" }).status)
    assert.same({ "assets", "scripts" }, system.list(project.folder))
  end)

  it("packs nothing that fails the check", function()
    local project = counter.project({ ["scripts/counter.lua"] = "local = 1" })
    local result = project:run({ "pack", "--out", "dist" })
    assert.equal(1, result.status)
    assert.matches("scripts/counter.lua:1", result.stderr)
    assert.same({ "assets", "scripts" }, system.list(project.folder))
  end)

  it("refuses a folder that it could harm, or would pack into itself", function()
    local project = counter.project({ ["papers/play"] = "mine" })
    for _, out in ipairs({ "papers", "papers/play", ".", "..", "assets/dist" }) do
      local result = project:run({ "pack", "--out", out })
      assert.equal(1, result.status)
      assert.matches("choose a", result.stderr)
    end
    assert.equal("mine", project:read("papers/play"))
  end)
end)

describe("retrace check", function()
  after_each(e2e.cleanup)

  it("finds what would break on another system, which a Linux pack only warns of", function()
    local project = counter.project({
      ["assets/Notes/a.txt"] = "",
      ["assets/notes/b.txt"] = "",
      ["assets/aux.txt"] = "",
      ["assets/why?.txt"] = "",
      ["assets/caf\233.txt"] = "",
      ["scripts/late.lua"] = 'local function read()\n  return io.open("assets/notes/B.txt")\nend',
    })
    local result = project:run({ "check" })
    assert.equal(1, result.status)
    assert.matches("5 problems", result.stdout)
    for _, text in ipairs({
      "assets/Notes and assets/notes differ only in letter case",
      "assets/aux.txt: Windows keeps the name aux for a device",
      "assets/why?.txt: Windows allows no ? in a name",
      "not UTF-8",
      'scripts/late.lua:2: "assets/notes/B.txt" is really called assets/notes/b.txt',
    }) do
      assert.matches(text, result.stderr, 1, true)
    end
    assert.equal(0, project:run({ "pack", "--out", "out" }).status)
  end)

  it("finds wrong capitals in the name of a module, scene, prefab or stock file", function()
    local project = counter.project({
      ["scripts/lib/util.lua"] = "return {}",
      ["assets/scenes/cave.json"] = { objects = {} },
      ["scripts/late.lua"] = [[
        local rt = require("retrace")
        return function()
          rt.audio.play("sounds/Pickup.wav")
          rt.spawn({ prefab = "Player" })
          rt.load_scene("Cave")
          return require("lib.Util"), require("lib.util"), "Cave"
        end]],
    })
    local result = project:run({ "check" })
    assert.matches("4 problems", result.stdout)
    for _, text in ipairs({
      ':3: "sounds/Pickup.wav" is really called assets/sounds/pickup.wav',
      ':4: "Player" is really called assets/prefabs/player.json',
      ':5: "Cave" is really called assets/scenes/cave.json',
      ':6: "lib.Util" is really called scripts/lib/util.lua',
    }) do
      assert.matches(text, result.stderr, 1, true)
    end
  end)

  it("finds an icon that is missing or no picture", function()
    for icon, problem in pairs({ ["lost.png"] = "does not exist", ["project.json"] = "PNG" }) do
      local project = counter.project({ ["assets/project.json"] = { icon = icon } })
      assert.matches("project.json: icon: .*" .. problem, project:run({ "check" }).stderr)
    end
  end)
end)

describe("an installed retrace", function()
  after_each(e2e.cleanup)

  -- The marker shows whose stock library it is using.
  local function assert_uses_own_stock(project, prefix)
    project:write(prefix .. "/share/retrace/scripts/marker.lua", counter.script("installed"))
    project:write("main.json", '{ "objects": [{ "components": { "marker": {}, "mover": {} } }] }')
    local program = project:path(prefix .. "/bin/retrace")
    assert.equal(
      "installed 1\n",
      project:output({ program = program, "run", "main.json", "--ticks", 1 })
    )
    project:output({ program = program, "run", "--ticks", 1 })
  end

  it("finds its stock files from any prefix, even after a move", function()
    local project = e2e.project()
    e2e.output({ "cmake", "--install", BUILD, "--prefix", project:path("first") })
    assert(os.rename(project:path("first"), project:path("別 の")))
    assert_uses_own_stock(project, "別 の")
  end)

  -- Working out the package's dependencies takes dpkg many seconds.
  local slow_it = e2e.long and it or pending
  slow_it("comes as a Debian package (with ./dev test --long)", function()
    local project = e2e.project()
    e2e.output({ "cpack", "-B", project:path("out"), cwd = BUILD, seconds = 600 })
    local package = project:path("out/" .. system.list(project:path("out"))[2])
    assert.matches(
      "lua%-busted.*libluajit",
      e2e.output({ "dpkg-deb", "--field", package, "Depends" })
    )
    e2e.output({ "dpkg-deb", "--extract", package, project:path("root") })
    assert_uses_own_stock(project, "root/usr")
  end)
end)
