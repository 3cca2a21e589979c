local rt, play = require("retrace"), require("retrace.testing")
local widgets = require("retrace.testing.widgets")

local ui = rt.ui

-- Starts a scene whose one behaviour shows the widgets, and notes the input that reaches the world.
local function show(body)
  local world = { clicks = 0, keys = {}, text = "" }
  local Screen = rt.behaviour({})
  function Screen:ui()
    body()
  end
  function Screen:update()
    for _, name in ipairs({ "mouse_left", "a", "space", "down", "escape" }) do
      if rt.input.pressed(name) or rt.input.down(name) or rt.input.released(name) then
        world.keys[name] = true
      end
    end
    world.text = world.text .. rt.input.text()
  end
  function Screen:on_click()
    world.clicks = world.clicks + 1
  end
  play.define("screen", Screen)
  play.load({ objects = { { components = { screen = {}, shape = { size = { 4000, 4000 } } } } } })
  return world
end

local function tap(...)
  for _, name in ipairs({ ... }) do
    play.tap(name)
    play.step()
  end
end

describe("a button", function()
  local clicks, world
  before_each(function()
    clicks = 0
    world = show(function()
      if ui.button("Go", { x = 10, y = 10, width = 100, shortcut = "escape" }) then
        clicks = clicks + 1
      end
    end)
  end)

  it("takes a click in the very first tick, and keeps it from the world", function()
    play.click(20, 20)
    play.step(2)
    assert.same({ 1, 0, {} }, { clicks, world.clicks, world.keys })
  end)

  it("lets a click beside it through", function()
    play.click(200, 20)
    play.step()
    assert.same({ 0, 1 }, { clicks, world.clicks })
  end)

  it("does not fire if the mouse is let go elsewhere, and the world sees none of it", function()
    play.point(20, 20)
    play.press("mouse_left")
    play.step()
    play.point(300, 300)
    play.step()
    play.release("mouse_left")
    play.step(2)
    assert.same({ 0, {} }, { clicks, world.keys })
  end)

  it("takes its shortcut, and outside a menu no other key", function()
    tap("escape", "space", "down")
    assert.same({ 1, { space = true, down = true } }, { clicks, world.keys })
  end)
end)

describe("a shortcut", function()
  it("has the modifiers of its own key press, when one tick holds several", function()
    local fired = {}
    show(function()
      for index, chord in ipairs({ "ctrl+z", "ctrl+shift+z", "s", "ctrl+s" }) do
        if ui.button(chord, { x = 10, y = 40 * index, shortcut = chord }) then
          fired[#fired + 1] = chord
        end
      end
    end)
    play.step()
    for _, keys in ipairs({ { "left_shift" }, { "left_ctrl", "z" }, { "s" } }) do
      for _, key in ipairs(keys) do
        play.press(key)
      end
      for _, key in ipairs(keys) do
        play.release(key)
      end
    end
    play.step(2)
    assert.same({ "ctrl+z", "s" }, fired)
  end)
end)

describe("fields", function()
  local values, world
  before_each(function()
    values = { on = false, volume = 0, speed = 5, name = "", level = "easy", tint = "#ff0000" }
    world = show(function()
      ui.panel("Options", { x = 100, y = 100, width = 400, menu = true }, function()
        values.on = ui.checkbox("On", values.on)
        values.volume = ui.slider("Volume", values.volume)
        values.level = ui.dropdown("Level", values.level, { "easy", "hard", "cruel" })
        values.name = ui.text_field("Name", values.name)
        values.speed = ui.drag("Speed", values.speed, { max = 50, speed = 0.1 })
        values.tint = ui.color("Tint", values.tint)
      end)
    end)
    play.step(2)
  end)

  it("are worked with the mouse", function()
    widgets.click("On")
    widgets.slide("Volume", 0.3)
    widgets.choose("Level", "hard")
    widgets.type("Tint code", "#0f0")
    assert.same({ true, 0.3, "hard" }, { values.on, values.volume, values.level })
    assert.same({ 0, 1, 0, 1 }, { unpack(values.tint) })
    assert.equal(0, world.clicks)
  end)

  it("are worked with a gamepad", function()
    tap("pad_a", "pad_down", "pad_right", "pad_right", "pad_down")
    tap("pad_a", "pad_down", "pad_down", "pad_a")
    assert.same({ true, 0.1, "cruel" }, { values.on, values.volume, values.level })
  end)

  it("drag a number in round steps, within its range", function()
    local field = widgets.find("Speed")
    play.point(field.x + 5, field.y + 5)
    play.press("mouse_left")
    play.step()
    play.point(field.x + 28, field.y + 90)
    play.step()
    assert.equal(7.3, values.speed)
    play.point(field.x + 900, field.y)
    play.step()
    assert.equal(50, values.speed)
  end)

  it("take a typed number, and stay open on anything else", function()
    widgets.type("Speed", "-12.5")
    assert.equal(-12.5, values.speed)
    play.step(30)
    widgets.type("Speed", "nan")
    assert.same({ -12.5, true }, { values.speed, ui.typing() })
  end)

  it("keep typed keys from the world, and erase whole characters", function()
    widgets.click("Name")
    play.tap("a")
    play.type("aé游")
    play.step()
    tap("backspace", "left", "backspace")
    assert.same({ "é", {}, "" }, { values.name, world.keys, world.text })
    tap("escape")
    assert.same({ "", false, {} }, { values.name, ui.typing(), world.keys })
  end)

  it("leave the keys to an input method while it composes", function()
    local replay, C = require("retrace.app.replay"), require("retrace.base.native").C
    widgets.click("Name")
    play.type("x")
    play.step()
    replay.send(C.INPUT_COMPOSITION, { text = "ni" })
    tap("backspace", "enter")
    assert.same({ "x", true }, { values.name, ui.typing() })
    replay.send(C.INPUT_COMPOSITION, { text = "" })
    play.type("你")
    play.step()
    assert.equal("x你", values.name)
  end)

  it("pass typing on with Tab", function()
    widgets.click("Name")
    tap("tab")
    play.step()
    play.type("9")
    tap("enter")
    assert.equal(9, values.speed)
  end)

  it("pick a colour", function()
    widgets.click("Tint")
    widgets.click("Hue")
    assert.same({ 0, 1, 1, 1 }, { unpack(values.tint) })
  end)

  it("close a pop-up on a click elsewhere, which does nothing more", function()
    widgets.click("Level")
    widgets.click("On")
    play.step()
    assert.same({ false, 0 }, { values.on, world.clicks })
    assert.is_nil(widgets.find("hard"))
  end)
end)

describe("containers", function()
  it("block what is under a modal panel", function()
    local clicked = false
    local world = show(function()
      ui.panel("Sure?", { x = 600, y = 300, anchor = { 0.5, 0.5 }, modal = true }, function()
        ui.button("Yes")
      end)
      clicked = ui.button("Under", { x = 0, y = 0 }) or clicked
    end)
    widgets.click("Under")
    assert.same({ false, 0 }, { clicked, world.clicks })
  end)

  it("visit only the rows of a list that are in sight", function()
    local rows
    show(function()
      rows = {}
      ui.list("Rows", 1e6, { height = 100, row_height = 32 }, function(index)
        rows[#rows + 1] = index
      end)
    end)
    play.point(50, 50)
    play.scroll(100)
    play.step(2)
    assert.same({ 300, 301, 302, 303, 304, 305 }, rows)
  end)
end)

describe("text that is too wide", function()
  local measure = require("retrace.features.ui.kit.measure")

  it("is cut between characters, and never within a tag", function()
    local text, style = "Gold: [color=#fc0]e\204\12912345[/color] left", { markup = true }
    local seen = {}
    for room = 0, rt.draw.measure(text, style) - 1 do
      local fitted = measure.fit(text, style, room)
      local plain = fitted:gsub("%[color=#fc0%]", ""):gsub("%[/color%]", "")
      assert.not_matches("%[", plain)
      assert.not_matches("e…", (plain:gsub(" le", "")))
      seen[plain] = true
    end
    assert.is_true(seen["Gold: e\204\129123…"])
  end)
end)

describe("a mistake", function()
  local function error_of(body)
    show(body)
    return select(2, pcall(play.step))
  end

  it("in an option is named at the script's line", function()
    local message = error_of(function()
      ui.panel("", {}, function()
        ui.button("Go", { widht = 3 })
      end)
    end)
    assert.matches(
      'widgets_spec.lua:%d+: rt.ui.button: unknown option "widht"; did you mean',
      message
    )
  end)

  it("of calling a widget outside ui() says where it belongs", function()
    assert.error_matches(function()
      ui.label("late")
    end, "belong in a behaviour's ui")
  end)
end)
