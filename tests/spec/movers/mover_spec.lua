local rt, play = require("retrace"), require("retrace.testing")

local function load(properties)
  local components = { mover = properties, history = {} }
  play.load({ objects = { { name = "cart", position = { 100, 50 }, components = components } } })
  return rt.find("cart")
end

local function x_after(cart, ticks)
  play.step(ticks)
  return cart.x
end

describe("mover", function()
  it("goes on for ever on three axes, without drifting", function()
    local cart = load({ velocity = { 7.3, -1.1, 0.01 } })
    for _ = 1, 36000 do
      cart:get("mover"):update(1 / 60)
    end
    assert.near(0, cart.position:distance({ 100 + 4380, 50 - 660, 6 }), 1e-3)
  end)

  it("stops exactly at its distance", function()
    local cart = load({ velocity = { 30, 40 }, distance = 101 })
    play.step(300)
    assert.near(0, cart.position:distance({ 160.6, 130.8 }), 1e-4)
  end)

  it("restarts by teleporting, losing no time", function()
    local cart = load({ velocity = { 100, 0 }, distance = 100, at_end = "restart" })
    assert.near(100 + 5900 / 60, x_after(cart, 59), 1e-4)
    assert.near(100, x_after(cart, 1), 1e-4)
    assert.is_true(cart:recall_poses()[1].teleported)
    assert.near(150, x_after(cart, 630), 1e-4)
  end)

  it("goes to and fro", function()
    local cart = load({ velocity = { 120, 0 }, distance = 101, at_end = "return" })
    for tick = 1, 400 do
      assert.near(201 - math.abs(2 * tick % 202 - 101), x_after(cart, 1), 1e-4)
    end
  end)

  it("comes back smoothly when its track is shortened behind it", function()
    local cart = load({ velocity = { 60, 0 }, distance = 100, at_end = "return" })
    play.step(80)
    cart:get("mover").distance = 20
    assert.near(179, x_after(cart, 1), 1e-4)
    assert.near(120, x_after(cart, 99), 1e-4)
  end)

  it("takes its track along when something else moves it", function()
    local cart = load({ velocity = { 60, 0 }, distance = 100 })
    play.step(10)
    cart:teleport({ 510, 0 })
    play.step(10)
    cart.x = cart.x + 1000
    assert.near(1600, x_after(cart, 200), 1e-3)
  end)

  it("sets off again after being recalled from its end", function()
    local cart = load({ velocity = { 60, 0 }, distance = 100 })
    play.step(300)
    cart:recall()
    assert.near(160, x_after(cart, 40), 1e-4)
    cart:stop_recall()
    assert.near(161, x_after(cart, 1), 1e-4)
    assert.near(200, x_after(cart, 100), 1e-4)
  end)

  it("resumes in the direction of the recalled moment", function()
    for back, next_x in pairs({ [10] = 179, [50] = 181 }) do
      local cart = load({ velocity = { 60, 0 }, distance = 100, at_end = "return" })
      play.step(130)
      cart:recall()
      assert.near(180, x_after(cart, back), 1e-4)
      cart:stop_recall()
      assert.near(next_x, x_after(cart, 1), 1e-4)
    end
  end)

  it("keeps its track when recalled past a restart", function()
    local cart = load({ velocity = { 60, 0 }, distance = 100, at_end = "restart" })
    play.step(120)
    cart:recall()
    assert.near(190, x_after(cart, 30), 1e-4)
    cart:stop_recall()
    assert.near(105, x_after(cart, 15), 1e-4)
  end)
end)
