local faults = require("retrace.base.faults")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local draw = rt.draw

local function area_of(paint)
  return (studio.ink(studio.paint(paint)))
end

describe("rt.draw", function()
  it("fills exactly the pixels of a rectangle on whole coordinates", function()
    local picture = studio.paint(function()
      draw.rect(10, 20, 30, 5, "#e0a030")
    end)
    assert.equal("#e0a030", picture:color(10, 20))
    assert.equal("#e0a030", picture:color(39, 24))
    assert.same({ left = 10, top = 20, right = 40, bottom = 25 }, select(2, studio.ink(picture)))
  end)

  local areas = {
    { "circle", math.pi * 400, { 32, 32, 20 } },
    { "circle", math.pi * (900 - 784), { rt.vec(32, 32), 30, { outline = "#fff", width = 2 } } },
    { "ellipse", math.pi * 250, { 32, 32, 25, 10 } },
    { "rect", 1600 - (4 - math.pi) * 100, { 10.3, 10.6, 40, 40, { radius = 10 } } },
    { "rect", 60 * 60 - 54 * 54, { 2, 2, 60, 60, { outline = "#fff", width = 3 } } },
    { "line", 50 * 3, { 10, 10, 50, 40, { width = 3 } } },
    { "line", 50 * 0.25, { { 10, 10 }, { 50, 40 }, { width = 0.25 } } },
    { "line", 50 * 8 + math.pi * 16, { 10, 10, 50, 40, { width = 8, round = true } } },
    { "line", 25 * 2, { 5, 10, 55, 10, { width = 2, dash = 5 } } },
    { "polyline", 160 * 4, { { 10, 10, 50, 10, 50, 50, 10, 50 }, { width = 4, closed = true } } },
    { "polygon", 1200, { { { 10, 10 }, { 10, 50 }, { 50, 50 }, { 30, 30 }, { 50, 10 } } } },
    { "arc", math.pi * 20 * 4, { 32, 32, 20, 0, math.pi, { width = 4 } } },
    { "arc", math.pi * 300, { 32, 32, 20, 0, 1.5 * math.pi, { fill = true } } },
  }
  for index, case in ipairs(areas) do
    it(("covers the true area of a %s, edges included (%d)"):format(case[1], index), function()
      local area = area_of(function()
        draw[case[1]](unpack(case[3]))
      end)
      assert.near(case[2], area, case[2] * 0.02)
    end)
  end

  it("shows no seam in a box large enough to be drawn in parts", function()
    local picture = studio.paint(function()
      draw.rect(10.5, 10.25, 280, 280, { radius = 30, opacity = 0.5 })
    end, { size = { 300, 300 } })
    for x = 11, 289 do
      assert.equal("#808080", picture:color(x, 150))
    end
    assert.near((280 ^ 2 - (4 - math.pi) * 900) * 128 / 255, studio.ink(picture), 10)
  end)

  it("keeps a translucent polyline even at its corners", function()
    local picture = studio.paint(function()
      draw.polyline({ 10, 10, 40, 10, 40, 50 }, { width = 8, opacity = 0.5 })
    end)
    assert.equal("#808080", picture:color(20, 10))
    assert.equal("#808080", picture:color(38, 12))
    assert.equal("#808080", picture:color(42, 7))
  end)

  it("blends over or adds to what is there, in one draw call", function()
    local picture = studio.paint(function()
      draw.rect(0, 0, 64, 64, "#400080")
      draw.rect(0, 0, 10, 10, { color = "#402000", blend = "add" })
      draw.rect(20, 0, 10, 10, { 0, 1, 0, 0.5 })
    end)
    assert.equal("#802080", picture:color(5, 5))
    assert.equal("#208040", picture:color(25, 5))
    assert.equal(1, rt.stats().draw_calls)
  end)

  it("shades gradients and fades glows", function()
    local picture = studio.paint(function()
      draw.gradient(0, 0, 8, 64, "#000", "#f00")
      draw.gradient(8, 0, 48, 8, "#000", "#f00", { direction = "right" })
      draw.glow(36.5, 36.5, 20, "#f00")
    end)
    assert.near(128, picture:rgb(4, 32), 3)
    assert.near(64, picture:rgb(20, 4), 4)
    assert.same({ 255, 32, 0 }, { picture:rgb(36, 36), picture:rgb(46, 36), (picture:rgb(57, 36)) })
  end)

  it("nests transforms, clips and tints, and pop undoes them", function()
    local picture = studio.paint(function()
      draw.push(32, 32, math.pi / 2, 2)
      draw.clip(0, 0, 10, 10)
      draw.clip(5, -50, 50, 100)
      draw.tint("#f00")
      draw.rect(-100, -100, 200, 200)
      draw.pop()
      draw.rect(0, 0, 2, 2, "#0f0")
    end)
    assert.same({ left = 12, top = 42, right = 32, bottom = 52 }, select(2, studio.ink(picture)))
    assert.equal("#00ff00", picture:color(1, 1))
  end)

  it("spares the rest of the frame when a callback fails with things pushed", function()
    local Bad, Good = rt.behaviour({ order = -1 }), rt.behaviour({})
    function Bad.draw()
      draw.push(500, 500)
      draw.clip(0, 0, 1, 1)
      error("oops")
    end
    Bad.draw_ui = Bad.draw
    function Good.draw()
      draw.rect(0, 0, 4, 4, "#f00")
    end
    function Good.draw_ui()
      draw.rect(4, 0, 4, 4, "#0f0")
    end
    play.define("bad", Bad)
    play.define("good", Good)
    studio.load({ { components = { bad = {}, good = {} } } })
    local picture = studio.capture()
    studio.assert_raises(faults.raise, "oops")
    assert.same({ "#ff0000", "#00ff00" }, { picture:color(1, 1), picture:color(5, 1) })
  end)

  local mistakes = {
    { "rect", { 0, 0, "wide", 1 }, 'width: expected a finite number, got "wide"' },
    { "circle", { 0 / 0, 0, 1 }, "x: expected a finite number" },
    { "circle", { 0, 0, 1, { colour = "#fff" } }, 'did you mean "color"' },
    { "line", { 0, 0, 1, 1, "red" }, "expected a colour" },
    { "polygon", { { 1, 2, 3 } }, "numbers in pairs" },
    { "text", { "a", 0, 0, { align = "centre" } }, 'did you mean "center"' },
    { "text", { {}, 0, 0 }, "expected text" },
    { "pop", {}, "nothing to pop" },
  }
  for _, case in ipairs(mistakes) do
    it("points at the script's line for: " .. case[3], function()
      studio.assert_raises(function()
        studio.paint(function()
          draw[case[1]](unpack(case[2]))
        end)
      end, "draw_spec.lua:%d+: [^\n]*" .. case[3])
    end)
  end

  it("refuses to paint outside a frame, or to push without end", function()
    studio.assert_raises(function()
      draw.circle(0, 0, 1)
    end, "only during draw")
    studio.assert_raises(function()
      studio.paint(function()
        for _ = 1, 1000 do
          draw.push()
        end
      end)
    end, "too many pushes")
  end)

  it("draws nothing, and survives, for shapes with no size or no sense", function()
    assert.equal(
      0,
      area_of(function()
        draw.rect(5, 5, 0, 10)
        draw.circle(5, 5, -3)
        draw.glow(5, 5, 0)
        draw.line(5, 5, 5, 5)
        draw.polyline({})
        draw.polygon({ 1, 1, 1, 1, 1, 1 })
        draw.arc(1e300, 0, 1e300, 1, 1, { width = 0 })
        draw.text("far", 1e300, -1e300)
        draw.scale(0)
        draw.circle(5, 5, 10)
        draw.text("flat", 5, 5)
      end)
    )
  end)
end)

describe("text", function()
  local function ink_of(text, x, y, style, zoom)
    return studio.ink(studio.paint(function()
      draw.scale(zoom or 1)
      draw.text(text, x, y, style)
    end))
  end

  it("stays within what it measures, however it is aligned", function()
    local style = { size = 10, wrap = 50, align = "right", valign = "bottom" }
    local width, height = draw.measure("HOME SWEET HOME", style)
    local _, box = ink_of("HOME SWEET HOME", 60, 60, style)
    assert.equal(3 * 12.5, height)
    assert.near(60 - width, box.left, 2)
    assert.near(60, box.right, 2)
    assert.near(60 - height, box.top, 4)
  end)

  it("is as sharp magnified as at that size", function()
    local large = { ink_of("Hg", 4, 4, { size = 40 }) }
    assert.same(large, { ink_of("Hg", 1, 1, { size = 10 }, 4) })
  end)

  it("falls back on a system font for Japanese", function()
    local missing = ink_of("\244\143\191\189", 0, 0, { size = 32 })
    local plain, dense = ink_of("一", 0, 0, { size = 32 }), ink_of("曜", 0, 0, { size = 32 })
    if plain == missing then
      pending("no Japanese font is installed")
    end
    assert.is_true(dense > 3 * plain)
  end)

  it("is still right after the atlas has overflowed", function()
    local before = ink_of("Hg", 4, 4, { size = 20 })
    local after = area_of(function()
      draw.text("H", 4, 4, { size = 20 })
      for size = 400, 512, 8 do
        draw.text("WM@%", -200, 0, { size = size, opacity = 0 })
      end
      draw.text("g", 4 + draw.measure("H", { size = 20 }), 4, { size = 20 })
    end)
    assert.equal(before, after)
  end)
end)
