local play = require("retrace.testing")
local rt = require("retrace")
local widgets = require("retrace.testing.widgets")

local function load(slot)
  play.load({ objects = {} })
  assert(rt.save.load(slot))
  play.step()
end

local function count_of(object)
  return object:get("counter").count
end

local function places_of(name)
  local places = {}
  for _, object in ipairs(rt.having("counter")) do
    if object.name == name then
      table.insert(places, { object.x, object.y, count_of(object) })
    end
  end
  return places
end

describe("the orchard's save", function()
  local farmer

  before_each(function()
    load("orchard")
    farmer = rt.find("farmer"):get("farmer")
  end)

  it("is listed, with its version and info", function()
    assert.same({ "adventure", "clockwork", "light", "orchard" }, rt.save.list())
    local expected = { scene = "orchard", version = 3, info = { title = "Été" } }
    assert.same(expected, rt.save.peek("orchard"))
    assert.equal(3, farmer.loaded_version)
  end)

  it("has the time, shared state, and a behaviour's state and properties", function()
    assert.near(2.5, rt.time(), 0.02)
    local ledger = { coins = 12, sold = { "pear", "plum" }, by_day = { [3] = true, [10] = false } }
    assert.same(ledger, rt.shared("ledger"))
    assert.same({ "busy", 90, 1, 1 }, { farmer.mood, farmer.speed, farmer.planted, farmer.visits })
    assert.equal(rt.vec(1, 2, 3), farmer.home)
    assert.same({ 1.5, 2.25 }, farmer.basket.weights)
    assert.equal(rt.vec(4, 5), farmer.basket.spot)
    assert.equal(rt.vec(80, 200), farmer.object.position)
  end)

  it("tells apart objects that share a name or have none", function()
    assert.same({ { 10, 10, 10 }, { 20, 10, 20 } }, places_of("post"))
    assert.equal(30, count_of(rt.tagged("nameless")[1]))
  end)

  it("has the children of prefabs", function()
    local cart, barrow = rt.find("cart"), rt.find("barrow")
    assert.same({ 2, 1 }, { count_of(cart), count_of(cart:child("wheel")) })
    assert.equal("full", cart:child("flag"):get("text").text)
    assert.equal("spare", barrow:child("flag"):get("text").text)
    assert.is_nil(barrow:child("wheel"))
  end)

  it("has what was spawned, destroyed, added and removed", function()
    assert.same({ { 111, 222, 0 } }, places_of("seedling"))
    assert.equal(9, count_of(rt.find("wagon"):child("wheel")))
    assert.equal(2, #rt.find("wagon").children)
    assert.equal(rt.find("cart"), rt.find("stone").parent)
    assert.equal(4, rt.find("stone"):get("shape").radius)
    assert.is_nil(rt.find("weed"))
    assert.is_nil(rt.find("scarecrow"):get("counter"))
    local lamp = rt.find("lamp")
    assert.same({ 7, { "lit" } }, { count_of(lamp), lamp.tags })
  end)

  it("has the map's objects", function()
    assert.same({ { 200, 50, 0 }, { 300, 75, 0 } }, places_of("apple"))
    assert.equal(5, count_of(rt.find("well")))
  end)

  it("has references to objects of the scene, the map and play", function()
    assert.equal(rt.find("cart"), farmer.cart)
    assert.equal(rt.find("field"):get("tilemap"):markers(3)[1].object, farmer.favourite)
    assert.equal(rt.find("wagon"), farmer.basket.wagon)
  end)

  it("carries on with timers, tweens, movers and bodies", function()
    assert.same({ "", 1 }, { farmer.bell, farmer.chimes })
    assert.near(90, rt.find("lamp").x, 2)
    assert.near(100 + 40 * math.sin(2.5 * math.pi / 2), rt.find("lift").y, 2)
    play.step(35)
    assert.same({ "supper", 2, 120 }, { farmer.bell, farmer.chimes, rt.find("lamp").x })
    assert.near(330, rt.find("crate").y, 1)
  end)
end)

describe("a save without objects", function()
  it("has the scene and shared state", function()
    load("light")
    assert.same({ "orchard", 12 }, { rt.scene(), rt.shared("ledger").coins })
    assert.truthy(rt.find("weed"))
  end)
end)

describe("the adventure's save", function()
  it("is on the quay, with the hat on and the oil in hand", function()
    load("adventure")
    assert.equal("adventure/quay", rt.scene())
    assert.is_false(rt.find("hat").active)
    assert.is_true(require("story").flag("hatted"))
    assert.is_true(require("story").has("oil"))
  end)
end)

describe("Clockwork's save", function()
  it("is in the third room, where the mirror has fallen", function()
    load("clockwork")
    assert.equal("clockwork/mirror", rt.scene())
    assert.near(197, rt.find("player").x, 1)
    assert.near(606, rt.find("mirror").y, 1)
  end)
end)

describe("progress", function()
  it("of the orchard is read", function()
    assert.same({ seconds = 41.5, names = { "Ada", "Bo" } }, rt.save.get("best"))
  end)

  it("of Connect has its solved stage", function()
    play.load("connect")
    local solved = rt.find("game"):get("connect/game").solved
    assert.same({ ["assets/stages/01-first-light.json"] = true }, solved)
  end)

  it("of Clockwork continues in the third room, with two cogs", function()
    play.load("clockwork")
    widgets.click("Continue: The fallen mirror")
    assert.equal("clockwork/mirror", rt.scene())
    assert.equal(2, select(2, require("clockwork.progress").cogs()))
  end)
end)

describe("a stage from Connect's editor", function()
  it("opens, with its pieces and tray", function()
    local stage = assert(require("connect.stage_file").read("stage.json"))
    assert.same({ type = "mirror", cell = { 7, 2 }, slant = "/" }, stage.pieces[3])
    assert.same({ 3, { mirror = 1 } }, { #stage.pieces, stage.tray })
  end)
end)
