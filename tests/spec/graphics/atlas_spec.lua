local display = require("retrace.features.display.window")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local C = native.C
local COLORS = { r = "#ff0000", g = "#00ff00", b = "#0000ff" }
local project, limit

before_each(function()
  project, limit = studio.open({}), C.renderer_texture_limit((display.renderer()))
  stub(log, "note")
end)

after_each(function()
  C.renderer_set_texture_limit(display.renderer(), limit)
  log.note:revert()
  studio.close()
end)

local function plain(letter, width, height)
  local rows = {}
  for row = 1, height do
    rows[row] = letter:rep(width)
  end
  return studio.png(unpack(rows))
end

local function letter_of(index)
  return ("rgb"):sub(index % 3 + 1, index % 3 + 1)
end

-- Fills the view with 64 tiles, each a picture of its own size. Every other one is cut into frames.
local function load_tiles()
  local objects = {}
  for index = 0, 63 do
    local name, width, height, columns =
      index .. ".png", 2 + index * 14 % 60, 1 + index * 11 % 50, 1 + index % 2
    project:change("assets/" .. name, plain(letter_of(index), width, height))
    objects[index + 1] = {
      position = { index % 8 * 8 + 4, math.floor(index / 8) * 8 + 4 },
      scale = { 8 * columns / width, 8 / height },
      components = { sprite = { image = name, columns = columns } },
    }
  end
  studio.load(objects, { y_sort = true })
end

local function assert_tiles()
  local picture = studio.shot()
  for y = 0, 63 do
    for x = 0, 63 do
      local wanted = COLORS[letter_of(math.floor(x / 8) + math.floor(y / 8) * 8)]
      assert(picture:color(x, y) == wanted, ("%d, %d is %s"):format(x, y, picture:color(x, y)))
    end
  end
end

describe("many pictures", function()
  it("take two draw calls at most, and never bleed into each other", function()
    load_tiles()
    assert_tiles()
    assert_tiles()
    assert.is_true(rt.stats().draw_calls <= 2)
  end)

  it("spill into further pages, and outlive many reloads", function()
    C.renderer_set_texture_limit(display.renderer(), 128)
    load_tiles()
    assert_tiles()
    for round = 1, 30 do
      project:change("assets/4.png", plain(round % 2 == 0 and "g" or "w", 58, 45))
      studio.shot()
    end
    assert_tiles()
  end)
end)

describe("the driver's limit on textures", function()
  before_each(function()
    C.renderer_set_texture_limit(display.renderer(), 64)
  end)

  it("costs a larger picture detail, with a warning", function()
    project:write("assets/strip.png", studio.png(("r"):rep(100) .. ("g"):rep(100)))
    local sprite = { image = "strip.png", columns = 2, frame = 1 }
    studio.load({ { position = { 32, 32 }, scale = { 0.5, 10 }, components = { sprite = sprite } } })
    assert.equal("#00ff00 #00ff00", studio.colors(studio.shot(), 8, 32, 55, 32))
    assert.matches("assets/strip.png is over .* limit of 64", log.note.calls[1].vals[1])
  end)

  it("costs a larger letter detail, but not its size", function()
    local function letter_ink()
      return (
        studio.ink(studio.paint(function()
          rt.draw.text("H", 0, -20, { size = 100, color = "#f00" })
        end))
      )
    end
    local reduced = letter_ink()
    C.renderer_set_texture_limit(display.renderer(), limit)
    local whole = letter_ink()
    assert.is_true(whole > 800)
    assert.near(whole, reduced, whole / 20)
    assert.not_equal(whole, reduced)
  end)

  it("is named by a larger canvas", function()
    studio.assert_raises(function()
      studio.paint(function()
        rt.draw.into(rt.draw.canvas("wide", 65, 1), rt.draw.clear)
      end)
    end, "limit of 64 pixels")
  end)
end)

describe("an object out of sight", function()
  it("is drawn as soon as any change brings it in", function()
    project:write("assets/small.png", plain("r", 4, 4))
    project:write("assets/large.png", plain("r", 700, 4))
    local changes = {
      function(object)
        object.x = 0
      end,
      function(object)
        object.scale = 200
      end,
      function(object)
        object.parent.x = 330
      end,
      function(object)
        object.parent.angle = math.pi
      end,
      function(object)
        object.position = { 0, 500, 500 }
      end,
      function(object)
        object:get("sprite").image = "large.png"
      end,
      function(object)
        object:get("sprite").anchor = { -80, 0.5 }
      end,
      function(object)
        object:add("shape", { glow = 900 })
      end,
      function()
        rt.camera.x = -300
      end,
      function()
        project:change("assets/small.png", plain("r", 700, 4))
      end,
    }
    for index, change in ipairs(changes) do
      local child =
        { name = "far", position = { -300, 0 }, components = { sprite = { image = "small.png" } } }
      studio.load({ { position = { index == 4 and -270 or 10, 32 }, children = { child } } })
      play.step()
      for _ = 1, 17 do -- long enough for its box to have been measured
        studio.shot()
      end
      assert.equal(0, (studio.ink(studio.shot())))
      change(rt.find("far"))
      assert.is_true(studio.ink(studio.shot()) > 0, "change " .. index)
    end
  end)

  it("is drawn as soon as its text reaches in", function()
    local changes = { text = ("W"):rep(40), size = 400, shadow_offset = { 320, 0 } }
    for key, value in pairs(changes) do
      local text = { text = "W", valign = "middle", shadow = "#fff" }
      studio.load({ { name = "far", position = { -300, 32 }, components = { text = text } } })
      play.step()
      for _ = 1, 17 do
        studio.shot()
      end
      assert.equal(0, (studio.ink(studio.shot())))
      rt.find("far"):get("text")[key] = value
      assert.is_true(studio.ink(studio.shot()) > 0, key)
    end
  end)

  it("is drawn while it crosses the view within a tick", function()
    studio.load({
      { position = { -968, 32 }, velocity = { 120000, 0 }, components = { shape = {} } },
    })
    play.step()
    assert.equal("#ffffff", studio.in_window(64, 64, 0.5):color(32, 32))
  end)
end)
