local game = require("tests.spec.reload.game")
local rt, play = require("retrace"), require("retrace.testing")

local CART = "assets/prefabs/cart.json"

local function cart_with(name)
  local wheel = ('{ "name": "%s", "children": [{ "name": "cap" }] }'):format(name)
  return ('{ "children": [%s] }'):format(name and wheel or "")
end

describe("a save after a reload", function()
  after_each(game.close)

  for what, names in pairs({ renamed = { "rear" }, ["erased and put back"] = { false, "wheel" } }) do
    it(("keeps a spawned prefab's child that was %s"):format(what), function()
      game.open({})
      game.save_file(CART, cart_with("wheel"))
      play.load({ objects = {} })
      rt.spawn({ prefab = "cart" })
      for _, name in ipairs(names) do
        game.save_file(CART, cart_with(name))
      end
      rt.find("cap").x = 7
      local hash = play.hash()
      assert(rt.save.write("edited"))
      assert(rt.save.load("edited"))
      play.step()
      assert.equal(7, rt.find("cap").x)
      assert.equal(hash, play.hash())
    end)
  end

  it("keeps what play had taken out of a node that has been erased since", function()
    local scene = "assets/scenes/main.json"
    game.open({})
    game.save_file(scene, ('{ "objects": [%s] }'):format(cart_with("wheel")))
    play.load("main")
    rt.find("wheel").parent = nil
    game.save_file(scene, '{ "objects": [] }')
    assert(rt.save.write("edited"))
    assert(rt.save.load("edited"))
    play.step()
    assert.equal("wheel", rt.find("cap").parent.name)
  end)
end)

describe("a rewind to before a reload", function()
  after_each(game.close)

  it("does not give away the id of a timer that the reload began", function()
    game.open({
      bell = [[
        local Bell = require("retrace").behaviour({ state = { rings = 0 } })
        function Bell:start() self:after(0.5, "ring") end
        function Bell:ring() self.rings = self.rings + 1 end
        return Bell]],
    })
    local file, text = "assets/scenes/main.json", '{ "rewind": {}, "objects": [%s] }'
    game.save_file(file, text:format(""))
    play.load("main")
    play.step(2)
    rt.spawn({ components = { bell = {} } })
    play.step(2)
    game.save_file(file, text:format('{ "name": "new", "components": { "bell": {} } }'))
    rt.rewind.start()
    play.step(4)
    rt.rewind.stop()
    for _ = 1, 2 do
      rt.spawn({ components = { bell = {} } })
    end
    play.step(40)
    assert.equal(1, rt.find("new"):get("bell").rings)
  end)
end)

describe("a reload of many files", function()
  after_each(game.close)

  it("names only the first few", function()
    local scripts = {}
    for at = 11, 40 do
      scripts["part" .. at] = "return 1"
    end
    game.open(scripts)
    play.load({ objects = {} })
    for name in pairs(scripts) do
      scripts[name] = "return " .. require(name) + 1
    end
    game.save(scripts)
    assert.matches("part20%.lua and 20 more\n$", game.said)
  end)
end)
