local rt, play = require("retrace"), require("retrace.testing")
local document = require("retrace.scene.document")
local effects = require("retrace.core.sim.effects")
local hands = require("tests.spec.inspector.hands")
local input = require("retrace.core.input")
local inspector = require("retrace.tools.inspector")
local native = require("retrace.base.native")
local saving = require("retrace.tools.editing.saving")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local support = require("tests.spec.editing.support")

local C, ui, vec = native.C, inspector.ui, rt.vec
local click, key, frame, type_in = hands.click, hands.key, hands.frame, hands.type_in

local MAIN = "assets/scenes/main.json"
local FILES = {
  [MAIN] = [[{ "gravity": [0, 900], "objects": [
  { "name": "crate", "position": [400, 200], "components": { "shape": { "size": [64, 64] }, "body": {} } },
  { "name": "door", "position": [608, 208], "components": {
    "shape": { "size": [96, 96] }, "body": {}, "spring": { "other": "crate" } } },
  { "name": "lift", "position": [800, 400], "components": {
    "oscillator": { "frequency": [0, 1], "offset": 0.25 } } },
  { "name": "marker", "position": [400, 400], "components": { "marker": {} } }
] }]],
  ["assets/scenes/other.json"] = '{ "objects": [] }',
  ["scripts/marker.lua"] = [[
local Marker = require("retrace").behaviour({})
function Marker:start() self.object:destroy() end
return Marker]],
}

local function on_screen(target)
  frame()
  if type(target) == "string" then
    local item = assert(ui:find(target), target)
    return vec(item.x + item.width / 2, item.y + item.height / 2)
  end
  return inspector.viewport.to_screen(target)
end

local function drag(from, to)
  local first, last = on_screen(from), on_screen(to)
  ui.press.time = 0
  hands.drag(first.x, first.y, last.x, last.y)
end

local function enter(text)
  frame()
  frame()
  key("left_ctrl", "a")
  hands.send(C.INPUT_TEXT, 0, 0, 0, text)
  key("enter")
end

local function saved()
  key("left_ctrl", "s")
  assert.same({}, saving.pending())
  return rt.json.decode(support.read(MAIN))
end

local function selected_names()
  local names = {}
  for at, object in ipairs(state.selection()) do
    names[at] = object.name
  end
  return names
end

describe("the edit mode", function()
  local note

  before_each(function()
    note = stub(require("retrace.base.log"), "note")
    require("retrace.tools.edit_mode").install()
    support.open(FILES)
    session.is_development = true
    play.step(30)
    key("f4")
  end)

  after_each(function()
    local problem = state.message and state.message.is_problem and state.message.text
    state.is_editing, state.is_open, state.picks, state.message = false, false, true, nil
    state.edit_mode, session.is_held, session.is_development = nil, false, false
    effects.is_editing = false
    state.select(nil)
    frame()
    support.close()
    note:revert()
    assert.is_falsy(problem)
  end)

  it("scrolls to a component that is added, and lists core ones before the library's", function()
    click("door")
    click("Add component")
    frame()
    assert.is_truthy(ui:find("camera"))
    assert.is_nil(ui:find("backdrop"))
    enter("text")
    frame()
    frame()
    local heading = assert(ui:find("Remove text"))
    assert.is_true(heading.y < 500)
    hands.send(C.INPUT_POINTER, 0, heading.x, heading.y + 8)
    frame()
    hands.send(C.INPUT_WHEEL, 0, 0, -100)
    frame()
    frame()
    assert.is_true(ui:find("position.x").y > 100)
  end)

  it("writes a new setting above the objects", function()
    click("y_sort")
    saved()
    assert.matches('"view": { "y_sort": true }, "objects"', support.read(MAIN), 1, true)
  end)

  it("starts a large scene again only once the edits pause", function()
    local timings, now = require("retrace.base.timings"), 1e6
    local clock = stub(timings, "now", function()
      return now
    end)
    finally(function()
      clock:revert()
    end)
    support.edit(MAIN, '"objects": [', '"objects": [' .. ("{},"):rep(300))
    now = now + 1
    frame()
    local crate = rt.find("crate")
    state.select(crate)
    key("right")
    assert.same({ true, 401 }, { crate:alive(), crate.x })
    now = now + 1
    frame()
    assert.same({ false, 401 }, { crate:alive(), rt.find("crate").x })
  end)

  it("shows the scene as authored, whatever play and `start` have done", function()
    assert.same({ 200, 400, 400 }, { rt.find("crate").y, rt.find("lift").y, rt.find("marker").y })
    click("crate")
    key("right")
    key("left_shift", "up")
    assert.same({ 401, 184 }, saved().objects[1].position)
  end)

  it("shows the scene as authored after a save has been loaded", function()
    state.is_editing, session.is_held, effects.is_editing = false, false, false
    play.load("main") -- as a plain run
    rt.spawn({ name = "loot" })
    rt.find("crate"):get("body").mass = 9
    assert(rt.save.write("slot"))
    assert(rt.save.load("slot"))
    play.step()
    key("f4")
    assert.same({ 1 }, { rt.find("crate"):get("body").mass, rt.find("loot") })
    key("f4")
    assert.is_nil(rt.find("loot"))
  end)

  it("lets no `start` write over the player's saves", function()
    key("f4")
    assert(rt.save.set("level", "cave"))
    key("f4")
    support.write(
      "scripts/autosave.lua",
      [[local rt = require("retrace")
      local Autosave = rt.behaviour({})
      function Autosave:start() rt.save.set("level", rt.scene()) end
      return Autosave]]
    )
    support.write(
      "assets/scenes/other.json",
      '{ "objects": [{ "components": { "autosave": {} } }] }'
    )
    assert(require("retrace.tools.edit_mode.mode").open("other"))
    assert.equal("cave", rt.save.get("level"))
    key("f4")
    assert(rt.save.set("level", "hill"))
    key("f4")
    assert.equal("hill", rt.save.get("level"))
  end)

  it("plays with its edits, and comes back from another scene with them", function()
    click("crate")
    key("right")
    key("f4")
    assert.same({ false, 401, 500 }, { session.is_held, rt.find("crate").x, rt.find("lift").y })
    assert.is_nil(rt.find("marker"))
    rt.load_scene("other")
    play.step(5)
    key("f4")
    assert.same({ "main", 401 }, { document.current.name, rt.find("crate").x })
    key("left_ctrl", "z")
    assert.same({ 400, {} }, { rt.find("crate").x, saving.pending() })
  end)

  it("selects by a box, and moves them all along the grid in one step", function()
    drag(vec(340, 130), vec(700, 300))
    assert.same({ "crate", "door" }, selected_names())
    drag(vec(630, 230), vec(665, 245))
    assert.same(
      { vec(432, 216), vec(640, 224) },
      { rt.find("crate").position, rt.find("door").position }
    )
    type_in("size.x", "2*(1+2)")
    assert.same(
      { 6, 6 },
      { rt.find("crate"):get("shape").size.x, rt.find("door"):get("shape").size.x }
    )
    key("left_ctrl", "z")
    key("left_ctrl", "z")
    assert.same({}, saving.pending())
  end)

  it("turns and resizes by handles, and moves a joint's anchors", function()
    click("door")
    drag("spring anchor", vec(640, 240))
    drag("spring other_anchor", vec(416, 192))
    drag("Turn", vec(900, 212))
    local at = on_screen("Resize right")
    hands.drag(at.x, at.y, at.x, at.y + 32 / inspector.viewport.pixel)
    local door = saved().objects[2]
    assert.same(
      { "90deg", { 608, 224 }, { 128, 96 } },
      { door.angle, door.position, door.components.shape.size }
    )
    assert.same(
      { other = "crate", anchor = { 32, 32 }, other_anchor = { 16, -8 } },
      door.components.spring
    )
  end)

  it(
    "turns the child of a mirrored, stretched parent so that its handle meets the pointer",
    function()
      local grips = require("retrace.tools.edit_mode.grips")
      local door, crate = rt.find("door"), rt.find("crate")
      crate.scale, crate.angle, door.parent = vec(-2, 1), 0.3, crate
      local way = vec.from_angle(-0.6)
      grips.of(door, 1)[1].drag({ free = door.world_position + way * 100 })
      assert.near(
        0,
        (grips.of(door, 1)[1].at - door.world_position):normalized():distance(way),
        0.02
      )
    end
  )

  it("adds and removes a polygon's points", function()
    drag("slope piece", vec(800, 208))
    drag("New point 2", vec(768, 144))
    local at = on_screen("Point 4")
    hands.send(C.INPUT_POINTER, 0, at.x, at.y)
    frame()
    key("mouse_right")
    assert.same(
      { { -64, 32 }, { -32, -64 }, { 64, -32 } },
      saved().objects[5].components.shape.points
    )
  end)

  it("keeps the order of rows that are dropped among themselves", function()
    drag(vec(340, 130), vec(700, 300))
    local from, to = on_screen("door"), on_screen("crate")
    ui.press.time = 0
    hands.drag(from.x, from.y, to.x, to.y - 8)
    local objects = saved().objects
    assert.same({ "crate", "door", "lift" }, { objects[1].name, objects[2].name, objects[3].name })
  end)

  it("pastes copies that refer to each other", function()
    drag(vec(340, 130), vec(700, 300))
    key("left_ctrl", "c")
    local at = on_screen(vec(400, 328))
    hands.send(C.INPUT_POINTER, 0, at.x, at.y)
    key("left_ctrl", "v")
    assert.same({ "crate_2", "door_2" }, selected_names())
    local copy = saved().objects[6]
    assert.same({ { 608, 336 }, "crate_2" }, { copy.position, copy.components.spring.other })
  end)

  it("duplicates jointed objects as a set, also under one parent", function()
    drag(vec(340, 130), vec(700, 300))
    key("left_ctrl", "d")
    assert.equal(rt.find("crate_2"), rt.find("door_2"):get("spring").other)
    key("left_ctrl", "z")
    key("escape")
    drag("crate", "lift")
    drag("door", "lift")
    click("lift")
    key("left_ctrl", "d")
    assert.equal(rt.find("lift_2").children[1], rt.find("lift_2").children[2]:get("spring").other)
    local copies = saved().objects[3].children
    assert.same({ "crate_2", "crate_2" }, { copies[1].name, copies[2].components.spring.other })
  end)

  it("reparents and reorders by dragging in the tree", function()
    drag("marker", "crate")
    local from, to = on_screen("lift"), on_screen("crate")
    hands.drag(from.x, from.y, to.x, to.y - 9)
    local objects = saved().objects
    assert.same({ "lift", "crate" }, { objects[1].name, objects[2].name })
    assert.same(
      { "marker", { 0, 200 } },
      { objects[2].children[1].name, objects[2].children[1].position }
    )
  end)

  it("makes a prefab of an object, and offers it in the palette", function()
    click("crate")
    click("Make prefab")
    enter("props/box")
    assert.same(
      { name = "crate", prefab = "props/box", position = { 400, 200 } },
      saved().objects[1]
    )
    assert.equal(rt.find("crate"), rt.find("door"):get("spring").other)
    drag("props/box prefab", vec(800, 208))
    assert.equal(vec(64, 64), rt.find("box"):get("shape").size)
  end)

  it("empties the references to what is deleted, until that is undone", function()
    click("crate")
    key("delete")
    assert.equal(3, #saved().objects)
    key("left_ctrl", "z")
    assert.equal(rt.find("crate"), rt.find("door"):get("spring").other)
  end)

  it("refuses a name that on Windows would be another scene's, or a device's", function()
    for name, reason in pairs({ Main = "main.json exists already", aux = "for a device" }) do
      local _, problem = require("retrace.tools.edit_mode.scene_files").new(name)
      assert.matches(reason, problem, 1, true)
    end
    assert.equal(FILES[MAIN], support.read(MAIN))
  end)

  it("edits the scene's settings, and saves as another scene", function()
    click("y_sort")
    click("rewind")
    click("Save as")
    enter("other")
    assert.matches("exists already", require("retrace.tools.inspector.dialog").current.problem)
    enter("copy")
    local copy = rt.json.decode(support.read("assets/scenes/copy.json"))
    assert.same({ { y_sort = true }, {} }, { copy.view, copy.rewind })
    assert.same(
      { FILES[MAIN], "copy", {} },
      { support.read(MAIN), document.current.name, saving.pending() }
    )
  end)

  it("lists the changes of a scene that was left, and discards them", function()
    click("crate")
    key("right")
    click("Open")
    click("other")
    click("Changes tab")
    assert.truthy(ui:find("main: crate.position"))
    click("Discard crate.position")
    click("Palette tab")
    assert.same({ "other", {} }, { document.current.name, saving.pending() })
  end)

  it("gives the game no input", function()
    hands.reached_game = 0
    key("space")
    hands.send(C.INPUT_PRESS, input.codes.mouse_right)
    hands.send(C.INPUT_RELEASE, input.codes.mouse_right)
    assert.equal(0, hands.reached_game)
  end)
end)
