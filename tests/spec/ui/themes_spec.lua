local faults = require("retrace.base.faults")
local game = require("retrace.features.ui.game")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")
local widgets = require("retrace.testing.widgets")

local ui = rt.ui
local CENTRED = { x = 160, y = 90, width = 200, anchor = { 0.5, 0.5 }, menu = true }

local function show(body, theme)
  local Screen = rt.behaviour({})
  function Screen:start()
    ui.set_theme(theme)
  end
  function Screen:ui()
    body()
  end
  play.define("screen", Screen)
  studio.load({ { components = { screen = {} } } }, { size = { 320, 180 }, filter = "nearest" })
  play.step(3)
end

local function tap(...)
  for _, name in ipairs({ ... }) do
    play.tap(name)
    play.step()
  end
end

local function buttons(count, pressed)
  return function()
    ui.panel("Menu", CENTRED, function()
      for index = 1, count do
        if ui.button("Item " .. index) then
          pressed[#pressed + 1] = index
        end
      end
    end)
  end
end

describe("a theme", function()
  after_each(studio.close)

  it("fits nine buttons and a title in 320 x 180", function()
    show(buttons(9, {}), "pixel")
    local last = widgets.find("Item 9")
    assert.is_true(widgets.find("Menu").y >= 0 and last.y + last.height <= 180)
    assert.equal(last.clip.height, 180)
  end)

  it("scales its base's sizes, and a panel's own stays in that panel", function()
    show(function()
      ui.panel("A", { theme = { base = "pixel", scale = 2 } }, function()
        ui.button("Inside")
      end)
      ui.button("Outside")
    end)
    assert.same({ 28, 32 }, { widgets.find("Inside").height, widgets.find("Outside").height })
  end)

  it("is warned of if it is based on itself", function()
    studio.open({ ["assets/themes/own.json"] = '{ "base": "own", "row": 20 }' })
    local warn = stub(require("retrace.base.log"), "warn")
    show(buttons(1, {}), "own")
    warn:revert()
    assert.matches("own.json is left out as a base", warn.calls[1].vals[1])
    assert.equal(20, ui.theme().row)
  end)

  it("reloads, and keeps the old while its file is broken", function()
    local project = studio.open({ ["assets/themes/own.json"] = '{ "row": 20 }' })
    show(buttons(1, {}), "own")
    project:change("assets/themes/own.json", '{ "row": 24 }')
    play.step()
    assert.equal(24, widgets.find("Item 1").height)
    project:change("assets/themes/own.json", '{\n "rwo": 30 }')
    play.step()
    assert.equal(24, widgets.find("Item 1").height)
    assert.matches('own.json:2:2: .*did you mean "row"', faults.notices["assets/themes/own.json"])
  end)

  it("keeps a picture's corners whole, and stretches the rest", function()
    studio.open({ ["assets/frame.png"] = studio.png("rgr", "gbg", "rgr") })
    show(function()
      ui.button("", { x = 10, y = 10, width = 40, height = 20 })
    end, { scale = 2, pictures = { button = { image = "frame.png", border = 1 } } })
    local picture = studio.shot({ interface = game.paint })
    assert.same({ 255, 0, 0 }, { picture:rgb(11, 11) })
    assert.same({ 255, 0, 0 }, { picture:rgb(48, 28) })
    assert.same({ 0, 255, 0 }, { picture:rgb(47, 11) })
    assert.same({ 0, 0, 255 }, { picture:rgb(12, 12) })
  end)

  it("names what is wrong with it", function()
    show(function() end)
    studio.assert_raises(function()
      ui.set_theme("pixle")
    end, 'did you mean "pixel"')
    studio.assert_raises(function()
      ui.set_theme({ pictures = { buton = { image = "a.png" } } })
    end, 'did you mean "button"')
  end)
end)

describe("a panel that is too tall", function()
  it("stays in the view, and follows the focus", function()
    local pressed = {}
    show(buttons(30, pressed), "pixel")
    assert.same({ 0, 180 }, { widgets.find("Menu").y, widgets.find("Menu").height })
    for _ = 1, 29 do
      tap("down")
    end
    widgets.click("Item 30")
    assert.same({ 30 }, pressed)
  end)

  it("scrolls its text by the keys", function()
    show(function()
      ui.panel("Credits", CENTRED, function()
        ui.label(("line\n"):rep(40))
        ui.button("Back")
      end)
    end, "pixel")
    local before = widgets.find("Back").y
    tap("down", "down")
    play.step()
    assert.equal(before - 28, widgets.find("Back").y)
  end)
end)

describe("the focus", function()
  it("stays on a button whose label changes in every tick", function()
    local presses = 0
    show(function()
      ui.panel("Menu", CENTRED, function()
        ui.button("First")
        presses = presses + (ui.button("Wait " .. rt.tick()) and 1 or 0)
      end)
    end)
    tap("down", "enter", "enter", "enter")
    assert.equal(3, presses)
  end)

  it("stays when a dropdown changes every label and the title", function()
    local code = "en"
    show(function()
      ui.panel(code .. " title", CENTRED, function()
        ui.button(code .. " play")
        code = ui.dropdown(code .. " language", code, { "en", "ja" })
        ui.button(code .. " back")
      end)
    end, "pixel")
    tap("down", "enter")
    play.step()
    tap("down", "enter")
    play.step(2)
    assert.is_true(widgets.find("ja language").focused)
  end)

  it("follows its widget when another comes before it, and starts afresh on a new page", function()
    local labels = { "A", "B" }
    show(function()
      ui.panel("Menu", CENTRED, function()
        for _, label in ipairs(labels) do
          ui.button(label)
        end
      end)
    end, "pixel")
    tap("down")
    labels = { "A", "New", "B" }
    play.step(2)
    assert.same({ false, true }, { widgets.find("New").focused, widgets.find("B").focused })
    labels = { "W", "X", "Y", "Z" }
    play.step(2)
    assert.is_true(widgets.find("W").focused)
  end)
end)

describe("a theme's accent", function()
  after_each(studio.close)

  local function primary_button()
    ui.button("Play", { x = 0, y = 0, width = 60, primary = true })
  end

  it("gives a hovered button its hue", function()
    show(primary_button, { base = "pixel", accent = "#ff0000" })
    play.point(30, 7)
    play.step(2)
    assert.matches("^#ff4[cd]4[cd]$", studio.shot({ interface = game.paint }):color(3, 7))
  end)

  it("bears text with no shadow", function()
    show(primary_button, { base = "pixel", accent = "#0000ff", text_shadow = "#ff0000" })
    play.point(200, 100)
    play.step(2)
    local picture = studio.shot({ interface = game.paint })
    assert.equal("#0000ff", picture:color(3, 7))
    for x = 0, 59 do
      assert.not_equal("#ff0000", picture:color(x, 7))
    end
  end)
end)

it("a wrong value in a theme is named by its key", function()
  assert.error_matches(function()
    ui.set_theme({ scale = 0 })
  end, "scale: expected a number from")
end)
