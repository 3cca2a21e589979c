local game = require("tests.spec.reload.game")
local origins = require("retrace.core.objects.origins")
local rt, play = require("retrace"), require("retrace.testing")

local function behaviour(methods)
  return 'local rt = require("retrace")\nlocal B = rt.behaviour({ state = { count = 0 } })\n'
    .. methods
    .. "\nreturn B"
end

local SCENE = { objects = { { name = "boss", components = { boss = {} } }, { name = "old" } } }

describe("a fix", function()
  after_each(game.close)

  it("runs a failed start again, without doubling what it had made", function()
    game.open({
      minion = behaviour([[
        function B:start() rt.spawn({ tags = { "hat" } }) end
        function B:on_destroy(reason) rt.shared("log", {})[reason] = true end]]),
      boss = behaviour([[
        function B:beat() self.count = self.count + 1 end
        function B:start()
          for _ = 1, 3 do
            rt.find("old").parent = rt.spawn({ tags = { "minion" }, components = { minion = {} } })
          end
          self.object:add("shape")
          self:every(0.1, "beat")
          self:run(function() rt.wait(0.1) self:beat() end)
          error("oops 1")
        end]]),
    })
    assert.error_matches(function()
      play.load(SCENE)
    end, "oops 1")
    local first_key = origins.key(rt.tagged("minion")[1])
    game.edit("boss", "oops 1", "oops 2")
    game.edit("boss", 'error%("oops 2"%)', "")
    play.step(6)
    assert.same({ 3, 3, 8 }, { #rt.tagged("minion"), #rt.tagged("hat"), rt.count() })
    assert.equal(2, rt.find("boss"):get("boss").count)
    assert.equal(first_key, origins.key(rt.tagged("minion")[1]))
    assert.same({ removed = true }, rt.shared("log", {}))
  end)

  it("leaves what an earlier start of the same behaviour had made", function()
    game.open({
      boss = behaviour([[
        function B:start()
          rt.spawn({ tags = { "minion" } })
          if rt.tagged("minion")[2] then error("oops") end
        end]]),
    })
    play.load(SCENE)
    local first = rt.tagged("minion")[1]
    rt.find("boss"):remove("boss")
    assert.error_matches(function()
      rt.find("boss"):add("boss")
      play.step()
    end, "oops")
    game.edit("boss", 'error%("oops"%)', "")
    assert.is_true(first:alive())
    assert.equal(2, #rt.tagged("minion"))
  end)

  it("does not double what a start had made when it failed in a load", function()
    game.open({
      boss = behaviour([[
        function B:start()
          rt.spawn({ tags = { "minion" } })
          if rt.shared("load", {}).fails then error("oops") end
        end]]),
    })
    play.load(SCENE)
    rt.shared("load", {}).fails = true
    assert(rt.save.write("failing"))
    assert(rt.save.load("failing"))
    assert.error_matches(play.step, "oops")
    game.edit("boss", 'error%("oops"%)', "")
    assert.equal(1, #rt.tagged("minion"))
  end)

  it("starts again a coroutine that died in a method, with its id and arguments", function()
    game.open({
      boss = behaviour([[
        function B:start() self.id = self:run(self.patrol, 5) end
        function B:patrol(step)
          while true do rt.wait() self.count = self.count + oops end
        end]]),
    })
    play.load(SCENE)
    assert.error_matches(play.step, "oops")
    game.edit("boss", "oops", "step")
    play.step(2)
    local boss = rt.find("boss"):get("boss")
    assert.same({ 10, true }, { boss.count, boss:pending(boss.id) })
    assert.not_matches("died", game.said)
  end)

  it("names a coroutine that died in a closure", function()
    game.open({
      boss = behaviour("function B:start() self:run(function() rt.wait() oops() end) end"),
    })
    play.load(SCENE)
    assert.error_matches(play.step, "oops")
    game.edit("boss", "oops%(%)", "")
    assert.matches('scripts/boss.lua:3: this coroutine of object "boss" died', game.said, 1, true)
  end)
end)
