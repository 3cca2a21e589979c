-- Trials of the samples about behaviours, files, saves and specs.
local assert = require("luassert")
local play = require("retrace.testing")
local rt = require("retrace")
local try = require("tests.e2e.manual.try")

-- Runs a sample of a spec at once, as part of this one.
local function run_spec(code)
  local function run_body(_, body)
    body()
  end
  try.statements(code, { describe = run_body, it = run_body, assert = assert })
end

local function moves_right(code)
  local mover = try.behaviour(code)
  play.step(60)
  assert.near(120, mover.object.x, 0.01)
end

return {
  {
    "README",
    "local Bob",
    function(code)
      local bob = try.behaviour(code)
      play.step(31)
      assert.near(40, bob.object.z, 0.1)
    end,
  },
  { "from-unity", "local Drift", moves_right },
  { "behaviours", "local Patrol", moves_right },
  {
    "behaviours",
    "rt.spawn(",
    function(code)
      local self = { object = rt.spawn({ position = { 10, 0 } }) }
      local shot = try.statements(code, { self = self }, "shot")
      play.step(60)
      assert.near(410, shot.x, 0.01)
    end,
  },
  {
    "behaviours",
    "self:after(",
    function(code)
      local self = try.behaviour([[
      function Bomb:explode(power) self.power = power end
      function Bomb:blink() end
      function Bomb:landed() end
    ]])
      try.statements(code, { self = self })
      play.step(119)
      assert.is_nil(self.power)
      play.step()
      assert.same({ 50, 100 }, { self.power, self.object.y })
    end,
  },
  {
    "behaviours",
    "rt.shared(",
    function(code)
      assert.equal(try.statements(code, {}, "score"), rt.shared("score"))
    end,
  },
  {
    "reload",
    "items.json",
    function(code)
      try.write("assets/items.json", '{ "sword": 3 }')
      try.write("scripts/items.lua", code)
      try.scene()
      assert.equal(3, require("items").sword)
    end,
  },
  { "testing", "describe(", run_spec },
  {
    "testing",
    "play.replay(",
    function(code)
      try.write("tests/bug.jsonl", '{"format": 1, "scene": "platforms"}\n{"tick": 9, "press": "d"}')
      run_spec(code)
    end,
  },
  {
    "time",
    '"press": "space"',
    function(code)
      try.write("typed.jsonl", code)
      play.replay("typed.jsonl", "main")
      assert.equal(200, rt.input.pointer().x)
    end,
  },
  {
    "saves",
    "Game:update",
    function(code)
      try.behaviour(code)
      play.tap("k")
      play.step()
      try.subject().object.x = 50
      play.tap("l")
      play.step()
      assert.equal(0, try.subject().object.x)
    end,
  },
  {
    "saves",
    "best_time",
    function(code)
      assert.equal(41.5, try.statements(code, {}, "best"))
    end,
  },
  {
    "saves",
    "has_previous",
    function(code)
      assert(rt.save.write("quick"))
      play.load("main")
      assert(rt.save.write("quick"))
      try.write(os.getenv("RETRACE_DATA") .. "/saves/quick.json", "{")
      try.statements(code)
      play.step()
      assert.equal("trial", rt.scene())
    end,
  },
  {
    "files",
    "waves.json",
    function(code)
      try.write("assets/waves.json", "[3, 5")
      assert.matches("waves.json:1:%d", try.statements(code, {}, "problem"))
    end,
  },
  {
    "files",
    "rt.preload",
    function(code)
      local coroutines = require("retrace.core.timers.coroutines")
      try.behaviour(code)
      assert.equal(1, coroutines.count())
      play.step(#rt.files.list("assets/sounds"))
      assert.equal(0, coroutines.count())
    end,
  },
  {
    "reload",
    "local Counter",
    function(code)
      local counter = try.behaviour(code)
      play.step(3)
      assert.equal(3, counter.ticks)
    end,
  },
  {
    "from-love",
    "local Ball",
    function(code)
      try.write("scripts/ball.lua", code)
      play.load(try.json(try.sample("from-love", '"objects"')))
      play.press("right")
      play.step(60)
      try.frame()
      assert.near(220, rt.find("ball"):get("ball").x, 0.01)
    end,
  },
  {
    "from-love",
    '"objects"',
    function(code)
      try.write("scripts/ball.lua", try.sample("from-love", "local Ball"))
      play.load(try.json(code))
    end,
  },
  {
    "behaviours",
    '"patrol"',
    function(code)
      try.write("scripts/patrol.lua", try.sample("behaviours", "local Patrol"))
      try.scene(try.json(code))
      play.step(60)
      assert.near(380, rt.find("guard").x, 0.01)
    end,
  },
  {
    "saves",
    "Purse:on_load",
    function(code)
      local purse = try.behaviour(code, "{ state = { shillings = 0, pennies = 0 } }")
      purse.shillings = 2
      try.save_and_load()
      assert.equal(24, try.subject().pennies)
    end,
  },
  {
    "saves",
    "local Item",
    function(code)
      local hero = try.behaviour(code)
      hero:pick_up("lamp")
      local class = getmetatable(hero.bag[1])
      try.save_and_load()
      assert.equal("lamp", try.subject().bag[1].name)
      assert.equal(class, getmetatable(try.subject().bag[1]))
    end,
  },
  {
    "adventures",
    '"rules": "porch"',
    function(code)
      try.write("scripts/porch.lua", try.sample("adventures", "scripts/porch.lua"))
      play.load(try.json(code))
    end,
  },
  {
    "adventures",
    "scripts/porch.lua",
    function(code)
      try.write("scripts/porch.lua", code)
      play.load(try.json(try.sample("adventures", '"rules": "porch"')))
      play.step(60)
      play.click(600, 560)
      play.step(300)
      assert.is_true(require("story").has("key"))
    end,
  },
  {
    "adventures",
    "run = function",
    function(code)
      try.write("scripts/knock.lua", 'local rt = require("retrace") return { {' .. code .. "} }")
      try.scene({ name = "hero", components = { walker = {}, dialogue = {} } })
      require("story.rules").play("knock", {})
      play.step(90)
      assert.is_true(rt.find("hero"):get("dialogue"):is_open())
    end,
  },
  {
    "adventures",
    "play.load(",
    function(code)
      try.statements(code)
      assert.is_true(require("story").flag("hatted"))
    end,
  },
  {
    "connect",
    '"First light"',
    function(code)
      try.write("stage.json", code)
      play.load("connect", { ["game.connect/game.stage"] = "stage.json" })
      play.step(2)
      assert.equal(1, #require("connect.solver").solve(try.json(code)))
    end,
  },
  {
    "connect",
    "connect.solver",
    function(code)
      local stage = try.json(try.sample("connect", '"First light"'))
      assert.equal("mirror", try.statements(code, { stage = stage }, "pieces")[1].type)
    end,
  },
  {
    "connect",
    "Reflector",
    function(code)
      try.write("scripts/connect/pieces/reflector.lua", code)
      local piece, drawn = require("connect.pieces.reflector"), false
      assert.equal("left", piece.route({}, "right"))
      local draw = piece.draw
      function piece.draw(...)
        drawn = true
        draw(...)
      end
      play.load("connect_editor")
      play.step(2)
      try.frame()
      assert.is_true(drawn)
    end,
  },
}
