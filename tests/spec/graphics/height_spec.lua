local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local VIEW = { size = { 128, 128 } }

local function block(position, shape, height, body)
  body = body or {}
  body.type, body.height = "static", height
  return { position = position, components = { shape = shape, body = body } }
end

local function floor()
  return block({ 64, 64, -10 }, { size = { 100, 80 }, color = "#fff" }, 10)
end

local function channels(picture, x, y)
  local r, g, b = picture:color(x, y):match("#(..)(..)(..)")
  return tonumber(r, 16), tonumber(g, 16), tonumber(b, 16)
end

-- Which of red, green and blue there is much of, whatever the shade.
local function hue(picture, x, y)
  local r, g, b = channels(picture, x, y)
  return (r > 40 and "r" or "") .. (g > 40 and "g" or "") .. (b > 40 and "b" or "")
end

local function shot(objects)
  studio.load(objects, VIEW)
  return studio.shot()
end

describe("a shape with a height", function()
  it("has its top lifted, over a side that darkens to its foot", function()
    local picture = shot({ block({ 64, 80 }, { size = { 40, 20 }, color = "#f00" }, 30) })
    assert.equal(
      "#000000 #ff0000 #ff0000 #000000",
      studio.colors(picture, 64, 38, 64, 41, 64, 58, 64, 91)
    )
    local upper, lower = channels(picture, 64, 62), channels(picture, 64, 88)
    assert.is_true(upper < 200 and lower < upper - 20 and lower > 80)
  end)

  it("has sides of its `side` colour that are lit from the left, with no seam between", function()
    local picture = shot({ block({ 64, 80 }, { radius = 30, color = "#f00", side = "#0f0" }, 40) })
    local before = 255
    for x = 37, 90 do
      local red, green = channels(picture, x, 80)
      assert.is_true(red == 0 and green > 70 and green < before + 14, x)
      before = green
    end
    assert.is_true(select(2, channels(picture, 38, 80)) > before + 40)
  end)

  it("is flat again without its body", function()
    shot({ block({ 64, 80 }, { size = { 40, 20 }, color = "#f00" }, 30) })
    rt.having("body")[1]:remove("body")
    assert.equal("#000000 #ff0000", studio.colors(studio.shot(), 64, 50, 64, 80))
  end)

  it("is as it was after a seek to before it changed and went", function()
    shot({ block({ 64, 80 }, { size = { 40, 20 }, color = "#f00" }, 30) })
    play.step(700)
    rt.having("body")[1]:get("body").height = 5
    play.step(5)
    rt.having("body")[1]:destroy()
    play.step(5)
    rt.seek(690)
    play.step()
    assert.equal("#ff0000", studio.shot():color(64, 45))
  end)

  it("is followed by a camera to where it is seen", function()
    shot({ block({ 500, 900, 300 }, { size = { 40, 20 }, color = "#f00" }, 4) })
    rt.camera.follow(rt.having("body")[1], { smoothing = 0 })
    play.step(2)
    assert.equal("#ff0000", studio.shot():color(64, 60))
  end)

  it("is drawn when only its top is in view", function()
    local picture = shot({ block({ 64, 900 }, { size = { 40, 20 }, color = "#f00" }, 840) })
    assert.equal("#ff0000", picture:color(64, 60))
  end)
end)

describe("a thing by a block", function()
  -- The block is red, and the thing is green.
  local function seen(position, x, y)
    local thing = block(position, { size = { 10, 10 }, color = "#0f0" }, 20)
    local other = block({ 64, 80, 30 }, { size = { 60, 40 }, color = "#f00" }, 20)
    local first, second = hue(shot({ thing, other }), x, y), hue(shot({ other, thing }), x, y)
    assert.equal(first, second)
    return first
  end

  it("is drawn over it in front and on top, and is hidden behind and under it", function()
    assert.equal("g", seen({ 64, 106, 30 }, 64, 60))
    assert.equal("g", seen({ 64, 66, 50 }, 64, 14))
    assert.equal("r", seen({ 64, 54, 30 }, 64, 20))
    assert.equal("r", seen({ 64, 82, 0 }, 64, 62))
  end)

  it("takes its children with it, and needs no height of its own", function()
    local holder = block({ 40, 40 }, { size = { 6, 6 }, color = "#f00" }, 6)
    holder.children =
      { { position = { 0, 20 }, components = { shape = { radius = 5, color = "#0f0" } } } }
    local coin = { position = { 90, 40 }, components = { shape = { radius = 5, color = "#00f" } } }
    assert.equal("#00ff00 #0000ff", studio.colors(shot({ holder, coin, floor() }), 40, 60, 90, 40))
  end)

  it("is what a click finds, wherever it is seen, among any blocks", function()
    local colors = { "#f00", "#0f0", "#00f", "#ff0", "#0ff", "#f0f" }
    local hues = { "r", "g", "b", "rg", "gb", "rb" }
    for seed = 1, 30 do
      play.load({ view = { size = { 128, 128 }, background = "#000" }, objects = {} }, nil, seed)
      local cells = { 0, 1, 2, 3, 4, 5, 6, 7 } -- of a cube, two each way
      for index = 1, #colors do
        local cell = table.remove(cells, math.random(#cells))
        local at =
          { 50 + cell % 2 * 30, 70 + math.floor(cell / 2) % 2 * 30, math.floor(cell / 4) * 25 }
        local shape = index % 3 == 0 and { radius = 14 } or { size = { 24, math.random(8, 17) } }
        shape.color = colors[index]
        local object = rt.spawn(block(at, shape, math.random(5, 25)))
        object.name, object.angle = hues[index], math.random() * 6
      end
      local picture = studio.shot()
      local function clicked(x, y)
        local object = rt.objects_at({ x + 0.5, y + 0.5 })[1]
        return object and object.name or ""
      end
      for x = 32, 98, 5 do
        for y = 4, 118, 5 do
          local found, is_clear = clicked(x, y), true
          for turn = 1, 8 do
            local off = rt.vec.from_angle(turn * math.pi / 4) * 2
            is_clear = is_clear and clicked(x + off.x, y + off.y) == found
          end
          assert(
            not is_clear or found == hue(picture, x, y),
            ("seed %d at %d, %d"):format(seed, x, y)
          )
        end
      end
    end
  end)
end)

describe("a shadow", function()
  local function flier(x, z, shape)
    return block({ x, 90, z }, shape or { size = { 20, 10 }, color = "#f00" }, 4)
  end

  it("lies straight below, and fades with distance, from out of view too", function()
    local picture = shot({ flier(40, 30), flier(80, 600), floor() })
    local near, far = channels(picture, 40, 90), channels(picture, 80, 90)
    assert.is_true(near < 180 and far > near + 30 and far < 240)
    assert.equal("#ffffff", picture:color(60, 90))
  end)

  it("stops at the edge of a top, and goes on over the one below", function()
    local step = block({ 50, 90 }, { size = { 28, 20 }, color = "#fff" }, 20)
    local picture = shot({ flier(64, 60), step, floor() })
    assert.is_true(channels(picture, 58, 70) < 200 and channels(picture, 70, 90) < 200)
    assert.equal("#ffffff", picture:color(70, 70))
  end)

  it("of a thing on a bridge does not fall through it", function()
    local bridge = block({ 64, 90, 40 }, { size = { 80, 20 }, color = "#00f" }, 5)
    local picture = shot({ flier(64, 60), bridge, floor() })
    assert.equal(picture:color(40, 90), picture:color(64, 90))
  end)

  it("has the form of a concave shape, mirrored or not", function()
    local corner = { { -12, -10 }, { 0, -10 }, { 0, 0 }, { 12, 0 }, { 12, 10 }, { -12, 10 } }
    for side = -1, 1, 2 do
      local caster = flier(64, 50, { points = corner })
      caster.scale = { side, 1 }
      local picture = shot({ caster, floor() })
      assert.is_true(channels(picture, 64 - side * 8, 83) < 200)
      assert.equal("#ffffff", picture:color(64 + side * 8, 83))
    end
  end)

  it("takes bounded work in a dense heap, and says that it left some out", function()
    local warn = stub(log, "warn")
    finally(function()
      warn:revert()
    end)
    shot({ floor(), flier(40, 10) })
    assert.stub(warn).was_not_called()
    local objects = { floor() }
    for index = 1, 1500 do
      objects[index + 1] = flier(40 + index % 7, 10 + index / 50, { radius = 6, color = "#f00" })
    end
    local picture = shot(objects)
    assert.is_true(channels(picture, 43, 90) < 100)
    assert.equal("r", hue(picture, 43, 60))
    assert.matches("more shadows than there is room for", warn.calls[1].vals[1])
  end)

  it("falls on an unseen floor but not on a sensor, and nothing unseen casts one", function()
    local paper = { layer = -1, components = { shape = { size = { 400, 400 } } } }
    local unseen = floor()
    unseen.components.shape.visible = false
    local ghost = flier(90, 30, { size = { 20, 10 }, visible = false })
    local picture = shot({ paper, unseen, flier(40, 30), ghost })
    assert.is_true(channels(picture, 40, 90) < 200)
    assert.equal("#ffffff", picture:color(90, 90))
    unseen.components.body.sensor = true
    assert.equal("#ffffff", shot({ paper, unseen, flier(40, 30) }):color(40, 90))
  end)
end)
