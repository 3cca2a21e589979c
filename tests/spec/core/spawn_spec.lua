local collector = require("retrace.base.collector")
local define = require("tests.spec.support.define")
local document = require("retrace.scene.document")
local json = require("retrace.base.json")
local origins = require("retrace.core.objects.origins")
local plans = require("retrace.scene.plans")
local recipes = require("retrace.scene.recipes")
local rt, play = require("retrace"), require("retrace.testing")
local store = require("retrace.core.store")
local support = require("tests.spec.editing.support")

local function script(order)
  return ([[
local rt = require("retrace")
local Script = rt.behaviour({
  order = %d,
  properties = { power = 1, list = { 1, 2 }, target = { type = "object" } },
  state = { started = 0 },
})
function Script:start()
  for _, component in pairs(self.object.components) do
    self.started = math.max(self.started, rawget(component, "started") or 0)
  end
  self.started = self.started + 1
end
return Script
]]):format(order)
end

local FILES = {
  ["assets/scenes/main.json"] = '{ "objects": [{ "name": "gun" }] }',
  ["assets/prefabs/shot.json"] = [[{ "layer": 2, "tags": ["shot"], "angle": 1, "components":
    { "shape": { "radius": 3 }, "early": { "power": 5, "target": "gun" }, "late": {} } }]],
  ["assets/prefabs/heavy.json"] = '{ "prefab": "shot", "components": { "body": { "mass": 9 } } }',
  ["assets/prefabs/ship.json"] = [[{ "components": { "early": { "target": "tip" } }, "children": [
    { "name": "wing", "position": [1, 2], "children": [{ "name": "tip", "prefab": "shot" }] },
    { "name": "wing", "active": false, "components": { "late": { "target": "ship" } } },
    { "components": { "shape": {} } }, {} ] }]],
  ["assets/prefabs/bare.json"] = "{}",
  ["scripts/early.lua"] = script(1),
  ["scripts/late.lua"] = script(2),
}

local DESCRIPTIONS = {
  {},
  { name = "a", tags = { "x", "y", "x" }, scale = 2, angle = "90deg", visible = false },
  { components = { late = { target = "gun", list = { { 1 } } }, shape = { color = "#f00" } } },
  { prefab = "bare" },
  { prefab = "shot" },
  { prefab = "shot", position = { 1, 2 }, velocity = rt.vec(3, 4), layer = 7, parent = "gun" },
  { prefab = "shot", components = { shape = { size = { 4, 4 } }, early = { power = 6 } } },
  { prefab = "heavy", name = "b", active = false },
  { prefab = "ship" },
  { prefab = "ship", parent = "gun", tags = { "y", "x" }, components = { late = { power = 2 } } },
  { prefab = "shot", components = { shape = { radius = json.null }, body = {} } },
  { components = { shape = {}, body = {}, sprite = {} } },
  { components = { shape = { radius = 2, glow = 0 } } },
  { components = { shape = { radius = 2, glow = -1 / math.huge } } },
  { components = { shape = { radius = 3, glow = 1 } } },
  { components = { shape = { radius = -3, glow = 1 } } },
  { components = { shape = 3 } },
  { components = { { "shape" } } },
  { tags = { "x", 1 } },
  { prefab = "shot", position = "1, 2", scale = { 2, 3 } },
  { prefab = "shot", position = { 1, 0 / 0 } },
  { prefab = "shot", position = "here" },
  { prefab = "shot", postion = { 0, 0 } },
  { prefab = "shot", parent = "nobody" },
  { prefab = "shot", components = { shape = { radius = 1, length = 2 } } },
  { prefab = "shot", components = { early = { started = 3 } } },
  { prefab = "sho" },
  { components = { late = { target = "nobody" } } },
  { components = { sprite = { columns = 4000, rows = 4000 } } },
  { "shot" },
  { components = { shape = { radius = json.null, length = 2 } } },
  { components = { shape = { radius = 1, length = 2 } } },
  { name = json.null, layer = 1 },
  { name = "named", layer = 1 },
  { children = {} },
  { prefab = "shot", children = {} },
  { children = { {}, { name = "a", components = { early = { target = "b" } } }, { name = "b" } } },
  { children = { {}, { name = "c", components = { early = { target = "b" } } }, { name = "b" } } },
  {
    components = { shape = { radius = 1 } },
    children = { { components = { shape = { radius = 2 } } } },
  },
  { parent = "gun", children = { { prefab = "ship", position = { 1, 2 } }, { prefab = "shot" } } },
  { parent = "gun", children = { { prefab = "bare", position = { 1, 2 } }, { prefab = "shot" } } },
  { prefab = "shot", children = { { angle = 2, components = { late = { power = 3 } } } } },
  { prefab = "ship", children = { { name = "wing", layer = 3, components = { shape = {} } } } },
  { prefab = "ship", children = { { name = "sail", layer = 3, components = { shape = {} } } } },
  {
    prefab = "ship",
    children = { { name = "wing" }, { name = "wing" }, { name = "wing", prefab = "shot" } },
  },
  { prefab = "ship", children = { { name = "wing", children = { { name = "tip", layer = 5 } } } } },
  { children = { { components = { shape = { radius = 1 } } } } },
  { children = { { components = { shape = { radius = -1 } } } } },
  { children = { { parent = "gun" } } },
  { children = { { prefab = "sho" } } },
  { children = { { name = {} } } },
  { children = { {}, extra = {} } },
  { children = { 3 } },
  { children = "none" },
}

local function account_of(object)
  local account = { origin = origins.key(object), prefab = object.prefab, tallies = {} }
  for label, tally in pairs(origins.tallies(object.slot) or {}) do
    account.tallies[label] = tally.count
  end
  local entry = document.entry_of(object)
  account.parent = entry.parent and origins.key(entry.parent.object)
  account.authored, account.fields = document.values(entry).components, entry.base.fields
  account.children = #entry.children
  return account
end

-- All that can be told of spawning each description again and again.
local function outcomes()
  play.load("main")
  local found = {}
  for _, raw in ipairs(DESCRIPTIONS) do
    for _ = 1, 10 do
      local ok, object = pcall(rt.spawn, raw)
      local outcome = { error = not ok and object, count = rt.count(), hash = play.hash() }
      for _, part in ipairs(ok and store.tree(object.slot) or {}) do
        table.insert(outcome, account_of(part))
      end
      table.insert(found, outcome)
    end
  end
  return found
end

describe("a compiled spawn", function()
  local note

  before_each(function()
    note = stub(require("retrace.base.log"), "note")
    support.open(FILES)
  end)

  after_each(function()
    support.close()
    note:revert()
  end)

  local function shots(count, raw)
    local list = {}
    for at = 1, count do
      list[at] = rt.spawn(raw or { prefab = "shot" })
    end
    return list
  end

  it("gives the same objects, origins and errors as the general way", function()
    local make, made, runs = recipes.make, 0, {}
    finally(function()
      recipes.make = make
    end)
    for at, is_compiled in ipairs({ true, false }) do
      recipes.make = function(raw)
        local object = is_compiled and make(raw) or nil
        made = made + (object and 1 or 0)
        return object
      end
      runs[at] = outcomes()
    end
    assert.same(runs[2], runs[1])
    assert.is_true(made >= 170)
  end)

  it("shares nothing that one object can change", function()
    local _, a, b = unpack(shots(3))
    a:get("shape").color, a:get("early").list[1] = "#ff0000", 9
    rt.spawn({ prefab = "shot" }):remove("shape")
    for _, other in ipairs({ b, rt.spawn({ prefab = "shot" }) }) do
      assert.same({ 1, 1, 1, 1 }, { unpack(other:get("shape").color) })
      assert.is_true(other:get("shape").enabled)
      assert.same({ 1, 2 }, other:get("early").list)
    end
  end)

  it("follows an edited prefab, under what each spawn gave", function()
    local plain, own = shots(2)[2], shots(2, { prefab = "shot", layer = 7 })[2]
    support.edit("assets/prefabs/shot.json", '"layer": 2', '"layer": 4')
    support.edit("assets/prefabs/shot.json", '"radius": 3', '"radius": 8')
    local new = shots(2)[2]
    assert.same({ 4, 7, 4 }, { plain.layer, own.layer, new.layer })
    for _, object in ipairs({ plain, own, new }) do
      assert.equal(8, object:get("shape").radius)
    end
  end)

  it("remembers what each of many spawns gave", function()
    local objects = {}
    for at = 1, 100 do
      objects[at] = rt.spawn({ prefab = "shot", position = { at, 2 }, visible = at % 2 == 0 })
    end
    for at, object in ipairs(objects) do
      local given = document.entry_of(object).base.written.fields
      assert.same({ position = rt.vec(at, 2), visible = at % 2 == 0 }, given)
      assert.equal("shot", object.prefab)
    end
  end)

  it("keeps an object's entry through a seek to before anything asked for it", function()
    define("gunner", {
      start = function()
        rt.spawn({ prefab = "bare", position = { 1, 2 } })
      end,
    })
    play.load({ objects = { { components = { gunner = {} } } } })
    play.step(700)
    local entry = document.entry_of(rt.find("bare"))
    assert.is_true(rt.seek(650))
    assert.equal(entry, store.entries[rt.find("bare").slot])
    assert.equal(rt.find("bare"), entry.object)
  end)

  it("follows an edit to a prefab's children, in each object made from it", function()
    local ships = shots(3, { prefab = "ship" })
    support.edit("assets/prefabs/ship.json", '"position": [1, 2]', '"position": [5, 2]')
    support.edit("assets/prefabs/ship.json", "{} ] }", '{}, { "name": "wing" } ] }')
    for _, ship in ipairs(ships) do
      assert.equal(5, ship.children[1].x)
      assert.equal(origins.key(ship) .. "/wing#3", origins.key(ship.children[5]))
    end
  end)

  it("follows edits under the children that a spawn listed", function()
    local function spawn(at)
      local gun = { prefab = "shot", components = { early = { power = at } } }
      local raw = { prefab = "ship", children = { { name = "wing", layer = at }, gun } }
      return recipes.make(raw), raw
    end
    local ships = {}
    for at = 1, 20 do
      local compiled, raw = spawn(at)
      ships[at] = compiled or rt.spawn(raw)
      assert.is_true(at < 10 or compiled ~= nil)
    end
    support.edit("assets/prefabs/shot.json", '"radius": 3', '"radius": 8')
    support.edit(
      "assets/prefabs/ship.json",
      '"position": [1, 2]',
      '"position": [5, 2], "layer": 99'
    )
    for at = 21, 40 do
      local compiled, raw = spawn(at)
      ships[at] = compiled or rt.spawn(raw)
    end
    for at, ship in ipairs(ships) do
      local wing, gun = ship.children[1], ship.children[5]
      assert.same({ 5, at }, { wing.x, wing.layer })
      assert.same({ 8, at }, { gun:get("shape").radius, gun:get("early").power })
    end
  end)

  it("follows an edit to a listed child's prefab, when its parent has none", function()
    local raw = { children = { { prefab = "shot" } } }
    local before = shots(20, raw)[20]
    support.edit("assets/prefabs/shot.json", '"radius": 3', '"radius": 8')
    rt.spawn({ prefab = "shot" })
    for _, object in ipairs({ before, unpack(shots(20, raw)) }) do
      assert.equal(8, object.children[1]:get("shape").radius)
    end
  end)

  it("makes no recipe for each of many children's names", function()
    for at = 1, 3000 do
      assert.is_nil(recipes.make({ children = { { name = "n" .. at % 300 } } }))
    end
  end)

  it("follows a change in the order of behaviours", function()
    assert.equal(1, shots(3)[3]:get("early").started)
    support.edit("scripts/early.lua", "order = 1", "order = 3")
    for _, object in ipairs(shots(3)) do
      assert.equal(2, object:get("early").started)
    end
  end)

  it("keeps little for each object", function()
    local raw = { prefab = "shot", position = { 1, 2 } }
    shots(2000, raw)
    collectgarbage()
    local before = collectgarbage("count")
    shots(4000, raw)
    collectgarbage()
    assert.is_true((collectgarbage("count") - before) * 1024 / 4000 < 1600)
  end)
end)

describe("objects of a scene that say the same", function()
  it("change one by one, and go back and forth in time", function()
    define("grower", {
      update = function(self)
        if rt.tick() == 100 then
          self.object:get("shape").radius = 50
        end
      end,
    })
    local function ball(name, grower)
      return { name = name, components = { shape = { radius = 5 }, grower = grower } }
    end
    play.load({ objects = { ball("a"), ball("b"), ball("c", {}) } })
    play.step(700)
    for _, tick in ipairs({ 0, 700, 50, 650 }) do
      assert.is_true(rt.seek(tick))
      assert.equal(tick > 100, rt.find("c"):contains({ 30, 0 }))
      assert.equal(tick > 100 and 50 or 5, rt.find("c"):get("shape").radius)
      assert.equal(5, rt.find("b"):get("shape").radius)
    end
  end)

  it("are not taken for those that differ deep down", function()
    define("holder", { properties = { data = {} } })
    local datas = { { { 1, 2 } }, { { 2, 1 } }, { { 1 }, { 2 } }, { a = {} }, { a = { {} } }, {} }
    local objects = {}
    for at, data in ipairs(datas) do
      objects[at] = { components = { holder = { data = data } } }
    end
    play.load({ objects = objects })
    for at, object in ipairs(rt.having("holder")) do
      assert.same(datas[at], object:get("holder").data)
    end
  end)
end)

describe("an object at the top of a scene", function()
  before_each(function()
    support.open(FILES)
  end)

  after_each(function()
    support.close()
  end)

  it("still has the description that it was made from", function()
    local scene = {
      objects = {
        { name = "gun" },
        {},
        { visible = false, tags = { "x" }, position = { 1, 2 }, components = { shape = {} } },
        { prefab = "bare" },
        { prefab = "heavy", name = "b", active = false, components = { early = { power = 6 } } },
        { components = { early = { list = { "x" }, power = 2 }, late = {}, shape = { glow = 1 } } },
        { components = { late = { target = json.null } } },
        { components = { late = { target = json.null } } },
        { prefab = "ship", layer = 3 },
        { prefab = "ship", children = { { name = "wing", angle = 1 } } },
      },
    }
    play.load(scene)
    local fresh = assert(plans.read({ raw = scene })).objects
    for at, entry in ipairs(document.current.children) do
      assert.equal(scene.objects[at].prefab, entry.object.prefab)
      assert.equal(origins.key(entry.object), entry.key)
      assert.same(fresh[at], entry.base)
      assert.equal(entry.base, entry.base)
      assert.equal(fresh[at].size, #store.tree(entry.object.slot))
    end
  end)

  it("takes at most 1,375 bytes of Lua's heap", function()
    local COUNT, scene = 4000, { objects = {} }
    for at = 1, COUNT do
      local components = { shape = { radius = 3 }, late = { power = at } }
      scene.objects[at] =
        { prefab = "bare", name = "o" .. at, position = { at, 0 }, components = components }
    end
    local function bytes_with(loaded)
      play.load(loaded)
      jit.flush()
      collectgarbage()
      collectgarbage()
      return collectgarbage("count") * 1024
    end
    local without = bytes_with({ objects = {} })
    assert.is_true((bytes_with(scene) - without) / COUNT <= 1375)
  end)
end)

describe("names, tags and parents", function()
  it("are listed in spawn order after changes in any order", function()
    play.load({ objects = {} }, nil, 7)
    local parents, objects = { rt.spawn({}), rt.spawn({}) }, {}
    local NAMES, TAGS = { "a", "b", "c" }, { {}, { "x" }, { "x", "y" }, { "y" } }
    local function matching(test)
      local found = {}
      for _, object in ipairs(objects) do
        found[#found + 1] = object:alive() and test(object) and object or nil
      end
      return found
    end

    for step = 1, 3000 do
      local object, choice = objects[math.random(math.max(1, #objects))], math.random(4)
      if not (object and object:alive()) or #objects < 40 then
        object = rt.spawn({ name = "a" })
        objects = matching(object.alive)
        table.insert(objects, object)
      elseif choice == 1 then
        object.name = NAMES[math.random(4)]
      elseif choice == 2 then
        object.tags = TAGS[math.random(#TAGS)]
      elseif choice == 3 then
        object.parent = parents[math.random(3)]
      elseif math.random(4) == 1 then
        object:destroy()
      end

      local name, parent = NAMES[math.random(#NAMES)], parents[math.random(2)]
      local named = matching(function(each)
        return each.name == name
      end)
      assert(rt.find(name) == named[1])
      local children = matching(function(each)
        return each.parent == parent
      end)
      if step % 25 == 0 then
        assert.same(children, parent.children)
        local tagged = matching(function(each)
          return each:has_tag("x")
        end)
        assert.same(tagged, rt.tagged("x"))
      end
      local child = matching(function(each)
        return each.parent == parent and each.name == name
      end)[1]
      assert(parent:child(name) == child)
    end
  end)
end)

describe("the collector", function()
  it("can tell how many strings there are", function()
    local count, kept = require("retrace.base.native").C.string_table_count, {}
    collectgarbage()
    collectgarbage("stop")
    local before = count()
    for at = 1, 1000 do
      kept[at] = ("counted %d"):format(at)
    end
    local made = count() - before
    collectgarbage("restart")
    assert.near(#kept, made, 50) -- the compiler may make a few of its own
  end)

  it("keeps up with a steady flow of strings from the start", function()
    play.load({ objects = {} })
    collectgarbage()
    local live, most = collectgarbage("count"), 0
    for tick = 1, 200 do
      for index = 1, 3000 do
        assert(#("%090d %d"):format(tick, index) > 90)
      end
      collector.run()
      most = math.max(most, collectgarbage("count"))
    end
    assert.is_true(most < 3 * live + 16384)
  end)
end)
