local rt, play = require("retrace"), require("retrace.testing")

local function load(more)
  local lift = {
    name = "lift",
    components = {
      oscillator = { frequency = { 0.4, 0.3 }, pause = 0.2 },
      history = { seconds = 1.5 },
      recall = { cooldown = 0.1 },
    },
  }
  for key, value in pairs(more or {}) do
    lift[key] = value
  end
  play.load({ rewind = { seconds = 10 }, objects = { lift } })
  return rt.find("lift")
end

local function go_back(ticks)
  rt.rewind.start()
  play.step(ticks)
  rt.rewind.stop()
end

describe("a history in a world rewind", function()
  it("drops the samples of the undone ticks, and gets expired ones back", function()
    local lift = load()
    play.step(150)
    local path = lift:recall_path()
    play.step(400)
    go_back(400)
    assert.same(path, lift:recall_path())
  end)

  it("gets back what was recalled or cleared", function()
    local lift = load()
    play.step(150)
    local path = lift:recall_path()
    lift:recall()
    play.step(40)
    lift:clear_history()
    play.step(10)
    go_back(50)
    assert.is_false(lift:recalling())
    assert.same(path, lift:recall_path())
  end)

  it("comes back with a destroyed object, in the middle of its Recall", function()
    local lift = load()
    play.step(100)
    lift:recall()
    play.step(10)
    local path = lift:recall_path()
    play.step(5)
    lift:destroy()
    play.step(20)
    go_back(25)
    assert.is_true(lift:recalling())
    assert.same(path, lift:recall_path())
  end)

  it("goes with an object that was spawned in the undone ticks", function()
    load()
    play.step(10)
    local before = rt.stats().history_samples
    rt.spawn({ velocity = { 1, 0 }, components = { history = {} } })
    play.step(20)
    go_back(20)
    assert.equal(before, rt.stats().history_samples)
  end)

  it("goes on forwards in a timeless object", function()
    local lift = load({ timeless = true })
    lift:get("oscillator").pause = 0
    play.step(30)
    go_back(20)
    assert.equal(51, #lift:recall_path())
  end)

  it("repeats the same hashes for the same input, from any tick", function()
    local presses = { [100] = true, [130] = true, [170] = true, [330] = true }
    local function run(from, hashes)
      for tick = from + 1, 400 do
        if presses[tick] then
          play.tap("space")
        end
        play.step()
        hashes[tick] = hashes[tick] or play.hash()
        assert.equal(hashes[tick], play.hash())
      end
    end
    load()
    local hashes = {}
    run(0, hashes)
    for _, tick in ipairs({ 350, 329, 260, 200, 130, 115, 99, 5 }) do
      go_back(400 - tick)
      assert.equal(hashes[tick], play.hash())
      run(tick, hashes)
    end
  end)
end)
