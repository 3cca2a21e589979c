-- A save loads as the world that was saved, in a game that is generated and written with classes.
local define = require("tests.spec.support.define")
local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")

local function reload()
  assert(rt.save.write("world"))
  assert(rt.save.load("world"))
  play.step()
end

local function only(name)
  return rt.having(name)[1]:get(name)
end

local function load_with(name)
  play.load({ objects = { { name = name, components = { [name] = {} } } } }, nil, 5)
end

describe("a save of a generated world", function()
  it("has start roll the same, so that undeclared fields and references hold", function()
    define("digger", {
      start = function(self)
        self.luck, self.rocks = math.random(), {}
        for at = 1, math.random(20, 30) do
          self.rocks[at] = rt.spawn({ tags = { "rock" }, position = { math.random(99), at } })
        end
      end,
    })
    load_with("digger")
    play.step(3)
    only("digger").rocks[2]:destroy()
    play.step()
    local luck, count, hash = only("digger").luck, #rt.tagged("rock"), play.hash()
    reload()
    assert.same({ luck, count }, { only("digger").luck, #rt.tagged("rock") })
    assert.equal(hash, play.hash())
    assert.equal(rt.tagged("rock")[2], only("digger").rocks[3])
    assert.is_false(only("digger").rocks[2]:alive())
  end)

  it("leaves as text a colour that a script wrote as text", function()
    define("lamp", { properties = { color = "#ffffff" } })
    load_with("lamp")
    only("lamp").color = "#ff8000"
    reload()
    assert.equal("#ff8000", only("lamp").color)
  end)

  it("keeps a colour that a script has taken out of range", function()
    define("lamp", { properties = { color = "#ffffff" }, state = { glow = {} } })
    load_with("lamp")
    local lamp = only("lamp")
    lamp.glow = { lamp.color }
    lamp.color.r, lamp.color.b, lamp.color.a = 2, math.huge, -0.25
    local hash = play.hash()
    reload()
    assert.same({ { 2, 1, math.huge, -0.25 } }, only("lamp").glow)
    assert.equal(-0.25, only("lamp").color.a)
    assert.equal(hash, play.hash())
  end)

  it("gives state that held a shared table the same table again", function()
    define("scorer", {
      state = { score = false, both = {} },
      start = function(self)
        self.score = rt.shared("held", { points = 0 })
        self.both = { self.score, rt.shared("held_too", {}) }
      end,
    })
    load_with("scorer")
    only("scorer").score.points = 3
    rt.shared("held_too").other = rt.shared("held")
    local hash = play.hash()
    reload()
    assert.equal(rt.shared("held"), only("scorer").score)
    assert.equal(rt.shared("held"), rt.shared("held_too").other)
    assert.equal(rt.shared("held_too"), only("scorer").both[2])
    assert.equal(3, rt.shared("held").points)
    assert.equal(hash, play.hash())
  end)

  it("keeps the random stream, the camera, gravity and a script's overrides", function()
    define("floor", {
      properties = { depth = 1 },
      start = function(self)
        self.depth_at_start = self.depth
      end,
    })
    local scene = { objects = { { name = "a", components = { floor = {} } } } }
    play.load(scene, { ["a.floor.depth"] = 4 })
    rt.camera.follow(rt.find("a"), { smoothing = 1 })
    rt.camera.zoom = 3
    rt.physics.set_gravity({ 0, 9 })
    play.step(5)
    local x = rt.camera.x
    assert(rt.save.write("world"))
    local next_roll = math.random()
    play.load(scene, nil, 99)
    assert(rt.save.load("world"))
    play.step()
    assert.same({ x, 3, 9 }, { rt.camera.x, rt.camera.zoom, rt.physics.gravity().y })
    assert.same({ 4, next_roll }, { only("floor").depth_at_start, math.random() })
  end)

  it("keeps all of the main camera, in the middle of a tween and a shake", function()
    define("director", { state = { input = false } })
    load_with("director")
    local function camera_after(ticks)
      play.step(ticks)
      local camera = rt.camera
      local pose = { camera.x, camera.y, camera.zoom, camera.angle }
      return { pose, camera.bounds, camera.area, camera.layers, camera.enabled, play.hash() }
    end
    rt.camera.follow(rt.spawn({ velocity = { 90, 40 } }), { smoothing = 2, dead_zone = 10 })
    rt.camera.bounds, rt.camera.area = { -900, -900, 4000, 4000 }, { 0, 0, 640, 720 }
    rt.camera.layers, rt.camera.enabled = { -1, 4 }, false
    rt.camera.shake(9, 2)
    only("director"):tween(rt.camera, { zoom = 2, angle = 1 }, 1)
    only("director").input = rt.input.player(2)
    play.step(20)
    assert(rt.save.write("world"))
    local expected = camera_after(20)
    assert(rt.save.load("world"))
    play.step()
    assert.same(expected, camera_after(20))
    assert.equal(rt.input.player(2), only("director").input)
  end)

  it("is the same world in the tick in which a tween's target or a timer's owner goes", function()
    define("mason", {
      update = function(self)
        if rt.tick() == 3 then
          rt.find("wall"):destroy()
          self.object:remove("shape")
        end
      end,
    })
    load_with("mason")
    define("ivy", { grow = function() end })
    local wall = rt.spawn({ name = "wall", components = { ivy = {} } })
    wall:get("ivy"):every(1, "grow")
    only("mason"):tween(wall, { x = 9 }, 1)
    only("mason"):tween(rt.find("mason"):add("shape", { radius = 1 }), { radius = 9 }, 1)
    play.step(3)
    local hash = play.hash()
    reload()
    assert.equal(hash, play.hash())
  end)

  it("keeps the timers of what goes on through a rewind", function()
    define("clock", {
      during_rewind = true,
      state = { chimes = 0, alarm = 0 },
      start = function(self)
        self:after(0.1, "chime", 1)
      end,
      chime = function(self, times)
        self.chimes = self.chimes + times
      end,
    })
    load_with("clock")
    play.step(10)
    only("clock").alarm = only("clock"):after(0.5, "chime", 10)
    play.step(10)
    reload()
    assert.is_true(only("clock"):pending(only("clock").alarm))
    assert.not_equal(only("clock").alarm, only("clock"):after(9, "chime", 100))
    play.step(19)
    assert.equal(1, only("clock").chimes)
    play.step()
    assert.equal(11, only("clock").chimes)
  end)

  it("tells nodes of one name apart after the first is erased", function()
    local function rocks(...)
      local objects = {}
      for at, x in ipairs({ ... }) do
        objects[at] = { name = "rock", position = { x, 0 } }
      end
      return { objects = objects }
    end
    play.load(rocks(10, 20, 30, 40))
    local living = require("retrace.core.store").all
    living()[3].layer = 7
    living()[2]:destroy()
    assert(rt.save.write("world"))
    play.load(rocks(20, 30, 40, 50))
    assert(rt.save.load("world"))
    play.step()
    local found = {}
    for at, rock in ipairs(living()) do
      found[at] = rock.x .. ":" .. rock.layer
    end
    -- The node at 50 takes the place of the one at 10, as if that had been moved.
    assert.same({ "50:0", "30:7", "40:0" }, found)
  end)

  it("starts a missile whose target has been destroyed", function()
    define("missile", {
      properties = { target = { type = "object" } },
      start = function(self)
        self.aim = self.target.position
      end,
    })
    play.load({ objects = { { name = "ship" } } })
    rt.spawn({ components = { missile = { target = "ship" } } })
    rt.find("ship"):destroy()
    play.step()
    reload()
    assert.same({ 1, false }, { rt.count(), only("missile").target:alive() })
  end)

  it("does not run a coroutine again that had ended, and says so of one that had not", function()
    define("waves", {
      state = { task = 0 },
      start = function(self)
        self:run(self.intro)
        self.task = self:run(self.endless)
      end,
      intro = function()
        rt.wait(0.1)
        rt.spawn({ tags = { "bat" } })
      end,
      endless = function()
        rt.wait(1000)
      end,
    })
    load_with("waves")
    play.step(10)
    local warn = stub(log, "warn")
    reload()
    warn:revert()
    play.step(10)
    assert.equal(1, #rt.tagged("bat"))
    assert.is_true(only("waves"):pending(only("waves").task))
    assert.matches("coroutine of waves.*on_load", warn.calls[1].vals[1])
  end)
end)

describe("a save of classes", function()
  local Item = {}
  Item.__index = Item
  function Item:weight()
    return self.mass
  end
  local KINDS = { sword = { damage = 3 } }

  before_each(function()
    define("hero", {
      state = { bag = {}, hand = false },
      make = function(_, mass)
        return setmetatable({ mass = mass, kind = KINDS.sword }, Item)
      end,
    })
    load_with("hero")
  end)

  it("keeps methods, constants, and shared and cyclic references", function()
    local hero = only("hero")
    local a, b = hero:make(1), setmetatable({ mass = 2 }, { __index = Item })
    a.other, b.other, b.class, b.holder = b, a, Item, hero
    hero.bag, hero.hand = { a, b, a }, b
    reload()
    hero = only("hero")
    a, b = hero.bag[1], hero.bag[2]
    assert.same({ 1, 2 }, { a:weight(), b:weight() })
    assert.is_true(a == hero.bag[3] and b == hero.hand and a.other == b and b.other == a)
    assert.is_true(getmetatable(a) == Item and b.class == Item and b.holder == hero)
    assert.equal(KINDS.sword, a.kind)
  end)

  it("keeps the order of tables as keys, and a long chain", function()
    local hero, chain = only("hero"), nil
    local first, second = hero:make(1), hero:make(2)
    for at = 1, 5000 do
      chain = { at = at, next = chain }
    end
    hero.bag, hero.hand = { second, chain }, { [second] = true, [first] = true }
    local hash = play.hash()
    reload()
    local masses = {}
    for item in pairs(only("hero").hand) do
      table.insert(masses, item.mass)
    end
    assert.same({ 1, 2 }, masses)
    assert.equal(hash, play.hash())
  end)

  it("refuses what it cannot hold, by its path, and keeps the old save", function()
    assert(rt.save.write("world", { info = { old = true } }))
    local warn = stub(log, "warn")
    finally(function()
      warn:revert()
    end)
    local unnamed = { __len = print }
    local refused = {
      ["hero.hero.bag[2].on_use is a function"] = { {}, { on_use = print } },
      ["hero.hero.bag.job is a coroutine"] = { job = coroutine.create(print) },
      ["hero.hero.bag[1] is a class that no script makes at its top level"] = {
        setmetatable({}, unnamed),
      },
    }
    for expected, bag in pairs(refused) do
      only("hero").bag = bag
      local ok, problem = rt.save.write("world")
      assert.is_nil(ok)
      assert.matches(expected, problem, 1, true)
    end
    assert.is_true(rt.save.peek("world").info.old)
  end)

  it("gives each object its own copy of an instance that is a default", function()
    define("pack", { state = { item = only("hero"):make(4) } })
    local a, b = rt.spawn({}):add("pack"), rt.spawn({}):add("pack")
    a.item.mass = 5
    assert.same({ 5, 4 }, { a.item:weight(), b.item:weight() })
  end)
end)
