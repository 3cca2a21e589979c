local define = require("tests.spec.support.define")
local origins = require("retrace.core.objects.origins")
local rt, play = require("retrace"), require("retrace.testing")
local store = require("retrace.core.store")

local function keys()
  local found = {}
  for at, object in ipairs(store.all()) do
    found[at] = origins.key(object) .. " " .. origins.kind(origins.key(object))
  end
  return found
end

describe("an object's origin", function()
  it("names its node or its spawner, and is the same after a retrace", function()
    define("nest", {
      start = function()
        rt.spawn({})
      end,
      update = function()
        rt.spawn({})
      end,
    })
    local nest = { name = "a+b#1", components = { nest = {} }, children = { { name = "egg" } } }
    play.load({ objects = { { name = "rock" }, nest, { name = "rock" } } })
    play.step(2)
    local expected = {
      "/rock#1 node",
      "/a+b%231#1 node",
      "/a+b%231#1/egg#1 node",
      "/rock#2 node",
      "/a+b%231#1+nest:#1 spawn",
      "/a+b%231#1+:#1 spawn",
      "/a+b%231#1+:#2 spawn",
    }
    assert.same(expected, keys())
    rt.retrace()
    assert.same(expected, keys())
  end)

  it("stays short down a long line of spawners", function()
    define("heir", {
      update = function(self)
        rt.spawn({ name = "heir", components = { heir = {} } })
        self.object:destroy()
      end,
    })
    play.load({ objects = { { components = { heir = {} } } } })
    play.step(200)
    assert.is_true(#origins.key(rt.find("heir")) < 140)
    assert.equal("spawn", origins.kind(origins.key(rt.find("heir"))))
  end)
end)
