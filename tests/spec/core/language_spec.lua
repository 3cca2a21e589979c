local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")

describe("vecs", function()
  it("do arithmetic, with tables too", function()
    assert.equal(rt.vec(8, 12, 2), (rt.vec(1, 2, 1) + { 3, 4 }) * 2)
    assert.equal(rt.vec(-1, -2), -rt.vec(2, 4) / 2)
    assert.equal(5, rt.vec(0, 0):distance({ 3, 4 }))
    assert.equal(rt.vec(0, 0), rt.vec(0, 0):normalized())
    assert.equal(rt.vec(1, 3), rt.vec(0, 2):lerp({ 4, 6 }, 0.25))
    assert.near(1.5, rt.vec.from_angle(1):rotated(0.5):angle(), 1e-12)
  end)

  it("are immutable, and equal nothing else", function()
    assert.has_error(function()
      rt.vec(1, 2).x = 3
    end)
    assert.is_false(rt.vec(1, 2) == nil or rt.vec(1, 2) == { 1, 2 })
  end)
end)

describe("Lua in the runtime", function()
  it("has a pairs with a fixed order, which allows deletion", function()
    play.load({ objects = { { name = "old" }, { name = "new" } } })
    local old, new = rt.find("old"), rt.find("new")
    local set =
      { [new] = 1, b = 1, [true] = 1, [10] = 1, a = 1, [old] = 1, [-1.5] = 1, [false] = 1, c = 1 }
    local keys = {}
    for key in pairs(set) do
      keys[#keys + 1], set.c = key, nil
    end
    assert.same({ -1.5, 10, "a", "b", false, true, old, new }, keys)
  end)

  it("hashes and dumps state that is a graph or a long chain", function()
    define("web", { state = { nodes = {}, pending = 0 } })
    play.load({ objects = { { name = "a", components = { web = {} } } } })
    local nodes = rt.find("a"):get("web").nodes
    for at = 1, 20000 do
      nodes[at] = { nodes[at - 1], nodes[at - 2], nodes[1] }
    end
    nodes[1][1] = nodes[20000]
    local hash = play.hash()
    nodes[777].mark = true
    assert.are_not.equal(hash, play.hash())
    assert.matches('"nodes"', require("retrace.core.snapshot").dump())
  end)

  it("is not upset by a script that assigns to a standard global", function()
    define("careless", {
      update = function()
        local kept = type
        _G.type = "enemy"
        local _, message = pcall(rt.spawn, { positon = { 1, 2 } })
        _G.type = kept
        assert.matches('did you mean "position"', message)
      end,
    })
    play.load({ objects = { { components = { careless = {} } } } })
    play.step()
  end)

  it("seeds math.random with each load", function()
    local function draw(seed)
      play.load({ objects = {} }, nil, seed)
      return { math.random(), math.random(6), math.random(-3, 3) }
    end
    assert.same(draw(), draw(0))
    assert.are_not.same(draw(0), draw(1))
  end)

  it("gives the same powers compiled and interpreted", function()
    local function compiled()
      local results = {}
      for at = 1, 3000 do
        local x = at / 7.3
        local powers = { x ^ 2, x ^ 3, x ^ 4, x ^ 0.5, x ^ -1, x ^ (at % 5), 2 ^ (at % 9) }
        results[at] = powers[at % #powers + 1]
      end
      return results
    end
    local interpreted = loadstring(string.dump(compiled))
    jit.off(interpreted)
    assert.same(interpreted(), compiled())
  end)

  -- stylua: ignore
  for name, runaway in pairs({
    ["plain recursion"] = function() local function down() return 1 + down() end down() end,
    ["recursion through gsub"] = function() local function down() ("x"):gsub(".", down) end down() end,
    ["coroutines in coroutines"] = function() local function down() coroutine.wrap(down)() end down() end,
    ["a message that sends itself"] = function(self) self.object:send("update") end,
    ["a start that spawns itself"] = function() rt.spawn({ components = { runaway = { early = true } } }) end,
  }) do
    it("reports " .. name .. " as an error", function()
      define("runaway", {
        properties = { early = false },
        start = function(self)
          return self.early and runaway(self)
        end,
        update = runaway,
      })
      play.load({ objects = { { components = { runaway = {} } } } })
      assert.error_matches(play.step, "stack overflow")
    end)
  end
end)
