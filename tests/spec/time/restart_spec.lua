-- What a retrace does with the closures and coroutines that a top level has made.
local game = require("tests.spec.reload.game")
local rt, play = require("retrace"), require("retrace.testing")

local SCENE = { objects = { { name = "a", components = { counter = {} } } } }

local GENERATOR = "coroutine.wrap(function() for n = 1, math.huge do coroutine.yield(n) end end)"

local function begin(next_number)
  game.open({
    counter = ([[local Counter = require("retrace").behaviour({ state = { n = 0 } })
      local next_number = %s
      function Counter:update() self.n = next_number() end
      return Counter]]):format(next_number),
  })
  play.load(SCENE)
  play.step(5)
end

local function count_after_retrace()
  rt.retrace()
  return rt.find("a"):get("counter").n
end

describe("a retrace", function()
  after_each(function()
    play.load({ objects = {} })
    game.close()
  end)

  it("puts back the locals of code that a script has loaded", function()
    begin('loadstring("local n = 0; return function() n = n + 1; return n end")()')
    assert.same({ 5, 5 }, { count_after_retrace(), count_after_retrace() })
  end)

  it("makes a coroutine anew in the first scene", function()
    begin(GENERATOR)
    assert.same({ 5, 5, "" }, { count_after_retrace(), count_after_retrace(), game.said })
  end)

  it("names a coroutine that is older than a later scene", function()
    begin(GENERATOR)
    rt.load_scene(SCENE)
    play.step(3)
    rt.retrace()
    assert.matches("a coroutine, now at scripts/counter.lua:2, is older than", game.said, 1, true)
  end)
end)
