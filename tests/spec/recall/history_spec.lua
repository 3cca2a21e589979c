local rt, play = require("retrace"), require("retrace.testing")

local function pose(object)
  return { object.x, object.y, object.z, object.angle }
end

-- Loads an object that tumbles through the air by script, and returns it with its behaviour.
local function load(history)
  local Tumble = rt.behaviour({ state = { updates = 0, ends = 0, resting = false } })
  function Tumble:update(dt)
    self.updates = self.updates + 1
    if not self.resting then
      self.object.velocity = self.object.velocity + { 1, 900 * dt, 0.5 }
    end
  end
  function Tumble:on_recall_end(seconds, motion)
    self.ends = self.ends + 1
    self.last_end = { seconds = seconds, motion = motion, recalling = self.object:recalling() }
  end
  play.define("tumble", Tumble)
  local components = { history = history or {}, tumble = {} }
  play.load({ objects = { { name = "stone", velocity = { 90, -300 }, components = components } } })
  local stone = rt.find("stone")
  stone.spin = 40
  return stone, stone:get("tumble")
end

local function record(object, ticks)
  local poses = { [0] = pose(object) }
  for tick = 1, ticks do
    play.step()
    poses[tick] = pose(object)
  end
  return poses
end

local function ticks_to_end(object)
  local ticks = 0
  while object:recalling() do
    play.step()
    ticks = ticks + 1
  end
  return ticks
end

describe("Recall", function()
  it("retraces every tick bit for bit, and ends in the tick that reaches the oldest", function()
    local stone, tumble = load()
    local poses = record(stone, 100)
    assert.is_true(stone:recall())
    for back = 1, 100 do
      assert.is_true(stone:recalling())
      assert.equal(0, tumble.ends)
      play.step()
      assert.same(poses[100 - back], pose(stone))
    end
    assert.equal(1, tumble.ends)
    assert.is_false(tumble.last_end.recalling)
    assert.near(100 / 60, tumble.last_end.seconds, 1e-9)
    assert.near(91, tumble.last_end.motion.x, 1e-3)
    assert.equal(rt.vec(0, 0), stone.velocity)
    assert.equal(0, stone.spin)
  end)

  it("refuses with no earlier sample or no history", function()
    local stone, tumble = load()
    assert.is_false(stone:recall())
    assert.is_false(stone:stop_recall())
    assert.equal(0, tumble.ends)
    local bare = rt.spawn({ velocity = { 5, 0 } })
    play.step(5)
    assert.is_false(bare:recall())
    assert.same({ bare.position }, bare:recall_path())
    bare:clear_history()
  end)

  it("explains a bad speed or limit", function()
    local stone = load()
    for _, speed in ipairs({ 0, -1, 0 / 0, math.huge, "fast" }) do
      local _, message = pcall(function()
        stone:recall(speed)
      end)
      assert.matches("history_spec.lua:%d+: .*speed above 0", message)
    end
    assert.error_matches(function()
      stone:recall_path(0)
    end, "at least 1")
  end)

  it("suspends update unless the behaviour declares during_recall", function()
    local stone, tumble = load()
    local Watch = rt.behaviour({ during_recall = true, state = { updates = 0 } })
    function Watch:update()
      self.updates = self.updates + 1
    end
    play.define("watch", Watch)
    stone:add("watch")
    play.step(20)
    stone:recall()
    play.step(10)
    assert.equal(20, tumble.updates)
    assert.equal(30, stone:get("watch").updates)
  end)

  it("interpolates at a fractional speed, unwinding many turns the way they came", function()
    local stone = load()
    local poses = record(stone, 60)
    stone:recall(2.5)
    play.step()
    for field = 1, 4 do
      assert.near((poses[57][field] + poses[58][field]) / 2, pose(stone)[field], 1e-4)
    end
    play.step()
    assert.same(poses[55], pose(stone))
    assert.equal(22, ticks_to_end(stone))
    assert.same(poses[0], pose(stone))
  end)

  it("uses up what it plays, and records on from there", function()
    local stone = load()
    local first = record(stone, 50)
    stone:recall()
    play.step(20)
    assert.equal(31, #stone:recall_path())
    assert.is_true(stone:stop_recall())
    local second = record(stone, 10)
    stone:recall()
    play.step(3)
    assert.same(second[7], pose(stone))
    play.step(12)
    assert.same(first[25], pose(stone))
  end)

  it("can be stopped and begun again on every tick", function()
    local stone, tumble = load()
    local poses = record(stone, 40)
    for back = 1, 30 do
      assert.is_true(stone:recall())
      play.step()
      stone:stop_recall()
      assert.same(poses[40 - back], pose(stone))
    end
    assert.equal(30, tumble.ends)
  end)

  it("resumes with the velocity of that moment if asked", function()
    local stone = load({ keep_velocity = true })
    play.step(30)
    local velocity = stone.velocity
    play.step(30)
    stone:recall()
    play.step(30)
    stone:stop_recall()
    assert.equal(velocity, stone.velocity)
    assert.equal(40, stone.spin)
  end)

  it("waits while the game is paused or the object is inactive", function()
    local stone = load()
    local poses = record(stone, 30)
    stone:recall()
    rt.pause(true)
    play.step(5)
    rt.pause(false)
    stone.active = false
    play.step(5)
    stone.active = true
    play.step()
    assert.same(poses[29], pose(stone))
  end)

  it("leaves nothing behind when its object is destroyed midway", function()
    local stone, tumble = load()
    play.step(100)
    stone:recall()
    play.step(5)
    stone:destroy()
    assert.is_false(stone:recalling())
    assert.is_false(stone:recall())
    play.step(2)
    assert.equal(0, tumble.ends)
    assert.equal(0, rt.stats().history_bytes)
    local heir = rt.spawn({ components = { history = {} } })
    play.step()
    assert.is_false(heir:recalling())
    assert.is_false(heir:recall())
  end)

  it("gives the object back when its history is removed midway", function()
    local stone, tumble = load()
    play.step(20)
    stone:recall()
    play.step(5)
    stone:remove("history")
    play.step()
    assert.is_false(stone:recalling())
    assert.equal(21, tumble.updates)
    assert.near(1, stone.velocity.x, 1e-6)
  end)
end)

describe("history", function()
  it("is bounded by seconds and by max_samples", function()
    for samples, history in pairs({ [31] = { seconds = 0.5 }, [12] = { max_samples = 12 } }) do
      local stone = load(history)
      local poses = record(stone, 200)
      assert.equal(samples, rt.stats().history_samples)
      stone:recall()
      assert.equal(samples - 1, ticks_to_end(stone))
      assert.same(poses[201 - samples], pose(stone))
    end
  end)

  it("takes new settings from a script", function()
    local stone = load()
    play.step(100)
    stone:get("history").seconds = 1
    play.step()
    assert.equal(61, #stone:recall_path())
  end)

  it("records nothing at rest", function()
    local stone, tumble = load({ seconds = 1 })
    local poses = record(stone, 50)
    tumble.resting, stone.velocity, stone.spin = true, { 0, 0 }, 0
    local bytes = rt.stats().history_bytes
    play.step(600)
    assert.equal(bytes, rt.stats().history_bytes)
    stone:recall()
    play.step()
    assert.same(poses[49], pose(stone))
  end)

  it("keeps the original timing with sparse samples", function()
    for samples, history in pairs({ [11] = { interval = 0.1 }, [5] = { min_distance = 30 } }) do
      local cart = load(history)
      cart:remove("tumble")
      cart.velocity = { 120, 0 }
      play.step(64)
      assert.equal(samples, rt.stats().history_samples)
      cart:recall()
      for back = 1, 64 do
        play.step()
        assert.near(2 * (64 - back), cart.x, 1e-4)
      end
      assert.is_false(cart:recalling())
      assert.same({ 0, 0, 0, 0 }, pose(cart))
    end
  end)

  it("gives its path from the present back", function()
    local stone = load()
    local poses = record(stone, 40)
    local path = stone:recall_path()
    assert.equal(41, #path)
    for index, point in ipairs(path) do
      assert.equal(rt.vec(unpack(poses[41 - index], 1, 3)), point)
    end
    assert.same({ path[1], path[2] }, stone:recall_path(2))
    assert.equal(poses[30][4], stone:recall_poses()[11].angle)
  end)

  it("starts from where an object was spawned between ticks", function()
    load()
    local late =
      rt.spawn({ position = { 7, 7 }, velocity = { 60, 0 }, components = { history = {} } })
    play.step(10)
    late:recall()
    assert.equal(10, ticks_to_end(late))
    assert.equal(rt.vec(7, 7), late.position)
  end)

  it("can be cleared, which stops a Recall", function()
    local stone, tumble = load()
    play.step(300)
    stone:recall()
    play.step(5)
    stone:clear_history()
    assert.equal(1, tumble.ends)
    assert.equal(1, rt.stats().history_samples)
    assert.is_false(stone:recall())
  end)
end)
