local rt, play = require("retrace"), require("retrace.testing")
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local retrace = require("retrace.app.retrace")
local tweaks = require("retrace.scene.tweaks")

describe("retracing", function()
  local Runner

  local function load(speed)
    play.load({ objects = { { name = "a", components = { runner = { speed = speed } } } } }, nil, 7)
  end

  local function play_a_while()
    play.step(5)
    play.press("right")
    play.step(10)
    play.release("right")
    play.click(30, 40)
    play.step(5)
  end

  before_each(function()
    Runner = rt.behaviour({ properties = { speed = 60 }, state = { luck = 0, aim = rt.vec(0, 0) } })
    function Runner:update(dt)
      self.object.x = self.object.x + rt.input.axis("left", "right") * self.speed * dt
      self.luck, self.aim = math.random(), rt.input.pointer()
      rt.shared("trip", { ticks = 0 }).ticks = rt.shared("trip").ticks + 1
    end
    play.define("runner", Runner)
  end)

  it("lands on the same tick and state when nothing has changed", function()
    load(60)
    play_a_while()
    local hash = play.hash()
    assert.is_true(rt.retrace())
    assert.equal(20, rt.tick())
    assert.equal(hash, play.hash())
  end)

  it("loses no tap that comes just before it or just after", function()
    load(60)
    play.step(5)
    play.tap("a")
    rt.retrace()
    play.tap("b")
    play.scroll(2)
    play.step()
    assert.is_true(rt.input.pressed("a") and rt.input.pressed("b"))
    assert.is_false(rt.input.down("a") or rt.input.down("b"))
    assert.equal(2, rt.input.wheel().y)
  end)

  it("gives what the tweaked value would have given from the start", function()
    load(120)
    play_a_while()
    local wanted = play.hash()
    load(60)
    play_a_while()
    assert(tweaks.set_path("a.runner.speed", 120))
    rt.retrace()
    assert.equal(20, rt.find("a").x)
    assert.equal(wanted, play.hash())
  end)

  it("starts a later scene from the shared state and held keys that it began with", function()
    load(60)
    play.press("right")
    play.step(10)
    rt.load_scene({ objects = { { name = "b", components = { runner = {} } } } })
    play.step(6)
    local hash = play.hash()
    rt.retrace()
    assert.same({ 16, 16, 5 }, { rt.tick(), rt.shared("trip").ticks, rt.find("b").x })
    assert.equal(hash, play.hash())
  end)

  it("is silent, writes nothing and reads what was read before", function()
    local seen, disk = {}, "first"
    function Runner:start()
      local answer = effects.read("slot", function()
        return disk
      end)
      seen[#seen + 1] = { answer, effects.muted(), effects.may_write() }
    end
    load(60)
    play.step(3)
    disk = "second"
    rt.retrace()
    assert.same({ { "first", false, true }, { "first", true, false } }, seen)
  end)

  it("seeks either way, and forgets the future once play resumes", function()
    load(60)
    play_a_while()
    retrace.seek(8)
    assert.same({ 8, 3 }, { rt.tick(), rt.find("a").x })
    retrace.seek(12)
    assert.equal(7, rt.find("a").x)
    assert.same({ 0, 20 }, { retrace.range() })
    play.step(2)
    assert.equal(7, rt.find("a").x, "the key is not really held now")
    assert.same({ 0, 14 }, { retrace.range() })
    local hash = play.hash()
    rt.retrace()
    assert.equal(hash, play.hash())
  end)

  it("can be asked for by a script, once", function()
    local starts = 0
    function Runner.start()
      starts = starts + 1
    end
    function Runner.ui()
      if rt.input.pressed("r") then
        rt.retrace()
      end
    end
    load(60)
    play.tap("r")
    play.step(5)
    assert.same({ 2, 5 }, { starts, rt.tick() })
  end)

  it("stops where the new code fails", function()
    load(60)
    play_a_while()
    function Runner.late_update()
      assert(rt.tick() < 9, "too late")
    end
    rt.retrace()
    assert.equal(9, rt.tick())
    assert.error_matches(faults.raise, "too late")
  end)

  it("goes in slices that can be cancelled", function()
    load(60)
    play.step(5000)
    retrace.patience = { first = 0.0005, later = 0.0005 }
    finally(function()
      retrace.patience = { first = math.huge, later = math.huge }
    end)
    rt.retrace()
    assert.is_true(retrace.progress() < 1)
    retrace.cancel()
    assert.is_nil(retrace.progress())
    assert.is_false(effects.muted())
    assert.is_true(rt.tick() < 5000)
  end)
end)
