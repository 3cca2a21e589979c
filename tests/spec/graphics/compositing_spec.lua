local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local draw, colors = rt.draw, studio.colors
local project

before_each(function()
  project = studio.open({ ["assets/a.png"] = studio.png("rg", "bw") })
  stub(log, "note")
end)

after_each(function()
  log.note:revert()
  studio.close()
end)

local function fill(style)
  draw.rect(-100, -100, 300, 300, style)
end

local function box(x, y, width, height, style)
  return function()
    draw.rect(x, y, width, height, style)
  end
end

local function assert_refused(pattern, paint)
  studio.assert_raises(function()
    studio.paint(paint)
  end, pattern)
end

describe("a blend mode", function()
  local RESULTS = {
    alpha = "#336699",
    add = "#ff66ff",
    multiply = "#290099",
    screen = "#d666ff",
    erase = "#000000",
  }
  for mode, result in pairs(RESULTS) do
    it("is the same for a call, the state and a component: " .. mode, function()
      local view = { background = "#c0f" }
      local painted = studio.paint(function()
        draw.rect(0, 0, 20, 20, { color = "#369", blend = mode })
        draw.rect(20, 0, 20, 20, "#123")
        draw.blend(mode)
        draw.image("a.png", 50, 10, { color = "#369", region = { 1, 1, 1, 1 }, scale = 20 })
      end, view)
      assert.equal(result .. " #112233 " .. result, colors(painted, 10, 10, 30, 10, 50, 10))
      studio.load({
        { components = { shape = { color = "#369", blend = mode } } },
        {
          position = { 32, 32 },
          scale = 16,
          components = { sprite = { image = "a.png", color = "#369", blend = mode } },
        },
      }, view)
      assert.equal(result .. " " .. result, colors(studio.shot(), 5, 5, 46, 46))
    end)
  end
end)

describe("a canvas", function()
  it("keeps what is painted on it from frame to frame, upright, until a new game", function()
    local sheet, paintings = draw.canvas("sheet", 8, 8), 0
    local function paint()
      if draw.is_blank(sheet) then
        paintings = paintings + 1
        draw.into(sheet, box(0, 0, 4, 4, "#f00"))
      end
      draw.image(sheet, 32, 32, { scale = 8 })
    end
    studio.paint(paint, { background = "#00f" })
    assert.equal("#ff0000 #0000ff #0000ff", colors(studio.shot(), 10, 10, 10, 50, 50, 10))
    assert.equal(1, paintings)
    studio.paint(paint)
    assert.equal(2, paintings)
  end)

  it("is a sprite's image, and follows a change of size", function()
    local sheet = draw.canvas("sign", 4, 4)
    studio.paint(function()
      draw.into(sheet, function()
        draw.clear("#f00")
      end)
    end)
    local sign =
      rt.spawn({ position = { 32, 32 }, components = { sprite = { image = "canvas:sign" } } })
    assert.equal(16, (studio.ink(studio.shot())))
    draw.canvas("sign", 10, 6)
    assert.equal(60, (studio.ink(studio.shot())))
    assert.equal(rt.vec(10, 6), sign:get("sprite"):frame_size())
  end)

  it("has a state of its own, and leaves the caller's alone", function()
    local sheet = draw.canvas("state", 64, 64)
    local picture = studio.paint(function()
      draw.push(32, 0)
      draw.clip(0, 0, 10, 10)
      draw.tint("#0f0")
      draw.into(sheet, box(0, 32, 20, 20, "#f00"))
      fill()
      draw.pop()
      draw.image(sheet, 32, 32)
    end)
    assert.equal("#ff0000 #00ff00 #000000", colors(picture, 5, 40, 35, 5, 35, 15))
  end)

  it("can be drawn into itself", function()
    local sheet = draw.canvas("trail", 64, 64)
    local picture = studio.paint(function()
      draw.into(sheet, function()
        draw.rect(0, 0, 4, 4, "#f00")
        draw.image(sheet, 42, 32)
        draw.image(sheet, 32, 42)
      end)
      draw.image(sheet, 32, 32)
    end)
    assert.equal(64, (studio.ink(picture)))
  end)

  it("is left when its painter fails", function()
    local sheet = draw.canvas("failing", 8, 8)
    assert_refused("oops", function()
      draw.into(sheet, function()
        error("oops")
      end)
    end)
    rt.spawn({ components = { shape = { color = "#0f0" } } })
    assert.equal("#00ff00", studio.capture():color(12, 12))
  end)

  it("names what is wrong", function()
    assert_refused('no canvas "nowhere"', function()
      draw.into("nowhere", fill)
    end)
    assert_refused("from 1 to 8192", function()
      draw.canvas("huge", 9000, 1)
    end)
    assert_refused("while it is being drawn into", function()
      draw.into(draw.canvas("open", 4, 4), function()
        draw.canvas("open", 5, 5)
      end)
    end)
    studio.load({ { components = { sprite = { image = "canvas:misspelt" } } } })
    studio.shot()
    assert
      .stub(log.note)
      .was_called_with('warning: there is no canvas "canvas:misspelt"; make it with rt.draw.canvas')
  end)
end)

describe("a group", function()
  it("fades as one picture, in the caller's coordinates and clip", function()
    local picture = studio.paint(function()
      draw.translate(10, 10)
      draw.clip(0, 0, 25, 40)
      draw.group({ opacity = 0.6 }, function()
        draw.rect(0, 0, 20, 20, "#f00")
        draw.rect(10, 0, 20, 20, "#f00")
      end)
    end)
    assert.equal("#000000 #990000 #990000 #000000", colors(picture, 9, 15, 10, 15, 25, 15, 36, 15))
  end)

  it("nests, and can have holes erased in it", function()
    local picture = studio.paint(function()
      fill("#00f")
      draw.group({ background = "#f00" }, function()
        draw.clip(32, 0, 32, 32)
        draw.group({ blend = "erase" }, box(0, 0, 48, 64))
      end)
    end)
    assert.equal("#ff0000 #0000ff #ff0000 #ff0000", colors(picture, 9, 9, 40, 9, 56, 9, 40, 40))
  end)

  it("refuses to nest without end", function()
    local function again()
      draw.group({}, again)
    end
    assert_refused("more than 12 groups", again)
  end)
end)

describe("a mask", function()
  it("is not seen, narrows earlier ones, and ends at the pop", function()
    local picture = studio.paint(function()
      draw.push()
      draw.mask(box(0, 0, 40, 40, "#0f0"))
      draw.push()
      draw.mask(box(0, 0, 20, 64), { invert = true })
      fill("#f00")
      draw.pop()
      draw.rect(0, 0, 64, 10, "#00f")
      draw.pop()
      draw.rect(50, 50, 10, 10, "#fff")
    end)
    assert.equal(
      "#000000 #ff0000 #000000 #0000ff #000000 #ffffff",
      colors(picture, 10, 20, 30, 20, 50, 20, 10, 5, 50, 5, 55, 55)
    )
  end)

  it("has the outline of a circle, or of a picture's opaque pixels", function()
    project:write("assets/half.png", studio.png("w."))
    local function masked(shape)
      return (
        studio.ink(studio.paint(function()
          draw.mask(shape)
          fill("#f00")
        end, { filter = "nearest" }))
      )
    end
    assert.near(
      math.pi * 400,
      masked(function()
        draw.circle(32, 32, 20, { blend = "add" })
      end),
      12
    )
    assert.equal(
      100,
      masked(function()
        draw.image("half.png", 32, 32, { scale = 10 })
      end)
    )
  end)

  it("says when there are too many", function()
    assert_refused("only 8 masks", function()
      for _ = 1, 9 do
        draw.mask(fill)
      end
    end)
  end)
end)

describe("a mesh", function()
  local SQUARE = { 0, 0, 64, 0, 64, 64, 0, 64 }

  local function mesh(points, style)
    return studio.paint(function()
      draw.mesh(points, style)
    end, { filter = "nearest" })
  end

  it("stretches a picture over its points, and repeats it beyond 1", function()
    local once = mesh(SQUARE, { mode = "fan", image = "a.png", uvs = { 1, 0, 0, 0, 0, 1, 1, 1 } })
    assert.equal("#00ff00 #ff0000 #ffffff", colors(once, 9, 9, 50, 9, 9, 50))
    local twice =
      mesh(SQUARE, { mode = "quads", image = "a.png", uvs = { 0, 0, 2, 0, 2, 1, 0, 1 } })
    assert.equal("#ff0000 #00ff00 #ff0000 #00ff00", colors(twice, 8, 9, 24, 9, 40, 9, 56, 9))
  end)

  it("covers each pixel once in every mode", function()
    local orders = {
      triangles = { 1, 2, 3, 1, 3, 4 },
      quads = { 4, 3, 2, 1 },
      fan = { 2, 3, 4, 1 },
      strip = { 1, 2, 4, 3 },
    }
    for mode, indices in pairs(orders) do
      local picture = mesh(SQUARE, { mode = mode, indices = indices, opacity = 0.2 })
      assert.near(64 * 64 * 0.2, (studio.ink(picture)), 1e-6)
    end
  end)

  it("blends the colours of its corners", function()
    local picture = mesh(SQUARE, { mode = "quads", colors = { "#000", "#f00", "#f00", "#000" } })
    assert.near(128, (picture:rgb(32, 10)), 3)
  end)

  it("names what does not fit", function()
    for pattern, style in pairs({
      ["1 are left over"] = {},
      ["from 1 to 4"] = { indices = { 1, 2, 5 } },
      ["needs 4 of these, not 1"] = { mode = "fan", colors = { "#fff" } },
      ["needs uvs"] = { mode = "fan", image = "a.png" },
      ['did you mean "strip"'] = { mode = "strips" },
    }) do
      assert_refused(pattern, function()
        draw.mesh(SQUARE, style)
      end)
    end
  end)
end)

describe("on_top", function()
  it("is refused from within itself, when it would be too late", function()
    studio.assert_raises(function()
      studio.paint(function()
        draw.on_top(function()
          draw.on_top(box(0, 0, 20, 20, "#f00"))
        end)
      end)
    end, "compositing_spec.lua:%d+: on_top: this is being painted on top already")
  end)

  it("paints over the widgets", function()
    studio.paint(function()
      draw.on_top(box(0, 0, 20, 20, "#f00"))
    end)
    play.step()
    local picture = studio.in_window(64, 64, 1, { interface = box(0, 0, 40, 40, "#00f") })
    assert.equal("#ff0000 #0000ff", colors(picture, 10, 10, 30, 30))
  end)
end)
