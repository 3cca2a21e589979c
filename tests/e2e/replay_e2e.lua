local e2e = require("tests.e2e.support.harness")
local random_input = require("tests.e2e.support.random_input")
local rt = require("retrace")

local SCRIPT = [[
local rt = require("retrace")
local Hero = rt.behaviour({ properties = { speed = 60 }, state = { jumped_at = 0, luck = 0, best = 0 } })
function Hero:start()
  self.best = rt.save.get("best", 0)
  rt.save.set("best", self.best + 1)
  print("ready")
end
function Hero:update(dt)
  self.object.x = self.object.x + rt.input.axis("left", "right") * self.speed * dt
  self.object.y = rt.input.pointer().y + self.speed
  self.luck = math.random()
  if rt.input.pressed("space") then self.jumped_at = rt.tick() print("jumped") end
  if rt.tick() % 30 == 0 then print("tick " .. rt.tick()) end
end
return Hero
]]

local TYPED = [[
{"tick": 30, "press": "space"}
{"tick": 11, "press": "right", "pointer": [5, 7]}

{"tick": 21, "release": "right"}]]

describe("a replay", function()
  local project

  local function state(text)
    local dump = rt.json.decode(text)
    return dump.objects[1].components.hero, dump.objects[1].position, dump.tick
  end

  local function replay(...)
    return project:run({ "run", "--headless", "--replay", "run.jsonl", "--dump", "-", ... })
  end

  before_each(function()
    project = e2e.project({
      ["scripts/hero.lua"] = SCRIPT,
      ["assets/scenes/main.json"] = '{"objects": [{"name": "hero", "components": {"hero": {}}}]}',
    })
  end)

  after_each(e2e.cleanup)

  it("can be typed by hand, in any order and encoding, and ends with its file", function()
    for _, text in ipairs({
      TYPED,
      "\239\187\191" .. TYPED:gsub("\n", "\r\n"),
      "\255\254" .. TYPED:gsub(".", "%0\0"),
    }) do
      project:write("run.jsonl", text)
      local hero, position, tick = state(replay().stdout)
      assert.same({ 30, { 10, 67, 0 }, 30 }, { hero.jumped_at, position, tick })
    end
    assert.equal(45, select(3, state(replay("--ticks", 45).stdout)))
  end)

  for text, message in pairs({
    ['{"tick": 1}\n{"tick": 2, "press": "spcae"}'] = 'run.jsonl:2: press: unknown input or action "spcae"'
      .. '; did you mean "space"?',
    ['{"tick": 1, "prss": "a"}'] = 'run.jsonl:1: unknown key "prss"',
    ['{"tick": -1}'] = "run.jsonl:1: tick: expected a whole number",
    ['{"press": "a"}'] = 'run.jsonl:1: the line has no "tick"',
    ['{"format": 2}'] = "format 2 is newer",
    ['{"format": 1, "scene": "/etc/scene.json"}'] = "only name a scene in the project",
    ['{"format": 1, "scene": "../scene.json"}'] = "outside the project",
    ['{"tick": 1, "eval": "os.exit(3)"}'] = 'unknown key "eval"',
  }) do
    it("is refused: " .. message, function()
      project:write("run.jsonl", text)
      local result = replay()
      assert.equal(1, result.status)
      assert.matches(message, result.stderr, 1, true)
    end)
  end

  it(
    "repeats a windowed run with its seed, overrides, tweaks and saves, and writes none",
    function()
      local screen = e2e.screen()
      project:output({ "run", "--ticks", 1 })
      local game = project:start({
        "run",
        "--record",
        "run.jsonl",
        "--set",
        "hero.x=3",
        "--dump",
        "live.json",
        screen = screen,
      })
      game:wait_for("ready")
      screen:focus(game)
      screen:point(200, 300)
      screen:xdotool("keydown", "Right")
      project:output({ "set", "hero.hero.speed", "90" })
      screen:key("space")
      game:wait_for("jumped")
      game:stop()
      for _ = 1, 2 do
        local result = replay()
        assert.same({ 0, project:read("live.json") }, { result.status, result.stdout })
      end
      assert.equal(1, state(project:read("live.json")).best)
      assert.equal(2, state(project:output({ "run", "--ticks", 1, "--dump", "-" })).best)
    end
  )

  it("is usable after a kill, and names the tick where other code diverges", function()
    local game = project:start({ "run", "--headless", "--record", "run.jsonl" })
    game:wait_for("tick 90")
    game:stop("KILL")
    project:write("run.jsonl", project:read("run.jsonl") .. '{"tick": 99, "pre')
    assert.equal(0, replay().status)
    project:edit("scripts/hero.lua", "speed = 60", "speed = 61")
    local result = replay()
    assert.equal(1, result.status)
    assert.matches("differs at tick 60", result.stderr)
  end)

  it("is marked inexact by an eval, which it does not run", function()
    local game = project:start({ "run", "--headless", "--record", "run.jsonl" })
    game:wait_for("ready")
    project:output({ "eval", "rt.find('hero').x = 500" })
    game:wait_for("tick 60")
    game:stop()
    local result = replay()
    assert.same({ 0, 0 }, { result.status, select(2, state(result.stdout))[1] })
    assert.matches("inexact from tick %d+: code was evaluated", result.stderr)
  end)

  it("asks for its scene if that was outside the project", function()
    local scene = e2e.project({ ["far.json"] = '{"objects": [{"spin": 1}]}' }):path("far.json")
    project:output({ "run", scene, "--ticks", 5, "--record", "run.jsonl" })
    assert.matches('"far.json", which is outside the project', replay().stderr, 1, true)
    assert.equal(0, replay(scene).status)
  end)

  it("becomes a spec through play.replay", function()
    project:write("typed.jsonl", TYPED)
    project:output({ "run", "--headless", "--replay", "typed.jsonl", "--record", "run.jsonl" })
    project:write(
      "tests/bug_spec.lua",
      [[
      local rt, play = require("retrace"), require("retrace.testing")
      it("replays", function()
        play.replay("run.jsonl")
        assert.equal(10, rt.find("hero").x)
      end)
    ]]
    )
    assert.equal(0, project:run({ "test" }).status)
    project:edit("scripts/hero.lua", "speed = 60", "speed = 61")
    assert.matches("diverged", project:run({ "test" }).stdout)
  end)

  it("of the scene so far shows an edit's effect on the past, through eval", function()
    project:write("run.jsonl", TYPED)
    local screen = e2e.screen()
    local game = project:start({ "run", "--replay", "run.jsonl", screen = screen })
    game:wait_for("jumped")
    project:edit("scripts/hero.lua", "* dt", "* dt * 3")
    game:wait_for("reloaded")
    assert.equal("10\n", project:output({ "get", "hero.x" }))
    local code = "local tick = rt.tick() rt.retrace() return rt.tick() - tick, rt.find('hero').x"
    assert.equal("[0,30]\n", project:output({ "eval", code }))
  end)
end)

describe("seeded random input", function()
  after_each(e2e.cleanup)

  local SECONDS = e2e.long and 600 or 30
  for seed, file in ipairs(assert(rt.files.list("assets/scenes"))) do
    local scene = file:match("^(.*)%.json$")
    if scene then
      it("replays " .. scene .. " bit for bit in another process, with the JIT off", function()
        local project = e2e.project({ ["typed.jsonl"] = random_input(seed, SECONDS) })
        local function run(...)
          return project:output({
            "run",
            scene,
            "--headless",
            "--dump",
            "-",
            seconds = 20 * SECONDS,
            ...,
          })
        end
        local first = run("--replay", "typed.jsonl", "--record", "run.jsonl", "--seed", seed)
        assert.equal(SECONDS, select(2, project:read("run.jsonl"):gsub('"hash"', "")))
        assert.is_true(first == run("--replay", "run.jsonl", "--no-jit"))
      end)
    end
  end
end)
