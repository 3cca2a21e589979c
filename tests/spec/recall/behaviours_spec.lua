local rt, play = require("retrace"), require("retrace.testing")

local function cart(name, y, components)
  components.shape = { size = { 40, 40 } }
  components.mover = { velocity = { 60, 0 } }
  return { name = name, position = { 100, y }, components = components }
end

local function tap(input)
  play.tap(input)
  play.step()
end

describe("the recall behaviour", function()
  local function load(properties)
    play.load({ objects = { cart("cart", 100, { recall = properties }) } })
    return rt.find("cart")
  end

  it("starts in the tick of its action, at its speed", function()
    local object = load({ action = "q", speed = 2 })
    play.step(100)
    tap("space")
    assert.is_false(object:recalling())
    tap("q")
    assert.is_true(object:recalling())
    assert.equal(199, object.x)
  end)

  it("stops on a second press, and then cools down for five seconds", function()
    local object = load({})
    play.step(100)
    tap("space")
    play.step(9)
    tap("space")
    assert.is_false(object:recalling())
    assert.equal(191, object.x)
    play.step(298)
    tap("space")
    assert.is_false(object:recalling())
    tap("space")
    assert.is_true(object:recalling())
  end)

  it("cools down after reaching the oldest sample too", function()
    local object = load({ cooldown = 0.5 })
    play.step(10)
    tap("space")
    play.step(9 + 28)
    tap("space")
    assert.is_false(object:recalling())
    tap("space")
    assert.is_true(object:recalling())
  end)

  it("does not cool down after a refusal", function()
    local object = load({})
    tap("space")
    play.step(5)
    tap("space")
    assert.is_true(object:recalling())
  end)

  it("draws the way that is left, unless told not to", function()
    local picture = require("tests.e2e.support.harness").picture
    local function is_lit_at(...)
      local path = os.tmpname()
      play.screenshot(path)
      local shot, lit = picture(path), {}
      os.remove(path)
      for index, x in ipairs({ ... }) do
        lit[index] = shot:rgb(x, 100) > 200
      end
      return lit
    end
    local object = load({})
    play.step(600)
    assert.same({ false, false }, is_lit_at(300, 600))
    tap("space")
    assert.same({ true, true }, is_lit_at(300, 600))
    play.step(250)
    assert.same({ true, false }, is_lit_at(300, 600))
    object:get("recall").trail = false
    assert.same({ false, false }, is_lit_at(300, 600))
  end)
end)

describe("the recall_pointer behaviour", function()
  local upper, lower, pointer

  before_each(function()
    play.load({
      objects = {
        cart("upper", 100, { history = {} }),
        cart("lower", 170, { history = {} }),
        cart("unrecorded", 300, {}),
        { name = "pointer", components = { recall_pointer = {} } },
      },
    })
    upper, lower = rt.find("upper"), rt.find("lower")
    pointer = rt.find("pointer"):get("recall_pointer")
    play.step(100)
  end)

  local function pointed_at(x, y)
    play.point(x, y)
    play.step()
    return pointer.pointed and pointer.pointed.name
  end

  local function click(object)
    play.click(object.x, object.y)
    play.step()
  end

  it("points at the nearest visible object with a history, within its reach", function()
    assert.equal("upper", pointed_at(200, 130))
    assert.equal("lower", pointed_at(200, 140))
    assert.is_nil(pointed_at(200, 220))
    assert.is_nil(pointed_at(200, 300))
    pointer.except = upper
    assert.equal("lower", pointed_at(200, 130))
    pointer.except, lower.visible = nil, false
    assert.equal("upper", pointed_at(200, 140))
    assert.same({ upper, lower }, rt.history.objects())
  end)

  it("recalls on a click, and stops on the next", function()
    click(upper)
    assert.is_true(upper:recalling())
    click(upper)
    assert.is_false(upper:recalling())
  end)

  it("recalls one object at a time", function()
    click(upper)
    click(lower)
    assert.is_false(upper:recalling())
    assert.is_true(lower:recalling())
  end)

  it("carries on when the object is destroyed midway", function()
    click(upper)
    upper:destroy()
    play.step(2)
    click(lower)
    assert.is_true(lower:recalling())
  end)
end)

describe("the inspector's history overlay", function()
  it("draws the paths of recorded objects", function()
    local Overlay = rt.behaviour({})
    function Overlay:draw()
      require("retrace.features.recall.overlay").draw(self.object, 1)
    end
    play.define("overlay", Overlay)
    local selected = cart("selected", 100, { history = {}, overlay = {} })
    play.load({
      objects = { selected, cart("other", 200, { history = {} }), cart("bare", 300, {}) },
    })
    play.step(300)
    local path = os.tmpname()
    play.screenshot(path)
    local shot = require("tests.e2e.support.harness").picture(path)
    os.remove(path)
    assert.is_true(shot:rgb(150, 100) > 200)
    assert.is_true(shot:rgb(350, 200) > 50)
    assert.is_true(shot:rgb(350, 300) < 50)
  end)
end)
