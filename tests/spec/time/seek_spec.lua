local budget = require("retrace.app.keyframes.budget")
local define = require("tests.spec.support.define")
local ffi = require("ffi")
local keyframes = require("retrace.app.keyframes")
local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")
local tweaks = require("retrace.scene.tweaks")

-- A keyframe every ten ticks, and the hash of each tick.
local function play_for(ticks)
  local hashes = {}
  for _ = 1, ticks do
    play.step()
    hashes[rt.tick()] = play.hash()
    if rt.tick() % 10 == 0 then
      keyframes.take()
    end
  end
  return hashes
end

local function load(name)
  play.load({ objects = { { name = "a", components = { [name] = {} } } } })
end

describe("seeking", function()
  it("puts back undeclared fields, upvalues and FFI arrays, without starting again", function()
    local count, cells = 0, ffi.new("int[4]")
    define("hoarder", {
      state = { sum = 0 },
      start = function(self)
        self.list, self.first_object = {}, self.object
      end,
      update = function(self)
        count, cells[count % 4] = count + 1, cells[count % 4] + count
        table.insert(self.list, count)
        self.sum = #self.list + count + cells[2]
      end,
    })
    load("hoarder")
    local object, hashes = rt.find("a"), play_for(50)
    for _, tick in ipairs({ 25, 49, 1, 30, 50 }) do
      assert.is_true(rt.seek(tick))
      assert.same({ tick, tick, hashes[tick] }, { rt.tick(), count, play.hash() })
      assert.equal(object, rt.find("a"))
    end
  end)

  it("puts back a `gmatch` iterator and a string buffer", function()
    define("typist", {
      state = { page = "" },
      start = function(self)
        self.letters = ("the quick brown fox "):rep(9):gmatch("%a")
        self.buffer = require("string.buffer").new()
      end,
      update = function(self)
        self.page = self.buffer:put(self.letters()):tostring()
      end,
    })
    load("typist")
    local hashes = play_for(50)
    for _, tick in ipairs({ 25, 49, 11, 50 }) do
      rt.seek(tick)
      assert.equal(hashes[tick], play.hash())
    end
  end)

  it("puts back Recall histories whose pages have been used again", function()
    define("wanderer", {
      update = function(self)
        local object = self.object
        if (rt.tick() + object.spawn_number * 7) % 170 == 0 then
          object:recall(3)
        elseif not object:recalling() then
          object.velocity = { math.random() * 99, math.random() * 99 }
        end
      end,
    })
    local objects = {}
    for at = 1, 30 do
      objects[at] = { components = { wanderer = {}, history = { seconds = 0.5 + at / 15 } } }
    end
    play.load({ objects = objects })
    local hashes = play_for(900)
    for _, tick in ipairs({ 305, 700, 20, 480, 475 }) do
      rt.seek(tick)
      keyframes.take()
      keyframes.cut(tick)
      rt.seek(tick + 200)
      assert.equal(hashes[tick + 200], play.hash())
      rt.seek(900)
      keyframes.take()
    end
  end)

  it("falls back to before a coroutine, and stays exact", function()
    define("dancer", {
      update = function(self)
        if rt.tick() == 15 then
          self:run(function()
            for step = 1, 20 do
              self.object.x = self.object.x + step
              rt.wait()
            end
          end)
        end
      end,
    })
    load("dancer")
    local hashes = play_for(50)
    assert.same({ 10, 40 }, { keyframes.before(33).tick, keyframes.before(45).tick })
    for _, tick in ipairs({ 33, 45, 20, 21, 50 }) do
      rt.seek(tick)
      assert.equal(hashes[tick], play.hash())
    end
  end)

  for how, start in pairs({
    ["of self:run"] = function(self)
      self:run(function()
        rt.wait(1000)
      end)
    end,
    ["of the script's own"] = function(self)
      self.resume = coroutine.wrap(function()
        coroutine.yield()
      end)
      self.resume()
    end,
  }) do
    it("says once where a coroutine " .. how .. " makes it slow", function()
      local told, note, after_tick = {}, log.note, keyframes.after_tick
      finally(function()
        log.note, keyframes.after_tick = note, after_tick
      end)
      function log.note(message)
        table.insert(told, message)
      end
      function keyframes.after_tick()
        after_tick(0.1)
      end
      define("director", { start = start })
      load("director")
      play.step(20)
      rt.retrace()
      rt.seek(3)
      assert.same({}, told)
      rt.seek(19)
      rt.seek(18)
      assert.equal(1, #told)
      local line = debug.getinfo(start, "S").linedefined + 2
      assert.matches("seeking is slow .* coroutine waits.*seek_spec.lua:" .. line .. "%.", told[1])
    end)
  end

  for how, start in pairs({
    ["from a keyframe"] = function() end,
    ["from the scene's start"] = function(self)
      self:run(function()
        rt.wait(1000)
      end)
    end,
  }) do
    it("shows the past before a tweak as it was played, " .. how, function()
      define("runner", {
        properties = { speed = 1 },
        start = start,
        update = function(self)
          self.object.x = self.object.x + self.speed
        end,
      })
      load("runner")
      play_for(25)
      assert(tweaks.set_path("a.runner.speed", 10))
      play_for(5)
      for tick, x in pairs({ [24] = 24, [27] = 45, [30] = 75 }) do
        rt.seek(tick)
        assert.equal(x, rt.find("a").x)
      end
      rt.seek(20)
      play.step()
      assert.equal(30, rt.find("a").x, "play goes on with the tweak")
      rt.retrace()
      assert.equal(210, rt.find("a").x)
    end)
  end

  it("shows the past of a spawned object that has been tweaked", function()
    define("nest", {
      update = function()
        return rt.tick() == 12 and rt.spawn({ name = "egg", velocity = { 60, 0 } })
      end,
    })
    load("nest")
    local hashes = play_for(18)
    assert(tweaks.set_path("egg.layer", 4))
    play.step()
    rt.seek(17)
    assert.equal(hashes[17], play.hash())
  end)

  it("keeps within its memory by thinning out", function()
    define("writer", {
      update = function(self)
        self.cells = ffi.new("int[5000]", rt.tick())
      end,
    })
    local spare = budget.spare
    finally(function()
      budget.spare = spare
    end)
    load("writer")
    play.step()
    budget.spare = keyframes.bytes() + 600e3
    local hashes = play_for(400)
    assert.is_true(keyframes.bytes() <= budget.spare)
    assert.is_true(keyframes.before(300).tick > 200)
    rt.seek(300)
    assert.equal(hashes[300], play.hash())
  end)

  it("gives a key that play adds to a shared table its default again", function()
    define("declarer", {
      start = function()
        rt.shared("late_keys", { first = 1 })
      end,
      update = function()
        if rt.tick() >= 25 then
          local values = rt.shared("late_keys", { hits = 5 })
          values.hits = values.hits + 1
        end
      end,
    })
    load("declarer")
    local hashes = play_for(50)
    for _, tick in ipairs({ 27, 12, 45, 21, 28, 50 }) do
      rt.seek(tick)
      assert.equal(hashes[tick], play.hash())
      assert.equal(tick >= 25 and tick - 19 or nil, rt.shared("late_keys").hits)
    end
  end)

  it("keeps at most half of the scripts' memory in Lua's heap", function()
    local cap = tonumber(require("retrace.base.native").C.heap_cap())
    local spare = budget.spare
    finally(function()
      budget.spare = spare
    end)
    budget.spare = math.huge
    assert.is_true(budget.allows(cap, cap / 2))
    assert.is_false(budget.allows(cap + 1, 0))
    assert.is_false(budget.allows(cap, cap / 2 + 1))
  end)

  it("lets a tween replace one that a keyframe has brought back", function()
    define("hopper", {
      update = function(self)
        if rt.tick() % 25 == 1 then
          self:tween(self.object, { x = math.random(100), y = rt.tick() }, 1)
        elseif rt.tick() % 25 == 13 then
          self:tween(self.object, { x = 0 }, 0.1)
        end
      end,
    })
    load("hopper")
    local hashes = play_for(100)
    for _, tick in ipairs({ 14, 99, 27, 28, 66, 15, 79, 100 }) do
      rt.seek(tick)
      assert.equal(hashes[tick], play.hash())
    end
  end)

  it("refuses what is not a tick", function()
    play.load({ objects = {} })
    assert.error_matches(function()
      rt.seek(1.5)
    end, "seek: expected a tick's number, got 1.5")
  end)
end)
