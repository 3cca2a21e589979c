local rt, play = require("retrace"), require("retrace.testing")
local display = require("retrace.features.display.window")
local hands = require("tests.spec.inspector.hands")
local input = require("retrace.core.input")
local inspector = require("retrace.tools.inspector")
local loop = require("retrace.app.loop")
local native = require("retrace.base.native")
local paths = require("retrace.tools.inspector.paths")
local retrace = require("retrace.app.retrace")
local rows = require("retrace.tools.inspector.rows")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")

local C, ui = native.C, inspector.ui

local send, frame, key = hands.send, hands.frame, hands.key
local drag, click, type_in = hands.drag, hands.click, hands.type_in

local function type_filter(text)
  click("Filter")
  key("left_ctrl", "a")
  send(C.INPUT_TEXT, 0, 0, 0, text)
  frame()
  frame()
end

local Runner = rt.behaviour({
  properties = {
    speed = { default = 60, min = 0, max = 200 },
    reach = 120,
    sway = rt.vec(0.25, 0),
    laps = { type = "integer" },
    loops = false,
    motto = "",
    aim = rt.vec(1, 2),
    tint = "#ff0000",
    lean = { type = "angle" },
    gait = { default = "walk", options = { "walk", "run" } },
    rival = { type = "object" },
    stops = { type = "table" },
  },
  state = { travelled = 0 },
})

function Runner:update(dt)
  self.object.x = self.object.x + self.speed * dt
end

local SCENE = {
  objects = {
    { name = "runner", position = { 400, 200 }, components = { runner = {} } },
    { name = "crate", position = { 600, 300 }, components = { shape = { size = { 50, 50 } } } },
  },
}

describe("the inspector", function()
  local function runner()
    return rt.find("runner"):get("runner")
  end

  before_each(function()
    hands.reached_game = 0
    play.define("runner", Runner)
    play.load(SCENE)
    rows.invalidate()
    key("f1")
    click("runner")
  end)

  after_each(function()
    key("f1")
    assert.is_false(state.is_open)
    session.is_held, state.message = false, nil
  end)

  it("has an editor for each type of property", function()
    type_in("speed value", "75")
    type_in("laps", "3")
    click("loops")
    type_in("motto", "faster¶higher")
    type_in("aim.y", "-4")
    type_in("tint code", "#00f")
    type_in("lean", "90")
    click("gait")
    click("run")
    click("rival")
    click("crate")
    type_in("stops", "[1, 2]")
    local self = runner()
    assert.same(
      { 75, 3, true, "faster\nhigher" },
      { self.speed, self.laps, self.loops, self.motto }
    )
    assert.same({ -4, 1, math.pi / 2, "run" }, { self.aim.y, self.tint.b, self.lean, self.gait })
    assert.same({ "crate", { 1, 2 } }, { self.rival.name, self.stops })
  end)

  it("refuses a typed value that is out of range, and says what is allowed", function()
    type_in("speed value", "900")
    assert.equal(60, runner().speed)
    assert.matches("a number from 0 to 200", state.message.text)
  end)

  it("gives a number with no range a slider that grows, and lets any value be typed", function()
    click("reach", 0.99)
    assert.equal(500, runner().reach)
    click("reach", 0.99)
    assert.equal(1000, runner().reach)
    type_in("reach value", "-30")
    frame()
    click("reach", 0.01)
    assert.equal(-100, runner().reach)
  end)

  it("drags a small number in small steps, and a zero in those of the other axes", function()
    for _, label in ipairs({ "sway.y", "sway.x" }) do
      local item = ui:find(label)
      drag(item.x + 5, item.y + 5, item.x + 25, item.y + 5)
    end
    assert.equal(rt.vec(0.45, 0.2), runner().sway)
  end)

  it("sees a chord whose Ctrl is let go in the frame of its key", function()
    click("loops")
    send(C.INPUT_PRESS, input.codes.left_ctrl)
    frame()
    send(C.INPUT_PRESS, input.codes.z)
    send(C.INPUT_RELEASE, input.codes.z)
    send(C.INPUT_RELEASE, input.codes.left_ctrl)
    frame()
    assert.is_false(runner().loops)
  end)

  it("offers the project's own behaviours first, and the demos' last", function()
    local offering = require("retrace.tools.inspector.offering")
    local project = require("retrace.project.project")
    local files = { ["zoo/keeper"] = "/game/scripts/zoo/keeper.lua" }
    files["adventure/ending"] = project.lookup("scripts/adventure/ending.lua")
    local names = { ["zoo/keeper"] = true, ["adventure/ending"] = true, body = true }
    assert.same({ "zoo/keeper", "body", "adventure/ending" }, offering(names, files))
  end)

  it("offers stock behaviours, and no example or private helper", function()
    click("Add component")
    for name, is_offered in pairs({
      oscillator = true,
      ["adventure/ending"] = false,
      ["_stock/story/sequence"] = false,
    }) do
      type_filter(name)
      assert.equal(is_offered, ui:find(name) ~= nil, name)
    end
    key("escape")
  end)

  it("closes a list with a filter on the first Escape", function()
    click("Add component")
    assert.truthy(ui:find("Filter"))
    key("escape")
    frame()
    assert.is_nil(ui:find("Filter"))
    assert.same({ "runner" }, { state.selected().name, ui.edit })
  end)

  it("marks a changed value with a way to reset it", function()
    assert.is_nil(ui:find("Reset speed"))
    click("speed", 0.99)
    assert.equal(200, runner().speed)
    click("Reset speed")
    assert.same({ 60 }, { runner().speed, ui:find("Reset speed") })
  end)

  it("keeps its clicks and typing from the game, and lets other keys through", function()
    click("motto")
    key("a")
    key("enter")
    assert.equal(0, hands.reached_game)
    key("a")
    assert.equal(2, hands.reached_game)
  end)

  it("keeps the pointer from the game while it is over a panel", function()
    assert.is_true(inspector.claims(native.new("InputEvent", C.INPUT_POINTER, 0, { 50, 300 })))
    assert.is_false(inspector.claims(native.new("InputEvent", C.INPUT_POINTER, 0, { 600, 300 })))
  end)

  it("applies a field that is left by a click on another object to the first one", function()
    click("position.x")
    send(C.INPUT_TEXT, 0, 0, 0, "7")
    drag(600, 300, 600, 300)
    assert.same(
      { 7, 600, "crate" },
      { rt.find("runner").x, rt.find("crate").x, state.selected().name }
    )
  end)

  it("drags an object in the view, as one step to undo", function()
    drag(610, 310, 650, 290)
    assert.equal(rt.vec(640, 280), rt.find("crate").position)
    key("left_ctrl", "z")
    assert.equal(rt.vec(600, 300), rt.find("crate").position)
    key("left_ctrl", "left_shift", "z")
    assert.equal(rt.vec(640, 280), rt.find("crate").position)
  end)

  it("does not drag a map's wall away from its tiles", function()
    local layout = {
      columns = 2,
      rows = 2,
      tile_size = 16,
      tilesets = { "fonts/retrace_pixel.png" },
      layers = { { name = "walls", solid = true } },
    }
    local level =
      rt.spawn({ position = { 500, 400 }, components = { tilemap = { layout = layout } } })
    level:get("tilemap"):fill(0, 0, 2, 2, 0)
    play.step()
    local wall = rt.tagged("map_solid")[1]
    local position = wall.position
    state.select(wall)
    drag(520, 420, 580, 380)
    assert.same({ wall, position }, { state.selected(), wall.position })
  end)

  it("zooms about the pointer without touching the game", function()
    local hash = play.hash()
    send(C.INPUT_POINTER, 0, 600, 300)
    send(C.INPUT_WHEEL, 0, 0, -4)
    drag(645, 300, 645, 300)
    assert.same({ "crate", hash }, { state.selected().name, play.hash() })
  end)

  it("duplicates, deletes and adds", function()
    key("left_ctrl", "d")
    assert.equal("runner_2", state.selected().name)
    key("delete")
    assert.equal(2, rt.count())
    key("left_ctrl", "z")
    type_in("Add component", "body")
    assert.is_not_nil(rt.find("runner_2"):get("body"))
    click("Add object")
    click("A new object")
    assert.same({ 4, "object" }, { rt.count(), state.selected().name })
  end)

  it("shows whatever a script has stored in a property", function()
    local self = runner()
    self.speed, self.aim, self.tint, self.gait, self.lean = "fast", 0 / 0, print, {}, math.huge
    self.stops.again, self.travelled = self.stops, self
    frame()
    assert.is_nil(state.message)
    assert.is_not_nil(ui:find("speed"))
  end)

  it("searches 100,000 objects, and makes widgets for just the rows in sight", function()
    for at = 1, 100000 do
      rt.spawn({ name = at == 77777 and "The Needle" or nil })
    end
    rows.invalidate()
    frame()
    assert.equal(100002, rows.count)
    assert.is_true(#ui.items < 150)
    type_in("Search", "needle")
    for _ = 1, 12 do
      frame()
    end
    click("The Needle")
    assert.same({ 1, "The Needle" }, { rows.count, state.selected().name })
    click("Search")
    key("left_ctrl", "a")
    key("backspace")
    key("enter")
  end)

  it("runs Lua in its console, and pastes", function()
    display.set_clipboard("it.layer = 5\n")
    click("Console")
    key("left_ctrl", "v")
    key("enter")
    key("escape")
    assert.equal(5, rt.find("runner").layer)
  end)

  it("scrubs, steps either way, and resumes from any point", function()
    play.step(120)
    click("Timeline")
    assert.same({ 60, true }, { rt.tick(), session.is_held })
    assert.near(460, rt.find("runner").x, 0.01)
    key("f7")
    key("f8")
    key("f8")
    assert.same({ 61, 0, 120 }, { rt.tick(), retrace.range() })
    key("f6")
    loop.tick()
    assert.same({ 62, 0, 62 }, { rt.tick(), retrace.range() })
  end)

  it("retraces after each tweak when asked to, and keeps the path that was played", function()
    play.step(60)
    click("Auto")
    type_in("speed value", "90")
    type_in("speed value", "120")
    click("Auto")
    assert.equal(60, rt.tick())
    local old, new = paths.of(state.selected())
    assert.near(460, old[#old - 1], 0.01)
    assert.near(520, new[#new - 1], 0.01)
  end)

  it("keeps a slider's range through the retraces of one drag", function()
    play.step(10)
    click("Auto")
    local track = ui:find("reach")
    local x, y = track.x + track.width * 0.15, track.y + 12
    send(C.INPUT_POINTER, 0, x, y)
    send(C.INPUT_PRESS, input.codes.mouse_left)
    local reaches = {}
    for step = 1, 5 do
      send(C.INPUT_POINTER, 0, x + step, y)
      frame()
      frame()
      reaches[step] = runner().reach
    end
    send(C.INPUT_RELEASE, input.codes.mouse_left)
    frame()
    click("Auto")
    for step = 2, 5 do
      assert.is_true(reaches[step] > reaches[step - 1], table.concat(reaches, " "))
    end
  end)

  it("has the played path of a spawned object that was never selected", function()
    local Spawner = rt.behaviour({})
    function Spawner:start()
      self:after(0.1, "launch")
    end
    function Spawner.launch()
      rt.spawn({ name = "shot", velocity = { 60, 0 } })
    end
    play.define("spawner", Spawner)
    play.load({ objects = { { components = { spawner = {} } } } })
    play.step(90)
    rt.retrace()
    local old, new = paths.of(rt.find("shot"))
    assert.near(rt.find("shot").x, old[#old - 1], 0.01)
    assert.same(old, new)
  end)

  it("shows a long retrace's progress, and cancels it", function()
    play.step(60)
    local patience = retrace.patience
    retrace.patience = { first = 0, later = 0 }
    key("f5")
    assert.is_not_nil(ui:find("Retracing"))
    key("escape")
    retrace.patience = patience
    assert.same({ true }, { session.is_held, retrace.progress() })
  end)

  it("asks once before the window closes on unsaved tweaks", function()
    assert.is_false(inspector.refuses_quit())
    click("loops")
    local note = stub(require("retrace.base.log"), "note")
    assert.is_true(inspector.refuses_quit())
    note:revert()
    assert.is_false(inspector.refuses_quit())
    frame()
    frame()
    click("Cancel")
    assert.is_nil(ui:find("Quit anyway"))
  end)
end)
