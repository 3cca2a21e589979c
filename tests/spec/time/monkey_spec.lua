-- Whatever a game does, saving, rewinding, seeking, retracing and replaying give the same state.
local game = require("tests.spec.time.monkey.game")
local keyframes = require("retrace.app.keyframes")
local rt, play = require("retrace"), require("retrace.testing")
local trace = require("retrace.core.trace")

local TICKS = 100
local SEEDS = os.getenv("RETRACE_LONG") and 100 or 3

for seed = 1, SEEDS do
  describe("a monkey with the seed " .. seed, function()
    local past

    local function assert_is_at(tick)
      local difference = trace.difference(past[tick].trace)
      if difference then
        error(("tick %d: %s %s"):format(tick, trace.place(difference), trace.change(difference)), 2)
      end
      assert.equal(past[tick].hash, play.hash())
    end

    local function play_on(ticks)
      for _ = 1, ticks do
        local tick = rt.tick() + 1
        if tick % 13 == 0 then
          (tick % 2 == 0 and play.press or play.release)("right")
        end
        play.step()
        past[tick] = past[tick] or { trace = trace.take(), hash = play.hash() }
        assert_is_at(tick)
        if tick % 23 == 0 then
          keyframes.take()
        end
      end
    end

    before_each(function()
      past = {}
      game.define()
      play.load(game.scene, nil, seed)
      play_on(TICKS)
    end)

    it("loads its saves", function()
      for _, tick in ipairs({ TICKS, TICKS + 20 }) do
        assert(rt.save.write("monkey"))
        play.step(7)
        assert(rt.save.load("monkey"))
        play.step()
        assert_is_at(tick)
        play.step(20)
        past[TICKS + 20] = { trace = trace.take(), hash = play.hash() }
      end
    end)

    it("rewinds", function()
      rt.rewind.start(7)
      for tick = TICKS - 7, 1, -7 do
        play.step()
        assert_is_at(tick)
      end
    end)

    it("seeks, back and forward again", function()
      for _, tick in ipairs({ 99, 24, 68, 45, 3, 91, 46, TICKS }) do
        rt.seek(tick)
        assert_is_at(tick)
      end
    end)

    it("seeks through a rewind", function()
      rt.rewind.start(2)
      play_on(20)
      rt.seek(TICKS + 17)
      assert_is_at(TICKS + 17)
    end)

    it("retraces, and plays the same from the same seed and input", function()
      rt.retrace()
      assert_is_at(TICKS)
      play.load(game.scene, nil, seed)
      play_on(TICKS)
    end)
  end)
end
