local rt, play = require("retrace"), require("retrace.testing")

local Counter = rt.behaviour({ state = { uses = 0, user = { type = "object" }, busy = false } })

function Counter:on_interact(walker)
  self.uses, self.user = self.uses + 1, walker
end

function Counter:is_busy()
  return self.busy
end

describe("a walker", function()
  local hero, walker, counter

  local function load(overrides)
    play.define("counter", Counter)
    play.load({
      objects = {
        {
          position = { 400, 300 },
          components = { shape = { size = { 800, 600 } }, walkable = {} },
        },
        { name = "hero", position = { 100, 300 }, components = { walker = {} } },
        {
          name = "lever",
          position = { 700, 300 },
          components = {
            shape = { size = { 40, 40 } },
            obstacle = {},
            interactable = { stand_at = { -60, 0 }, facing = "-90deg" },
            counter = {},
          },
        },
      },
    }, overrides)
    hero, counter = rt.find("hero"), rt.find("lever"):get("counter")
    walker = hero:get("walker")
  end

  local function add_wall(height)
    local shape = { size = { 20, height } }
    return rt.spawn({ position = { 400, 300 }, components = { shape = shape, obstacle = {} } })
  end

  -- Steps until it is at rest, and returns the phases that it went through.
  local function walk(each_tick)
    local phases = {}
    for _ = 1, 2000 do
      play.step()
      phases[#phases + 1] = phases[#phases] ~= walker.phase and walker.phase or nil
      if each_tick then
        each_tick()
      end
      if walker.phase == "idle" then
        return phases
      end
    end
    error("it never came to rest")
  end

  before_each(load)

  for _, speed in ipairs({ 40, 200, 2000 }) do
    it(("at %d px/s slows, lands exactly and stays"):format(speed), function()
      load({ ["hero.walker.speed"] = speed })
      add_wall(300)
      play.click(600, 310)
      local last = hero.position
      local phases = walk(function()
        assert.is_true(hero.position:distance(last) <= speed / 60 + 0.011)
        assert.is_true(rt.nav.nearest(hero.position, 16):distance(hero.position) < 0.01)
        last = hero.position
      end)
      assert.same({ "moving", "slowing" }, { phases[1], phases[2] })
      play.step(30)
      assert.equal(rt.vec(600, 310), hero.position)
      assert.equal(0, walker.pace)
    end)
  end

  it("turns smoothly toward its heading", function()
    play.click(100, 500)
    play.step()
    assert.near(math.pi / 2 * (1 - math.exp(-15 / 60)), hero.angle, 1e-6)
    walk()
    assert.near(math.pi / 2, hero.angle, 1e-4)
  end)

  it("goes to the edge for a click just off the mesh, and ignores one further off", function()
    load({ ["hero.walker.sample_distance"] = 50 })
    play.click(100, 700)
    walk()
    assert.equal(rt.vec(100, 300), hero.position)
    play.click(100, 620)
    walk()
    assert.equal(rt.vec(100, 584), hero.position)
  end)

  it("stands, faces and interacts exactly once", function()
    hero.angle, walker.heading = 4 * math.pi, 4 * math.pi
    play.click(700, 300)
    walk()
    play.step(100)
    assert.equal(rt.vec(640, 300), hero.position)
    assert.near(-math.pi / 2, hero.angle, 1e-6)
    assert.equal(1, counter.uses)
    assert.equal(hero, counter.user)
  end)

  it("ignores clicks for input_hold, and then for as long as the thing is busy", function()
    for _, busy in ipairs({ false, true }) do
      counter.busy = busy
      walker:use(counter.object)
      walk()
      for _ = 1, busy and 90 or 30 do
        play.click(100, 100)
        play.step()
        assert.equal("idle", walker.phase)
      end
      counter.busy = false
      play.step(busy and 1 or 0)
      play.click(100, 100)
      play.step()
      assert.equal("moving", walker.phase)
    end
  end)

  it("drops the interaction for another click, even one on the same spot", function()
    play.click(700, 300)
    play.step(30)
    play.click(640, 300)
    walk()
    assert.same({ 640, 0 }, { hero.x, counter.uses })
  end)

  it("does not use what it cannot reach, or what has gone", function()
    local wall = add_wall(600)
    play.click(700, 300)
    walk()
    assert.same({ 100, 0 }, { hero.x, counter.uses })
    wall:destroy()
    play.click(700, 300)
    play.step(30)
    counter.object:destroy()
    walk()
    assert.equal(0, counter.uses)
  end)

  it("plans again when a door shuts or opens", function()
    walker:walk_to({ 600, 300 })
    play.step(10)
    local door = add_wall(400)
    play.step(40)
    assert.is_true(math.abs(hero.y - 300) > 50)
    door.active = false
    play.step()
    assert.same({ rt.vec(600, 300) }, walker.path)
    door.active, door.scale = true, 2
    walk()
    assert.is_true(hero.x < 400)
  end)

  describe("while an obstacle keeps moving", function()
    local cart

    local function roll(ticks, each_tick)
      for _ = 1, ticks do
        cart.y = cart.y + 1
        play.step()
        each_tick()
      end
    end

    before_each(function()
      cart = add_wall(60)
      cart.y = 180
      walker:walk_to({ 600, 300 })
    end)

    it("never walks into it", function()
      roll(220, function()
        local across, down = math.abs(hero.x - cart.x) - 10, math.abs(hero.y - cart.y) - 30
        assert.is_true(rt.vec(math.max(across, 0), math.max(down, 0)):length() > 15.9)
      end)
      assert.equal(rt.vec(600, 300), hero.position)
    end)

    it("plans twice a second, and so finds a short cut that has opened", function()
      local door, plans, last = add_wall(400), 0, nil
      local function count_plans()
        plans, last = plans + (walker.plan == last and 0 or 1), walker.plan
      end
      cart.x = 750
      roll(5, count_plans)
      door.active = false
      roll(30, count_plans)
      assert.same({ rt.vec(600, 300) }, walker.path)
      assert.is_true(plans <= 3)
    end)
  end)

  it("is told whether a straight line is clear", function()
    local wall = add_wall(100)
    assert.is_false(rt.nav.is_clear({ 100, 300 }, { 600, 300 }))
    assert.is_true(rt.nav.is_clear({ 100, 300 }, { 600, 300 }, 5, wall))
    assert.is_true(rt.nav.is_clear({ 100, 240 }, { 600, 240 }, 10))
    assert.is_false(rt.nav.is_clear({ 100, 240 }, { 600, 240 }, 11))
    assert.is_false(rt.nav.is_clear({ 100, 240 }, { 900, 240 }, 10))
    assert.equal(2, #rt.nav.path({ 100, 300 }, { 600, 300 }, 5, wall))
  end)

  it("follows a thing that moves", function()
    walker:use(counter.object)
    play.step(30)
    counter.object.y = 100
    walk()
    assert.same({ 640, 100, 1 }, { hero.x, hero.y, counter.uses })
  end)

  it("steps clear when it starts too near a wall", function()
    hero.x = 4
    play.click(200, 300)
    walk()
    assert.equal(200, hero.x)
  end)

  it("drives its sprite's animation by its speed", function()
    -- A missing picture is cut into frames like any other.
    local sprite = hero:add("sprite", { image = "walk.png", columns = 8 })
    walker.walk_animation, walker.idle_animation, walker.rotate = "1-7", "0-0", false
    walker:walk_to({ 20, 300 })
    walk(function()
      if walker.phase ~= "idle" then
        assert.same({ "1-7", walker.pace / 200 }, { sprite.animation, sprite.speed })
      end
    end)
    assert.same({ "0-0", true, 0 }, { sprite.animation, sprite.flip_x, hero.angle })
  end)

  it(
    "uses a large obstacle with no stand_at from beside it, but not from behind a fence",
    function()
      local large = { ["lever.x"] = 600, ["lever.shape.size"] = { 160, 300 } }
      large["lever.interactable.stand_at"] = { 0, 0 }
      load(large)
      assert.is_true(walker:use(rt.find("lever")))
      play.step(400)
      assert.same({ 1, 96 }, { counter.uses, math.abs(hero.x - 600) })

      load(large)
      local fence = { shape = { size = { 200, 340 } }, obstacle = {} }
      rt.spawn({ position = { 600, 300 }, components = fence })
      assert.is_false(walker:use(rt.find("lever")))
    end
  )

  it("is not in its own way when it is an obstacle to others", function()
    load()
    hero:add("shape", { radius = 16 })
    hero:add("obstacle")
    walker:walk_to({ 200, 300 })
    play.step(60)
    assert.same({ rt.vec(200, 300), "idle" }, { hero.position, walker.phase })
    assert.is_nil(rt.nav.path({ 50, 50 }, hero.position))
  end)

  describe("among others that are obstacles", function()
    local function add_walker(from, to, speed)
      local settings = { clicks = false, radius = 10, speed = speed }
      local components = { shape = { radius = 10 }, obstacle = {}, walker = settings }
      local object = rt.spawn({ position = from, components = components })
      assert.is_true(object:get("walker"):walk_to(to))
      return { object = object, goal = rt.vec.from(to) }
    end

    local function mingle(crowd, ticks)
      for _ = 1, ticks do
        play.step()
        for at, one in ipairs(crowd) do
          for other = 1, at - 1 do
            assert(
              one.object.position:distance(crowd[other].object.position) > 19.9,
              "they collided"
            )
          end
        end
      end
    end

    local function assert_arrived(crowd)
      for _, one in ipairs(crowd) do
        assert.equal(one.goal, one.object.position)
        assert.is_false(one.object:get("obstacle").passing)
      end
    end

    before_each(function()
      load()
    end)

    it("passes one that it meets head on", function()
      local pair =
        { add_walker({ 200, 100 }, { 600, 100 }), add_walker({ 560, 100 }, { 160, 100 }) }
      mingle(pair, 180)
      assert_arrived(pair)
    end)

    it("overtakes a slow one, and goes round one that is stuck", function()
      for _, speed in ipairs({ 60, 0 }) do
        load()
        local slow = add_walker({ 200, 100 }, { 750, 100 }, speed)
        local fast = add_walker({ 100, 100 }, { 700, 100 })
        mingle({ slow, fast }, 260)
        assert_arrived({ fast })
      end
    end)

    it("gets through when twenty cross one spot", function()
      local crowd, middle = {}, rt.vec(400, 300)
      for at = 1, 20 do
        local out = rt.vec.from_angle(at * math.pi / 10)
        local goal = middle - out * 170
        crowd[at] = add_walker(middle + out * 220, { math.floor(goal.x), math.floor(goal.y) })
      end
      mingle(crowd, 500)
      assert_arrived(crowd)
    end)

    it("gives up when it meets one in a passage with no room", function()
      for _, y in ipairs({ 40, 360 }) do
        local shape = { size = { 800, y == 40 and 80 or 480 } }
        rt.spawn({ position = { 400, y }, components = { shape = shape, obstacle = {} } })
      end
      local pair =
        { add_walker({ 200, 100 }, { 600, 100 }), add_walker({ 560, 100 }, { 160, 100 }) }
      mingle(pair, 100)
      assert.equal("moving", pair[1].object:get("walker").phase)
      mingle(pair, 100)
      for _, one in ipairs(pair) do
        assert.equal("idle", one.object:get("walker").phase)
      end
    end)

    it("catches up with one that it is to use", function()
      local guard = add_walker({ 300, 100 }, { 750, 100 }, 40).object
      guard:add("interactable")
      guard:add("counter")
      assert.is_true(walker:use(guard))
      walk()
      assert.equal(1, guard:get("counter").uses)
      assert.equal("moving", guard:get("walker").phase)
      assert.near(26, hero.position:distance(guard.position), 2)
    end)

    it("keeps its plan while the others are far away", function()
      local first = add_walker({ 100, 100 }, { 700, 100 }).object:get("walker")
      add_walker({ 100, 500 }, { 700, 500 })
      local plan = first.plan
      play.step(100)
      assert.equal(plan, first.plan)
    end)
  end)

  it("blames the caller for a wrong argument", function()
    load()
    for method, complaint in pairs({ use = "expected an object", walk_to = "expected a vec" }) do
      local _, problem = pcall(function()
        walker[method](walker, "lever")
      end)
      assert.matches(("walker_spec.lua:%%d+: %s: %s"):format(method, complaint), problem)
    end
  end)
end)
