-- Trials of the samples about physics, Recall, lasers, paths and maps.
local assert = require("luassert")
local play = require("retrace.testing")
local rt = require("retrace")
local try = require("tests.e2e.manual.try")

local function solid(body)
  return { components = { shape = {}, body = body } }
end

local function ball_above()
  local components = { shape = { radius = 4 }, body = {} }
  return { name = "ball", position = { 0, -40 }, velocity = { 0, 120 }, components = components }
end

local function optic(kind)
  return { position = { 100, 0 }, components = { shape = {}, optic = { kind = kind } } }
end

local function cave()
  return { name = "level", components = { tilemap = { map = "maps/cave.tmx" } } }
end

-- The last run of a beam that meets the sample's class of this name.
local function routed_by(code, class)
  local method = code:match("function " .. class .. ":.-\nend\n")
  local router = try.behaviour(method, nil, optic("custom"))
  router.twin, router.tint = rt.spawn({ position = { 0, 500 } }), "#ff0000"
  return table.remove(rt.laser.trace({ 0, 0 }, { 1, 0 }))
end

return {
  {
    "physics",
    "Plate:on_contact",
    function(code)
      local sensor = solid({ type = "static", sensor = true })
      local plate = try.behaviour(code, "{ state = { load = 0 } }", sensor, ball_above())
      play.step(20)
      assert.equal(1, plate.load)
      play.step(20)
      assert.equal(0, plate.load)
    end,
  },
  {
    "physics",
    "Sign:on_joint_break",
    function(code)
      local sign = try.json(try.sample("physics", '"name": "sign"'))
      try.behaviour(code, nil, sign).object.velocity = { 0, 5000 }
      play.step(5)
    end,
  },
  {
    "platformers",
    "Trampoline:on_contact",
    function(code)
      try.behaviour(code, nil, solid({ type = "static" }), ball_above())
      play.step(20)
      assert.near(-1000, rt.find("ball").velocity.y, 1)
    end,
  },
  {
    "recall",
    "Fuse:on_recall_end",
    function(code)
      local object = { velocity = { 60, 0 }, components = { history = {} } }
      local fuse = try.behaviour(code, "{ state = { burnt = 3 } }", object)
      play.step(60)
      fuse.object:recall()
      play.step(70)
      assert.near(2, fuse.burnt, 0.05)
    end,
  },
  {
    "lasers",
    "Sensor:on_beam_enter",
    function(code)
      local gun = { name = "gun", components = { laser = {} } }
      local sensor = try.behaviour(code, nil, optic("wall"), gun)
      sensor.door = rt.spawn({})
      play.step(2)
      assert.is_false(sensor.door.active)
      rt.find("gun"):get("laser").firing = false
      play.step(2)
      assert.is_true(sensor.door.active)
    end,
  },
  {
    "lasers",
    "Portal:route_beam",
    function(code)
      assert.near(500, routed_by(code, "Portal").to.y, 0.01)
      assert.near(10000, routed_by(code, "OneWayGate").to.x, 0.01)
      assert.equal(0, routed_by(code, "Filter").color.g)
    end,
  },
  {
    "lasers",
    "rt.laser.cast(",
    function(code)
      try.scene(optic("wall"))
      local hit = try.statements(code, { self = { object = rt.spawn({}) } }, "hit")
      assert.near(84, hit.distance, 0.01)
    end,
  },
  {
    "navigation",
    "rt.nav.path(",
    function(code)
      play.load(try.json(try.sample("navigation", '"walkable"')))
      local hero = { object = rt.find("hero") }
      try.statements(code, { self = hero })
      assert.is_true(math.abs(hero.next_corner.y - 360) > 90)
    end,
  },
  {
    "navigation",
    "Chest:on_interact",
    function(code)
      local chest = try.behaviour(code, nil, { children = { { name = "lid" } } })
      chest.object:send("on_interact")
      play.step(60)
      assert.is_true(chest:is_busy())
      play.step(40)
      assert.is_false(chest:is_busy())
    end,
  },
  {
    "tiled",
    "map:tile_at(",
    function(code)
      try.scene(cave())
      local hero = { object = rt.spawn({ position = { 8, 8 } }) }
      function hero:hurt(heat)
        self.heat = heat
      end
      try.statements(code, { self = hero })
      assert.equal(3, hero.heat)
    end,
  },
  {
    "tiled",
    "dig it out",
    function(code)
      try.scene(cave())
      play.point(8, 8)
      play.step()
      local map = try.statements(code, {}, "map")
      assert.is_nil(map:tile(0, 0))
      assert.equal("lava", map:tile(1, 0).class)
    end,
  },
  {
    "tiled",
    "local COLUMNS",
    function(code)
      local map = try.statements(code, {}, "map")
      assert.equal(2, map:tile(5, 5, "pits").id)
      assert.is_not_nil(rt.nav.nearest({ 88, 88 }))
      assert.is_nil(rt.nav.path({ 88, 88 }, { 89, 89 }))
    end,
  },
  {
    "tiled",
    "cannot load the tileset",
    function(message)
      local good = rt.files.read("assets/maps/cave.tmx")
      local bad = good:gsub("<tileset.*</tileset>", '<tileset firstgid="1" source="rocks.tsx"/>')
      try.write("assets/maps/cave.tmx", '<?xml version="1.0"?>\n' .. bad)
      local _, problem = pcall(try.scene, cave())
      try.write("assets/maps/cave.tmx", good)
      assert.matches(message:match("[^\n]+"), tostring(problem), 1, true)
    end,
  },
}
