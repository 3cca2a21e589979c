local hands = require("tests.spec.connect.hands")
local play = require("retrace.testing")
local rt = require("retrace")
local stage_file = require("connect.stage_file")
local stages = require("connect.stage")
local widgets = require("retrace.testing.widgets")

local cell = hands.cell

local function editor()
  return rt.find("editor"):get("connect/editor")
end

local function stage()
  return editor().document.stage
end

local function verdict()
  local solver = rt.find("editor"):get("connect/editor/verdict")
  repeat
    play.step()
  until not solver.solving
  return solver.text
end

local function use(tool, ...)
  widgets.click(tool)
  for _, point in ipairs({ ... }) do
    hands.click(point)
  end
end

describe("Connect's editor", function()
  local stem, path

  before_each(function()
    stem = os.tmpname()
    path = stem .. " étage.json"
    play.load("connect_editor")
    play.step(2)
  end)

  after_each(function()
    os.remove(stem)
    os.remove(path)
  end)

  it("takes Ctrl+S when Ctrl comes up in the same tick as the S goes down", function()
    play.press("left_ctrl")
    play.step()
    play.tap("s")
    play.release("left_ctrl")
    play.step()
    assert.equal("Save", editor().chooser.verb)
  end)

  it("places, turns, unlocks, moves and erases, and undoes and redoes each", function()
    local blank = stages.copy(stage())
    use("corner", cell(3, 2), cell(3, 2), cell(3, 2), cell(3, 2))
    assert.near(math.pi / 2, hands.board().runs[2].angle, 1e-6)
    hands.drag(cell(3, 2), cell(4, 2))
    use("Lock", cell(4, 2))
    local corner = { type = "corner", cell = { 4, 2 }, facing = "down-left", locked = false }
    assert.same(corner, stage().pieces[3])
    use("Erase", cell(4, 2))
    assert.same(blank, stage())
    hands.keys("left_ctrl", "z")
    assert.same(corner, stage().pieces[3])
    for _ = 1, 6 do
      widgets.click("Undo")
    end
    assert.same(blank, stage())
    for _ = 1, 6 do
      widgets.click("Redo")
    end
    assert.same(corner, stage().pieces[3])
  end)

  it("says whether the stage can be won as its board and tray change", function()
    assert.equal("Can be won with 1 piece.", verdict())
    use("blocker", cell(7, 1))
    assert.matches("^Cannot be won", verdict())
    widgets.click("Mirror more")
    assert.equal("Can be won with 2 pieces.", verdict())
    widgets.click("Columns less")
    assert.same({ 7, 6 }, stage().size)
    assert.equal("Cannot be won: the stage has no goal.", verdict())
  end)

  it("play-tests, and comes back to the stage as it was", function()
    local before = stages.copy(stage())
    widgets.click("Play-test")
    play.step()
    hands.drag(hands.slot("mirror"), cell(7, 2))
    assert.is_true(rt.find("android"):get("connect/android").awake)
    widgets.click("Back to editing")
    assert.same(before, stage())
    assert.same(before, hands.board().stage)
  end)

  it("saves where it is told, and opens the same stage again", function()
    use("splitter", cell(2, 2), cell(2, 2))
    use("Lock", cell(2, 2))
    widgets.type("Name", 'Zoë\'s "%s" 光')
    widgets.click("Mirror less")
    local made = stages.copy(stage())
    widgets.click("Save")
    widgets.type("File", path)
    assert.matches('"tray": {}', rt.files.read(path), 1, true)
    widgets.click("New")
    assert.equal("Untitled", stage().name)
    widgets.click("Open")
    widgets.type("File", path)
    assert.same(made, stages.copy(stage()))
  end)

  it("loses nothing from any shipped stage", function()
    for _, shipped in ipairs(stage_file.list()) do
      assert.is_true(editor():open(shipped) and editor():save_to(path))
      assert.same(rt.json.read(shipped), rt.json.read(path))
    end
  end)

  it("keeps the open stage when a file is bad", function()
    use("mirror", cell(1, 1))
    local before = stages.copy(stage())
    widgets.click("Open")
    widgets.click("Discard changes")
    for text, complaint in pairs({
      ['{"size": [2, 2], "pieces": [{"type": "laser", "cell": [1, 1]}]}'] = 'piece 1 ("laser" at [1, 1])',
      ['{"size": [2, 2],\n "pieces": ['] = "étage.json:2:",
      ["null"] = "must be an object",
    }) do
      rt.files.write(path, text)
      widgets.type("File", path)
      assert.matches(complaint, editor().problem, 1, true)
      widgets.click("OK")
    end
    assert.same(before, stage())
  end)

  it("asks before it loses unsaved work or replaces a file", function()
    rt.files.write(path, "precious")
    use("mirror", cell(1, 1))
    for _, button in ipairs({ "New", "Open", "Back" }) do
      widgets.click(button)
      widgets.click("Cancel")
      assert.equal(3, #stage().pieces)
    end
    assert.is_false(editor():on_quit())
    widgets.click("Cancel")

    widgets.click("Back")
    widgets.click("Save first")
    widgets.type("File", path)
    assert.equal("precious", rt.files.read(path))
    widgets.click("Replace")
    assert.equal(3, #stage_file.read(path).pieces)
    assert.equal("hub", rt.scene())
  end)

  it("does not save a stage that could not be opened again", function()
    hands.click(cell(0, 2), "mouse_right")
    assert.is_false(editor():save_to(path))
    assert.matches("no source", editor().problem)
    assert.is_false(rt.files.exists(path))
  end)
end)
