local play = require("retrace.testing")
local rt = require("retrace")
local support = require("tests.spec.physics.support")

local box, floor, terrain = support.box, support.floor, support.terrain
local hero, legs

-- The hero stands with its feet at (x, y).
local function start(x, y, ...)
  local objects = { box("hero", x, y - 20, 26, 40, {}, { platformer = {} }), ... }
  local found = { support.load(1600, objects) }
  hero, legs = found[1], found[1]:get("platformer")
  play.step(10)
  return unpack(found, 2)
end

local function jump_height(held_ticks)
  local ground, top = hero.y, hero.y
  play.press("space")
  for tick = 1, 90 do
    if tick == held_ticks + 1 then
      play.release("space")
    end
    play.step()
    top = math.min(top, hero.y)
  end
  return ground - top
end

local function step_until(condition)
  for _ = 1, 600 do
    if condition() then
      return
    end
    play.step()
  end
  error("it never happened", 2)
end

describe("the platformer", function()
  it("runs at its speed with keys or a pad, and stops dead", function()
    for name, sign in pairs({ right = 1, a = -1, pad_right = 1, pad_stick_left = -1 }) do
      start(0, 0, floor())
      play.press(name)
      play.step(20)
      assert.near(280 * sign, hero.velocity.x, 0.01)
      play.release(name)
      play.step(10)
      assert.equal(rt.vec(0, 0), hero.velocity)
    end
  end)

  it("takes the same way through the world under a mirrored or scaled parent", function()
    local function way_under(scale)
      local child = box("hero", 0, -20 / scale[2], 26 / math.abs(scale[1]), 40 / math.abs(scale[2]))
      child.components.platformer = {}
      support.load(1600, { floor(), { name = "parent", scale = scale, children = { child } } })
      local way, object = {}, rt.find("parent"):child("hero")
      for tick = 1, 90 do
        if tick == 10 or tick == 30 then
          play.press(tick == 10 and "right" or "space")
        end
        play.step()
        way[tick] = object.world_position
      end
      play.release("right")
      play.release("space")
      return way
    end
    local plain = way_under({ 1, 1 })
    assert.is_true(plain[90].x > 300 and plain[50].y < -100)
    for _, scale in ipairs({ { -1, 1 }, { 1, -1 }, { 2, 2 } }) do
      for tick, position in ipairs(way_under(scale)) do
        assert.near(0, position:distance(plain[tick]), 0.1)
      end
    end
  end)

  it("jumps higher the longer the key is held, and by its jump_speed", function()
    start(0, 0, floor())
    assert.near(128, jump_height(60), 6)
    assert.is_true(jump_height(2) < 50)
    legs.jump_speed = 800
    assert.near(200, jump_height(60), 8)
  end)

  it("can jump just after leaving a ledge, but no later", function()
    for late, jumps in pairs({ [0] = true, [5] = true, [7] = false }) do
      start(0, 0, box("ledge", 0, 10, 100, 20, { type = "static" }))
      play.press("right")
      step_until(function()
        return not legs.grounded
      end)
      play.step(late)
      play.press("space")
      play.step()
      assert.equal(jumps, hero.velocity.y < 0)
    end
  end)

  it("keeps a press made just before landing, but not an early one", function()
    for height, jumps in pairs({ [40] = true, [200] = false }) do
      start(0, -400, floor())
      step_until(function()
        return hero.y + 20 > -height
      end)
      play.press("space")
      step_until(function()
        return legs.grounded
      end)
      play.step(2)
      assert.equal(jumps, hero.velocity.y < 0)
    end
  end)

  it("cannot jump twice", function()
    start(0, 0, floor())
    play.tap("space")
    play.step(3)
    play.press("space")
    play.step()
    assert.is_true(hero.velocity.y > -300)
  end)

  it("keeps its footing over a hill, and stands still on its side", function()
    start(
      0,
      0,
      terrain({
        { -100, 0 },
        { 100, 0 },
        { 200, -100 },
        { 300, -100 },
        { 450, 0 },
        { 900, 0 },
        { 900, 50 },
        { -100, 50 },
      })
    )
    play.press("right")
    for _ = 1, 150 do
      play.step()
      assert.is_true(legs.grounded)
    end
    assert.is_true(hero.x > 550)
    play.release("right")
    hero:teleport({ 150, -100 })
    play.step(40)
    local place = hero.position
    play.step(300)
    assert.equal(place, hero.position)
  end)

  it("stops at the foot of a slope that is too steep, and can jump from there", function()
    start(0, 0, floor(), terrain({ { 100, 0 }, { 250, -300 }, { 250, 0 } }))
    play.press("right")
    play.step(90)
    for _ = 1, 30 do
      play.step()
      assert.is_true(legs.grounded)
      assert.near(-20, hero.y, 1)
    end
    assert.is_true(jump_height(60) > 100)
  end)

  it("can jump out of a steep notch", function()
    start(0, -100, terrain({ { -100, -200 }, { 0, 0 }, { 100, -200 }, { 100, 50 }, { -100, 50 } }))
    play.step(60)
    assert.is_true(jump_height(60) > 100)
  end)

  it("catches on no seam, in a floor or in a wall", function()
    local tiles = {}
    for index = 0, 29 do
      tiles[#tiles + 1] = box("floor", 16 * index, 8, 16, 16, { type = "static" })
      tiles[#tiles + 1] = box("wall", 460, -8 - 16 * index, 16, 16, { type = "static" })
    end
    start(0, 0, unpack(tiles))
    play.press("right")
    play.step(10)
    for _ = 1, 80 do
      play.step()
      assert.near(280, hero.velocity.x, 0.01)
    end
    play.step(30)
    assert.near(128, jump_height(60), 6)
    assert.near(-20, hero.y, 0.2)
  end)

  for name, axes in pairs({ sideways = { 1, 0 }, vertically = { 0, 1 }, diagonally = { 1, 1 } }) do
    it("neither slides nor hops on a platform that swings " .. name, function()
      local swing = { oscillator = { frequency = axes, amplitude = 120, offset = 0.25 } }
      local lift = start(
        120 * axes[1],
        120 * axes[2],
        box("lift", 0, 10, 200, 20, { type = "kinematic" }, swing)
      )
      local place = hero.position - lift.position
      for _ = 1, 600 do
        play.step()
        assert.is_true(legs.grounded)
        assert.near(0, place:distance(hero.position - lift.position), 0.1)
      end
    end)
  end

  it("lands where it took off on a moving floor", function()
    local cart = start(
      0,
      0,
      box("cart", 0, 10, 200, 20, { type = "kinematic" }, { mover = { velocity = { 150, 0 } } })
    )
    local place = hero.x - cart.x
    jump_height(60)
    assert.near(place, hero.x - cart.x, 1)
  end)

  it("pushes a crate, and is pushed by a block", function()
    local crate = start(0, 0, box("crate", 60, -20, 40, 40), floor())
    play.press("right")
    play.step(90)
    assert.is_true(crate.x > 150)
    local block = start(
      0,
      0,
      box("block", 100, -20, 40, 40, { type = "kinematic" }, { mover = { velocity = { -120, 0 } } }),
      floor()
    )
    play.step(90)
    assert.near(block.x - 33, hero.x, 0.3)
  end)

  it("lands on a crate without sinking in, and keeps its place as the crate is carried", function()
    local swing = { oscillator = { frequency = { 0.25, 0 }, amplitude = 100, offset = 0.25 } }
    local crate = start(
      100,
      -300,
      box("crate", 100, 20, 160, 40),
      box("lift", 0, 50, 300, 20, { type = "kinematic" }, swing)
    )
    for _ = 1, 60 do
      play.step()
      assert.is_true(hero.y < crate.y - 39)
    end
    assert.equal(crate, legs.ground)
    local place = hero.x - crate.x
    for _ = 1, 240 do
      play.step()
      assert.near(place, hero.x - crate.x, 0.1)
    end
  end)

  it("jumps up through a one-way ledge, and drops through it", function()
    start(0, 0, floor(), box("ledge", 0, -76, 200, 8, { type = "static", one_way = true }))
    jump_height(60)
    assert.near(-100, hero.y, 0.2)
    play.tap("down")
    play.step(40)
    assert.near(-20, hero.y, 0.2)
  end)

  it("can be launched by a script", function()
    start(0, 0, floor())
    hero.velocity = { 0, -900 }
    play.step(30)
    assert.is_true(hero.y < -250)
  end)

  it("falls when its ground is destroyed", function()
    start(0, 0, floor()):destroy()
    play.step(20)
    assert.is_false(legs.grounded)
    assert.is_true(hero.y > 50)
  end)
end)

describe("the top-down controller", function()
  it("walks as fast diagonally as straight, and slides along a wall", function()
    local walker = support.load(900, {
      support.ball("walker", 0, 0, 10, {}, { top_down = {} }),
      box("wall", 110, 0, 20, 2000, { type = "static" }),
    })
    play.press("d")
    play.press("pad_up")
    play.step(15)
    assert.near(240, walker.velocity:length(), 0.01)
    assert.near(-walker.x, walker.y, 0.01)
    play.step(60)
    assert.near(90, walker.x, 0.2)
    assert.is_true(walker.velocity.y < -100)
    play.release("d")
    play.release("pad_up")
    play.step(15)
    assert.equal(rt.vec(0, 0), walker.velocity)
  end)
end)

describe("the platformer on a recalled crate", function()
  it("rides it all the way back without sliding or hopping", function()
    local crate = box("crate", 0, -400, 80, 40, { fixed_rotation = true }, { history = {} })
    crate.velocity = { 200, 0 }
    crate = start(-500, 0, crate, floor())
    play.step(120)
    hero:teleport(crate.position + { 10, -41 })
    play.step(40)
    local place = hero.position - crate.position
    assert.is_true(crate:recall())
    while crate:recalling() do
      play.step()
      assert.equal(crate, legs.ground)
      assert.near(0, place:distance(hero.position - crate.position), 0.5)
    end
    assert.near(0, hero.position:distance({ 10, -440 }), 1)
  end)
end)
