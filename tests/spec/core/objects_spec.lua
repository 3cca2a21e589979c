local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")

describe("an object", function()
  before_each(function()
    play.load({ objects = {} })
  end)

  it("reads back what is written, as float32", function()
    local o = rt.spawn({ name = "a", position = "1,2,3", angle = "90deg", scale = 2, layer = -4 })
    assert.same({ 1, 2, 3, -4 }, { o.x, o.y, o.z, o.layer })
    assert.near(math.pi / 2, o.angle, 1e-6)
    assert.equal(rt.vec(2, 2), o.scale)
    o.position = { 0.1, 16777217 }
    assert.are_not.equal(0.1, o.x)
    assert.equal(rt.vec(o.x, 16777216, 0), o.position)
  end)

  it("refuses numbers that are not finite, at the caller's line", function()
    local o = rt.spawn({})
    for key, bad in pairs({ x = 0 / 0, angle = math.huge, spin = "fast", velocity = { 1e39, 0 } }) do
      assert.error_matches(function()
        o[key] = bad
      end, key .. ": expected")
    end
    local _, message = pcall(function()
      o.postion = { 0, 0 }
    end)
    assert.matches('objects_spec.lua:%d+: .*did you mean "position"', message)
  end)

  it("is always the same value", function()
    local o = rt.spawn({ name = "a", tags = { "t" }, children = { { name = "b" } } })
    local seen = { [o] = true }
    assert.is_true(seen[rt.find("a")] and seen[rt.tagged("t")[1]] and seen[o:child("b").parent])
  end)

  it("moves by its velocity and spin unless it is inactive", function()
    local o =
      rt.spawn({ velocity = { 60, 0, 120 }, spin = 6, children = { { velocity = { 60, 0 } } } })
    play.step(10)
    o.active = false
    play.step(10)
    assert.same({ 10, 20, 10 }, { o.x, o.z, o.children[1].x })
    assert.near(1, o.angle, 1e-5)
  end)

  it("is placed relative to its parent", function()
    local parent = rt.spawn({ position = { 100, 0 }, angle = "90deg", scale = 2 })
    local child = rt.spawn({ parent = parent, position = { 10, 0 } })
    assert.near(0, child.world_position:distance({ 100, 20 }), 1e-4)
    child.world_position, child.world_angle = { 80, 0 }, 0
    assert.near(0, child.position:distance({ 0, 10 }), 1e-4)
    assert.near(-math.pi / 2, child.angle, 1e-6)
    assert.error_matches(function()
      parent.parent = child
    end, "inside itself")
  end)

  it("is found by name and tag in spawn order, through renames and deaths", function()
    local first, second = rt.spawn({ name = "x" }), rt.spawn({ name = "a", tags = { "t" } })
    first.name, first.tags = "a", { "u", "t" }
    assert.equal(first, rt.find("a"))
    assert.same({ first, second }, rt.tagged("t"))
    assert.is_nil(rt.find("x"))
    first:destroy()
    assert.equal(second, rt.find("a"))
    assert.same({}, rt.tagged("u"))
  end)

  it("dies at once with its children, reads until the tick ends, and then raises", function()
    local log = {}
    define("mortal", {
      update = function(self)
        self.object:destroy()
        self.object:destroy()
        log[#log + 1] = { self.object:alive(), self.object.x, rt.count() }
      end,
      late_update = error,
      on_destroy = function(self)
        log[#log + 1] = self.object.name
      end,
    })
    local o =
      rt.spawn({ name = "a", position = { 5, 0 }, children = { {} }, components = { mortal = {} } })
    play.step()
    assert.same({ { false, 5, 0 }, "a" }, log)
    assert.equal(0, rt.spawn({}).x)
    o:destroy()
    assert.is_false(o:alive())
    assert.error_matches(function()
      return o.x
    end, "was destroyed")
    assert.equal(1, rt.count())
  end)

  it("is refused by a full pool, which names pool.limit and makes no part of it", function()
    play.load({ pool = { limit = 2 }, objects = { {} } })
    assert.error_matches(function()
      rt.spawn({ children = { {} } })
    end, "pool%.limit")
    assert.equal(1, rt.count())
  end)

  it("gains and loses components, and sends messages to them", function()
    local log = {}
    define("ear", {
      properties = { side = "left" },
      start = function(self)
        log[#log + 1] = self.side
      end,
      hear = function(_, word)
        return word .. "?"
      end,
      update = error,
      on_destroy = function()
        log[#log + 1] = "gone"
      end,
    })
    local o = rt.spawn({})
    assert.equal(o:add("ear", { side = "right" }), o:get("ear"))
    assert.equal("what?", o:send("hear", "what"))
    assert.is_true(o:remove("ear"))
    play.step()
    assert.is_nil(o:get("ear"))
    assert.same({ "right", "gone" }, log)
  end)

  it(
    "has one geometry: setting one kind clears the others, and a bad value changes nothing",
    function()
      local o = rt.spawn({ components = { shape = { size = { 100, 100 } } } })
      assert.is_true(o:contains({ 45, 45 }))
      o:get("shape").radius = 50
      assert.is_nil(o:get("shape").size)
      assert.error_matches(function()
        o:get("shape").radius = -1
      end, "shape.radius: expected a number")
      assert.same({ false, true }, { o:contains({ 45, 45 }), o:contains({ 45, 0 }) })
    end
  )

  it("are listed by behaviour as they are now, in spawn order", function()
    play.load({ objects = { { name = "a" }, { name = "b", components = { mover = {} } } } })
    local a, b = rt.find("a"), rt.find("b")
    local c = rt.spawn({ components = { mover = {} } })
    a:add("mover")
    assert.same({ a, b, c }, rt.having("mover"))
    play.step()
    b:remove("mover")
    c:destroy()
    assert.same({ a }, rt.having("mover"))
    assert.same({ {}, {} }, { rt.having("homing"), rt.having("shape") })
  end)
end)
