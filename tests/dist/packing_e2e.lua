-- The self-contained builds, and the games that are packed with them.
local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local system = require("tests.e2e.support.system")
local wine = require("tests.dist.wine")

local TITLE = "Who's there? 敵"
local SAVE_FOLDER = "Who's there- 敵"

local function new_game(files)
  local project = counter.project(files)
  project:write("assets/project.json", { start = "main", title = TITLE, icon = "icon.png" })
  project:write("assets/scenes/main.json", {
    view = { background = "#00ff00" },
    objects = { { components = { counter = {} } } },
  })
  local orange = e2e.project({
    ["orange.json"] = { view = { size = { 8, 8 }, background = "#ff8000" }, objects = {} },
  })
  orange:output({
    "run",
    "orange.json",
    "--ticks",
    1,
    "--screenshot",
    project:path("assets/icon.png"),
  })
  return project
end

-- Unpacks an archive somewhere else, and deletes the project.
local function deliver(project, ...)
  local player = e2e.project({}, "遊ぶ 人")
  e2e.output({ cwd = player.folder, ... })
  system.remove(project.folder)
  return player
end

local function needed_libraries(program)
  local names = {}
  for name in e2e.output({ "readelf", "--dynamic", program }):gmatch("Shared library: %[(.-)%.so") do
    table.insert(names, name)
  end
  table.sort(names)
  return names
end

describe("a game that is packed", function()
  setup(wine.start)
  teardown(e2e.cleanup)

  local function as_player(player, ...)
    return wine.command({
      program = player:path("out/play.exe"),
      env = { RETRACE_DATA = false },
      ...,
    })
  end

  it("for Windows plays in a window with its title and icon, and no console", function()
    local project = new_game()
    assert.equal("", project:run({ "pack", "--target", "windows", "--out", "out" }).stderr)
    local player = deliver(project, "unzip", "-q", project:path("out.zip"))
    assert.matches("(GUI)", e2e.output({ "file", player:path("out/play.exe") }), 1, true)
    assert.truthy(player:read("out/play.exe"):find(("\0\128\255\255"):rep(256 * 256), 1, true))

    local game = player:start(as_player(player))
    local window = wine.window(game, "Who's there.*")
    wine.screen:wait_for_color(640, 400, "#00ff00")
    assert.equal(TITLE .. "\n", wine.screen:xdotool("getwindowname", window))
    game:wait_until("the window's icon is orange", function()
      local ask = { "xprop", "-id", window, "32x", "_NET_WM_ICON" }
      ask.env = { DISPLAY = wine.screen.display }
      return e2e.output(ask):find("0xffff8000, 0xffff8000")
    end)
    game:stop("KILL")

    local summary = player:read("out/licenses/README.txt")
    for _, name in ipairs({ "luajit", "libsdl2", "freetype", "musl", "opus", "mingw%-w64" }) do
      assert.matches("\n" .. name .. " %d", summary)
    end
    assert.matches("fribidi [^\n]*\n +LGPL", summary)
    assert.is_true(player:exists("out/licenses/common-licenses/LGPL-2.1"))
  end)

  it("for Windows shows a fatal error in a dialog, and keeps it in a log", function()
    local project = new_game()
    project:output({ "pack", "--target", "windows", "--out", "out" })
    project:write("out/game/assets/scenes/main.json", "{ broken")
    local game = project:start(as_player(project))
    local dialog = wine.window(game, "Who's there.*")
    local log = ("%s/retrace/%s/log.txt"):format(wine.app_data(), SAVE_FOLDER)
    assert.matches("main.json:1", e2e.read(log))
    wine.screen:xdotool("windowfocus", "--sync", dialog)
    game:wait_until("the dialog is closed", function()
      wine.screen:key("Return")
      return not game:running()
    end)
    assert.equal(1, game.status)
  end)

  it("on Windows plays on both systems", function()
    local project = new_game()
    project:output(wine.command({ "pack", "--out", "out" }))
    project:output(wine.command({ "pack", "--target", "linux", "--out", "penguin" }))
    assert.equal("first 1\n", project:output(as_player(project, "--headless", "--ticks", 1)))
    local player = deliver(project, "tar", "-xzf", project:path("penguin.tar.gz"))
    assert.equal(
      "first 1\n",
      player:output({ program = player:path("penguin/play"), "--ticks", 1 })
    )
  end)

  it("for Linux needs only glibc, and draws with the desktop's libraries", function()
    local project = new_game()
    assert.equal("", project:run({ "pack", "--out", "out" }).stderr)
    local player = deliver(project, "tar", "-xzf", project:path("out.tar.gz"))
    for _, name in ipairs(needed_libraries(player:path("out/runtime/retrace"))) do
      assert.truthy(
        (" libc libm libfribidi ld-linux-x86-64 "):find(" " .. name .. " ", 1, true),
        name
      )
    end
    assert.same({ "libfribidi.so.0" }, system.list(player:path("out/runtime/lib")))
    local screen = e2e.screen()
    player:start({ program = player:path("out/play"), screen = screen })
    screen:wait_for_color(640, 400, "#00ff00")
  end)

  it(
    "is made by the self-contained Linux build from its own archive, with its own busted",
    function()
      local project = e2e.project()
      e2e.output({
        "tar",
        "-xzf",
        e2e.root .. "/build/dist/retrace-linux.tar.gz",
        cwd = project.folder,
      })
      local function retrace(...)
        local no_system_lua = { LUA_PATH = "/nowhere/?", LUA_CPATH = "/nowhere/?" }
        return project:output({
          program = project:path("linux/bin/retrace"),
          env = no_system_lua,
          ...,
        })
      end
      retrace("new", "mine")
      assert.matches("1 success / 0 failures", retrace("test", "--project", "mine"))
      assert.matches(
        "0 failures / 0 errors",
        retrace("test", e2e.root .. "/tests/spec/core/maths_spec.lua")
      )
      retrace("pack", "--project", "mine", "--out", "out")
      project:output({ program = project:path("out/play"), "--ticks", 5 })
    end
  )
end)
