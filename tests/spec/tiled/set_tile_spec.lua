local rt, play = require("retrace"), require("retrace.testing")
local support = require("tests.spec.tiled.support")

local GROUND = support.layer('name="ground"', ("2,"):rep(11) .. "2")
local WALLS =
  support.layer('name="walls"', "0,1,0,0, 0,1,0,0, 0,1,0,0", "solid:bool=true", "optic.kind=wall")
local FLOOR = {
  position = { 32, 24 },
  components = { shape = { size = { 64, 48 }, visible = false }, walkable = {} },
}

-- Tile 1 is a slope, tile 2 a disc, and tile 3 has a shape that is wider than its cell.
local SHAPED = [[
  <tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
  <tile id="2"><objectgroup><object x="2" y="2" width="12" height="12"><ellipse/></object></objectgroup></tile>
  <tile id="3"><objectgroup><object x="-6" y="0" width="28" height="9"/></objectgroup></tile>]]

local function level()
  return rt.find("map"):get("tilemap")
end

local function is_solid(x, y)
  return rt.physics.at_point({ x, y })[1] ~= nil
end

describe("changing tiles", function()
  before_each(support.open)
  after_each(support.close)

  local function open()
    return support.play(support.map(GROUND .. WALLS), { objects = { FLOOR } })
  end

  -- Whether bodies, beams and paths all get through the wall's middle cell.
  local function assert_open(is_open)
    assert.equal(is_open, not is_solid(24, 24))
    assert.equal(is_open, rt.laser.cast({ 4, 24 }, { 1, 0 }) == nil)
    assert.equal(is_open, rt.nav.path({ 8, 24 }, { 56, 24 }, 4) ~= nil)
    assert.equal(is_open and "ground" or "walls", level():tile(1, 1).layer)
  end

  it("refuses a misspelt flip", function()
    local map = open()
    assert.error_matches(function()
      map:set_tile(0, 0, { id = 1, flipx = true })
    end, 'unknown flip "flipx"; did you mean "flip_x"')
  end)

  it("says so if a fill's function takes the map away", function()
    local map = open()
    assert.error_matches(function()
      map:fill(0, 0, 1, 1, function()
        map.enabled = false
      end)
    end, "this tilemap is disabled")
  end)

  it("changes the picture, bodies, optics and paths at once", function()
    local map = open()
    local wall = map:tile(1, 1)
    assert_open(false)
    map:set_tile(1, 1, nil)
    assert_open(true)
    assert.is_true(is_solid(24, 8))
    map:set_tile(3, 0, { id = 2, tileset = "set" })
    map:set_tile(3, 2, 3, "ground")
    assert.equal("grgb/gggg/grgw", support.seen())
    map:set_tile(1, 1, wall)
    assert_open(false)
  end)

  it("keeps flips, and leaves other showings of the file alone", function()
    local map = open()
    local other = rt.spawn({ components = { tilemap = { map = "level.tmx" } } }):get("tilemap")
    map:set_tile(0, 0, { id = 3, flip_x = true, flip_diagonal = true })
    map:set_tile(2, 2, map:tile(0, 0))
    local tile = map:tile(2, 2)
    assert.same({ 3, true, nil, true }, { tile.id, tile.flip_x, tile.flip_y, tile.flip_diagonal })
    assert.equal(1, other:tile(2, 2).id)
  end)

  it("is hashed, and rewinds", function()
    support.play(support.map(GROUND .. WALLS), { objects = { FLOOR }, rewind = { seconds = 10 } })
    play.step(5)
    local before = play.hash()
    level():set_tile(0, 0, 3)
    assert.not_equal(before, play.hash())
    level():set_tile(1, 1, nil)
    play.step(5)
    rt.rewind.start()
    play.step(8)
    rt.rewind.stop()
    assert_open(false)
    assert.equal(1, level():tile(0, 0).id)
    level():set_tile(1, 0, nil)
    assert.same({ false, true }, { is_solid(24, 8), is_solid(24, 24) })
  end)

  it("outlasts an edit of the file, live and in a save", function()
    support.write("assets/level.tmx", support.map(GROUND .. WALLS))
    support.write(
      "assets/scenes/cave.json",
      rt.json.encode({
        view = { size = { 64, 48 }, background = "#000000", filter = "nearest" },
        objects = { { name = "map", components = { tilemap = { map = "level.tmx" } } }, FLOOR },
      })
    )
    play.load("cave")
    level():set_tile(1, 1, nil)
    level():set_tile(0, 0, 2, "walls")
    assert(rt.save.write("dug"))
    local edited = support.map(
      support.layer('name="new"', ("0,"):rep(11) .. "0")
        .. GROUND
        .. WALLS:gsub("0,1,0,0<", "0,1,0,4<")
    )
    edited = edited:gsub(
      "<tileset",
      '<tileset firstgid="9" name="more" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>%0'
    )
    support.save("assets/level.tmx", edited)
    for _ = 1, 2 do
      assert.equal("brgg/gggg/grgw", support.seen())
      assert_open(true)
      assert.same({ true, true, true }, { is_solid(8, 8), is_solid(24, 8), is_solid(56, 40) })
      level():fill(0, 0, 4, 3, nil, "walls")
      assert(rt.save.load("dug"))
      play.step()
    end
  end)

  it("is undone by clearing the state, or by another map", function()
    local map = open()
    map:set_tile(1, 1, nil)
    map.enabled = false
    map.enabled = true
    assert_open(true)
    map.tile_changes = nil
    assert_open(false)
    map:set_tile(1, 1, nil)
    support.write("assets/second.tmx", support.map(GROUND .. WALLS))
    map.map = "second.tmx"
    assert_open(false)
  end)

  for name, setup in pairs({
    ["that follow the grid"] = { kinds = 3, attributes = "" },
    ["that overhang their cells"] = { kinds = 4, attributes = "" },
    ["of an isometric map"] = { kinds = 1, attributes = 'orientation="isometric"' },
    ["of a crowded layer"] = { kinds = 2, attributes = "", side = 90 },
  }) do
    it("collides as a saved map would, with tiles " .. name, function()
      local side, cells = setup.side or 40, {}
      play.load({ objects = {} }, nil, 3)
      local function text()
        local layer =
          support.layer('offsetx="3.5" offsety="-2"', table.concat(cells, ","), "solid:bool=true")
        local header = ('<map %s width="%d" height="%d"'):format(setup.attributes, side, side)
        return (
          support
            .map(layer, setup.kinds > 1 and SHAPED or "")
            :gsub('<map width="4" height="3"', header)
        )
      end
      local function probe()
        local seen = {}
        for at = 1, 6000 do
          seen[at] = is_solid(at * 7.31 % (side * 16) + 0.013, at * 3.177 % (side * 16) + 0.007)
              and "#"
            or "."
        end
        return table.concat(seen)
      end
      for at = 1, side * side do
        cells[at] = at % (7 * side) < 2 * side and 1 or math.random(0, setup.kinds)
      end
      local map = support.play(text())
      for _ = 1, 150 do
        local column, row, kind =
          math.random(0, 30), math.random(5, 20), math.random(0, setup.kinds)
        cells[row * side + column + 1] = kind
        map:set_tile(column, row, kind > 0 and kind - 1 or nil)
      end
      local changed = probe()
      support.play(text())
      assert.equal(probe(), changed)
    end)
  end

  it("leaves the bodies of other chunks alone", function()
    local cells = ("1,0,"):rep(19) .. "1,0"
    local text = support
      .map(support.layer("", cells, "solid:bool=true"))
      :gsub('width="4" height="3"', 'width="40" height="1"')
    local map = support.play(text)
    local far = rt.physics.at_point({ 20 * 16 + 8, 8 })[1]
    map:set_tile(2, 0, nil)
    assert.equal(far, rt.physics.at_point({ 20 * 16 + 8, 8 })[1])
  end)

  it("reaches anywhere on an infinite map", function()
    local layer =
      '<layer><data encoding="csv"><chunk x="2" y="0" width="2" height="1">1,2</chunk></data></layer>'
    local map = support.play((support.map(layer):gsub("<map", '<map infinite="1"')))
    map:fill(-20, -1, 60, 3, function(column, row)
      return map:tile(column, row) or 3
    end)
    assert.equal("wwrg/wwww/....", support.seen())
    assert.same({ 3, 3 }, { map:tile(-20, -1).id, map:tile(39, 1).id })
  end)

  it("holds a different tile in every cell, time after time", function()
    local tileset = { image = "tiles.png", tile_size = 1 }
    local layout = { columns = 16, rows = 16, tile_size = 1, tilesets = { tileset } }
    play.load({ objects = { { name = "map", components = { tilemap = { layout = layout } } } } })
    for round = 0, 3 do
      level():fill(0, 0, 16, 15, function(column, row)
        return round * 256 + row * 16 + column
      end)
      level():set_tile(round, 15, round)
    end
    assert.same(
      { 768 + 37, 0, 3 },
      { level():tile(5, 2).id, level():tile(0, 15).id, level():tile(3, 15).id }
    )
  end)

  it("says what is wrong", function()
    local map = open()
    for complaint, given in pairs({
      ["column 4, row 0 is off the map"] = { 4, 0, 1 },
      ['the tileset "set" has no tile with the id 4'] = { 0, 0, 4 },
      ['unknown tileset "sett"; did you mean "set"'] = { 0, 0, { id = 1, tileset = "sett" } },
      ["expected a tile"] = { 0, 0, "wall" },
      ['unknown layer "wals"'] = { 0, 0, 1, "wals" },
    }) do
      assert.error_matches(function()
        map:set_tile(unpack(given))
      end, complaint, 1, true)
    end
    assert.is_nil(map.tile_changes)
  end)

  describe("on a map with no file", function()
    local LAYOUT = {
      columns = 4,
      rows = 3,
      tile_size = 16,
      tilesets = {
        {
          image = "tiles.png",
          tiles = { { id = 0, class = "rock", properties = { hardness = 3 } } },
        },
      },
      layers = {
        "ground",
        { name = "walls", solid = true, properties = { ["optic.kind"] = "wall" } },
      },
    }

    it("draws, collides, and is saved with the object that a script spawned", function()
      support.write(
        "assets/scenes/empty.json",
        rt.json.encode({
          view = { size = { 64, 48 }, background = "#000000", filter = "nearest" },
          objects = { FLOOR },
        })
      )
      play.load("empty")
      local map = rt.spawn({ name = "map", components = { tilemap = { layout = LAYOUT } } })
        :get("tilemap")
      map:fill(0, 0, 4, 3, 1, "ground")
      map:fill(1, 0, 1, 3, 0, "walls")
      assert(rt.save.write("made"))
      for _ = 1, 2 do
        assert.equal("grgg/grgg/grgg", support.seen())
        local tile = level():tile(1, 1)
        assert.same({ "tiles", "rock", 3 }, { tile.tileset, tile.class, tile.properties.hardness })
        assert_open(false)
        level():set_tile(1, 1, nil)
        assert_open(true)
        assert(rt.save.load("made"))
        play.step()
      end
    end)

    it("says what is wrong with the layout", function()
      play.load({ objects = {} })
      for complaint, layout in pairs({
        ['"tilesets" is missing'] = { columns = 1, rows = 1, tile_size = 8 },
        ['did you mean "columns"'] = { colums = 1 },
        ["layout: cannot load the tileset: assets/none.tsx does not exist"] = {
          columns = 1,
          rows = 1,
          tile_size = 8,
          tilesets = { "none.tsx" },
        },
        ["limit of 33554432 cells"] = { columns = 9000, rows = 9000, tile_size = 8, tilesets = {} },
      }) do
        assert.error_matches(function()
          rt.spawn({ components = { tilemap = { layout = layout } } })
        end, complaint, 1, true)
      end
    end)
  end)
end)
