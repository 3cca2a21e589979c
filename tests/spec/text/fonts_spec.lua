local faults = require("retrace.base.faults")
local fonts = require("retrace.features.display.fonts")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local function painted(text, style)
  return studio.paint(function()
    rt.draw.push("view")
    rt.draw.text(text, 8, 8, style)
  end)
end

local function colors_of(picture)
  local counts = {}
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local code = ("%02x%02x%02x"):format(picture:rgb(x, y))
      counts[code] = (counts[code] or 0) + 1
    end
  end
  counts["000000"] = nil
  return counts
end

local function little_endian(size, ...)
  local bytes = {}
  for _, number in ipairs({ ... }) do
    for place = 0, size - 1 do
      bytes[#bytes + 1] = string.char(math.floor(number / 256 ^ place) % 256)
    end
  end
  return table.concat(bytes)
end

local function block(kind, bytes)
  return string.char(kind) .. little_endian(4, #bytes) .. bytes
end

-- One font in each form: "a" is 2 x 2 pixels and "é" 1 x 2, and they kern.
local PAGE = studio.png("www.", "www.")
local TEXT = [[
info face="A B" size=-4 bold=0 charset="" unicode=1 padding=0,0,0,0
common lineHeight=4 base=3 scaleW=4 scaleH=2 pages=1 packed=0
page id=0 file="my page.png"
chars count=2
char id=233  x=2 y=0 width=1 height=2 xoffset=0 yoffset=1 xadvance=2.0 page=0 chnl=15 letter="""
char id=97   x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=4 page=0 chnl=15 letter=" "
kernings count=1
kerning first=97 second=233 amount=-1
]]
local XML = [[<?xml version="1.0"?>
<font><info face="A B" size="4"/><common lineHeight="4" base="3"/>
<pages><page id="0" file="my page.png"/></pages><chars count="2">
<char id="97" x="0" y="0" width="2" height="2" xoffset="0" yoffset="1" xadvance="4" page="0"/>
<char id="233" x="2" y="0" width="1" height="2" xoffset="0" yoffset="1" xadvance="2" page="0"/>
</chars><kernings><kerning first="97" second="233" amount="-1"/></kernings></font>]]
local BINARY = "BMF\3"
  .. block(1, little_endian(2, -4) .. "\192\0" .. ("\0"):rep(10) .. "A B\0")
  .. block(2, little_endian(2, 4, 3, 4, 2, 1) .. ("\0"):rep(5))
  .. block(3, "my page.png\0")
  .. block(
    4,
    little_endian(2, 97, 0, 0, 0, 2, 2, 0, 1, 4, 0xf00, 233, 0, 2, 0, 1, 2, 0, 1, 2, 0xf00)
  )
  .. block(5, little_endian(4, 97, 233) .. little_endian(2, -1))
local TGA_HEADER = ("\0"):rep(9) .. little_endian(2, 4, 2) .. "\8\32"

local FORMS = {
  text = TEXT,
  xml = XML,
  binary = BINARY,
  windows = "\239\187\191" .. TEXT:gsub("\n", "\r\n"):gsub("my page", "C:\\art\\my page"),
  utf16 = "\255\254" .. TEXT:gsub(".", "%0\0"),
  tga = TEXT:gsub("my page.png", "grey.tga"),
  runs = TEXT:gsub("my page.png", "runs.tga"),
}

describe("a BMFont", function()
  after_each(studio.close)

  for name, bytes in pairs(FORMS) do
    it("is drawn pixel for pixel, saved as " .. name, function()
      studio.open({
        ["assets/" .. name .. "/a.fnt"] = bytes,
        ["assets/" .. name .. "/my page.png"] = PAGE,
        ["assets/tga/grey.tga"] = "\0\0\3" .. TGA_HEADER .. ("\255\255\255\0"):rep(2),
        ["assets/runs/runs.tga"] = "\0\0\11" .. TGA_HEADER .. ("\130\255\0\0"):rep(2),
      })
      local style = { font = name .. "/a.fnt", size = 9, line_height = 1 }
      local picture = painted("ae\u{301}", style)
      assert.same({ 10, 8 }, { rt.draw.measure("aé", style) })
      assert.same({ ffffff = 24 }, colors_of(picture))
      assert.same({ left = 8, top = 10, right = 16, bottom = 14 }, select(2, studio.ink(picture)))
    end)
  end

  it("reloads with its page, and stays while that does not fit", function()
    local project = studio.open({ ["assets/live.fnt"] = TEXT, ["assets/my page.png"] = PAGE })
    local style = { font = "live.fnt", size = 4 }
    painted("a", style)
    project:change("assets/my page.png", studio.png("r"))
    assert.matches("lies outside this 1 x 1 page", faults.notices["assets/live.fnt"])
    assert.same({ ffffff = 4 }, colors_of(studio.shot()))
    project:change("assets/my page.png", studio.png("rrr.", "rrr."))
    assert.is_nil(faults.notices["assets/live.fnt"])
    assert.same({ ff0000 = 4 }, colors_of(studio.shot()))
  end)

  it("names what is wrong with it", function()
    local cases = {
      ["bad.fnt:5: width is not a number"] = TEXT:gsub("width=1", "width=x"),
      ["cut short"] = BINARY:sub(1, -3),
      ["assets/other.png does not exist"] = TEXT:gsub("my page", "other"),
      ["export it again as Unicode"] = TEXT:gsub('charset=""', 'charset="SHIFTJIS"'),
      ["not listed"] = TEXT:gsub("page=0", "page=1"),
    }
    local project = studio.open({ ["assets/my page.png"] = PAGE })
    for message, bytes in pairs(cases) do
      project:write("assets/bad.fnt", bytes)
      assert.matches(message, fonts.problem("sans, bad.fnt"), 1, true)
    end
  end)

  it("leaves what it lacks to the next font of a list", function()
    studio.open({ ["assets/few.fnt"] = TEXT, ["assets/my page.png"] = PAGE })
    local width = rt.draw.measure("ab", { font = "few.fnt, pixel", size = 12 })
    assert.equal(12 + rt.draw.measure("b", { font = "pixel" }), width)
  end)
end)

describe("text", function()
  it("has no grey pixels when it is crisp, whichever font a character comes from", function()
    for _, style in ipairs({ { font = "pixel" }, { size = 13, crisp = true } }) do
      local colors = colors_of(painted("Ag Ж時", style))
      assert.is_true(colors.ffffff > 40)
      assert.same({ ffffff = colors.ffffff }, colors)
    end
  end)

  it("magnifies the characters that a pixel font lacks as it does its own", function()
    local small = colors_of(painted("aЖ", { font = "pixel" })).ffffff
    assert.same({ ffffff = 4 * small }, colors_of(painted("aЖ", { font = "pixel", size = 24 })))
  end)

  it("has an outline all round, and a shadow of that", function()
    local style = { font = "pixel", outline = "#f00" }
    assert.same({ ffffff = 1, ff0000 = 8 }, colors_of(painted(".", style)))
    style.shadow, style.shadow_offset = "#00f", { 0, 2 }
    assert.same({ ffffff = 1, ff0000 = 8, ["0000ff"] = 6 }, colors_of(painted(".", style)))

    local _, plain = studio.ink(painted("H", { size = 30 }))
    local _, outlined = studio.ink(painted("H", { size = 30, outline = "#f00", outline_width = 3 }))
    assert.same({ plain.left - 3, plain.bottom + 3 }, { outlined.left, outlined.bottom })
  end)

  it("has colour spans that nest and take no room", function()
    local style, text =
      { font = "pixel", markup = true }, ".[color=#f00].[color=#00ff00].[/color].[/color]."
    assert.same({ ffffff = 2, ff0000 = 2, ["00ff00"] = 1 }, colors_of(painted(text, style)))
    assert.equal(5, rt.draw.length(text, style))
    assert.equal(#text, rt.draw.length(text))
    assert.equal(#text, rt.draw.length(rt.draw.escape(text), style))
    assert.equal(#"[E] [color=red]", rt.draw.length("[E] [color=red]", style))
  end)

  it("is revealed in the places that it will end in", function()
    local style = { font = "pixel", align = "right", reveal = 2.9 }
    local part = painted("....", style)
    style.reveal = nil
    assert.same({ ffffff = 2 }, colors_of(part))
    assert.equal(
      select(2, studio.ink(painted("....", style))).left,
      select(2, studio.ink(part)).left
    )
  end)

  it("is typed out by whole characters", function()
    local typed = 0
    local Listener = rt.behaviour({})
    function Listener:on_typed()
      typed = typed + 1
    end
    play.define("listener", Listener)
    local parts =
      { text = { text = "e\u{301}🇯🇵時" }, typewriter = { speed = 15 }, listener = {} }
    studio.load({ { name = "line", components = parts } })
    local text = rt.find("line"):get("text")
    play.step(8)
    assert.same({ 3, 2, 0 }, { text:length(), text.reveal, typed })
    play.step(8)
    assert.same({ nil, 1 }, { text.reveal, typed })
  end)
end)

describe("a translated text component", function()
  after_each(studio.close)

  it("follows the language, its values and its table", function()
    local project = studio.open({
      ["assets/languages/en.json"] = '{ "dots": "." }',
      ["assets/languages/de.json"] = '{ "dots": "..{more}" }',
    })
    local text = { text = "dots", font = "pixel", translate = true, values = { more = "." } }
    studio.load({ { name = "label", position = { 8, 8 }, components = { text = text } } })
    local function dots()
      return colors_of(studio.shot()).ffffff
    end
    rt.language.set("en")
    assert.equal(1, dots())
    rt.language.set("de")
    assert.equal(3, dots())
    rt.find("label"):get("text").values = { more = ".." }
    assert.equal(4, dots())
    project:change("assets/languages/de.json", '{ "dots": "....." }')
    assert.equal(5, dots())
  end)
end)

describe("a misspelt built-in font", function()
  it("is warned of with the nearest name", function()
    local warn = stub(require("retrace.base.log"), "warn")
    rt.draw.measure("a", { font = "pixle" })
    warn:revert()
    assert.matches('unknown font "pixle"; did you mean "pixel"', warn.calls[1].vals[1])
  end)
end)
