local rt, play = require("retrace"), require("retrace.testing")
local applying = require("retrace.tools.editing.applying")
local discarding = require("retrace.tools.editing.discarding")
local document = require("retrace.scene.document")
local retrace = require("retrace.app.retrace")
local saving = require("retrace.tools.editing.saving")
local structure = require("retrace.tools.editing.structure")
local support = require("tests.spec.editing.support")
local undo = require("retrace.tools.editing.undo")
local values = require("retrace.tools.editing.values")

local set, replaced, read = support.set, support.replaced, support.read

local MAIN, HERO, RUNNER =
  "assets/scenes/main.json", "assets/prefabs/hero.json", "scripts/runner.lua"
local TMX = table.concat({
  '<?xml version="1.0" encoding="UTF-8"?>',
  '<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">',
  ' <!-- <object id="1"/> -->',
  ' <objectgroup id="1" name="things">',
  '  <object id="1" name="bare" type="hero" x="10" y="20"/>',
  '  <object id="2" name="a > b" type="hero" x="30" y="40">',
  "   <properties>",
  '    <property name="speed" type="int" value="3"/>',
  "   </properties>",
  "   <point/>",
  "  </object>",
  " </objectgroup>",
  "</map>",
  "",
}, "\r\n")
local TMJ = [[
{ "type":"map", "orientation":"orthogonal", "width":4, "height":4, "tilewidth":16, "tileheight":16,
  "tilesets":[], "layers":[{ "type":"group", "name":"all", "layers":[
  { "type":"objectgroup", "name":"things", "objects":[
    { "id":7, "name":"first", "type":"hero", "x":10, "y":20 },
    { "id":8, "name":"second", "type":"hero", "x":10, "y":20,
      "properties":[{ "name":"runner.speed", "type":"float", "value":3 }] }] }] }] }
]]
local FILES = {
  [MAIN] = [=[{ "objects": [
  { "name": "level", "components": { "level": {} } },
  { "name": "twin", "prefab": "hero", "components": { "runner": { "speed": 2 } } },
  { "name": "lift", "position": [100, 400], "components": {
    "oscillator": { "frequency": [0, 0.25], "amplitude": 50 },
    "shape": { "points": [[0, 0], [9, 0], [0, 9]] } } }, // the lift
  { "name": "fan", "components": { "runner": { "idol": "lift" } } },
  { "components": { "tilemap": { "map": "maps/a.tmx" } } },
  { "components": { "tilemap": { "map": "maps/b.tmj" } } }
] }]=],
  [HERO] = [[{ "components": { "runner": { "speed": 80 } },
  "children": [{ "name": "hat", "components": { "shape": { "radius": 4 } } }] }]],
  [RUNNER] = [[
local rt = require("retrace")
local Runner = rt.behaviour({
  properties = { -- stamina = 0, "}"
    speed = 1,
    stamina = { default = 2 * 5, min = 0 },
    aim = rt.vec(1, 2),
    lean = { type = "angle", doc = "default = 3" },
    motto = "",
    idol = { type = "object" },
  },
  state = { began_at = 0 },
})
function Runner:start()
  self.began_at = self.speed
end
return Runner
]],
  ["scripts/level.lua"] = [[
local rt = require("retrace")
local Level = rt.behaviour({})
function Level:start()
  rt.spawn({ prefab = "hero" })
  self:after(0.1, "more")
end
function Level:more()
  rt.spawn({ name = "late", layer = 3, components = { runner = { speed = 4 } } })
end
return Level
]],
  ["assets/maps/a.tmx"] = TMX,
  ["assets/maps/b.tmj"] = TMJ,
  ["assets/scenes/other.json"] = '{ "objects": [] }',
}

local function runner(name)
  return rt.find(name):get("runner")
end

local function leave_and_return()
  for _, name in ipairs({ "other", "main" }) do
    rt.load_scene(name)
    play.step()
  end
end

describe("editing", function()
  local note

  before_each(function()
    note = stub(require("retrace.base.log"), "note")
    support.open(FILES)
  end)

  after_each(function()
    support.close()
    note:revert()
  end)

  it("takes the general way of spawning only for the object that has a tweaked part", function()
    local function spawn_heroes()
      local make, hats = spy.on(require("retrace.scene.recipes"), "make"), {}
      for at = 1, 3 do
        hats[at] = rt.spawn({ prefab = "hero" }):child("hat")
      end
      make:revert()
      return hats, #make.calls
    end
    assert(values.set(spawn_heroes()[2], "shape", "radius", 9))
    rt.load_scene("main")
    play.step()
    local hats, by_recipe = spawn_heroes()
    for at, radius in ipairs({ 4, 9, 4 }) do
      assert.equal(radius, hats[at]:get("shape").radius)
    end
    assert.equal(2, by_recipe)
  end)

  it("does not discard a reference apart from the new name that it follows", function()
    set("lift.name", "hoist")
    local changes = saving.pending()
    assert.matches("discard that change first", select(2, discarding.one(changes[2])))
    assert.matches(
      "discard that change first",
      select(2, values.set(rt.find("fan"), "runner", "idol", nil))
    )
    assert(discarding.one(changes[1]))
    assert.same({}, saving.pending())
  end)

  it("gives a component that comes back the new names of what it refers to", function()
    structure.remove_component(rt.find("fan"), "runner")
    set("lift.name", "hoist")
    assert(discarding.one(saving.pending()[1]))
    assert.equal(rt.find("hoist"), runner("fan").idol)
    support.save()
  end)

  it("does not get a removed component back from an older save", function()
    rt.find("level"):add("runner", { speed = 6 })
    assert(rt.save.write("old"))
    structure.remove_component(rt.find("lift"), "shape")
    assert(rt.save.load("old"))
    play.step()
    assert.is_nil(rt.find("lift"):get("shape"))
    assert.equal(6, runner("level").speed)
  end)

  describe("an object that no scene lists", function()
    it("keeps tweaks of its own fields through a load, unless play had changed them", function()
      local function load(slot)
        assert(rt.save.load(slot))
        play.step()
        return { rt.find("late").layer, rt.find("hero").layer, rt.find("hero").scale.x }
      end
      play.step(20)
      assert(rt.save.write("before"))
      set("late.layer", "5")
      set("hero.layer", "6")
      set("hero.scale", "1.1,1.1")
      local scale = rt.find("hero").scale.x
      assert(rt.save.write("after"))
      rt.find("late").layer = 9
      assert(rt.save.write("played"))
      assert.same({ 5, 6, scale }, load("before"))
      assert.same({ 9, 6, scale }, load("played"))
      assert.same({ 5, 6, scale }, load("after"))
      assert.same(3, #saving.pending())
      for _ = 1, 3 do
        assert(undo.back())
      end
      assert.same({ 3, 0, 1 }, load("after"))
    end)

    it("keeps its tweaks and its saved state when what spawned it is moved in the tree", function()
      set("hero.runner.speed", "33")
      assert(structure.move(document.entry_of(rt.find("level")), document.entry_of(rt.find("fan"))))
      runner("hero").began_at = 7
      assert(rt.save.write("moved"))
      retrace.restart()
      assert.same(33, runner("hero").began_at)
      assert(rt.save.load("moved"))
      play.step()
      assert.same({ 33, 7 }, { runner("hero").speed, runner("hero").began_at })
    end)

    it("has its tweaks before `start`, after a retrace, a restart and a return", function()
      play.step(20)
      for _, name in ipairs({ "hero", "late", "bare" }) do
        set(name .. ".runner.speed", "33")
      end
      set("late.layer", "5")
      assert(values.set(rt.find("hero").children[1], "shape", "radius", 9))
      for _, again in ipairs({ retrace.request, retrace.restart, leave_and_return }) do
        again()
        play.step(20)
        assert.same({ 33, 33, 33, 80, 5, 9 }, {
          runner("hero").began_at,
          runner("late").began_at,
          runner("bare").began_at,
          runner("first").began_at,
          rt.find("late").layer,
          rt.find("hero").children[1]:get("shape").radius,
        })
      end
      repeat
      until not undo.back()
      assert.same(
        { 80, 4, 3 },
        { runner("hero").speed, runner("late").speed, rt.find("late").layer }
      )
      assert.same({}, saving.pending())
    end)

    it("keeps its tweaks when a save is loaded, unless play had changed the value", function()
      local names = { "hero", "late", "bare" }
      local function speeds_after_loading(slot)
        assert(rt.save.load(slot))
        play.step()
        return { runner("hero").speed, runner("late").speed, runner("bare").speed }
      end
      local function set_all(speed)
        for _, name in ipairs(names) do
          set(name .. ".runner.speed", speed)
        end
      end
      play.step(20)
      assert(rt.save.write("plain"))
      set_all("33")
      assert(rt.save.write("tweaked"))
      for _, name in ipairs(names) do
        runner(name).speed = 5
      end
      assert(rt.save.write("slowed"))
      set_all("44")
      assert.same({ 44, 44, 44 }, speeds_after_loading("plain"))
      assert.same({ 44, 44, 44 }, speeds_after_loading("tweaked"))
      assert.same({ 5, 5, 5 }, speeds_after_loading("slowed"))
    end)

    it("is saved into its prefab, for every instance that does not say otherwise", function()
      set("hero.runner.speed", "33")
      assert(values.set(rt.find("hero").children[1], "shape", "radius", 9))
      assert.matches("retrace save %-%-to%-prefab", saving.save().refused[1])
      support.save("prefab")
      assert.equal(replaced(replaced(FILES[HERO], "80", "33"), "4 }", "9 }"), read(HERO))
      local future = rt.spawn({ prefab = "hero" }):get("runner")
      assert.same({ 33, 2, 33 }, { runner("bare").speed, runner("twin").speed, future.speed })
      undo.back()
      undo.back()
      assert.same({ FILES[HERO], 80, 33 }, { read(HERO), future.speed, runner("hero").speed })
    end)

    it("is saved into a TMX map, with no other byte changed", function()
      set("bare.runner.motto", 'a<"b">')
      set("bare.runner.aim", "3,4")
      set("bare.x", "15")
      set("a > b.runner.speed", "0.5")
      support.save()
      local properties = table.concat({
        'x="15" y="20">',
        "   <properties>",
        '    <property name="runner.aim" value="3,4"/>',
        '    <property name="runner.motto" value="a&lt;&quot;b&quot;&gt;"/>',
        "   </properties>",
        "  </object>",
      }, "\r\n")
      local expected = replaced(TMX, 'x="10" y="20"/>', properties)
      assert.equal(
        replaced(expected, '"int" value="3"', '"float" value="0.5"'),
        read("assets/maps/a.tmx")
      )
      play.load("main")
      assert.same(
        { 'a<"b">', 4, 15 },
        { runner("bare").motto, runner("bare").aim.y, rt.find("bare").x }
      )
    end)

    it("is saved into a map in that map's own encoding", function()
      local function utf16(text)
        return "\255\254" .. text:gsub("UTF%-8", "UTF-16"):gsub(".", "%0\0")
      end
      support.write("assets/maps/a.tmx", utf16(TMX))
      set("a > b.runner.speed", "4")
      support.save()
      local expected = replaced(TMX, '"int" value="3"', '"float" value="4"')
      assert.equal(utf16(expected), read("assets/maps/a.tmx"))
    end)

    it("says so when the script that spawns it would hide its prefab's value", function()
      rt.spawn({ name = "boss", prefab = "hero", components = { runner = { speed = 5 } } })
      set("boss.runner.speed", "6")
      local refused = saving.save("prefab").refused
      assert.matches("the script that spawns it gives this object its own", refused[1])
      assert.same({ 1, 6 }, { #refused, runner("boss").speed })
    end)

    it("is saved into a JSON map, also from another scene", function()
      set("first.runner.lean", "90deg")
      set("second.runner.speed", "6")
      rt.load_scene("other")
      play.step()
      support.save()
      local added =
        '20, "properties": [{ "name": "runner.lean", "type": "string", "value": "90deg" }] }'
      local expected = replaced(replaced(TMJ, "20 }", added), '"value":3', '"value":6')
      assert.equal(expected, read("assets/maps/b.tmj"))
      play.load("main")
      assert.same({ math.pi / 2, 6 }, { runner("first").lean, runner("second").speed })
    end)
  end)

  it("takes an override out of the scene when its value goes to the prefab", function()
    set("twin.runner.speed", "9")
    set("twin.x", "5")
    support.save("prefab")
    assert.equal(replaced(FILES[HERO], "80", "9"), read(HERO))
    assert.matches('{ "name": "twin", "prefab": "hero", "position": %[5, 0%] }', read(MAIN))
  end)

  it("makes tweaks a script's defaults, in its own text", function()
    set("fan.runner.stamina", "7")
    set("fan.runner.aim", "3,4")
    set("fan.runner.lean", "0.5")
    set("fan.runner.motto", '100% "sure"')
    support.save("default")
    local expected = replaced(replaced(FILES[RUNNER], "2 * 5", "7"), "(1, 2)", "(3, 4)")
    expected = replaced(expected, '= 3" }', '= 3", default = 0.5 }')
    assert.equal(replaced(expected, 'motto = ""', 'motto = "100% \\"sure\\""'), read(RUNNER))
    assert.same({ 7, FILES[MAIN] }, { runner("hero").stamina, read(MAIN) })
  end)

  it("says so when a prefab hides the new default", function()
    set("hero.runner.speed", "6")
    local file, problem = applying.apply(saving.pending()[1], "default")
    assert.same({ RUNNER, 6, 6 }, { file, runner("hero").speed, runner("fan").speed })
    assert.matches("its prefab gives this object its own", problem)
  end)

  it("brings back the polygon that another geometry replaced", function()
    set("lift.shape.length", "32")
    undo.back()
    assert.equal(3, #rt.find("lift"):get("shape").points)
    support.save()
    assert.equal(FILES[MAIN], read(MAIN))
  end)

  it("undoes a deletion after the game has been to another scene, and mends references", function()
    structure.delete(rt.find("lift"))
    leave_and_return()
    assert.equal("deleting lift", undo.back())
    assert.same({ rt.find("lift"), {} }, { runner("fan").idol, saving.pending() })
  end)

  it("keeps a child that was put back by hand when a save is loaded", function()
    local lift = document.entry_of(rt.find("lift"))
    structure.add({ name = "lamp" }, lift)
    retrace.restart()
    structure.delete(rt.find("lamp"))
    assert(rt.save.write("slot"))
    undo.back()
    assert(rt.save.load("slot"))
    play.step()
    assert.equal(rt.find("lift"), rt.find("lamp").parent)
  end)

  it("says that it cannot undo a change to an object that has left the file", function()
    set("twin.layer", "4")
    support.edit(MAIN, FILES[MAIN]:match('  { "name": "twin"[^\n]*'), "")
    assert.same(
      { nil, "Cannot undo twin.layer: the object is no longer in the file" },
      { undo.back() }
    )
  end)

  it("saves the track that an oscillator is shown on", function()
    play.step(40)
    set("lift.y", "300")
    local shown = rt.find("lift"):get("oscillator").origin.y
    support.save()
    play.load("main")
    play.step(40)
    assert.near(300, rt.find("lift").y, 0.001)
    assert.near(shown, rt.find("lift"):get("oscillator").origin.y, 0.001)
  end)

  it("shifts the start of an object that play has moved by just the drag", function()
    rt.find("fan").position = rt.vec(50, 500)
    values.begin_drag(rt.find("fan"))(rt.vec(3, 0))
    assert.same(
      { rt.vec(53, 500), rt.vec(3, 0) },
      { rt.find("fan").position, saving.pending()[1].value }
    )
  end)

  it("renames references with their object, as one step", function()
    set("lift.name", "hoist")
    support.save()
    assert.equal(FILES[MAIN]:gsub('"lift"', '"hoist"'), read(MAIN))
    undo.back()
    assert.equal(rt.find("lift"), runner("fan").idol)
    assert.matches("would be mixed up", select(2, values.rename(rt.find("lift"), "twin")))
  end)

  it("saves a new name with its references beside a change that is refused", function()
    set("lift.name", "hoist")
    structure.delete(rt.find("twin").children[1])
    assert.equal(1, #saving.save().refused)
    assert.equal(FILES[MAIN]:gsub('"lift"', '"hoist"'), read(MAIN))
  end)

  it("brings back just once a child that left a parent which was then deleted", function()
    local function entry(name)
      return document.entry_of(rt.find(name))
    end
    for _, name in ipairs({ "fan", "level" }) do
      assert(structure.move(entry(name), entry("twin")))
    end
    support.save()
    assert(structure.move(entry("fan"), nil))
    structure.delete(rt.find("level"))
    structure.delete(rt.find("twin"))
    support.save()
    undo.back()
    leave_and_return()
    assert.equal(1, #rt.find("twin").children)
    undo.back()
    undo.back()
    support.save()
    play.load("main")
    assert.equal(3, #rt.find("twin").children)
  end)

  it("writes a new object on as few lines as it fits", function()
    assert(structure.add({ prefab = "hero", position = { 1, 2 } }))
    support.save()
    assert.matches(
      '\n  { "name": "hero_2", "prefab": "hero", "position": %[1, 2%] }\n%]',
      read(MAIN)
    )
  end)

  it("moves an object's text as it was written", function()
    assert(structure.move(document.entry_of(rt.find("lift")), nil, document.current.children[1]))
    support.save()
    local lift = FILES[MAIN]:match('{ "name": "lift".-%] } } }')
    assert.equal('{ "objects": [\n  ' .. lift, read(MAIN):sub(1, #lift + 17))
  end)
end)
