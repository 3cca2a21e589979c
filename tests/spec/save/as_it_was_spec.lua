-- What play has shared, rearranged, destroyed or written out of range loads as it was.
local define = require("tests.spec.support.define")
local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")

local function reload()
  local hash = play.hash()
  assert(rt.save.write("world"))
  assert(rt.save.load("world"))
  play.step()
  assert.equal(hash, play.hash())
end

local function both()
  return rt.find("a"):get("thing"), rt.find("b"):get("thing")
end

local function begin(parts)
  define("thing", parts)
  local components = { thing = {}, shape = { radius = 4 } }
  local objects =
    { { name = "a", components = components }, { name = "b", components = components } }
  play.load({ objects = objects })
  return both()
end

describe("a load", function()
  it("keeps nil in a shared key that has a default", function()
    begin({})
    local door = rt.shared("door", { key = "red", opened = 0 })
    door.key = nil
    reload()
    assert.same({ opened = 0 }, door)
  end)

  it("names a component that state refers to, and that the scene has lost since", function()
    local a, b = begin({ state = { outline = false } })
    a.outline = b.object:get("shape")
    assert(rt.save.write("world"))
    play.load({ objects = { { name = "a", components = { thing = {} } }, { name = "b" } } })
    local warn = stub(log, "warn")
    finally(function()
      warn:revert()
    end)
    assert(rt.save.load("world"))
    play.step()
    assert.matches('component "shape" of object "b"', warn.calls[1].vals[1], 1, true)
  end)

  it("goes on with tweens into colours, and keeps a colour shared", function()
    local a, b = begin({ properties = { tint = "#000000" }, state = { glow = "#000000" } })
    a:tween(a.tint, { r = 1 }, 1)
    a:tween(a.glow, { a = 0 }, 1)
    b.glow = a.glow
    reload()
    play.step(70)
    a, b = both()
    assert.same({ 1, 0, 0 }, { a.tint.r, a.glow.a, b.tint.r })
    assert.is_true(rawequal(a.glow, b.glow))
  end)

  it("keeps shared the properties that equal their defaults", function()
    local table_of = { type = "table", default = { inner = { n = 1 } } }
    local a, b = begin({ properties = { whole = table_of, part = table_of, tint = "#102030" } })
    a.whole, a.part.inner, a.tint = b.whole, b.part.inner, b.tint
    reload()
    a, b = both()
    assert.is_true(a.whole == b.whole and a.part.inner == b.part.inner and a.part ~= b.part)
    assert.is_true(rawequal(a.tint, b.tint))
  end)

  it("turns a tree upside down", function()
    local middle = { name = "middle", children = { { name = "low" }, { name = "other" } } }
    play.load({ objects = { { name = "top", children = { middle } } } })
    rt.find("low").parent = nil
    rt.find("middle").parent = rt.find("low")
    rt.find("top").parent = rt.find("middle")
    local function order()
      local children = rt.find("middle").children
      return { children[1].name, children[2].name, rt.find("middle").parent.name }
    end
    local expected = order()
    reload()
    assert.same(expected, order())
  end)

  it("keeps components that were removed, or whose object was destroyed", function()
    local a, b = begin({ state = { hp = 3, held = {} } })
    b.hp, b.held = 1, { b }
    a.held = { b, b.object:get("shape"), a.object:get("shape"), b }
    b.object:destroy()
    a.object:remove("shape")
    a.object:add("shape", { radius = 9 })
    play.step()
    reload()
    local held = rt.find("a"):get("thing").held
    assert.same({ 1, 4, 4 }, { held[1].hp, held[2].radius, held[3].radius })
    assert.is_true(held[1] == held[4] and held[1].held[1] == held[1])
    assert.is_false(held[1].object:alive() or held[2].object:alive() or held[3].enabled)
    assert.equal(9, held[3].object:get("shape").radius)
  end)

  it("gives back whatever a script put in its own fields", function()
    local function fields()
      return {
        count = { type = "integer", max = 5 },
        half = { type = "integer" },
        at = rt.vec(0, 0),
        near = { default = rt.vec(0, 0), max = 1 },
        tint = "#000000",
        same = "#000000",
        target = { type = "object" },
        mood = { options = { "calm" } },
      }
    end
    local function written()
      local near, same = rt.vec(9, 9), { 0, 0, 0, 1 }
      local values = { count = 9, half = 1.5, at = { 3, 4 }, near = near, tint = { 1, 0, 0 } }
      values.same, values.target, values.mood = same, false, "cross"
      return values
    end
    local a = begin({ properties = fields() })
    local shared = rt.shared("unusual", fields())
    for key, value in pairs(written()) do
      a[key], shared[key] = value, value
    end
    reload()
    for key, value in pairs(written()) do
      assert.same({ value, value }, { both()[key], shared[key] })
    end
  end)
end)
