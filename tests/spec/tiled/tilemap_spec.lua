local rt, play = require("retrace"), require("retrace.testing")
local support = require("tests.spec.tiled.support")

local map, layer, properties = support.map, support.layer, support.properties
local SOLID = "solid:bool=true"
local FLOOR = layer('name="floor"', "0,0,0,0, 0,0,0,2, 1,1,1,1", SOLID)

describe("a tile map", function()
  setup(support.open)
  teardown(support.close)

  describe("is drawn", function()
    it("with its origin at the object, and without its hidden layers", function()
      local hidden = layer('visible="0"', "4,4,4,4, 4,4,4,4, 4,4,4,4")
      support.play(map(FLOOR .. hidden), {}, { position = { -16, -16 } })
      assert.equal("..g./rrr./....", support.seen())
    end)

    it("with its animations on the world's clock", function()
      local blink = [[<tile id="1"><animation><frame tileid="2" duration="100"/>
        <frame tileid="3" duration="100"/></animation></tile>]]
      support.play(map(FLOOR, blink))
      assert.equal("..../...b/rrrr", support.seen())
      play.step(6)
      assert.equal("..../...w/rrrr", support.seen())
    end)

    it("with parallax from where the camera began, or from the map's origin", function()
      local tilemap = support.play(map(layer('parallaxx="0.5"', "0,0,3,0, 0,0,0,0, 0,0,0,0")))
      assert.equal("..b./..../....", support.seen())
      rt.camera.x = rt.camera.x + 32
      assert.equal(".b../..../....", support.seen())
      tilemap.parallax = "origin"
      assert.equal("..b./..../....", support.seen())
      tilemap.parallax = "off"
      assert.equal("b.../..../....", support.seen())
    end)

    it("with an image layer repeated across the view", function()
      local image = '<imagelayer repeatx="1" offsetx="16"><image source="tiles.png"/></imagelayer>'
      support.play(map(image))
      assert.equal("wrgb/..../....", support.seen())
    end)

    it("with a layer above other objects when its layer property says so", function()
      local canopy = layer("", "2,0,0,0, 0,0,0,0, 0,0,0,0", "layer:int=1")
      local cover = { components = { shape = { size = { 200, 200 } } } }
      support.play(map(FLOOR .. canopy), { objects = { cover } })
      assert.equal("gwww/wwww/wwww", support.seen())
    end)
  end)

  describe("is solid", function()
    it("as one body for each floor, with nothing to catch on", function()
      local ground = layer("", "0,0,0,0, 0,0,0,0, 1,2,3,4", SOLID, "body.friction:float=0")
      local box = { shape = { size = { 8, 8 } }, body = { fixed_rotation = true } }
      local slider = { name = "box", position = { 5, 28 }, velocity = { 50, 0 }, components = box }
      support.play(map(ground), { gravity = { 0, 900 }, objects = { slider } })
      play.step(60)
      assert.equal(1, #rt.tagged("map_solid"))
      assert.near(55, rt.find("box").x, 0.1)
      assert.near(28, rt.find("box").y, 0.5)
    end)

    it("to walkers too", function()
      local room = { shape = { size = { 64, 48 } }, walkable = {} }
      local wall = layer("", "0,1,0,0, 0,1,0,0, 0,0,0,0", SOLID)
      support.play(map(wall), { objects = { { position = { 32, 24 }, components = room } } })
      local around = { rt.vec(8, 8), rt.vec(16, 32), rt.vec(32, 32), rt.vec(40, 8) }
      assert.same(around, rt.nav.path({ 8, 8 }, { 40, 8 }))
    end)

    it("where a tile has collision shapes, unless its layer says otherwise", function()
      local slope = [[<tile id="0"><objectgroup><object><polygon points="0,16 16,0 16,16"/>
        </object></objectgroup></tile>]]
      local scenery = layer("", "0,0,1,0, 0,0,0,0, 0,0,0,0", "solid:bool=false")
      support.play(map(layer("", "1,2,0,0, 0,0,0,0, 0,0,0,0") .. scenery, slope))
      local bodies = rt.tagged("map_solid")
      assert.equal(1, #bodies)
      assert.is_true(bodies[1]:contains({ 12, 12 }))
      assert.is_false(bodies[1]:contains({ 4, 4 }))
    end)

    it("where an object layer is", function()
      local shapes = '<object x="8" y="8" width="16" height="16"><ellipse/></object>'
      support.play(map("<objectgroup>" .. properties(SOLID) .. shapes .. "</objectgroup>"))
      local body = rt.tagged("map_solid")[1]
      assert.same({ rt.vec(16, 16), 8 }, { body.position, body:get("shape").radius })
    end)

    describe("in a few bodies, when it has thousands of pieces,", function()
      local SIDE = 100

      local function is_wall(column, row)
        return column % 2 == 1 and row % 2 == 1
      end

      local function play_pillars(tiles, others)
        local cells = {}
        for at = 0, SIDE * SIDE - 1 do
          cells[at + 1] = is_wall(at % SIDE, math.floor(at / SIDE)) and 1 or 0
        end
        local size = ('width="%d" height="%d"'):format(SIDE, SIDE)
        local pillars = layer(size, table.concat(cells, ","), SOLID, "optic.kind=wall")
        support.play(map(pillars, tiles), { gravity = { 0, 900 }, objects = others })
      end

      it("to lasers and points, in just its own cells", function()
        play_pillars()
        local bodies = rt.tagged("map_solid")
        assert.equal(16, #bodies)
        for cell = 0, SIDE - 1 do
          local middle, count = rt.vec(cell * 16 + 8, 7 * 16 + 8), 0
          for _, body in ipairs(bodies) do
            count = count + (body:contains(middle) and 1 or 0)
          end
          assert.equal(is_wall(cell, 7) and 1 or 0, count)
          local hit = rt.laser.cast({ middle.x, 648 }, { 0, 1 })
          assert.equal(is_wall(cell, 41) and 656 or nil, hit and math.floor(hit.point.y + 0.5))
        end
      end)

      it("to bodies, far from where they start", function()
        local box = { shape = { size = { 8, 8 } }, body = {} }
        play_pillars(nil, { { name = "box", position = { 24, 4 }, components = box } })
        play.step(30)
        assert.near(12, rt.find("box").y, 0.5)
        rt.find("box"):teleport({ 1496, 1476 })
        play.step(30)
        assert.near(1484, rt.find("box").y, 0.5)
      end)

      it("to walkers, round sloping tiles", function()
        local slope = [[<tile id="0"><objectgroup><object><polygon points="0,16 16,16 16,0"/>
          </object></objectgroup></tile>]]
        local room = { shape = { size = { 48, 48 } }, walkable = {} }
        play_pillars(slope, { { position = { 24, 24 }, components = room } })
        assert.equal(16, #rt.tagged("map_solid"))
        local around = { rt.vec(18, 18), rt.vec(32, 16), rt.vec(40, 20) }
        assert.same(around, rt.nav.path({ 18, 18 }, { 40, 20 }))
      end)
    end)

    it("only up to a limit on the corners of its shapes", function()
      local corners = {}
      for at = 1, 4096 do
        corners[at] = ("%d,%d"):format(at, 10 + at % 2)
      end
      corners[4096] = "2000,0"
      local saw =
        '<tile id="0"><objectgroup><object><polygon points="%s"/></object></objectgroup></tile>'
      assert.error_matches(function()
        support.play(map(layer("", ("1"):rep(12, ",")), saw:format(table.concat(corners, " "))))
      end, "past the limit on their corners")
    end)

    it("no longer, once it is disabled", function()
      support.play(map(FLOOR)).enabled = false
      assert.same({ 0, "..../..../...." }, { #rt.tagged("map_solid"), support.seen() })
    end)
  end)

  describe("answers", function()
    it("what is at a point", function()
      local lava = '<tile id="1" type="lava">' .. properties("heat:int=3") .. "</tile>"
      local tilemap = support.play(map(FLOOR, lava), {}, { position = { 100, 0 }, scale = 2 })
      assert.same({
        id = 1,
        tileset = "set",
        class = "lava",
        properties = { heat = 3 },
        layer = "floor",
        column = 3,
        row = 1,
        solid = true,
      }, tilemap:tile_at({ 200, 40 }))
      assert.is_nil(tilemap:tile_at({ 99, 80 }))
      assert.equal(0, tilemap:tile(0, 2, "floor").id)
      assert.same({ 3, 1 }, { tilemap:cell_at({ 200, 40 }) })
      assert.equal(rt.vec(212, 48), tilemap:cell_position(3, 1))
      assert.same({ 100, 0, 128, 96 }, tilemap:bounds())
      assert.equal(rt.vec(64, 48), tilemap:size())
      assert.error_matches(function()
        tilemap:tile(0, 0, "flor")
      end, 'unknown layer "flor".*"floor"')
    end)

    it("where its markers and paths are", function()
      local path = '<object name="patrol" x="4" y="4"><polyline points="0,0 10,5"/></object>'
      local tilemap = support.play(map('<objectgroup offsetx="1">' .. path .. "</objectgroup>"))
      assert.same({ rt.vec(5, 4), rt.vec(15, 9) }, tilemap:markers("patrol")[1].points)
    end)
  end)

  describe("is refused", function()
    local function assert_refused(text, pattern)
      assert.error_matches(function()
        support.play(text)
      end, pattern)
    end

    it("with a missing tileset", function()
      assert_refused(
        map('<tileset source="gone.tsx"/>'),
        "level.tmx:3:5: .*assets/gone.tsx does not"
      )
    end)

    it("when it would copy one picture for many transparent colours", function()
      local layers = ""
      for shade = 1, 5 do
        layers = layers
          .. ('<imagelayer><image source="tiles.png" trans="%06d"/></imagelayer>'):format(shade)
      end
      assert_refused(map(layers), "limit of 4 transparent colours")
    end)

    it("with any path that leaves the project", function()
      for _, path in ipairs({ "../../a", "/a", "C:\\a", "..\\..\\a" }) do
        assert_refused(map(('<tileset source="%s"/>'):format(path)), "outside the project")
        assert_refused(
          map(('<imagelayer><image source="%s"/></imagelayer>'):format(path)),
          "outside"
        )
      end
    end)
  end)

  it("finds a file whose letter case and slashes only suit Windows", function()
    support.write(
      "assets/Sets/敵é.tsx",
      '<tileset tilewidth="16" tileheight="16"><image source="..\\TILES.png"/></tileset>'
    )
    local warn = stub(require("retrace.base.log"), "warn")
    support.play(
      map(
        '<tileset firstgid="5" source="sets\\敵é.TSX"/>' .. layer("", "7,0,0,0, 0,0,0,0, 0,0,0,0")
      )
    )
    assert.stub(warn).was.called()
    warn:revert()
    assert.equal("b.../..../....", support.seen())
  end)
end)
