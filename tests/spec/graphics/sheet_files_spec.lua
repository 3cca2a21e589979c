local rt, play = require("retrace"), require("retrace.testing")
local ase = require("tests.spec.graphics.ase_writer")
local sheets = require("retrace.features.display.sheets")
local studio = require("tests.spec.graphics.studio")
local support = require("tests.spec.tiled.support")

local LETTERS =
  { ["#ff0000"] = "r", ["#00ff00"] = "g", ["#0000ff"] = "b", ["#ffffff"] = "w", ["#000000"] = "." }

-- Shows a sprite with its top left at the origin of a view of 4 x 2 pixels.
local function show(file, contents, sprite)
  support.write("assets/" .. file, contents)
  sprite = sprite or {}
  sprite.image, sprite.anchor = file, sprite.anchor or { 0, 0 }
  play.load({
    view = { size = { 4, 2 }, background = "#000000", filter = "nearest" },
    objects = { { name = "thing", components = { sprite = sprite } } },
  })
  return rt.find("thing"):get("sprite")
end

-- The view as letters, with "/" between its rows.
local function seen()
  local picture, letters = studio.shot(), ""
  for at = 0, 7 do
    local color = picture:color(at % 4, math.floor(at / 4))
    letters = letters .. (at == 4 and "/" or "") .. (LETTERS[color] or color)
  end
  return letters
end

describe("sheets as tools save them:", function()
  before_each(support.open)
  after_each(support.close)

  local function export(frames, tags)
    return rt.json.encode({ frames = frames, meta = { image = "packed.png", frameTags = tags } })
  end

  it("a rotated frame stands upright, and flips", function()
    support.write("assets/packed.png", studio.png("wr", ".g", ".b"))
    local frame = { frame = { x = 0, y = 0, w = 3, h = 2 }, rotated = true }
    local sprite = show("turned.json", export({ frame }))
    assert.equal("rgb./w...", seen())
    sprite.flip_x, sprite.anchor = true, { 1, 0 }
    assert.equal("bgr./..w.", seen())
  end)

  it("inner padding moves nothing", function()
    support.write("assets/packed.png", studio.png("....", ".rg.", "...."))
    local sprite = show(
      "padded.json",
      export({
        {
          frame = { x = 0, y = 0, w = 4, h = 3 },
          spriteSourceSize = { x = 1, y = 1, w = 2, h = 1 },
          sourceSize = { w = 4, h = 2 },
        },
      })
    )
    assert.equal("..../.rg.", seen())
    assert.equal(rt.vec(4, 2), sprite:frame_size())
  end)

  -- The sprite has the frames 0 to 5, with the tags idle on 0 and 1, and walk on 3 to 5.
  for name, case in pairs({
    ["empty frames"] = { { "s 0.ase", "s 2.ase", "s 3.ase", "s 5.ase" }, 0, 0, 2, 3 },
    ["an empty first frame"] = {
      { "s 1.ase", "s 2.ase", "s 3.ase", "s 4.ase", "s 5.ase" },
      0,
      0,
      2,
      4,
    },
    ["empty frames, named from 1"] = { { "s1", "s2", "s5", "s6" }, 0, 1, 2, 3 },
    ["nothing, named from 1"] = { { "1", "2", "3", "4", "5", "6" }, 0, 1, 3, 5 },
    ["untagged frames"] = {
      { "s #idle 0.ase", "s #idle 1.ase", "s #walk 0.ase", "s #walk 1.ase", "s #walk 2.ase" },
      0,
      1,
      2,
      4,
    },
  }) do
    it("tags fit an export that leaves out " .. name, function()
      local frames = {}
      for at, filename in ipairs(case[1]) do
        frames[at] = { filename = filename, frame = { x = at, y = 0, w = 1, h = 1 } }
      end
      support.write("assets/packed.png", support.sheet())
      show(
        "gaps.json",
        export(frames, { { name = "idle", from = 0, to = 1 }, { name = "walk", from = 3, to = 5 } })
      )
      local tags = sheets.get("gaps.json").tags
      assert.same(
        { unpack(case, 2) },
        { tags.idle.from, tags.idle.to, tags.walk.from, tags.walk.to }
      )
    end)
  end

  it("frames whose keys were sorted as text play in the order of their numbers", function()
    local frames = {}
    for number = 0, 10 do
      frames[("s %d.ase"):format(number)] = { frame = { x = number, y = 0, w = 1, h = 1 } }
    end
    support.write("assets/packed.png", studio.png("rrgrrrrrrrb"))
    show(
      "sorted.json",
      export(frames, { { name = "third", from = 2, to = 2 } }),
      { animation = "third" }
    )
    assert.equal("g.../....", seen())
  end)

  describe("an .aseprite file", function()
    local function cel(layer, letters, options)
      return ase.cel(layer, #letters, 1, ase.paint(letters), options)
    end

    local function still(header, chunks)
      header[1], header[2] = 4, 2
      show("still.aseprite", ase.file(header, chunks))
      return seen()
    end

    it("plays its tags, with linked and empty frames, and reloads", function()
      local function walker(letters)
        return ase.file(
          { 4, 2 },
          { ase.layer(), ase.tags({ "walk", 1, 3, 1, 1 }), cel(0, letters, { x = -1, y = 1 }) },
          { cel(0, "b", { x = 3, is_raw = true }), milliseconds = 50 },
          { milliseconds = 200 },
          { ase.link(0, 0, { x = 1 }) }
        )
      end
      local sprite = show("hero.aseprite", walker("wrg"))
      assert.same({ "..../rg..", rt.vec(4, 2) }, { seen(), sprite:frame_size() })
      sprite:play("walk")
      for _, step in ipairs({ { 1, ".wrg/...." }, { 6, "..../...." }, { 12, "...b/...." } }) do
        play.step(step[1])
        assert.equal(step[2], seen())
      end
      play.step(3)
      assert.is_true(sprite:finished())
      sprite.frame = 0
      support.save("assets/hero.aseprite", walker("wbbbb"))
      assert.equal("..../bbbb", seen())
    end)

    it("leaves out hidden and reference layers, and follows z-indices", function()
      assert.equal(
        "bgr./....",
        still({}, {
          ase.layer(),
          ase.layer(),
          ase.layer(),
          ase.layer({ is_group = true, flags = 0 }),
          ase.layer({ depth = 1 }),
          ase.layer({ flags = 65 }),
          cel(0, "b", { z = 2 }),
          cel(1, "gg"),
          cel(2, "rrr", { z = -1 }),
          cel(4, "wwww"),
          cel(5, "wwww"),
        })
      )
    end)

    it("blends layers, and groups where the file says so", function()
      local chunks = {
        ase.layer(),
        ase.layer({ blend = 1 }),
        ase.layer({ blend = 16 }),
        ase.layer({ is_group = true, opacity = 51 }),
        ase.layer({ depth = 1 }),
        cel(0, "wr"),
        cel(1, "g.b"),
        cel(2, ".g"),
        cel(4, "w", { x = 3 }),
      }
      assert.equal("g#ffff00bw/....", still({}, chunks))
      assert.equal("g#ffff00b#333333/....", still({ flags = 3 }, chunks))
    end)

    it("may be indexed or grey", function()
      local pixels = ase.cel(0, 3, 1, "\0\1\2")
      local indexed = { bits = 8, transparent = 1 }
      assert.equal(
        "r.b./....",
        still(indexed, { ase.palette("rgb"), ase.old_palette("www"), ase.layer(), pixels })
      )
      assert.equal(
        "rgb./....",
        still(indexed, { ase.old_palette("rgb"), ase.layer({ flags = 9 }), pixels })
      )
      assert.equal(
        "w.../....",
        still({ bits = 16 }, { ase.layer(), ase.cel(0, 2, 1, "\255\255\255\0") })
      )
    end)

    it("may have tilemap layers", function()
      assert.equal(
        "grrb/wbgw",
        still({}, {
          ase.tileset(7, 2, 2, ase.paint("....rgbw")),
          ase.layer({ tileset = 7 }),
          ase.tilemap(0, 2, { 1 + ase.FLIP_X, 1 + ase.FLIP_DIAGONAL }),
        })
      )
    end)

    it("is refused wherever it is cut short", function()
      local whole = ase.file({ 4, 2 }, { ase.layer(), cel(0, "rgb") })
      local pictures = require("retrace.features.display.pictures")
      assert.is_nil(pictures.problem_with(whole))
      for size = 0, #whole - 1 do
        assert.matches("cut short", pictures.problem_with(whole:sub(1, size)))
      end
      assert.matches("limit of 16384", pictures.problem_with(ase.file({ 20000, 1 }, {})))
    end)
  end)
end)
