local display = require("retrace.features.display.window")
local frame = require("retrace.features.display.frame")
local native = require("retrace.base.native")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local function square(color, fields)
  local object = fields or {}
  object.position = object.position or { 32, 32 }
  object.components = object.components or {}
  object.components.shape = { size = { 20, 20 }, color = color }
  return object
end

local function middle()
  return studio.shot():color(32, 32)
end

local function ink_box()
  return select(2, studio.ink(studio.shot()))
end

describe("the world as drawn", function()
  it("is ordered by layer, then by spawning", function()
    studio.load({ square("#f00", { name = "first" }), square("#0f0") })
    assert.equal("#00ff00", middle())
    rt.find("first").layer = 1
    assert.equal("#ff0000", middle())
  end)

  it("has each piece of a shape of quads, and refuses one that is not convex", function()
    local box, triangle = { 0, 0, 0, 10, 10, 10, 10, 0 }, { 20, 0, 40, 0, 40, 20, 40, 20 }
    local quads = table.move(triangle, 1, 8, 9, box)
    studio.load({
      { name = "pair", position = { 8, 8 }, components = { shape = { quads = quads } } },
    })
    assert.near(300, studio.ink(studio.shot()), 5)
    local shape = rt.find("pair"):get("shape")
    assert.error_matches(function()
      shape.quads = { 0, 0, 10, 10, 10, 0, 0, 12 }
    end, "quad 1 must be convex")
    assert.error_matches(function()
      shape.quads = { 0, 0, 10, 10 }
    end, "eight numbers for each")
  end)

  it("is ordered by y, not by height, with y_sort", function()
    local near = square("#f00", { name = "near", position = { 32, 40, 10 } })
    studio.load({ near, square("#0f0") }, { y_sort = true })
    assert.equal("#ff0000", middle())
    assert.equal(20, ink_box().top)
    rt.find("near").position = { 32, 31, 0 }
    assert.equal("#00ff00", middle())
  end)

  it("runs a draw callback at its object's place in the order", function()
    local Band = rt.behaviour({})
    function Band.draw()
      rt.draw.rect(0, 0, 64, 30, "#00f")
    end
    play.define("band", Band)
    local over = square("#0f0", { position = { 45, 32 } })
    studio.load({ square("#f00", { components = { band = {} } }), over })
    local picture = studio.shot()
    assert.same({ "#0000ff", "#00ff00" }, { picture:color(25, 25), picture:color(45, 25) })
  end)

  it("leaves out what is hidden, inactive, disabled or destroyed, with its children", function()
    studio.load({ { name = "parent", children = { square("#f00", { name = "child" }) } } })
    local parent, shape = rt.find("parent"), rt.find("child"):get("shape")
    for _, switch in ipairs({
      { parent, "visible" },
      { parent, "active" },
      { shape, "enabled" },
      { shape, "visible" },
    }) do
      switch[1][switch[2]] = false
      assert.equal("#000000", middle())
      switch[1][switch[2]] = true
      assert.equal("#ff0000", middle())
    end
    parent:destroy()
    play.step()
    rt.spawn({ position = { 32, 32 } })
    rt.spawn({ position = { 32, 32 } })
    assert.equal("#000000", middle())
  end)

  it("outlines a shape inside its edge, at a width that ignores its scale", function()
    local shape = { size = { 10, 10 }, color = "#00f", outline = "#0f0", outline_width = 2 }
    studio.load({ { position = { 32, 32 }, scale = { 4, 2 }, components = { shape = shape } } })
    local picture = studio.shot()
    local row = { picture:color(11, 32), picture:color(13, 32), picture:color(14, 32) }
    assert.same({ "#000000", "#00ff00", "#0000ff" }, row)
  end)

  it("shows objects, time and the camera between two ticks", function()
    local Probe, seen = rt.behaviour({}), nil
    function Probe.update()
      rt.camera.x = rt.camera.x + 8
    end
    function Probe:draw()
      seen = { rt.draw.pose(self.object), rt.draw.time() * 60, (rt.draw.visible()) }
    end
    play.define("probe", Probe)
    studio.load({ { velocity = { 240, 0 }, components = { probe = {} } } })
    play.step()
    local renderer = display.renderer()
    native.C.renderer_begin_offscreen(renderer, 64, 64, native.error)
    frame.paint(renderer, native.C.letterbox_fit(64, 64, 64, 64, false), 0.25, {})
    assert.same({ 1, 0.25, 2 }, seen)
  end)

  it("draws a text component, and its changes", function()
    local text = { text = "I", size = 20, align = "center", valign = "middle" }
    studio.load({ { name = "label", position = { 32, 32 }, components = { text = text } } })
    local one, box = studio.ink(studio.shot())
    assert.near(64, box.left + box.right, 1)
    assert.near(64, box.top + box.bottom, 2)
    rt.find("label"):get("text").text = "III"
    assert.near(3 * one, studio.ink(studio.shot()), 1)
  end)

  it("has the stock backdrop fill the view wherever the camera is", function()
    studio.load({
      { components = { backdrop = { top = "#f00", bottom = "#f00", vignette = 0, gears = 0 } } },
    })
    rt.camera.position, rt.camera.zoom = { 5000, -300 }, 0.2
    assert.equal(64 * 64, (studio.ink(studio.shot())))
  end)
end)

describe("rt.camera", function()
  it("starts with the world's origin at the top left, in every scene", function()
    studio.load({})
    rt.camera.zoom = 3
    studio.load({})
    assert.equal(rt.vec(32, 32), rt.camera.position)
    assert.equal(rt.vec(0.1, 7), rt.camera.to_world({ 0.1, 7 }))
  end)

  it("draws, converts and points through the same move, zoom and turn", function()
    studio.load({ { position = { 110, 200 }, components = { shape = { size = { 4, 2 } } } } })
    rt.camera.position, rt.camera.zoom, rt.camera.angle = { 100, 200 }, 2, math.pi / 2
    assert.same({ left = 30, top = 8, right = 34, bottom = 16 }, ink_box())
    assert.near(0, rt.camera.to_view({ 110, 200 }):distance({ 32, 12 }), 1e-9)
    play.point(32, 12)
    play.step()
    assert.near(0, rt.input.pointer():distance({ 110, 200 }), 1e-9)
  end)

  it("follows smoothly, outside a dead zone, and stays put when its target dies", function()
    studio.load({ { name = "hero", position = { 132, 35 } } })
    rt.camera.follow(rt.find("hero"), { smoothing = 1, dead_zone = { 0, 10 } })
    play.step(60)
    assert.near(132 - 100 / math.exp(1), rt.camera.x, 1e-6)
    assert.equal(32, rt.camera.y)
    local position = rt.camera.position
    rt.find("hero"):destroy()
    play.step(5)
    assert.equal(position, rt.camera.position)
  end)

  it("keeps the view within its bounds, and centres on ones that are too small", function()
    studio.load({})
    rt.camera.bounds, rt.camera.position, rt.camera.zoom = { 0, 0, 500, 20 }, { 900, 900 }, 2
    assert.equal(rt.vec(484, 10), rt.camera.position)
  end)

  it("shakes the picture for a while, but never the pointer", function()
    studio.load({ square("#f00") })
    local still, hash = ink_box(), play.hash()
    rt.camera.shake(8, 0.5)
    assert.are_not.equal(hash, play.hash())
    play.step()
    assert.are_not.same(still, ink_box())
    assert.equal(rt.vec(5, 5), rt.camera.to_world({ 5, 5 }))
    play.step(30)
    assert.same(still, ink_box())
  end)

  it("refuses bad values, and changes while drawing", function()
    studio.load({})
    for field, message in pairs({ zoom = "from 0.0001", bounds = "expected", zom = 'mean "zoom"' }) do
      studio.assert_raises(function()
        rt.camera[field] = 0
      end, "scene_spec.lua:%d+: .*" .. message)
    end
    studio.assert_raises(function()
      studio.paint(function()
        rt.camera.x = 1
      end)
    end, "only paint")
  end)
end)

describe("particles", function()
  local function fountain(settings)
    settings.look, settings.variation = "square", settings.variation or 0
    studio.load({
      { name = "source", position = { 10, 32 }, components = { particles = settings } },
    })
    return rt.find("source"):get("particles")
  end

  it("fly, fade and die", function()
    fountain({ rate = 0, burst = 1, speed = 60, spread = 0, size = 4, color = "#f00" })
    play.step(30)
    local ink, box = studio.ink(studio.shot())
    assert.near(8, ink, 0.2)
    assert.same({ left = 38, top = 30, right = 42, bottom = 34 }, box)
    play.step(30)
    assert.equal(0, (studio.ink(studio.shot())))
  end)

  it("stand still in a pause", function()
    fountain({})
    play.step(20)
    rt.pause()
    local before = studio.shot().bytes
    play.step(20)
    assert.is_true(before == studio.shot().bytes)
  end)

  it("look the same in each run, and leave the hash and math.random alone", function()
    local function run(count)
      fountain({ variation = 0.5 }):emit(count)
      play.step(10)
      return { play.hash(), math.random() }, studio.shot().bytes
    end
    local state, pixels = run(50)
    local other_state, other_pixels = run(0)
    assert.same(state, other_state)
    assert.is_true(pixels ~= other_pixels and pixels == select(2, run(50)))
  end)
end)
