-- After a load, the game goes on as it would have.
local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")

local function load(slot)
  assert(rt.save.load(slot))
  play.step()
end

local function hashes_of(ticks)
  local hashes = {}
  for at = 1, ticks do
    play.step()
    hashes[at] = play.hash()
  end
  return hashes
end

local function assert_same_future(ticks)
  assert(rt.save.write("now"))
  local hashes = hashes_of(ticks)
  play.step(7)
  load("now")
  assert.same(hashes, hashes_of(ticks))
end

describe("a plate that counts what is on it", function()
  local function begin(callbacks, saves_on_contact)
    callbacks = callbacks or {}
    callbacks.state = { came = 0, went = 0 }
    function callbacks:on_contact()
      self.came = self.came + 1
      return self.came == 1 and saves_on_contact and rt.save.write("plate")
    end
    function callbacks:on_separate()
      self.went = self.went + 1
    end
    define("plate", callbacks)
    local sensor = { shape = {}, body = { type = "static", sensor = true }, plate = {} }
    local crate = { shape = { radius = 4 }, body = {} }
    play.load({
      objects = {
        { name = "plate", components = sensor },
        { name = "a", position = { -8, 0 }, components = crate },
        { name = "b", position = { 8, 0 }, components = crate },
      },
    })
    play.step(2)
  end

  local function counts_after_loading()
    load("plate")
    play.step(3)
    local plate = rt.find("plate"):get("plate")
    return { plate.came, plate.went, #rt.physics.contacts(plate.object) }
  end

  it("does not count again after a load", function()
    begin()
    for _ = 1, 2 do
      assert(rt.save.write("plate"))
      assert.same({ 2, 0, 2 }, counts_after_loading())
    end
  end)

  it("counts what it had yet to hear of in `start`", function()
    begin({
      start = function()
        return rt.tick() == 0 and rt.save.write("plate")
      end,
    })
    assert.same({ 2, 0, 2 }, counts_after_loading())
  end)

  it("counts what it had yet to hear of in `on_contact`", function()
    begin(nil, true)
    assert.same({ 2, 0, 2 }, counts_after_loading())
  end)

  it("hears of what left just before the save", function()
    begin()
    rt.find("a"):teleport({ 500, 0 })
    rt.find("b").active = false
    assert(rt.save.write("plate"))
    assert.same({ 2, 2, 0 }, counts_after_loading())
  end)
end)

describe("after a load", function()
  it("a walker plans round a moving obstacle in the same ticks", function()
    local block = { shape = { radius = 30 }, obstacle = {} }
    play.load({
      objects = {
        { components = { shape = { size = { 2000, 600 } }, walkable = {} } },
        { position = { 300, 0 }, velocity = { 0, 3 }, components = block },
        { name = "hero", components = { walker = {} } },
      },
    })
    rt.find("hero"):get("walker"):walk_to({ 900, 0 })
    play.step(5)
    assert_same_future(40)
  end)

  it("what is timeless rolls the same numbers, and gets the same ids", function()
    define("ghost", {
      state = { roll = 0, timer = 0 },
      start = function(self)
        self.timer = self:after(9, "update")
      end,
      update = function(self)
        self.roll, self.timer = math.random(), self:after(9, "start")
      end,
    })
    play.load({ objects = { { components = { ghost = {} } } } })
    rt.spawn({ timeless = true, components = { ghost = {} } })
    assert_same_future(3)
  end)

  it("a property holds the object that it named, among objects that were renamed", function()
    define("fan", { properties = { idol = { type = "object" } } })
    local fan = { name = "fan", components = { fan = { idol = "star" } } }
    play.load({ objects = { fan, { name = "star" }, { name = "extra" } } })
    local star, extra = rt.find("star"), rt.find("extra")
    star.name, extra.name, rt.find("fan"):get("fan").idol = "old", "star", extra
    assert_same_future(1)
    assert.equal(rt.find("star"), rt.find("fan"):get("fan").idol)
  end)
end)
