-- Delve, as a whole game: checked under random input, tuned while it runs, and played in a window.
local e2e = require("tests.e2e.support.harness")
local play = require("retrace.testing")
local rt = require("retrace")

-- None of these moves a menu's focus up or down, so a lost game is begun again and never left.
local BUTTONS =
  { "w", "a", "s", "d", "j", "j", "k", "e", "space", "mouse_right", "pad2_a", "pad2_x" }

local function random_input(seed, seconds)
  play.load({ objects = {} }, nil, seed)
  local lines = {}
  local function add(event)
    lines[#lines + 1] = rt.json.encode(event)
  end
  local function hold(button, tick, ticks)
    add({ tick = tick, press = button })
    add({ tick = tick + ticks, release = button })
  end
  add({ tick = 1, pad = { 2, "xbox" } })
  for tick = 10, seconds * 60, 10 do
    hold(BUTTONS[math.random(#BUTTONS)], tick, math.random(0, 60))
    if tick % 90 == 0 then -- a long walk with the pick swinging, which leads into other rooms
      hold(BUTTONS[math.random(4)], tick, 85)
      hold("l", tick, 60)
      add({ tick = tick, axis = { "left_x", math.random() * 2 - 1, 2 } })
    elseif math.random() < 0.03 then
      hold("left_shift", tick, math.random(5, 40))
    elseif math.random() < 0.01 then
      hold("escape", tick, 1)
      hold("escape", tick + 5, 1)
    end
  end
  return table.concat(lines, "\n")
end

local function verify(seed, seconds)
  local project = e2e.project({ ["monkey.jsonl"] = random_input(seed, seconds) })
  local ticks = tostring(seconds * 60)
  local result = project:run({
    "run",
    "delve/floor",
    "--headless",
    "--verify",
    "--replay",
    "monkey.jsonl",
    "--seed",
    tostring(seed),
    "--ticks",
    ticks,
    "--dump",
    "end.json",
    seconds = 60 + 20 * seconds,
  })
  assert.equal(0, result.status, result.stderr)
  assert.matches("^[^\n]*ticks played the same again[^\n]*\n$", result.stderr)
  local dump = rt.json.decode(project:read("end.json"))
  assert.same({ seconds * 60, 2 }, { dump.tick, dump.shared.delve.players })
end

local function wait_for(project, game, code)
  game:wait_until(code, function()
    return project:run({ "eval", code }).stdout:match("true")
  end)
end

describe("Delve", function()
  after_each(e2e.cleanup)

  it("passes --verify under random input", function()
    verify(1, 10)
  end)

  local slow_it = e2e.long and it or pending
  slow_it("does so for five minutes (with ./dev test --long)", function()
    verify(2, 300)
  end)

  it("keeps an enemy's new speed through a retrace, and saves it to the prefab", function()
    local project = e2e.project({})
    local game = project:start({ "run", "delve/floor", "--headless", "--seed", "1" })
    wait_for(project, game, 'rt.find("hero_1") ~= nil')
    project:output({ "set", "golem.delve/enemy.speed", "77" })
    project:output({ "eval", 'rt.find("golem").layer = 5 rt.retrace()' })
    wait_for(project, game, 'rt.find("hero_1") ~= nil and rt.find("golem").layer == 0')
    assert.matches("^77", project:output({ "get", "golem.delve/enemy.speed" }))
    project:output({ "save", "--to-prefab" })
    assert.matches('"speed": 77', project:read("assets/prefabs/delve/golem.json"))
  end)

  it("declares its own actions, and keeps the player's buttons for them", function()
    local project = e2e.project({})
    local game = project:start({ "run", "delve", "--headless" })
    wait_for(project, game, 'rt.input.bindings("dig")[1] == "e"')
    project:output({ "eval", 'rt.input.bind("dig", { "q" }) assert(rt.options.save())' })
    game:stop()
    game = project:start({ "run", "delve", "--headless" })
    wait_for(project, game, 'rt.input.bindings("dig")[1] == "q"')
  end)

  it("starts from its title, and throws a blade at the mouse, in a real window", function()
    local project, screen = e2e.project({}), e2e.screen()
    local game = project:start({ "run", "delve", screen = screen })
    screen:focus(game)
    wait_for(project, game, "rt.tick() > 5")
    screen:key("Return")
    wait_for(
      project,
      game,
      'rt.find("hero_1") ~= nil and rt.find("hero_1"):get("top_down").grounded'
    )
    screen:click(300, 360)
    wait_for(project, game, 'rt.find("blade") ~= nil and rt.find("blade").x < rt.find("hero_1").x')
  end)
end)
