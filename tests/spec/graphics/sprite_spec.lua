local faults = require("retrace.base.faults")
local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local project

-- A sprite at the view's centre, magnified eight times.
local function show(sprite, filter)
  local object =
    { name = "it", position = { 32, 32 }, scale = { 8, 8 }, components = { sprite = sprite } }
  studio.load({ object }, { filter = filter or "nearest" })
  return rt.find("it"):get("sprite")
end

local LETTERS =
  { ["#ff0000"] = "r", ["#00ff00"] = "g", ["#0000ff"] = "b", ["#ffffff"] = "w", ["#000000"] = "." }

-- The four magnified pixels round the centre, as studio.png spells them.
local function quarters()
  local picture, letters = studio.shot(), ""
  for _, at in ipairs({ { 31, 31 }, { 32, 31 }, { 31, 32 }, { 32, 32 } }) do
    local color = picture:color(at[1], at[2])
    letters = letters .. (LETTERS[color] or color)
  end
  return letters
end

before_each(function()
  project = studio.open({ ["assets/a.png"] = studio.png("rg", "bw") })
  stub(log, "note")
end)

after_each(function()
  log.note:revert()
  studio.close()
end)

describe("a sprite", function()
  it("is centred, flipped, anchored and tinted", function()
    local sprite = show({ image = "a.png" })
    assert.equal("rgbw", quarters())
    sprite.flip_x = true
    assert.equal("grwb", quarters())
    sprite.flip_y = true
    assert.equal("wbgr", quarters())
    sprite.anchor, sprite.color = { 1, 1 }, "#00f"
    assert.equal("...b", quarters())
  end)

  it("shows one cell of a grid with nothing of its neighbours, filtered too", function()
    local sprite = show({ image = "a.png", columns = 2, rows = 2, frame = 2 }, "linear")
    assert.equal(
      64,
      studio.shot():count(function(r, g, b)
        return r == 0 and g == 0 and b == 255
      end)
    )
    assert.equal(rt.vec(1, 1), sprite:frame_size())
  end)

  it("puts a trimmed frame where it was on its canvas, mirrored when flipped", function()
    local export = studio.export("a.png", { 100 })
    export.frames[1].trimmed, export.frames[1].sourceSize = true, { w = 2, h = 2 }
    export.frames[1].spriteSourceSize = { x = 1, y = 0, w = 1, h = 1 }
    project:write("assets/trimmed.json", export)
    local sprite = show({ image = "trimmed.json" })
    assert.equal(".r..", quarters())
    sprite.flip_x, sprite.flip_y = true, true
    assert.equal("..r.", quarters())
  end)

  it("finds an export's picture by its base name when the path is from another machine", function()
    project:write("assets/art/勇者.png", studio.png("g"))
    project:write("assets/art/hero.json", studio.export("C:\\Users\\me\\勇者.png", { 100 }))
    show({ image = "art\\hero.json" })
    assert.equal("gggg", quarters())
  end)

  it("takes few draw calls for many", function()
    show({ image = "a.png" })
    for index = 1, 2000 do
      local sprite = { image = "a.png", blend = index % 2 == 0 and "add" or "alpha" }
      rt.spawn({ position = { index % 64, 3 }, angle = index, components = { sprite = sprite } })
    end
    assert.equal("rgbw", quarters())
    assert.equal(1, rt.stats().draw_calls)
  end)

  it("keeps a style that it was given while it was hidden, and stays hidden", function()
    local sprite = show({ image = "a.png", enabled = false })
    sprite.flip_x = true
    assert.equal("....", quarters())
    sprite.enabled = true
    assert.equal("grwb", quarters())
  end)

  it("refuses a write that makes its grid too large", function()
    local sprite = show({ image = "a.png", columns = 300 })
    studio.assert_raises(function()
      sprite.rows = 300
    end, "a grid may have 65535 cells, not 90000")
  end)

  it("makes no garbage when a script turns it, or names its animation again", function()
    local sprite = show({ image = "a.png", columns = 2, animation = "0-1" })
    local function write()
      for at = 1, 20000 do
        sprite.flip_x, sprite.animation = at % 2 == 0, "0-1"
      end
    end
    write()
    collectgarbage("stop")
    local before = collectgarbage("count")
    write()
    local kilobytes = collectgarbage("count") - before
    collectgarbage("restart")
    assert.is_true(kilobytes < 100, kilobytes)
  end)

  it("can be drawn by a script too", function()
    studio.paint(function()
      rt.draw.image("a.png", 32, 32, { region = { 0, 1, 2, 1 }, size = { 16, 8 }, flip_x = true })
    end, { filter = "nearest" })
    assert.equal("wbwb", quarters())
    assert.same({ 2, 2 }, { rt.draw.image_size("a.png") })
  end)
end)

describe("an image file", function()
  it("that is missing is a placeholder and one warning, until it appears", function()
    show({ image = "late.png" })
    rt.spawn({ components = { sprite = { image = "late.png" } }, visible = false })
    assert.equal("#ff00ff", studio.shot():color(33, 33))
    assert.stub(log.note).was_called(1)
    project:change("assets/late.png", studio.png("b"))
    assert.equal("bbbb", quarters())
  end)

  it("outside the project is not read", function()
    project:write("../secret.png", studio.png("g"))
    show({ image = "../../secret.png" })
    assert.equal("#ff00ff", studio.shot():color(33, 33))
    assert.matches("outside the project", log.note.calls[1].vals[1])
  end)

  it("is reloaded, but a truncated one keeps the old and says why", function()
    show({ image = "a.png" })
    local edited = studio.png("wwww", "wbgw", "wrrw", "wwww")
    project:change("assets/a.png", edited:sub(1, -20))
    assert.equal("rgbw", quarters())
    assert.matches("assets/a.png: the image is cut short", faults.notices["assets/a.png"])
    project:change("assets/a.png", edited)
    assert.equal("bgrr", quarters())
    assert.is_nil(faults.notices["assets/a.png"])
  end)

  it("may be saved after the export that outgrew it", function()
    project:write("assets/grown.json", studio.export("a.png", { 100, 100 }))
    local sprite = show({ image = "grown.json", frame = 2 })
    project:change("assets/grown.json", studio.export("a.png", { 100, 100, 100 }))
    assert.matches("frame 2 .* outside", faults.notices["assets/grown.json"])
    assert.equal("gggg", quarters())
    project:change("assets/a.png", studio.png("rgb"))
    assert.equal("bbbb", quarters())
    assert.equal(2, sprite:current_frame())
    assert.is_nil(faults.notices["assets/grown.json"])
  end)
end)

describe("a font file", function()
  local function bytes_of(name)
    local font = require("retrace.features.display.fonts").get(name)
    local path = require("ffi").string(require("retrace.base.native").C.font_file(font, 97))
    return assert(require("retrace.base.files").read(path))
  end

  it("is reloaded, but a truncated one keeps the old", function()
    project:write("assets/my.ttf", bytes_of("mono"))
    studio.load({})
    local function width(font)
      return (rt.draw.measure("iiii", { font = font }))
    end
    assert.equal(width("mono"), width("my.ttf"))
    project:change("assets/my.ttf", bytes_of("bold"):sub(1, 50000))
    assert.equal(width("mono"), width("my.ttf"))
    project:change("assets/my.ttf", bytes_of("bold"))
    assert.equal(width("bold"), width("my.ttf"))
  end)
end)

describe("a shader", function()
  local FLASH = [[
    uniform vec3 flash;
    uniform float time;
    vec4 effect(vec2 uv, vec4 color) {
      return time > 0.99 ? vec4(1) : pixel(vec2(1 - uv.x, uv.y)) * color + vec4(flash, 0);
    }]]

  it("colours a sprite, with its own uniforms and the time", function()
    project:write("assets/flash.glsl", "\239\187\191#version 330\r\n// 閃光\r\n" .. FLASH)
    local sprite = show({ image = "a.png", shader = "flash.glsl", uniforms = { flash = "#fff" } })
    assert.equal("wwww", quarters())
    sprite.uniforms = nil
    assert.equal("grwb", quarters())
    play.step(60)
    assert.equal("wwww", quarters())
  end)

  it("colours the whole view, and is reloaded", function()
    project:write("assets/flash.glsl", FLASH)
    show({ image = "a.png" })
    rt.camera.shader = "flash.glsl"
    assert.equal("grwb", quarters())
    project:change("assets/flash.glsl", (FLASH:gsub("1 %- uv.x, uv.y", "uv.x, 1 - uv.y")))
    assert.equal("bwrg", quarters())
  end)

  it("that does not compile names its file and line, and the old one runs on", function()
    project:write("assets/flash.glsl", FLASH)
    show({ image = "a.png", shader = "flash.glsl" })
    assert.equal("grwb", quarters())
    project:change("assets/flash.glsl", (FLASH:gsub("%* color", "* colour")))
    studio.assert_raises(quarters, "^assets/flash.glsl:4: .*colour")
    assert.equal("grwb", quarters())
    project:change("assets/flash.glsl", "")
    studio.assert_raises(quarters, "must define vec4 effect")
  end)
end)
