local faults = require("retrace.base.faults")
local rt, play = require("retrace"), require("retrace.testing")
local support = require("tests.spec.tiled.support")

local layer, properties = support.layer, support.properties

local function object(attributes, ...)
  return ("<object %s>%s</object>"):format(attributes, properties(...))
end

local function level(objects, above)
  return support.map('<objectgroup name="things">' .. objects .. "</objectgroup>" .. (above or ""))
end

describe("a map's objects", function()
  setup(function()
    support.open()
    support.write(
      "assets/prefabs/box.json",
      [[{ "components": {
      "shape": { "size": [4, 4], "color": "#0000ff" }, "guard": { "speed": 5 } } }]]
    )
    local Guard = rt.behaviour({
      properties = {
        speed = 1,
        post = rt.vec(0, 0),
        friend = { type = "object" },
        tint = "#ffffff",
      },
      state = { steps = 0, saw_friend = false },
    })
    function Guard:start()
      self.saw_friend = self.friend ~= nil
    end
    play.define("guard", Guard)
  end)
  teardown(support.close)

  it("are spawned from a prefab, at their centres in the world", function()
    local box =
      object('class="box" x="10" y="20" width="8" height="6" rotation="90"', "speed:float=9")
    support.play(level(box), {}, { position = { 100, 0 } })
    local spawned = rt.find("box")
    assert.same({ rt.vec(107, 24), 9 }, { spawned.position, spawned:get("guard").speed })
    assert.equal(rt.vec(8, 6), spawned:get("shape").size)
    assert.near(math.pi / 2, spawned.angle, 1e-6)
  end)

  it("are spawned from a behaviour, with properties of every kind", function()
    local settings = { "post=3,4", "tint:color=#80ff0000", "tags=a, b", "body.type=static" }
    support.play(level(object('name="Ann" type="guard" width="8" height="8"', unpack(settings))))
    local ann = rt.find("Ann")
    assert.equal(rt.vec(3, 4), ann:get("guard").post)
    assert.same({ 1, 0, 0, 128 / 255 }, { unpack(ann:get("guard").tint) })
    assert.same({ { "a", "b" }, "static" }, { ann.tags, ann:get("body").type })
    assert.is_false(ann:get("shape").visible)
  end)

  it("refer to each other, and the scene refers to them, before anything starts", function()
    local first = object('id="1" name="one" type="guard"', "friend:object=2", "post:object=2")
    local watcher = { name = "watcher", components = { guard = { friend = "one" } } }
    support.play(level(first .. object('id="2" type="box" x="7"')), { objects = { watcher } })
    local guard = rt.find("one"):get("guard")
    assert.same({ rt.find("box"), rt.vec(7, 0) }, { guard.friend, guard.post })
    assert.is_true(guard.saw_friend and rt.find("watcher"):get("guard").saw_friend)
  end)

  it("carry their tiles with them, under the layers that Tiled has above", function()
    local tiles = object('type="guard" gid="1" y="16"') .. object('type="label" gid="3" y="32"')
    support.play(level(tiles, layer("", "0,0,2,0, 0,0,0,0, 0,0,0,0")))
    assert.equal("r.g./b.../....", support.seen())
    rt.find("guard"):teleport({ 40, 8 })
    assert.equal("..g./b.../....", support.seen())
  end)

  it("are left out, and come and go, with the objects property", function()
    local tilemap = support.play(level(object('type="box"') .. object('gid="3" y="32"')))
    tilemap.objects = false
    assert.same({ nil, "..../..../...." }, { rt.find("box"), support.seen() })
    tilemap.objects = true
    assert.is_not_nil(rt.find("box"))
  end)

  it("go when the map does", function()
    support.play(level(object('type="box"'))).object:destroy()
    play.step()
    assert.equal(0, rt.count())
  end)

  it("come back when the world rewinds past a change of map", function()
    support.write("assets/other.tmx", level(object('name="other" type="box"')))
    local floor = layer("", "0,0,0,0, 0,0,0,0, 1,1,1,1", "solid:bool=true")
    local tilemap =
      support.play(level(object('type="guard" gid="2" y="16"'), floor), { rewind = {} })
    local hash = play.hash()
    play.step(2)
    tilemap.map = "other.tmx"
    play.step(2)
    assert.same({ nil, 0 }, { rt.find("guard"), #rt.tagged("map_solid") })
    rt.rewind.start()
    play.step(6)
    rt.rewind.stop()
    assert.same({ hash, "g.../..../rrrr" }, { play.hash(), support.seen() })
  end)

  it("are found again by a saved game", function()
    local floor = layer("", "0,0,0,0, 0,0,0,0, 1,1,1,1", "solid:bool=true")
    support.write("assets/saved.tmx", level(object('type="box"') .. object('type="guard"'), floor))
    play.load("assets/saved.tmx")
    rt.find("box").x = 21
    rt.find("guard"):destroy()
    play.step()
    assert(rt.save.write("one"))
    play.step()
    local count = rt.count()
    assert(rt.save.load("one"))
    play.step()
    assert.same({ 21, nil, count }, { rt.find("box").x, rt.find("guard"), rt.count() })
  end)

  it("pass over notes", function()
    support.play(level(object('type="box"', "speed:float=2", "_why=to test", "_a.b=c")))
    assert.equal(2, rt.find("box"):get("guard").speed)
  end)

  it("may only inherit so much", function()
    local many = {}
    for index = 1, 1500 do
      many[index] = "p" .. index .. "=1"
    end
    local list = properties(unpack(many))
    support.write("assets/heavy.tx", "<template><object>" .. list .. "</object></template>")
    for _, text in ipairs({
      level(('<object template="heavy.tx"/>'):rep(1500)),
      support.map(
        "<objectgroup>" .. ('<object gid="1"/>'):rep(1500) .. "</objectgroup>",
        '<tile id="0">' .. list .. "</tile>"
      ),
      support.map(("<group>" .. list):rep(2) .. ("<group/>"):rep(1000) .. ("</group>"):rep(2)),
    }) do
      assert.error_matches(function()
        support.play(text)
      end, "limit of 2097152 properties and points")
    end
  end)

  it("name the place of a wrong property, and the nearest right one", function()
    assert.error_matches(function()
      support.play(level(object('id="7" type="box"', "sped:float=2")))
    end, 'assets/level.tmx: layer "things", object 7 %(box%): unknown property "sped".*"speed"')
    assert.error_matches(function()
      support.play(level(object('type="box"', "speed=fast")))
    end, 'guard.speed: .*"fast"')
  end)

  it("cannot spawn their own map for ever", function()
    assert.error_matches(function()
      support.play(level(object('type="box"', "tilemap.map=level.tmx")))
    end, "a map inside a map")
  end)

  describe("when the map is saved", function()
    local KEPT, TAKEN =
      object('id="1" name="kept" type="box"'), object('id="2" name="taken" type="box"')

    it("keep their play, and take just what changed", function()
      support.play(level(KEPT .. TAKEN .. object('id="3" name="erased" type="box"')))
      local kept = rt.find("kept")
      kept.x, kept:get("guard").steps = 30, 12
      rt.find("taken"):destroy()
      play.step()
      local faster = object('id="1" name="kept" type="box"', "speed:float=8")
      local floor = layer("", "0,0,0,0, 0,0,0,0, 1,1,1,1", "solid:bool=true")
      support.save(
        "assets/level.tmx",
        level(faster .. TAKEN .. object('id="4" name="new" type="box"'), floor)
      )
      play.step()
      assert.same({ 30, 12, 8 }, { kept.x, kept:get("guard").steps, kept:get("guard").speed })
      assert.is_nil(rt.find("taken") or rt.find("erased"))
      assert.is_not_nil(rt.find("new"))
      assert.same({ 1, "..../..../rrrr" }, { #rt.tagged("map_solid"), support.seen() })
    end)

    it("stay as they are while the file is broken", function()
      local complain = stub(require("retrace.base.log"), "error")
      support.play(level(KEPT))
      support.save("assets/level.tmx", level(TAKEN):sub(1, -20))
      complain:revert()
      assert.matches("cut short", faults.notices["assets/level.tmx"])
      assert.is_not_nil(rt.find("kept"))
      support.save("assets/level.tmx", level(TAKEN))
      assert.is_nil(faults.notices["assets/level.tmx"] or rt.find("kept"))
    end)
  end)
end)
