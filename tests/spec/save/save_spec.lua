local project = require("retrace.project.project")
local rt, play = require("retrace"), require("retrace.testing")

local function path_of(file)
  return project.data_folder() .. "/" .. file
end

local function define_chest(state)
  local Chest = rt.behaviour({ properties = { capacity = 3 }, state = state })
  function Chest:on_load(version)
    self.loaded_version = version
  end
  play.define("chest", Chest)
end

local function scene(capacity)
  return {
    objects = {
      { name = "hero", position = { 10.1, 20 } },
      {
        name = "chest",
        position = { capacity, 0 },
        components = { chest = { capacity = capacity } },
      },
      { name = "rock" },
      { name = "rock", position = { 5, 5 }, components = { shape = { radius = 4 } } },
    },
  }
end

local function chest()
  return rt.find("chest"):get("chest")
end

local function load(slot, options)
  assert(rt.save.load(slot, options))
  play.step()
end

describe("rt.save", function()
  before_each(function()
    require("retrace.base.files").remove_tree(path_of("saves"))
    require("retrace.base.files").remove_tree(path_of("progress"))
    define_chest({ coins = 0, label = "", things = {}, owner = { type = "object" } })
    play.load(scene(3))
  end)

  it("brings back objects, their state and shared state", function()
    local purse = rt.shared("purse", { gold = 0 })
    purse.gold, chest().coins, chest().owner = 7, 12, rt.find("hero")
    rt.find("hero").position, rt.find("hero").visible = { 300, 400, 2 }, false
    assert(rt.save.write("one", { version = 4 }))

    play.load(scene(3))
    load("one")
    assert.same({ 7, 12, 4 }, { purse.gold, chest().coins, chest().loaded_version })
    assert.equal(rt.find("hero"), chest().owner)
    assert.equal(rt.vec(300, 400, 2), rt.find("hero").position)
    assert.is_false(rt.find("hero").visible)
  end)

  it("keeps what JSON has no form for", function()
    local hero = rt.find("hero")
    chest().things = { [5] = rt.vec(1, 2), ["$vec"] = math.huge, [hero] = { "\255", false } }
    rt.save.write(1)
    load(1)
    assert.equal(rt.vec(1, 2), chest().things[5])
    assert.equal(math.huge, chest().things["$vec"])
    assert.same({ "\255", false }, chest().things[rt.find("hero")])
  end)

  it("keeps the destroyed away and brings the spawned back, time after time", function()
    rt.find("rock"):destroy()
    rt.find("rock"):remove("shape")
    local bag =
      rt.spawn({ name = "bag", parent = "hero", components = { chest = { capacity = 9 } } })
    bag:get("chest").coins, chest().owner = 2, bag
    for _ = 1, 2 do
      rt.save.write("one")
      load("one")
      assert.equal(4, rt.count())
      assert.equal(5, rt.find("rock").x)
      assert.is_nil(rt.find("rock"):get("shape"))
      bag = chest().owner
      assert.same({ 9, 2 }, { bag:get("chest").capacity, bag:get("chest").coins })
      assert.equal(rt.find("hero"), bag.parent)
    end
  end)

  it("does not double what a start callback spawns", function()
    local Nest = rt.behaviour()
    function Nest:start()
      rt.spawn({ tags = { "egg" }, parent = self.object })
    end
    play.define("nest", Nest)
    play.load({ objects = { { components = { nest = {} } } } })
    rt.spawn({ components = { nest = {} } })
    rt.tagged("egg")[2].x = 8
    rt.save.write("one")
    load("one")
    assert.equal(2, #rt.tagged("egg"))
    assert.equal(8, rt.tagged("egg")[2].x)
  end)

  it("carries on with world time, timers and tweens where they were", function()
    local Bell = rt.behaviour({ state = { rings = 0, id = 0, volume = 0 } })
    function Bell:start()
      self.id = self:every(1, "ring", 2)
      self:after(0.1, "ring", 100)
    end
    function Bell:ring(count)
      self.rings = self.rings + count
    end
    play.define("bell", Bell)
    local belfry = { objects = { { name = "bell", components = { bell = {} } } } }
    play.load(belfry)
    local bell = rt.find("bell"):get("bell")
    bell:tween(bell.object, { x = 120 }, 2)
    bell:tween(bell, { volume = 12 }, 2)
    play.step(50)
    rt.save.write("one")

    play.load(belfry)
    load("one")
    bell = rt.find("bell"):get("bell")
    play.step(9)
    assert.equal(100, bell.rings)
    play.step()
    assert.same({ 1, 102, 60, 6 }, { rt.time(), bell.rings, bell.object.x, bell.volume })
    assert.is_true(bell:pending(bell.id))
  end)

  it("loads after a behaviour gains, loses and retypes fields", function()
    chest().coins, chest().label, chest().things = 12, "old", { 1 }
    rt.save.write("one")
    define_chest({ coins = 0, label = 5, locked = true })
    play.load(scene(3))
    load("one")
    assert.same({ 12, 5, true }, { chest().coins, chest().label, chest().locked })
    assert.is_nil(chest().things)
  end)

  it("keeps whatever has taken the place of a false", function()
    define_chest({ holder = false })
    play.load(scene(3))
    local pocket = rt.shared("pocket", { held = false, empty = false })
    pocket.held, chest().holder = "key", rt.find("hero")
    rt.save.write("one")
    pocket.held = false
    load("one")
    assert.same({ held = "key", empty = false }, pocket)
    assert.equal(rt.find("hero"), chest().holder)
  end)

  it("lets the author's later edits through, but not over what play changed", function()
    rt.save.write("untouched")
    chest().capacity = 50
    rt.save.write("changed")
    play.load(scene(6))
    load("untouched")
    assert.same({ 6, 6 }, { chest().capacity, rt.find("chest").x })
    load("changed")
    assert.equal(50, chest().capacity)
  end)

  it("reports a damaged save, leaves it on disk and offers the one before", function()
    for coins = 1, 2 do
      chest().coins = coins
      rt.save.write("one")
    end
    local damaged = rt.files.read(path_of("saves/one.json")):sub(1, 90)
    rt.files.write(path_of("saves/one.json"), damaged)

    local ok, problem, has_previous = rt.save.load("one")
    assert.same({ nil, true }, { ok, has_previous })
    assert.matches("^saves/one.json:%d+:%d+: the save is damaged", problem)
    load("one", { previous = true })
    assert.equal(1, chest().coins)

    rt.save.write("one")
    assert.equal(damaged, rt.files.read(path_of("saves/one.damaged-1.json")))
    assert.truthy(rt.save.peek("one", { previous = true }))
  end)

  it("notices one changed digit, unless the checksum is deleted too", function()
    chest().coins = 4711
    rt.save.write("one")
    local path = path_of("saves/one.json")
    local edited = rt.files.read(path):gsub("4711", "4712")
    rt.files.write(path, edited)
    assert.matches('damaged: .* delete its "checksum" line', (select(2, rt.save.load("one"))))

    rt.files.write(path, (edited:gsub('[^\n]*"checksum"[^\n]*\n', "")))
    load("one")
    assert.equal(4712, chest().coins)
  end)

  it("takes no new layout, order or line ends for damage", function()
    chest().things = { 0.1, -0.0, 1e300, "é", {}, { z = 1, a = 2 } }
    rt.save.write("one")
    local path = path_of("saves/one.json")
    local sorted = rt.json.encode(rt.json.read(path), { indent = "\t", ascii = true })
    rt.files.write(path, "\239\187\191" .. sorted:gsub("\n", "\r\n"))
    load("one")
    assert.equal("é", chest().things[4])
  end)

  it("refuses a newer format, and a scene that is a path", function()
    rt.save.write("one")
    local contents = rt.json.read(path_of("saves/one.json"))
    contents.scene, contents.checksum = "../scene.json", nil
    rt.json.write(path_of("saves/one.json"), contents)
    assert.matches("expected the name of a scene", (select(2, rt.save.load("one"))))
    contents.format = 3
    rt.json.write(path_of("saves/one.json"), contents)
    assert.matches("needs a newer Retrace", (select(2, rt.save.load("one"))))
  end)

  it("survives any one value of a save being replaced", function()
    rt.spawn({ name = "bag", parent = "hero", components = { shape = { radius = 2 } } })
    chest().things = { [rt.find("hero")] = rt.vec(1, 2) }
    chest():after(5, "on_load", 1)
    chest():tween(rt.find("hero"), { position = { 1, 2 } }, 5)
    rt.save.write("one")
    local contents, loads = rt.json.read(path_of("saves/one.json")), 0
    contents.checksum = nil
    local quiet = stub(require("retrace.base.log"), "warn")
    local read = stub(require("retrace.core.sim.effects"), "read", function()
      return { text = rt.json.encode(contents) }
    end)
    finally(function()
      quiet:revert()
      read:revert()
    end)
    local function spoil(holder)
      for key, value in pairs(holder) do
        for _, junk in ipairs({ rt.json.null, -1e300, "junk", { { true } } }) do
          holder[key] = junk
          loads = loads + (rt.save.load("one") and 1 or 0)
          play.step(2)
        end
        holder[key] = value
        if type(value) == "table" then
          spoil(value)
        end
      end
    end
    spoil(contents)
    assert.is_true(loads > 100)
  end)

  it("lists, describes and deletes slots", function()
    rt.save.write("b", { info = { title = "Cellar" }, objects = false })
    rt.save.write("セーブ 1")
    rt.save.write("セーブ 1", { version = 2 })
    assert.same({ "b", "セーブ 1" }, rt.save.list())
    assert.same({ title = "Cellar" }, rt.save.peek("b").info)
    assert(rt.save.delete("セーブ 1"))
    assert.same(
      { nil, 'there is no save in the slot "セーブ 1"', false },
      { rt.save.load("セーブ 1") }
    )
    assert.error_matches(function()
      rt.save.write("../b")
    end, "expected a name")
  end)

  it("keeps a piece of progress, and falls back from a damaged one", function()
    assert.equal(0, rt.save.get("best", 0))
    rt.save.set("best", false)
    assert.is_false(rt.save.get("best", 0))
    rt.save.set("best", { solved = { 1, 3 } })
    assert.same({ solved = { 1, 3 } }, rt.save.get("best"))
    rt.files.write(path_of("progress/best.json"), "")
    local value, problem = rt.save.get("best", 0)
    assert.is_false(value)
    assert.matches("damaged", problem)
    rt.save.set("best", nil)
    assert.equal(0, rt.save.get("best", 0))
  end)

  it("writes nothing in a replay", function()
    local effects = require("retrace.core.sim.effects")
    effects.is_replaying = true
    local saved, kept = rt.save.write("one"), rt.save.set("best", 1)
    effects.is_replaying = false
    assert.same({ true, true, {} }, { saved, kept, rt.save.list() })
    assert.is_nil(rt.save.get("best"))
  end)
end)

describe("a vec in a save that is mangled", function()
  it("is left out with a warning, and does not become nil", function()
    define_chest({ lid = rt.vec(1, 2) })
    play.load(scene(3))
    chest().lid = rt.vec(777, 8)
    assert(rt.save.write("mangled"))
    local path = path_of("saves/mangled.json")
    local text = assert(rt.files.read(path)):gsub('"checksum": "%x+",', ""):gsub("%[777", '["x"')
    assert(rt.files.write(path, text))

    local warn = stub(require("retrace.base.log"), "warn")
    assert(rt.save.load("mangled"))
    play.step()
    warn:revert()
    assert.stub(warn).was_called_with("the saved chest.lid no longer fits, and was left out")
    assert.equal(rt.vec(1, 2), chest().lid)
  end)
end)
