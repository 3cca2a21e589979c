local rt, play = require("retrace"), require("retrace.testing")
local asset_kinds = require("retrace.tools.inspector.asset_kinds")
local completion = require("retrace.tools.inspector.completion")
local console = require("retrace.tools.inspector.console")
local docks = require("retrace.tools.inspector.docks")
local hands = require("tests.spec.inspector.hands")
local inspector = require("retrace.tools.inspector")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local ordering = require("retrace.tools.inspector.ordering")
local registry = require("retrace.core.objects.registry")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local sums = require("retrace.tools.inspector.sums")
local support = require("tests.spec.editing.support")
local tables = require("retrace.base.tables")

local ui, click, key, frame = inspector.ui, hands.click, hands.key, hands.frame

local FILES = {
  ["assets/scenes/main.json"] = '{ "objects": [{ "name": "hero", "prefab": "hero" }] }',
  ["assets/prefabs/hero.json"] = '{ "components": { "runner": {}, "body": {} } }',
  ["assets/images/hat.png"] = "",
  ["assets/sounds/hat.wav"] = "",
  ["scripts/runner.lua"] = [[
local rt = require("retrace")
local Runner = rt.behaviour({
  state = { zeal = 0, age = 0 },
  properties = { speed = 1, ["max"] = { default = 2, doc = "a, b = {" }, accel = 3 },
})
function Runner:update()
  self.zeal = rt.input.pressed("f6") and 1 or 0
end
return Runner]],
}

local function painted(text)
  for _, layer in ipairs(ui.layers) do
    for _, command in ipairs(layer) do
      if command.kind == "text" and command.content:find(text, 1, true) then
        return true
      end
    end
  end
  return false
end

describe("the inspector's panels", function()
  local note

  before_each(function()
    note = stub(log, "note")
    support.open(FILES)
    require("retrace.tools.inspector.rows").invalidate()
    key("f1")
    click("hero")
  end)

  after_each(function()
    state.is_open, state.message, session.is_held = false, nil, false
    support.close()
    note:revert()
  end)

  it("leave the game a key that it uses, and take it with Ctrl", function()
    hands.reached_game = 0
    key("f6")
    assert.same({ 2, false }, { hands.reached_game, session.is_held })
    key("left_ctrl", "f6")
    key("f1")
    assert.same({ true, true }, { session.is_held, painted("Paused. Ctrl+F6 plays on") })
  end)

  it("show properties as they were declared, above state", function()
    local function names(name)
      local list = {}
      for at, field in ipairs(ordering(registry.definitions[name])) do
        list[at] = field.name
      end
      return table.concat(list, " ")
    end
    assert.equal("speed max accel enabled zeal age", names("runner"))
    assert.matches("^size radius length points quads color", names("shape"))
  end)

  it("fit a slider to a value that its declared range would lose", function()
    click("friction", 0.99)
    assert.equal(2, rt.find("hero"):get("body").friction)
  end)

  it("apply a value to the prefab, or to the script", function()
    hands.type_in("speed value", "5")
    click("Apply speed")
    click("Apply to the prefab hero")
    assert.matches('"runner": { "speed": 5 }', support.read("assets/prefabs/hero.json"))
    hands.type_in("accel value", "7")
    click("Apply accel")
    click("Make it the default of runner")
    assert.matches("accel = 7 }", support.read("scripts/runner.lua"))
    assert.same({}, require("retrace.tools.editing.saving").pending())
  end)

  it("offer a picture only pictures, and a sound only sounds", function()
    local function offered(component, name)
      local field = assert(registry.get(component)).schema.by_name[name]
      return asset_kinds.list(asset_kinds.wanted_by(field))
    end
    assert.same({ "images/hat.png" }, tables.keys(offered("sprite", "image")))
    assert.same({ "images/hat.png" }, tables.keys(offered("particles", "image")))
    assert.truthy(offered("room", "music")["sounds/hat.wav"])
    assert.is_nil(offered("room", "music")["images/hat.png"])
  end)

  it("list components with what they are for", function()
    click("Add component")
    hands.send(native.C.INPUT_TEXT, 0, 0, 0, "to and fro")
    frame()
    assert.is_true(painted("Swings to and fro about where it started"))
    key("enter")
    assert.truthy(rt.find("hero"):get("oscillator"))
  end)

  it("resize, fold, and grow with the screen", function()
    local function view()
      frame()
      return inspector.viewport.box
    end
    local first = view()
    hands.drag(first.x, 300, first.x + 40, 300)
    assert.equal(first.x + 40, view().x)
    ui.press.time = 0
    hands.drag(first.x + 40, 300, first.x, 300)
    for _, is_folded in ipairs({ true, false }) do
      click("Fold left")
      click("Fold right")
      assert.equal(is_folded and 1280 or first.width, view().width)
    end
    assert.same(
      { 1, 1, 2 },
      { docks.scale(1280, 720), docks.scale(1920, 1080), docks.scale(3840, 2100) }
    )
  end)

  it("work out sums", function()
    for text, value in pairs({
      ["1+2*3"] = 7,
      ["-2^2"] = -4,
      ["(1 + 2) / -4"] = -0.75,
      ["8-2-1"] = 5,
      ["2^3^2"] = 512,
      ["1e-3*2"] = 0.002,
    }) do
      assert.equal(value, sums(text), text)
    end
    for _, text in ipairs({ "", "1+", "(1", "1/0", "os.exit()", "1 2", ("("):rep(4000) }) do
      assert.is_nil(sums(text), text)
    end
  end)

  it("show what is printed and warned of in the console", function()
    local plain_print, heard = print, 0
    rawset(_G, "print", function()
      heard = heard + 1
    end)
    console.listen()
    _G.print("hello", 1)
    _G.print("hello", 1)
    log.listener("warning: careful")
    rawset(_G, "print", plain_print)
    log.listener = nil
    frame()
    assert.same({ 2, true, true }, { heard, painted("hello  1  ×2"), painted("warning: careful") })
  end)

  it("complete names in the console", function()
    local scope = setmetatable({ rt = rt, it = rt.find("hero") }, { __index = _G })
    for line, whole in pairs({
      ["rt.spa"] = "rt.spawn",
      ["print(it.velo"] = "print(it.velocity",
      ["it:telep"] = "it:teleport",
      ['rt.find("he'] = 'rt.find("hero',
      ['rt.find("hero"):get("runner").spe'] = 'rt.find("hero"):get("runner").speed',
      ["tostr"] = "tostring",
      ["rt.quit().x"] = "rt.quit().x",
    }) do
      assert.equal(whole, select(2, completion.complete(line, scope)))
    end
    click("Console")
    hands.send(native.C.INPUT_TEXT, 0, 0, 0, "it.lay")
    key("tab")
    hands.send(native.C.INPUT_TEXT, 0, 0, 0, " = 4")
    key("enter")
    key("escape")
    play.step()
    assert.equal(4, rt.find("hero").layer)
  end)
end)
