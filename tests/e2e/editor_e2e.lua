local Designer = require("tests.e2e.support.designer")
local build_level = require("tests.e2e.support.first_level")
local e2e = require("tests.e2e.support.harness")
local json = require("retrace").json

local FILE = "assets/scenes/hill.json"
local SCENE = '{ "objects": [{ "name": "rock" }] }'

describe("the editor in a real window", function()
  after_each(e2e.cleanup)

  it("builds a level by mouse and keyboard, saves it, and plays it to the end", function()
    local designer = build_level()
    local project, screen, game = designer.project, designer.screen, designer.game
    designer:key("ctrl+s")
    game:wait_until("it saves", function()
      return game:stderr():find("tweaks to " .. FILE, 1, true)
    end)
    local saved = project:read(FILE)
    local scene, names = json.decode(saved), {}
    for at, object in ipairs(scene.objects) do
      names[at] = object.name
    end
    assert.same({ "block", "slope", "block_2", "crate", "goal", "player", "lift" }, names)
    assert.same({ { 0, 1800 }, { 384, 592 } }, { scene.gravity, scene.objects[1].position })
    assert.same({ 640, 32 }, scene.objects[1].components.shape.size)
    assert.same(
      { { -64, 32 }, { 64, -32 }, { 320, -32 }, { 320, 32 } },
      scene.objects[2].components.shape.points
    )
    project:output({ "check" })

    designer:key("F4")
    screen:xdotool("keydown", "Right")
    designer:wait_until("rt.find('player'):get('lives').status == 'clear'")
    screen:xdotool("keyup", "Right")
    assert.is_true(designer:eval("rt.find('crate').x > 1000"))

    designer:key("F4")
    designer:wait_until("rt.find('crate').position == rt.vec(928, 336)")
    game:stop()
    assert.equal(saved, project:read(FILE))
    assert.not_matches("unsaved", game:stderr())
    assert.not_matches("inspector:", game:stderr())
    assert.not_matches("error", game:stderr())
  end)

  it("has its panels and its grid as they were left", function()
    local project, screen = e2e.project({ [FILE] = SCENE }), e2e.screen()
    local function open()
      return Designer.new(project, screen, project:start({ "edit", "hill", screen = screen }))
    end
    local view = "require('retrace.tools.inspector').viewport.box"
    local designer = open()
    designer:drag("left splitter", { 200, 0 })
    designer:click("Fold right")
    designer:type_in("Grid size", "10")
    local left = designer:eval(view)
    assert.is_true(left.x > 250)
    designer.game:stop()

    designer = open()
    designer:click("rock")
    designer:key("shift+Right")
    assert.same({ left, 10 }, { designer:eval(view), designer:eval("rt.find('rock').x") })
  end)

  it("opens on most of a large screen", function()
    local project, screen = e2e.project({ [FILE] = SCENE }), e2e.screen(1920, 1080)
    local designer =
      Designer.new(project, screen, project:start({ "edit", "hill", screen = screen }))
    designer:wait_until("require('retrace.features.display.window').window_size() == 1680")
  end)

  it("leaves F5 to the Connect editor, and saves its stages in the project", function()
    local project, screen = e2e.project({}), e2e.screen()
    local game = project:start({ "run", "connect_editor", screen = screen })
    local designer = Designer.new(project, screen, game)
    local function editor(code)
      return ("rt.find('editor'):get('connect/editor')%s"):format(code)
    end
    designer:key("F5")
    designer:wait_until("not " .. editor(":is_editing()"))
    designer:key("F5")
    designer:wait_until(editor(":is_editing()"))
    assert.matches("this game uses F5, so Ctrl%+F5 retraces", game:stderr())
    designer:key("ctrl+s")
    designer:wait_until(editor(".chooser.verb == 'Save'"))
    assert.matches("/game/assets/stages$", designer:eval(editor(".chooser.folder")))
  end)

  it("asks before a game that quits by itself loses tweaks", function()
    local project, screen = e2e.project({ [FILE] = SCENE }), e2e.screen()
    local game = project:start({ "run", "hill", screen = screen })
    local designer = Designer.new(project, screen, game)
    project:output({ "set", "rock.layer", "2" })
    designer:eval("rt.quit()")
    designer:click("Save and quit")
    game:wait()
    assert.matches('"layer": 2', project:read(FILE))
  end)
end)

describe("unsaved tweaks", function()
  after_each(e2e.cleanup)

  local function start(project, ...)
    local game = project:start({ "run", "hill", "--headless", ... })
    game:wait_until("it takes a tweak", function()
      return project:run({ "set", "rock.layer", "2" }).status == 0
    end)
    return game
  end

  it("are not written over a read-only scene", function()
    local project = e2e.project({ [FILE] = SCENE })
    e2e.output({ "chmod", "a-w", project:path(FILE) })
    start(project)
    assert.matches("hill.json is read%-only", project:run({ "save" }).stderr)
    assert.equal(SCENE, project:read(FILE))
    e2e.output({ "chmod", "u+w", project:path(FILE) })
    assert.matches("saved 1 tweak", project:output({ "save" }))
  end)

  it("outlast a recording that fails", function()
    local project = e2e.project({ [FILE] = SCENE })
    local pipe = project:path("tape")
    e2e.output({ "mkfifo", pipe })
    local reader = e2e.start({ "cat", pipe })
    local game = start(project, "--record", pipe)
    reader:stop()
    game:wait_until("it reports the failure", function()
      return game:stderr():find("the game goes on, since it has unsaved tweaks")
    end)
    assert.matches("saved 1 tweak", project:output({ "save" }))
  end)
end)
