local play = require("retrace.testing")
local rt = require("retrace")
local studio = require("tests.spec.graphics.studio")
local support = require("tests.spec.physics.support")

describe("a course", function()
  local player, lives

  local function start(...)
    player = support.load(
      1600,
      { { prefab = "player", name = "player", position = { 0, -20 } }, support.floor(), ... }
    )
    lives = player:get("lives")
  end

  local function prop(prefab, x, y)
    return { prefab = prefab, name = prefab, position = { x, y } }
  end

  local function run_until(status)
    play.press("right")
    for _ = 1, 600 do
      play.step()
      if lives.status == status then
        return play.release("right")
      end
    end
    error("it is still " .. lives.status, 2)
  end

  it("sends a hurt player back to the start", function()
    start(prop("spikes", 300, -6))
    run_until("down")
    assert.is_false(player.visible)
    play.step(60)
    assert.same({ "playing", 1, true }, { lives.status, lives.lost, player.visible })
    assert.near(0, player.x, 0.01)
  end)

  it("or to the last checkpoint", function()
    start(prop("checkpoint", 100, -40), prop("checkpoint", 200, -40), prop("spikes", 400, -6))
    run_until("down")
    play.step(90)
    assert.near(0, player.position:distance({ 200, -20 }), 0.2)
  end)

  it("is over at the next hurt, once count is cut to the lives already lost", function()
    start(prop("spikes", 100, -6))
    run_until("down")
    lives.count = 1
    run_until("game_over")
    assert.equal(2, lives.lost)
  end)

  it("is over when the last life goes", function()
    start(prop("spikes", 100, -6))
    run_until("game_over")
    assert.equal(3, lives.lost)
    play.step(120)
    assert.is_false(player.visible)
  end)

  it("shows the lives left and the game over banner while the player is hidden", function()
    start()
    local count = rt.count()
    lives:hurt()
    play.step()
    assert.equal("#3fd0c9", studio.shot():color(1280 - 10 - 26 * 3, 36))
    play.step(90)
    assert.equal(count, rt.count())

    lives.lost = 2
    lives:hurt()
    play.step(40)
    assert.equal("#1c2836", studio.shot():color(420, 300))
  end)

  it("is clear at the goal, and nothing hurts after that", function()
    start(prop("goal", 200, -40))
    run_until("clear")
    rt.spawn(prop("spikes", player.x, -6))
    play.step(30)
    assert.same({ "clear", 0 }, { lives.status, lives.lost })
  end)

  it("works with bare shapes, and any object named player", function()
    player = support.load(0, {
      support.ball("player", 0, 0, 10, {}, { top_down = {} }),
      {
        name = "pit",
        position = { 100, 0 },
        components = { shape = { radius = 20 }, hazard = {} },
      },
    })
    lives = player:get("lives")
    run_until("down")
    play.step(60)
    assert.equal(rt.vec(0, 0), player.position)
  end)

  it("takes whatever has a controller for the player", function()
    for _, controller in ipairs({ "platformer", "top_down" }) do
      local parts = { shape = { size = { 20, 40 } }, [controller] = {} }
      local hero = { name = "hero", position = { 0, -20 }, components = parts }
      player = support.load(1600, { hero, support.floor(), prop("spikes", 300, -6) })
      lives = player:get("lives")
      run_until("down")
      play.step(60)
      assert.near(0, player.x, 0.01)
    end
  end)
end)
