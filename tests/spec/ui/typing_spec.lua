local rt, play = require("retrace"), require("retrace.testing")
local widgets = require("retrace.testing.widgets")

local field

-- Starts typing at the end of a field.
local function edit(text, options)
  field = { text = text, submits = 0 }
  local Screen = rt.behaviour({})
  function Screen:ui()
    local _, is_submitted
    field.text, _, is_submitted = rt.ui.text_field("Note", field.text, options)
    field.submits = field.submits + (is_submitted and 1 or 0)
  end
  play.define("screen", Screen)
  play.load({ objects = { { components = { screen = {} } } } })
  play.step(2)
  local item = widgets.find("Note")
  play.click(item.x + item.width - 1, item.y + item.height - 1)
  play.step(2)
end

local function tap(...)
  for _, name in ipairs({ ... }) do
    play.tap(name)
    play.step()
  end
end

local function write(text)
  play.type(text)
  play.step()
end

describe("a text field", function()
  it("erases and steps over whole characters", function()
    local characters = {
      "a",
      "か\u{3099}",
      "🇯🇵",
      "🇫🇷",
      "👨‍👩‍👧",
      "कि",
      "\u{1112}\u{1161}\u{11ab}",
    }
    edit(table.concat(characters), { width = 900 })
    tap("left", "left", "left", "right", "right", "right")
    for count = #characters - 1, 0, -1 do
      tap("backspace")
      assert.equal(table.concat(characters, "", 1, count), field.text)
    end
  end)

  it("takes several lines, and keeps its column from one to another", function()
    edit("abcd", { lines = 3, mono = true })
    tap("enter")
    write("e")
    tap("enter")
    write("fgh")
    tap("up", "up")
    write("|")
    tap("down", "home")
    write("<")
    assert.same({ "abc|d\n<e\nfgh", 0 }, { field.text, field.submits })
    play.tap("left_ctrl")
    tap("enter")
    assert.equal(1, field.submits)
  end)
end)

describe("a line feed", function()
  it("makes a label or a button taller by a line", function()
    local Screen = rt.behaviour({})
    function Screen:ui()
      rt.ui.label("one\ntwo", { tooltip = "" })
      rt.ui.button("three\nfour")
    end
    play.define("screen", Screen)
    play.load({ objects = { { components = { screen = {} } } } })
    play.step()
    assert.same({ 43, 52 }, { widgets.find("one\ntwo").height, widgets.find("three\nfour").height })
  end)
end)

describe("a paste", function()
  local C, input = require("retrace.base.native").C, require("retrace.core.input")
  local paste = require("retrace.features.ui.paste")
  local replay = require("retrace.app.replay")

  -- Does what a window's frames would.
  local function pasted(text, options)
    edit("", options)
    require("retrace.features.display.window").set_clipboard(text)
    play.press("left_ctrl")
    paste.notice(input.event(C.INPUT_PRESS, { code = input.codes.v }))
    play.release("left_ctrl")
    for event in paste.next_event do
      replay.feed(event)
      assert.is_nil(paste.next_event())
      play.step()
    end
    return field.text
  end

  it("arrives whole, over as many ticks as it takes, up to the field's limit", function()
    assert.equal(("aあ😀"):rep(200), pasted(("aあ😀"):rep(200)))
    assert.equal(("あ"):rep(1365), pasted(("あ"):rep(2000)))
  end)

  it("keeps its lines in a field that has several", function()
    assert.equal("one\ntwo", pasted("one\r\ntwo", { lines = 3 }))
    assert.equal("one", pasted("one\r\ntwo"))
  end)
end)
