local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local colors = studio.colors

local MAP = [[
<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="clear.png" width="8" height="8"/></tileset>
 <layer name="walls" width="8" height="8">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <data encoding="csv">%s0,0,0,0,1,0,0,0%s</data></layer>
</map>]]

before_each(function()
  local row = ("."):rep(8)
  studio.open({
    ["assets/clear.png"] = studio.png(row, row, row, row, row, row, row, row),
    ["assets/room.tmx"] = MAP:format(("0,"):rep(24), (",0"):rep(32)),
    ["assets/scenes/next.json"] = {
      view = { size = { 64, 64 }, background = "#0f0" },
      objects = { { name = "door", components = { transition = {} } } },
    },
  })
end)

after_each(studio.close)

describe("lighting", function()
  -- A red lamp in a white room, to the left of one solid tile that spans 32..40 by 24..32.
  local function load(light)
    light.color, light.falloff, light.radius = "#f00", 0, light.radius or 60
    studio.load({
      { components = { tilemap = { map = "room.tmx" } } },
      { name = "lamp", position = { 8, 28 }, components = { light = light } },
      { layer = 1, components = { lighting = { ambient = "#003", depth = 4 } } },
    }, { background = "#fff" })
    return rt.find("lamp")
  end
  local LIT, DARK = "#ff0033", "#000033"

  it("lights what is in reach and a wall's face, but not what is behind a solid tile", function()
    load({})
    assert.equal(
      table.concat({ LIT, LIT, DARK, LIT, DARK }, " "),
      colors(studio.shot(), 20, 28, 33, 28, 50, 28, 50, 10, 63, 63)
    )
  end)

  it("has shadows from tagged shapes, but not from one that holds the light", function()
    load({}):add("shape", { radius = 3 })
    rt.find("lamp").tags = { "casts_shadow" }
    rt.spawn({
      position = { 8, 44 },
      tags = { "casts_shadow" },
      components = { shape = { length = 8 } },
    })
    assert.equal(DARK .. " " .. LIT, colors(studio.shot(), 8, 60, 8, 5))
  end)

  it("has no gap in a shadow when the light all but touches the wall", function()
    load({}).x = 31.9
    assert.equal(DARK .. " " .. DARK, colors(studio.shot(), 63, 28, 50, 50))
  end)

  it("has cones that turn with the object, and lights with no shadows", function()
    local lamp = load({ spread = "60deg", shadows = false })
    assert.equal(LIT .. " " .. DARK, colors(studio.shot(), 50, 28, 8, 60))
    lamp.angle = math.pi / 2
    assert.equal(DARK .. " " .. LIT, colors(studio.shot(), 50, 28, 8, 60))
    lamp.visible = false
    assert.equal(DARK, colors(studio.shot(), 8, 60))
  end)

  it("works through a second camera, and leaves the simulation alone", function()
    load({ flicker = 0 })
    rt.spawn({
      position = { 32, 32 },
      components = { camera = { area = { 32, 32, 32, 32 }, zoom = 0.5 } },
    })
    local hash = play.hash()
    assert.equal(LIT .. " " .. DARK, colors(studio.shot(), 42, 46, 57, 46))
    assert.equal(hash, play.hash())
  end)
end)

describe("a transition", function()
  for _, style in ipairs({ "fade", "iris", "wipe", "diamonds" }) do
    it("uncovers its scene, and covers it on the way out: " .. style, function()
      studio.load(
        { { components = { transition = { style = style, seconds = 0.2 } } } },
        { background = "#f00" }
      )
      assert.equal(0, (studio.ink(studio.shot())))
      play.step(13)
      local last = studio.ink(studio.shot())
      assert.equal(64 * 64, last)
      require("transition").go("next")
      play.step(3)
      for _ = 1, 3 do
        play.step(2)
        local seen = studio.ink(studio.shot())
        assert.is_true(seen < last and seen > 0)
        last = seen
      end
      play.step(4)
      assert.equal("next", rt.scene())
    end)
  end

  it("has an iris that opens on its focus, or in the middle once that is gone", function()
    studio.load({
      { name = "hero", position = { 6, 6 } },
      { components = { transition = { style = "iris", seconds = 1, focus = "hero" } } },
    }, { background = "#f00" })
    play.step(18)
    assert.equal("#ff0000 #000000", colors(studio.shot(), 6, 6, 32, 32))
    rt.find("hero"):destroy()
    play.step()
    assert.equal("#000000 #ff0000", colors(studio.shot(), 6, 6, 32, 32))
  end)

  it("refuses a wrong scene or override at once, at the caller's line", function()
    studio.load({})
    local go = require("transition").go
    studio.assert_raises(function()
      go("nxet")
    end, 'stock_spec.lua:%d+: .*"nxet".*"next"')
    studio.assert_raises(function()
      go("next", { ["door.transition.colour"] = "#00f" })
    end, "stock_spec.lua:%d+: .*colour")
    assert.same({}, rt.having("transition"))
    assert.is_true(rt.check_scene("next"))
    play.step(30)
    assert.are_not.equal("next", rt.scene())
  end)

  it("needs no object, passes on overrides, and runs in a pause", function()
    studio.load({})
    rt.pause()
    assert.is_false(require("transition").is_leaving())
    require("transition").go("next", { ["door.transition.color"] = "#00f" })
    assert.is_true(require("transition").is_leaving())
    require("transition").go("ignored")
    play.step(26)
    assert.equal("next", rt.scene())
    assert.is_true(select(3, studio.shot():rgb(5, 5)) > 200)
    play.step(26)
    assert.equal("#00ff00", studio.shot():color(5, 5))
  end)
end)
