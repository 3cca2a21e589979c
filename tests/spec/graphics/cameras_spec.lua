local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local colors = studio.colors

local function square(name, x, color, layer)
  return {
    name = name,
    position = { x, 500 },
    layer = layer,
    components = { shape = { size = { 10, 10 }, color = color } },
  }
end

-- A red and a green player, far apart, and a further camera.
local function load(properties)
  studio.load({
    square("red", 500, "#f00"),
    square("green", 900, "#0f0", 1),
    { name = "second", components = { camera = properties } },
  })
  rt.camera.follow(rt.find("red"), { smoothing = 0 })
  play.step()
  return rt.find("second"):get("camera")
end

local function split(properties)
  properties.area, properties.follow = { 32, 0, 32, 64 }, "green"
  local second = load(properties)
  rt.camera.area = { 0, 0, 32, 64 }
  return second
end

describe("a camera component", function()
  it("splits the screen, each half with its own player, zoom and background", function()
    split({ zoom = 2, background = "#00f" })
    assert.equal(
      "#ff0000 #000000 #00ff00 #0000ff",
      colors(studio.shot(), 16, 32, 16, 40, 48, 40, 48, 50)
    )
  end)

  it("follows smoothly within its bounds, and can jump", function()
    local second = split({ bounds = { 0, 0, 1000, 1000 } })
    rt.find("green").x = 2000
    play.step()
    assert.near(900 + 1100 * (1 - math.exp(-8 / 60)), second.position.x, 1e-6)
    second:teleport()
    assert.equal(rt.vec(984, 500), second:to_world({ 48, 32 }))
    assert.equal(rt.vec(48, 32), second:to_view({ 984, 500 }))
  end)

  it("takes the pointer to its part of the world, unless told not to", function()
    local second = split({})
    play.point(50, 32)
    play.step()
    assert.equal(rt.vec(902, 500), rt.input.pointer())
    second.pointer = false
    assert.equal(rt.vec(534, 500), rt.input.pointer())
  end)

  it("shakes by itself", function()
    local second = split({})
    second:shake(20)
    play.step()
    assert.equal("#ff0000 #000000", colors(studio.shot(), 16, 32, 48, 32))
    play.step(30)
    assert.equal("#00ff00", colors(studio.shot(), 48, 32))
  end)

  it("draws a range of layers, as the main one does", function()
    local second = split({ layers = { 0, 0 } })
    rt.camera.layers = { 1, 5 }
    assert.equal("#000000 #000000", colors(studio.shot(), 16, 32, 48, 32))
    second.layers, rt.camera.layers = { 1, 1 }, nil
    assert.equal("#ff0000 #00ff00", colors(studio.shot(), 16, 32, 48, 32))
    rt.camera.enabled, rt.find("second").visible = false, false
    assert.equal("#000000 #000000", colors(studio.shot(), 16, 32, 48, 32))
  end)

  it("can be seen through", function()
    load({ follow = "green", opacity = 0.6 })
    assert.equal("#669900", colors(studio.shot(), 32, 32))
  end)

  it("draws into a canvas that a sprite shows in the same frame", function()
    load({ follow = "green", canvas = "monitor", area = { 7, 7, 16, 16 }, background = "#00f" })
    rt.spawn({ position = { 500, 480 }, components = { sprite = { image = "canvas:monitor" } } })
    assert.equal("#00ff00 #0000ff #ff0000", colors(studio.shot(), 32, 12, 25, 12, 32, 32))
  end)

  it("runs each draw callback, which can tell who is looking", function()
    local second, seen, Probe = split({}), {}, rt.behaviour({})
    function Probe.draw()
      seen[#seen + 1] = { rt.draw.camera() == second, (rt.draw.visible()) }
    end
    play.define("probe", Probe)
    rt.spawn({ components = { probe = {} } })
    studio.shot()
    assert.same({ { false, 484 }, { true, 884 } }, seen)
  end)

  it("is hashed, whatever is drawn, and rewound", function()
    local function run(draws)
      play.load({
        rewind = true,
        view = { size = { 64, 64 }, low_resolution = true },
        objects = { { name = "o", velocity = { 60, 0 }, components = { camera = {} } } },
      })
      for _ = 1, 20 do
        play.step()
        assert.truthy(not draws or studio.shot())
      end
      return play.hash(), rt.find("o"):get("camera")
    end
    local unseen = run(false)
    local seen, camera = run(true)
    assert.equal(unseen, seen)
    local before = camera.position.x
    rt.rewind.start()
    play.step(10)
    assert.is_true(camera.position.x < before - 5)
  end)

  it("comes back from a save where it was, behind what it follows", function()
    local walker = { name = "o", velocity = { 60, 0 }, components = { camera = {} } }
    studio.open({ ["assets/scenes/walk.json"] = { objects = { walker } } })
    finally(studio.close)
    play.load("walk")
    play.step(20)
    local saved = rt.find("o"):get("camera").position
    rt.save.write("camera")
    play.step()
    saved = { saved.x, rt.find("o"):get("camera").position.x }
    rt.save.load("camera")
    play.step()
    assert.is_true(rt.find("o"):get("camera").position.x <= saved[2])
    assert.is_true(rt.find("o"):get("camera").position.x >= saved[1])
  end)

  it("refuses an area that is no box", function()
    assert.error_matches(function()
      load({ area = { 0, 0, -1, 5 } })
    end, "x, y, width, height")
  end)
end)
