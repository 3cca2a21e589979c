local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")
local tweaks = require("retrace.scene.tweaks")

local function load(objects, rewind)
  play.load({ rewind = rewind or { seconds = 10 }, objects = objects })
end

local function go_back(ticks, speed)
  rt.rewind.start(speed)
  play.step(ticks)
  rt.rewind.stop()
end

describe("world rewind", function()
  before_each(function()
    define("counter", {
      properties = { step = 1 },
      state = { count = 0, log = {} },
      start = function(self)
        self.starts = (self.starts or 0) + 1
      end,
      update = function(self)
        self.count = self.count + self.step
        self.log[#self.log + 1] = { at = rt.time() }
        self.undeclared = (self.undeclared or 0) + 1
      end,
    })
  end)

  it("brings back a behaviour as it was before it was switched and removed in one tick", function()
    for _, was_enabled in ipairs({ true, false }) do
      local other = { components = { counter = { enabled = not was_enabled } } }
      load({ other, { name = "a", components = { counter = { enabled = was_enabled } } }, other })
      play.step(2)
      rt.find("a"):get("counter").enabled = not was_enabled
      rt.find("a"):remove("counter")
      play.step()
      go_back(2)
      assert.equal(was_enabled, rt.find("a"):get("counter").enabled)
    end
  end)

  it("refuses to start in a scene without rewind", function()
    play.load({ objects = {} })
    assert.is_false(rt.rewind.start())
    assert.is_false(rt.rewind.active())
    assert.equal(0, rt.rewind.available())
  end)

  it("takes back motion, declared state and time, but not the tick count", function()
    load({ { name = "a", velocity = { 60, 0 }, components = { counter = {} } } })
    play.step(30)
    assert.equal(0.5, rt.rewind.available())
    go_back(10)
    local counter = rt.find("a"):get("counter")
    assert.equal(20, rt.find("a").x)
    assert.equal(20, counter.count)
    assert.equal(20, #counter.log)
    assert.equal(20 / 60, rt.time())
    assert.equal(40, rt.tick())
    assert.equal(30, counter.undeclared)
  end)

  it("goes at any speed, and holds at the oldest state", function()
    load({ { name = "a", velocity = { 60, 0 } } }, { seconds = 1 })
    play.step(100)
    go_back(4, 0.5)
    assert.equal(98, rt.find("a").x)
    go_back(2, 4)
    assert.equal(90, rt.find("a").x)
    rt.rewind.start()
    play.step(200)
    assert.equal(40, rt.find("a").x)
    assert.is_true(rt.rewind.active())
    assert.equal(0, rt.rewind.available())
  end)

  it("makes new objects vanish, and brings old ones back without starting them", function()
    load({
      {
        name = "old",
        tags = { "t" },
        children = { { name = "part" } },
        components = { counter = {} },
      },
    })
    local old, part = rt.find("old"), rt.find("part")
    play.step(5)
    old:destroy()
    local new = rt.spawn({ name = "new", tags = { "t" } })
    play.step(5)
    go_back(7)
    assert.is_false(new:alive())
    assert.is_true(old:alive())
    assert.equal(old, part.parent)
    assert.same({ old }, rt.tagged("t"))
    assert.equal(1, old:get("counter").starts)
    play.step(2)
    assert.equal(5, old:get("counter").count)
    assert.is_false(new == rt.spawn({}))
  end)

  it("lets timeless objects and their children go on", function()
    load({
      {
        name = "key",
        timeless = true,
        velocity = { 60, 0 },
        children = { { name = "glint", components = { counter = {} } } },
      },
    })
    play.step(10)
    local spawned = rt.spawn({ timeless = true })
    play.step(10)
    go_back(15)
    assert.equal(35, rt.find("key").x)
    assert.equal(35, rt.find("glint"):get("counter").count)
    assert.is_true(spawned:alive())
  end)

  it("keeps the identity of tables, so aliases and constants are safe", function()
    local modes = { slow = { speed = 1 }, fast = { speed = 9 } }
    define("modal", { state = { mode = {} } })
    load({ { name = "a", components = { modal = {} } } })
    local modal = rt.find("a"):get("modal")
    modal.mode = modes.slow
    play.step(2)
    modal.mode = modes.fast
    play.step(2)
    go_back(2)
    assert.equal(modes.slow, modal.mode)
    assert.same({ slow = { speed = 1 }, fast = { speed = 9 } }, modes)
  end)

  it("fires an undone timer again", function()
    define("alarm", {
      start = function(self)
        self.rings = {}
        self:after(0.5, "ring")
      end,
      ring = function(self)
        table.insert(self.rings, rt.time())
      end,
    })
    load({ { name = "a", components = { alarm = {} } } })
    play.step(40)
    go_back(20)
    play.step(20)
    assert.same({ 0.5, 0.5 }, rt.find("a"):get("alarm").rings)
  end)

  it("ends the coroutines that began in undone ticks, and holds the older ones", function()
    define("idle", {})
    load({ { name = "a", components = { idle = {} } } })
    local idle, woken = rt.find("a"):get("idle"), {}
    local function sleep(_, name)
      rt.wait(0.5)
      woken[#woken + 1] = name .. rt.tick()
    end
    idle:run(sleep, "early")
    play.step(10)
    idle:run(sleep, "late")
    play.step(10)
    go_back(15)
    play.step(60)
    assert.same({ "early45" }, woken)
  end)

  it("does not undo a tweak, even of a property that a script changed before", function()
    load({ { name = "a", components = { counter = {}, shape = { radius = 5 } } } })
    play.step(5)
    rt.find("a"):get("counter").step = 2
    play.step(5)
    assert(tweaks.set_path("a.counter.step", 7))
    assert(tweaks.set_path("a.shape.radius", 9))
    assert(tweaks.set_path("a.position", { 3, 4 }))
    play.step(5)
    go_back(13)
    local a = rt.find("a")
    assert.same(
      { 7, 2, 9 },
      { a:get("counter").step, a:get("counter").count, a:get("shape").radius }
    )
    assert.equal(rt.vec(3, 4), a.position)
  end)

  it("takes the past of an object that was moved by hand along with it", function()
    local lift = { oscillator = { frequency = { 0, 0.25 } } }
    load({ { name = "lift", position = { 400, 500 }, components = lift }, { name = "rock" } })
    play.step(60)
    assert(tweaks.set_path("lift.position", { 100, 200 }))
    assert(tweaks.set_path("rock.position", { 0.1, 7 }))
    local hash, rock = play.hash(), rt.find("rock").position
    play.step(10)
    go_back(10)
    assert.equal(hash, play.hash())
    for _ = 1, 2 do
      go_back(70)
      assert.near(0, rt.find("lift").position:distance({ 100, 100 }), 1e-3)
      assert.equal(rock, rt.find("rock").position)
      play.step(60)
      assert.near(200, rt.find("lift").y, 1e-3)
    end
  end)

  it("returns to the same hash when an object's first name and tags are undone", function()
    load({ {} })
    local object = rt.spawn({})
    play.step()
    local hash = play.hash()
    object.name, object.tags = "rock", { "hard" }
    play.step()
    go_back(1)
    assert.equal(hash, play.hash())
  end)

  it("stores next to nothing for a crowd that is spawned at once, and undoes it", function()
    load({ { name = "old" } })
    play.step()
    local hash, old = play.hash(), rt.find("old")
    for at = 1, 5000 do
      local object = rt.spawn({ position = { at, 0 } })
      old.parent = at == 300 and object or old.parent
      if at % 1000 == 0 then
        object:destroy()
      end
    end
    play.step(2)
    assert.is_true(rt.stats().rewind_bytes < 20000)
    go_back(2)
    assert.equal(1, rt.count())
    assert.equal(hash, play.hash())
  end)

  it("leaves the timeless among a crowd, and gives out no spawn number twice", function()
    load({})
    for at = 1, 500 do
      rt.spawn({ timeless = at == 400 })
    end
    play.step()
    go_back(1)
    assert.equal(1, rt.count())
    assert.equal(401, rt.spawn({}).spawn_number)
  end)

  it("lets ui run, but not change the past", function()
    define("menu", {
      state = { shown = 0 },
      ui = function(self)
        self.shown, self.last_tick = self.shown + math.random(), rt.tick()
      end,
    })
    load({ { name = "a", components = { menu = {} } } })
    play.step(5)
    local hash = play.hash()
    play.step(5)
    go_back(5)
    assert.equal(hash, play.hash())
    assert.equal(15, rt.find("a"):get("menu").last_tick)
  end)

  it("counts no time in a pause", function()
    load({ { name = "a", velocity = { 60, 0 } } })
    play.step(10)
    rt.pause(true)
    play.step(50)
    rt.pause(false)
    play.step(2)
    go_back(5)
    assert.equal(7, rt.find("a").x)
  end)

  it("keeps within its megabytes, and lets go of what it drops", function()
    define("churn", {
      state = { path = {} },
      update = function(self)
        self.path = { rt.tick(), math.random(), ("x"):rep(100) .. rt.tick() }
        rt.spawn({ position = { math.random(), 0 } }):destroy()
      end,
    })
    play.load({
      rewind = { seconds = 600, megabytes = 0.05 },
      pool = { limit = 10 },
      objects = { { components = { churn = {} } } },
    })
    for _ = 1, 600 do
      play.step()
      assert.is_true(rt.stats().rewind_bytes <= 50000)
    end
    assert.is_true(rt.rewind.available() > 0.3 and rt.rewind.available() < 2)
  end)

  it("finds the changes in a crowd, whether few or all of it change", function()
    play.define("guard", rt.behaviour({ state = { alerts = 0, mood = "calm" } }))
    play.load({ rewind = true, objects = {} })
    local guards, hashes = {}, {}
    for at = 1, 100 do
      guards[at] = rt.spawn({ timeless = at == 2 }):add("guard")
    end
    play.step(3)
    for tick, changing in ipairs({ 1, 0, 3, 98, 1, 1, 0, 40, 2 }) do
      hashes[tick] = play.hash()
      for at = 101 - changing, 100 do
        local guard = guards[at]
        guard.alerts, guard.mood = tick, at % 2 == 0 and { tick } or "calm"
      end
      play.step()
    end
    rt.rewind.start()
    for tick = #hashes, 1, -1 do
      play.step()
      assert.equal(hashes[tick], play.hash())
    end
  end)

  it("stores a few bytes for each step of a fade, and takes it back exactly", function()
    load({ { name = "a", components = { shape = { radius = 4 }, counter = {} } } })
    local object = rt.find("a")
    object:get("counter"):tween(object:get("shape"), { color = "#10203000" }, 2)
    play.step(30)
    local color, hash = object:get("shape").color, play.hash()
    play.step(60)
    go_back(60)
    assert.same({ color, hash }, { object:get("shape").color, play.hash() })

    load({ { name = "a", components = { shape = { radius = 4 } } } })
    play.step(100)
    local idle = rt.stats().rewind_bytes
    for step = 1, 100 do
      rt.find("a"):get("shape").color = { 1, 1, 1, step / 101 }
      play.step()
    end
    assert.is_true(rt.stats().rewind_bytes - 2 * idle < 100 * 25)
  end)

  it("stores nothing for objects that lie still", function()
    local function bytes_with(count)
      local objects = {}
      for at = 1, count do
        objects[at] = { position = { at, 0 } }
      end
      load(objects)
      play.step(100)
      return rt.stats().rewind_bytes
    end
    assert.equal(bytes_with(0), bytes_with(2000))
  end)

  it("runs for as long as world_rewind's action is held", function()
    load({ { name = "a", velocity = { 60, 0 }, components = { world_rewind = { speed = 2 } } } })
    play.step(30)
    play.press("left_shift")
    play.step(5)
    play.release("left_shift")
    play.step()
    assert.equal(21, rt.find("a").x)
    play.step()
    assert.equal(22, rt.find("a").x)
    assert.is_false(rt.rewind.active())
  end)
end)
