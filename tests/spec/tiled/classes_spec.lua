local rt, play = require("retrace"), require("retrace.testing")
local support = require("tests.spec.tiled.support")

local function member(name, kind, value, class)
  return { name = name, type = kind, value = value, propertyType = class }
end

local function project_file(gold)
  return rt.json.encode({
    propertyTypes = {
      { name = "Size", type = "enum", values = { "small", "large" }, storageType = "string" },
      {
        name = "Lock",
        type = "class",
        useAs = { "property" },
        members = {
          member("tint", "color", "#ff000000"),
          member("key", "object", 0),
          member("sound", "file", "assets/click.wav"),
          member("turns", "int", 1),
        },
      },
      {
        name = "Chest",
        type = "class",
        useAs = { "object", "tile", "property" },
        members = {
          member("gold", "int", gold),
          member("size", "string", "small", "Size"),
          member("lock", "class", { turns = 3 }, "Lock"),
        },
      },
      {
        name = "Walls",
        type = "class",
        useAs = { "layer" },
        members = { member("solid", "bool", true) },
      },
      {
        name = "runner",
        type = "class",
        members = {
          member("speed", "float", 7),
          member("aim", "string", ""),
          member("note", "string", "x"),
        },
      },
      {
        name = "Loop",
        type = "class",
        members = { member("again", "class", rt.json.object({}), "Loop") },
      },
    },
  })
end

local function objects(text)
  return support.map("<objectgroup>" .. text .. "</objectgroup>", '<tile id="0" type="Chest"/>')
end

describe("a Tiled project's classes", function()
  before_each(function()
    support.open()
    support.write("game.tiled-project", project_file(25))
  end)
  after_each(support.close)

  it("give defaults to objects, tiles and layers, under their own values", function()
    local things = '<objectgroup><object id="1" type="Chest"/><object id="2" gid="1">%s</object>'
      .. '<object id="3" type="Walls"/><object id="4" type="Loop"/></objectgroup>'
    local walls = support.layer('class="Walls"', ("1,"):rep(11) .. "1")
    local map = support.play(
      support.map(
        walls .. things:format(support.properties("gold:int=1")),
        '<tile id="0" type="Chest"/>'
      )
    )
    local lock = { tint = "#000000ff", sound = "click.wav", turns = 3 }
    assert.same({ gold = 25, size = "small", lock = lock }, map:markers(1)[1].properties)
    assert.same({ gold = 1, size = "small", lock = lock }, map:markers(2)[1].properties)
    assert.same({}, map:markers(3)[1].properties)
    assert.same({ 25, true }, { map:tile(0, 0).properties.gold, map:tile(0, 0).solid })
    support.save("game.tiled-project", project_file(30))
    assert.equal(30, map:markers(1)[1].properties.gold)
  end)

  it("type the members of a class in JSON as in XML", function()
    local lock =
      support.properties("tint:color=#80102030", "key:object=1", "sound:file=keys/brass.wav")
    local xml = '<object id="1"><properties><property name="loot" type="class" propertytype="Chest"><properties>'
      .. '<property name="lock" type="class" propertytype="Lock">'
      .. "%s</property></properties></property></properties></object>"
    local from_xml = support.play(objects(xml:format(lock))):markers(1)[1].properties
    local value = { lock = { tint = "#80102030", key = 1, sound = "keys/brass.wav" } }
    local object = {
      id = 1,
      properties = { { name = "loot", type = "class", propertytype = "Chest", value = value } },
    }
    local layers = { { type = "objectgroup", objects = { object } } }
    local json =
      rt.json.encode({ width = 1, height = 1, tilewidth = 8, tileheight = 8, layers = layers })
    assert.same(from_xml, support.play(json):markers(1)[1].properties)
    assert.same(
      { tint = "#10203080", key = { object = 1 }, sound = "keys/brass.wav", turns = 3 },
      from_xml.loot.lock
    )
  end)

  it("reach the objects that are spawned, where they fit", function()
    play.define("runner", rt.behaviour({ properties = { speed = 1, aim = rt.vec(1, 2) } }))
    support.play(objects('<object id="1" name="rex" type="runner"/>'))
    local runner = rt.find("rex"):get("runner")
    assert.same({ 7, rt.vec(1, 2) }, { runner.speed, runner.aim })
  end)
end)
