-- Saves of maps that play has changed.
local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")
local support = require("tests.spec.tiled.support")

local WALLS = support.layer('name="walls"', "1,1,0,1,0,0,0,0,1,1,1,1", "solid:bool=true")
local NEST = '<objectgroup><object id="1" class="nest" x="%d" y="8"><point/></object></objectgroup>'

local function assert_loads_the_same()
  play.step()
  local hash = play.hash()
  assert(rt.save.write("map"))
  assert(rt.save.load("map"))
  play.step()
  assert.equal(hash, play.hash())
end

local function solid_cells()
  local cells = ""
  for at = 0, 11 do
    cells = cells .. #rt.physics.at_point({ at % 4 * 16 + 8, math.floor(at / 4) * 16 + 8 })
  end
  return cells
end

describe("a save of a map", function()
  before_each(support.open)
  after_each(support.close)

  it("has its walls after digging was undone", function()
    local map = support.play(support.map(WALLS))
    map:set_tile(0, 0, nil)
    play.step()
    map.tile_changes = nil
    for _ = 1, 2 do
      assert_loads_the_same()
      assert.equal("110100001111", solid_cells())
    end
  end)

  it("loads after a change of map was rewound, and the first was dug", function()
    support.write("assets/other.tmx", support.map(""))
    local posts = support.layer('name="posts"', "0,0,0,0,1,0,0,1,0,0,0,0", "solid:bool=true")
    local map = support.play(support.map(WALLS .. posts), { rewind = {} })
    play.step(2)
    map.map = "other.tmx"
    play.step()
    rt.rewind.start()
    play.step(2)
    rt.rewind.stop()
    map:set_tile(0, 1, nil)
    assert_loads_the_same()
    assert.equal("110100011111", solid_cells())
  end)

  it("loads after it was changed for one whose objects have the same ids", function()
    support.write("assets/prefabs/egg.json", '{ "name": "egg", "children": [{ "name": "yolk" }] }')
    support.write("assets/other.tmx", support.map(WALLS .. NEST:format(40)))
    define("nest", {
      start = function(self)
        rt.spawn({ prefab = "egg", position = self.object.position })
      end,
      on_destroy = function()
        local score = rt.shared("score", { lost = 0 })
        score.lost = score.lost + 1
      end,
    })
    support.play(support.map(WALLS .. NEST:format(8)))
    for at, file in ipairs({ "other.tmx", "level.tmx", "other.tmx" }) do
      rt.find("map"):get("tilemap").map = file
      assert_loads_the_same()
      assert.equal(at, rt.shared("score", { lost = 0 }).lost)
      assert.equal(8, rt.find("yolk").world_position.x)
    end
  end)
end)
