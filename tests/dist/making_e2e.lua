-- Making a game on Windows.
local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local system = require("tests.e2e.support.system")
local wine = require("tests.dist.wine")

local on_windows = wine.command

-- Of over 300 characters, where most of Windows stops at 260.
local LONG_FOLDER = ("私のゲーム it's/"):rep(28) .. "game"

local function scene_with(objects, background)
  return { view = { background = background or "#000000" }, objects = objects }
end

-- A project whose one behaviour runs this code as it starts.
local function project_running(code, folder_name)
  local script = 'local rt = require("retrace")\nlocal Probe = rt.behaviour({})\n'
    .. ("function Probe:start()\n%s\nend\nreturn Probe"):format(code)
  return counter.project({ ["scripts/counter.lua"] = script }, folder_name)
end

-- Starts a program that keeps a file open until it is stopped, as some editors do. It writes the
-- text, if there is any, and lets others do what `sharing` says: 0 is nothing, and 1 is to read.
local function hold_open(path, sharing, text)
  local code = [[
    local ffi = require("ffi")
    ffi.cdef("intptr_t CreateFileA(const char *, uint32_t, int, void *, int, int, void *)")
    ffi.cdef("int WriteFile(intptr_t, const char *, int, int *, void *)")
    local file, text = ffi.C.CreateFileA(%q, 0xC0000000, %d, nil, 3, 0, nil), %q
    assert(file ~= -1 and ffi.C.WriteFile(file, text, #text, ffi.new("int[1]"), nil) ~= 0)
    print("holding")
  ]]
  local editor = project_running(code:format(wine.path(path), sharing, text or "")):start(
    on_windows({ "run", "--headless" })
  )
  editor:wait_for("holding")
  return editor
end

describe("on Windows", function()
  setup(wine.start)
  teardown(e2e.cleanup)

  it("a new game checks, passes its spec and plays, in a long Japanese path", function()
    local project = e2e.project()
    project:output(on_windows({ "new", (LONG_FOLDER:gsub("/", "\\")) }))
    local where = wine.path(project:path(LONG_FOLDER))
    assert.matches("0 problems", project:output(on_windows({ "check", "--project", where })))
    project:output(
      on_windows({ "run", "--project", where, "--ticks", 5, "--dump", where .. "\\end.json" })
    )
    assert.matches('"tick": 5', project:read(LONG_FOLDER .. "/end.json"))
    for _, words in ipairs({ { "test", "--project", where }, { "test", where .. "\\tests" } }) do
      assert.matches("1 success / 0 failures", project:output(on_windows(words)))
    end
  end)

  it("a game in a long Japanese path reloads, is changed, keeps saves and is packed", function()
    local project = counter.project({}, LONG_FOLDER)
    local where = wine.path(project.folder)
    -- Windows allows no working directory that is so long.
    local function command(...)
      local words = { cwd = "/", env = { RETRACE_DATA = where .. "\\記録" }, ... }
      table.insert(words, "--project=" .. where)
      return on_windows(words)
    end
    local game = project:start(command("run", "--headless"))
    game:wait_for("first 1\n")
    project:save("scripts/counter.lua", counter.script("second"))
    game:wait_for("second ")
    project:output(command("set", "meter.counter.step", "5"))
    assert.equal("5\n", project:output(command("get", "meter.counter.step")))
    project:output(command("save"))
    assert.matches('"step": 5', project:read("assets/scenes/main.json"))
    project:output(command("eval", "rt.save.write('一')"))
    assert.equal(0, game:stop("INT").status)
    assert.matches("meter", project:read("記録/saves/一.json"))

    project:output(command("pack", "--out", where .. "\\配布"))
    e2e.output({ "unzip", "-tq", project:path("配布.zip") })
    local play =
      { program = project:path("配布/play.exe"), cwd = "/", "--headless", "--ticks", 1 }
    assert.equal("second 5\n", project:output(on_windows(play)))
  end)

  it("a window shows each change to a scene or script as it is saved", function()
    local project = counter.project({
      ["assets/scenes/main.json"] = scene_with({ { components = { counter = {} } } }, "#ff0000"),
    }, "敵 の game")
    local game = project:start(on_windows({ "run" }))
    wine.screen:wait_for_color(640, 400, "#ff0000")
    project:edit("assets/scenes/main.json", "#ff0000", "#0000ff")
    wine.screen:wait_for_color(640, 400, "#0000ff")

    project:write("scripts/deep/er/label.lua", 'return "nested"')
    project:save("scripts/counter.lua", counter.script('" .. require("deep.er.label") .. "'))
    game:wait_for("nested ")
    project:write("scripts/deep/er/label.lua", 'return "changed"')
    game:wait_for("changed ")
    game:stop("KILL")
  end)

  it("the editor plays a scene, and saves a change to it", function()
    local project =
      counter.project({ ["assets/project.json"] = { start = "main", title = "Hill" } })
    local game = project:start(on_windows({ "edit" }))
    local window = wine.window(game, ".*Hill.*")
    game:wait_until("it takes a change", function()
      return project:run(on_windows({ "set", "meter.counter.step", "3" })).status == 0
    end)
    wine.screen:xdotool("windowfocus", "--sync", window)
    game:wait_until("it saves", function()
      wine.screen:key("ctrl+s")
      return project:read("assets/scenes/main.json"):find('"step": 3')
    end)
    wine.screen:key("F4")
    game:wait_for("first 3\nfirst 6\n")
    assert.not_matches("error", game:stop("KILL").stderr)
  end)

  it("a script that an editor has locked reloads when the editor lets go", function()
    local project = counter.project()
    local game = project:start(on_windows({ "run", "--headless" }))
    game:wait_for("first 1\n")
    local editor = hold_open(project:path("scripts/counter.lua"), 0, counter.script("second"))
    game:wait_until("it says what it waits for", function()
      return game:stderr():find("counter.lua has changed, but another program is holding it open")
    end)
    counter.keeps_printing(game, "first")
    editor:stop("INT")
    game:wait_for("second ")

    editor = hold_open(project:path("scripts/counter.lua"), 1, counter.script("the third"))
    game:wait_for("the third ")
    editor:stop("INT")
    game:stop("INT")
  end)

  it("a scene that an editor holds open is left whole, and can be saved later", function()
    local project = counter.project()
    local game = project:start(on_windows({ "run", "--headless" }))
    game:wait_for("first 1\n")
    project:output(on_windows({ "set", "meter.counter.step", "5" }))
    local before = project:read("assets/scenes/main.json")
    local editor = hold_open(project:path("assets/scenes/main.json"), 1)
    local refused = project:run(on_windows({ "save" }))
    assert.equal(1, refused.status)
    assert.matches("main.json.*another program is holding it open", refused.stderr)
    assert.equal(before, project:read("assets/scenes/main.json"))
    editor:stop("INT")
    project:output(on_windows({ "save" }))
    assert.matches('"step": 5', project:read("assets/scenes/main.json"))
    game:stop("INT")
  end)

  it("a game commits little of the memory that it reserves", function()
    local project = project_running([[
      local ffi = require("ffi")
      ffi.cdef("size_t VirtualQuery(uint64_t address, uint64_t *region, size_t size)")
      local region, address, bytes = ffi.new("uint64_t[6]"), 0ULL, 0
      while ffi.C.VirtualQuery(address, region, 48) ~= 0 do
        local is_committed_and_private = region[4] % 2 ^ 32 == 0x1000 and region[5] % 2 ^ 32 == 0x20000
        -- Wine commits all of the stack, which Windows does not.
        local is_stack = region[3] > 200 * 2 ^ 20 and region[3] <= 256 * 2 ^ 20
        bytes = bytes + (is_committed_and_private and not is_stack and tonumber(region[3]) or 0)
        address = region[0] + region[3]
      end
      print(bytes / 2 ^ 20)
    ]])
    local megabytes = tonumber(project:output(on_windows({ "run", "--headless", "--ticks", 1 })))
    assert.is_true(megabytes > 1 and megabytes < 100, megabytes .. " MB")
  end)

  it("get, set, eval and save reach a running game, and Ctrl+C ends it", function()
    local project = counter.project()
    local game = project:start(on_windows({ "run", "--headless", "--dump", "end.json" }))
    game:wait_for("first 1\n")
    project:output(on_windows({ "set", "meter.counter.step", "5" }))
    local respelled = wine.path(project.folder):upper()
    assert.equal(
      "5\n",
      project:output(on_windows({ "get", "meter.counter.step", "--project", respelled }))
    )
    assert.matches("敵敵", project:output(on_windows({ "eval", "('敵'):rep(2)" })))
    project:output(on_windows({ "save" }))
    assert.matches('"step": 5', project:read("assets/scenes/main.json"))
    assert.equal(0, game:stop("INT").status)
    assert.is_true(project:exists("end.json"))
    assert.matches("no game is running", project:run(on_windows({ "get", "meter" })).stderr)
  end)

  it("the watchdog stops a compiled loop, and deep recursion is an error", function()
    local cases = {
      ["local n = 0 while true do n = n + 1 end"] = "counter.lua:4: the watchdog stopped",
      ["local function f() return (('a'):gsub('a', f)) end f()"] = "overflow",
    }
    for code, message in pairs(cases) do
      local command = on_windows({
        "run",
        "--headless",
        "--ticks",
        1,
        "--watchdog",
        code:find("while") and 0.2 or 0,
      })
      local result = project_running(code):run(command)
      assert.equal(1, result.status)
      assert.matches(message, result.stderr)
    end
  end)

  it("a name in the wrong case fails as it would on Linux", function()
    local objects = { { components = { sprite = { image = "Hero.png" } } } }
    local project = counter.project({
      ["assets/scenes/main.json"] = scene_with(objects),
      ["assets/hero.png"] = "",
    })
    local result = project:run(on_windows({ "check" }))
    assert.equal(1, result.status)
    assert.matches('did you mean "assets/hero.png"? (letter case matters)', result.stderr, 1, true)
  end)

  it("saves go in the user's AppData", function()
    local project = project_running('rt.save.set("best", 7) rt.quit()', "saver")
    project:output(on_windows({ "run", "--headless", env = { RETRACE_DATA = false } }))
    local folder = wine.app_data() .. "/retrace"
    assert.matches("saver%-%x+", table.concat(system.list(folder), " "))
    system.remove(folder)
  end)

  it("Japanese is drawn in one of the system's fonts", function()
    local function ink(text)
      local objects =
        { { position = { 200, 200 }, components = { text = { text = text, size = 64 } } } }
      local project = counter.project({ ["assets/scenes/main.json"] = scene_with(objects) })
      project:output(on_windows({ "run", "--headless", "--ticks", 1, "--screenshot", "shot.png" }))
      return e2e.picture(project:path("shot.png")):count(function(red)
        return red > 128
      end)
    end
    -- Two characters that no font had would be the same box.
    assert.is_true(ink("鬱") > 3 * ink("一"))
  end)
end)
