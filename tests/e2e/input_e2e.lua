-- A real keyboard and window: layouts, focus, text input, and options that last.
local e2e = require("tests.e2e.support.harness")
local process = require("tests.e2e.support.process")

local REPORTER = [[
local rt = require("retrace")
local Reporter = rt.behaviour({ state = { jumps = 0, undos = 0, away = 0, typed = "", reads = false } })
function Reporter:start()
  print("started with " .. rt.input.bindings("jump")[1] .. " at " .. rt.window.actual_size())
end
function Reporter:ui()
  if rt.ui.shortcut("ctrl+z") then
    self.undos = self.undos + 1
    print("undo")
  end
end
function Reporter:update()
  self.reads = self.reads or rt.input.pressed("f2")
  self.typed = self.typed .. (self.reads and rt.input.text() or "")
  if rt.input.pressed("f3") then
    print("typed " .. self.typed)
  elseif rt.input.pressed("f4") then
    rt.input.bind("jump", { "k" })
    rt.window.resize(400, 200)
    print("saved " .. tostring(rt.options.save()))
  elseif rt.input.pressed("move_up") then
    print("up is " .. rt.input.label("w"))
  elseif rt.input.pressed("jump") then
    self.jumps = self.jumps + 1
    print("jump")
  end
end
function Reporter:on_window_focus(has_focus)
  self.away = self.away + 1
  print("focus " .. tostring(has_focus))
end
return Reporter
]]

describe("a game in a window", function()
  after_each(e2e.cleanup)

  local project, screen

  before_each(function()
    project = e2e.project({
      ["scripts/reporter.lua"] = REPORTER,
      ["assets/project.json"] = { window_size = { 300, 150 }, vsync = false },
      ["assets/scenes/main.json"] = {
        view = { size = { 200, 100 } },
        objects = { { components = { reporter = {} } } },
      },
    })
    screen = e2e.screen(640, 480)
  end)

  local function start()
    local game = project:start({ "run", "main", "--record", "played.jsonl", screen = screen })
    game:wait_for("started")
    return game, screen:focus(game)
  end

  local function expect_replay(game)
    assert.equal(0, game:stop().status)
    assert.matches('"hash"', project:read("played.jsonl"))
    return project:output({ "run", "--headless", "--replay", "played.jsonl" })
  end

  it("keeps only those settings of the window that the player has changed", function()
    local game = start()
    project:output({ "eval", "rt.window.vsync = true; assert(rt.options.save())" })
    game:stop()
    project:edit("assets/project.json", "300", "400")
    start()
    local state = project:output({ "eval", "rt.window.actual_size() .. tostring(rt.window.vsync)" })
    assert.matches("400true", state)
  end)

  it("follows a layout that changes under it, and so does its replay", function()
    local game = start()
    process.output({ "setxkbmap", "-display", screen.display, "fr" })
    game:wait_until("the layout is recorded", function()
      screen:key("shift")
      return project:read("played.jsonl"):find('"label": ["w", "z"]', 1, true)
    end)
    screen:key("ctrl+z")
    game:wait_for("undo")
    screen:key("z")
    game:wait_for("up is Z")
    assert.matches("undo\nup is Z", expect_replay(game))
  end)

  it("has the inspector undo with the key marked Z", function()
    process.output({ "setxkbmap", "-display", screen.display, "de" })
    project:edit("assets/scenes/main.json", '"components"', '"name": "a", "components"')
    local game = start()
    project:output({ "set", "a.angle", "1" })
    screen:key("F1")
    screen:key("ctrl+z")
    game:wait_until("the tweak is undone", function()
      return project:output({ "get", "a.angle" }) == "0\n"
    end)
  end)

  it("hears of lost focus, and gets text once it reads it", function()
    local game, window = start()
    screen:key("F2")
    screen:type("Hi (there)")
    screen:key("F3")
    game:wait_for("typed Hi (there)")
    screen:xdotool("windowunmap", window)
    game:wait_for("focus false")
    assert.matches("focus false", expect_replay(game))
  end)

  it("starts with the options that were saved, as a replay of it does anywhere", function()
    local game = start()
    assert.matches("started with space at 300", game:stdout())
    screen:key("F4")
    game:wait_for("saved true")
    game:stop()
    game = start()
    screen:key("k")
    game:wait_for("jump")
    assert.matches("started with k at 400\n.*jump", expect_replay(game))
  end)
end)
