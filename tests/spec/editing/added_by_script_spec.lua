local rt, play = require("retrace"), require("retrace.testing")
local discarding = require("retrace.tools.editing.discarding")
local keyframes = require("retrace.app.keyframes")
local saving = require("retrace.tools.editing.saving")
local structure = require("retrace.tools.editing.structure")
local support = require("tests.spec.editing.support")
local undo = require("retrace.tools.editing.undo")

local set = support.set

local MAIN = "assets/scenes/main.json"
local FILES = {
  [MAIN] = [[{ "objects": [
  { "name": "boss", "components": { "boss": {} } },
  { "name": "early", "components": { "giver": {} } },
  { "name": "late" },
  { "name": "plain" }
] }]],
  ["assets/prefabs/imp.json"] = '{ "name": "imp" }',
  ["scripts/buff.lua"] = [[
local rt = require("retrace")
local Buff = rt.behaviour({ properties = { amount = 1, cost = 1 }, state = { sum = 0, first = 0 } })
function Buff:start()
  self.first = self.amount
end
function Buff:update()
  self.sum = self.sum + self.amount
end
return Buff
]],
  ["scripts/giver.lua"] = [[
local rt = require("retrace")
local Giver = rt.behaviour({})
function Giver:start()
  self.object:add("buff", { amount = 2, cost = 5 })
end
return Giver
]],
  ["scripts/boss.lua"] = [[
local rt = require("retrace")
local Boss = rt.behaviour({ state = { age = 0 } })
function Boss:update()
  self.age = self.age + 1
  if self.age == 20 then
    rt.spawn({ name = "bare" })
    rt.spawn({ prefab = "imp" })
  elseif self.age == 30 then
    rt.spawn({ name = "born", components = { buff = { amount = 2, cost = 5 } } })
    rt.spawn({ prefab = "imp", name = "armed", components = { buff = { amount = 2, cost = 5 } } })
  end
  for _, name in ipairs({ "late", "bare", "imp" }) do
    if self.age == 30 or self.age == 130 then
      rt.find(name):add("buff", { amount = self.age == 30 and 2 or 4, cost = 5 })
    elseif self.age == 110 then
      rt.find(name):remove("buff")
    end
  end
end
return Boss
]],
}

local function buff(name)
  return rt.find(name):get("buff")
end

local function tweak_at_60(name)
  play.step(40)
  keyframes.take()
  play.step(20)
  set(name .. ".buff.amount", "10")
end

-- Seeks from the first keyframe, so that every tick is played again.
local function assert_past_is_as_played()
  local tick, hash = rt.tick(), play.hash()
  for _, from in ipairs({ 45, 1 }) do
    rt.seek(from)
    keyframes.cut(from)
    rt.seek(tick)
    assert.equal(hash, play.hash())
  end
end

describe("a tweak", function()
  local note

  before_each(function()
    note = stub(require("retrace.base.log"), "note")
    support.open(FILES)
  end)

  after_each(function()
    support.close()
    note:revert()
  end)

  for name, what in pairs({
    early = "a component that `start` adds",
    late = "a component that play adds",
    bare = "a component that play adds to a spawned object",
    imp = "a component that play adds to a spawned prefab",
    born = "an object that play spawns",
    armed = "a component that a prefab is spawned with",
  }) do
    describe("of " .. what, function()
      it("is there before `start` in a retrace, over what the script gives", function()
        tweak_at_60(name)
        rt.retrace()
        assert.same({ 60, 10, 5 }, { rt.tick(), buff(name).first, buff(name).cost })
      end)

      it("is there when the scene is entered again", function()
        tweak_at_60(name)
        rt.load_scene("main")
        play.step(40)
        assert.equal(10, buff(name).first)
      end)

      it("leaves the past as it was played", function()
        tweak_at_60(name)
        play.step(5)
        set(name .. ".buff.amount", "11")
        play.step(85)
        assert.equal(11, buff(name).amount)
        assert_past_is_as_played()
      end)

      it("is made again when play goes on from before it, and a seek agrees", function()
        tweak_at_60(name)
        rt.seek(10)
        play.step(90)
        assert.equal(10, buff(name).amount)
        assert_past_is_as_played()
      end)

      it("can be discarded from the past, and a seek agrees", function()
        tweak_at_60(name)
        rt.seek(10)
        play.step(5)
        assert(discarding.one(saving.pending()[1]))
        play.step(85)
        assert.equal(2, buff(name).amount)
        assert_past_is_as_played()
      end)

      it("outlasts the loading of an older save, and a retrace from that", function()
        play.step(60)
        assert(rt.save.write("slot"))
        assert(rt.save.load("slot"))
        play.step(5)
        set(name .. ".buff.amount", "10")
        rt.retrace()
        assert.same({ 10, 5 }, { buff(name).amount, buff(name).cost })
      end)

      it("is there when the scene is entered again, if it was made after a load", function()
        play.step(60)
        assert(rt.save.write("slot"))
        assert(rt.save.load("slot"))
        play.step(5)
        set(name .. ".buff.amount", "10")
        rt.load_scene("main")
        play.step(40)
        assert.equal(10, buff(name).first)
      end)

      it("is not lost to another that is made after a load", function()
        tweak_at_60(name)
        assert(rt.save.write("slot"))
        assert(rt.save.load("slot"))
        play.step(5)
        set(name .. ".buff.cost", "6")
        rt.load_scene("main")
        play.step(40)
        assert.same({ 10, 6 }, { buff(name).first, buff(name).cost })
      end)

      it("does not come back with a save once it is undone", function()
        tweak_at_60(name)
        assert(rt.save.write("slot"))
        assert(undo.back())
        assert(rt.save.load("slot"))
        play.step()
        assert.equal(2, buff(name).amount)
      end)

      it("is in a game that is saved after it", function()
        tweak_at_60(name)
        assert(rt.save.write("slot"))
        assert(rt.save.load("slot"))
        play.step()
        assert.same({ 10, 5 }, { buff(name).amount, buff(name).cost })
      end)
    end)
  end

  describe("that cannot be saved", function()
    local function refusal(path, destination)
      set(path, "10")
      local refused = saving.save(destination).refused
      assert.equal(1, #refused)
      return refused[1]
    end

    before_each(function()
      play.step(40)
    end)

    for _, name in ipairs({ "late", "bare", "imp" }) do
      it(("advises the call of `add` for %s, whose prefab cannot take it"):format(name), function()
        assert.matches("call of `add`", refusal(name .. ".buff.amount", "prefab"))
      end)

      it(("advises the call of `add` for a built-in component of %s"):format(name), function()
        rt.find(name):add("shape", { radius = 5 })
        assert.matches("call of `add`", refusal(name .. ".shape.radius", "default"))
      end)
    end

    it("advises the call of `add` after a load", function()
      assert(rt.save.write("slot"))
      assert(rt.save.load("slot"))
      play.step()
      assert.matches("call of `add`", refusal("imp.buff.amount", "prefab"))
    end)

    it("advises the call of `add` when that hides the new default", function()
      assert.matches("call of `add`$", refusal("late.buff.amount", "default"))
    end)

    it("advises the call of `rt.spawn` for a field of an object with no prefab", function()
      assert.matches("call of `rt.spawn`$", refusal("bare.layer"))
    end)

    it("advises the call of `rt.spawn` for a value that hides the prefab's", function()
      rt.spawn({ prefab = "imp", name = "high", layer = 3 })
      assert.matches("call of `rt.spawn`$", refusal("high.layer"))
    end)

    it("advises the prefab when that can take it", function()
      assert.matches("`retrace save %-%-to%-prefab`$", refusal("imp.layer"))
      support.save("prefab")
    end)
  end)

  it("does not add a script's component, nor bring back one that it removed", function()
    tweak_at_60("late")
    play.step(60)
    rt.retrace()
    assert.same({ 120 }, { rt.tick(), buff("late") })
    rt.load_scene("main")
    play.step(5)
    assert.is_nil(buff("late"))
  end)

  it("can be undone and redone while it waits for its component", function()
    tweak_at_60("late")
    rt.load_scene("main")
    play.step()
    assert(undo.back())
    assert.same({}, saving.pending())
    assert(undo.forward())
    assert.is_nil(buff("late"))
    play.step(40)
    assert.equal(10, buff("late").first)
  end)

  it("to the default is still unsaved while it waits for its component", function()
    play.step(60)
    set("late.buff.amount", "1")
    rt.load_scene("main")
    play.step()
    assert.matches("^late.buff.amount was not saved", saving.save().refused[1])
    play.step(40)
    assert.equal(1, buff("late").first)
  end)

  describe("that waits for a component which the designer then adds", function()
    local function add_by_hand(path, value)
      play.step(60)
      set(path, value)
      rt.load_scene("main")
      play.step()
      assert(structure.add_component(rt.find("late"), "buff"))
    end

    for what, value in pairs({ ["a new value"] = 10, ["the default"] = 1 }) do
      it(("waits again with %s once that is undone"):format(what), function()
        add_by_hand("late.buff.amount", tostring(value))
        assert.equal("adding buff", undo.back())
        assert.is_nil(buff("late"))
        saving.save()
        assert.is_nil(support.read(MAIN):find("buff"))
        play.step(40)
        assert.same({ value, 5 }, { buff("late").first, buff("late").cost })
      end)
    end

    it("is the added component's, also after undo and redo", function()
      add_by_hand("late.buff.amount", "10")
      assert.equal(10, buff("late").first)
      assert(undo.back())
      assert(undo.forward())
      assert.equal(10, buff("late").first)
      support.save()
      assert.matches('"buff": { "amount": 10 }', support.read(MAIN))
    end)
  end)

  it("of a component that a script has removed goes to one that the designer adds", function()
    tweak_at_60("late")
    play.step(55)
    assert(structure.add_component(rt.find("late"), "buff"))
    assert.same({ 10, 1 }, { buff("late").first, buff("late").cost })
    assert.equal("adding buff", undo.back())
    assert.is_nil(buff("late"))
    play.step(20)
    assert.same({ 10, 5 }, { buff("late").first, buff("late").cost })
  end)

  it("stays a script's when the removal of its component is undone", function()
    tweak_at_60("late")
    structure.remove_component(rt.find("late"), "buff")
    assert.equal("removing buff", undo.back())
    assert.same({ 10, 5 }, { buff("late").amount, buff("late").cost })
    rt.load_scene("main")
    play.step(5)
    assert.is_nil(buff("late"))
    play.step(35)
    assert.same({ 10, 5 }, { buff("late").first, buff("late").cost })
  end)

  it("does not put a script's component into the file with a new object", function()
    local copy = assert(structure.duplicate({ rt.find("early") }))[1]
    set(copy.name .. ".buff.amount", "10")
    saving.save()
    assert.is_nil(support.read(MAIN):find("buff"))
    assert.equal(1, #saving.pending())
  end)

  it("of a component that the designer added comes back with that component", function()
    assert(structure.add_component(rt.find("plain"), "buff"))
    tweak_at_60("plain")
    rt.retrace()
    assert.equal(600, buff("plain").sum)
    support.save()
    assert.matches('"amount": 10', support.read(MAIN))
  end)
end)
