local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")
local tweaks = require("retrace.scene.tweaks")

describe("declared fields", function()
  local changes

  local function load(properties)
    play.load({
      objects = { { name = "a", components = { kit = properties or {} } }, { name = "b" } },
    })
    return rt.find("a"):get("kit")
  end

  before_each(function()
    changes = {}
    define("kit", {
      properties = {
        speed = { default = 5, min = 0, max = 10 },
        count = { type = "integer" },
        on = true,
        label = "x",
        aim = rt.vec(1, 2),
        tint = { type = "color" },
        turn = { type = "angle" },
        mode = { options = { "walk", "run" }, default = "walk" },
        friend = { type = "object" },
        list = { 1, 2 },
      },
      state = { seen = {} },
      on_property = function(self, name, old)
        changes[#changes + 1] = { name, old, self[name] }
      end,
    })
  end)

  it("are read from a file's forms, and each instance has its own copy", function()
    local kit = load({ aim = "3, 4", tint = "#f008", turn = "180deg", friend = "b" })
    assert.equal(rt.vec(3, 4), kit.aim)
    assert.same({ 1, 0, 0, 0x88 / 255 }, kit.tint)
    assert.same({ math.pi, rt.find("b") }, { kit.turn, kit.friend })
    kit.list[1], kit.seen.x = 9, true
    local other = rt.find("b"):add("kit")
    assert.same({ { 1, 2 }, {} }, { other.list, other.seen })
  end)

  for message, properties in pairs({
    ["speed: expected a number from 0 to 10, got 11"] = { speed = 11 },
    ["count: expected a whole number, got 1.5"] = { count = 1.5 },
    ['on: expected true or false, got "yes"'] = { on = "yes" },
    ['mode: expected one of "walk", "run", got "fly"'] = { mode = "fly" },
    ["tint: expected a colour"] = { tint = { 255, 0, 0 } },
    ["aim: expected a vec"] = { aim = { 1 } },
    ["list: expected plain data"] = { list = { print } },
    ['unknown object "bb"; did you mean "b"?'] = { friend = "bb" },
    ['unknown property "sped"; did you mean "speed"?'] = { sped = 1 },
    ['"seen" is state'] = { seen = {} },
  }) do
    it("refuse: " .. message, function()
      assert.error_matches(function()
        load(properties)
      end, message, 1, true)
    end)
  end

  it("are tweaked by their type, calling on_property; a refusal changes nothing", function()
    local kit = load()
    assert(tweaks.set_path("a.kit.label", "123", true))
    assert(tweaks.set_path("a.kit.turn", "-5", true))
    assert.matches("from 0 to 10", select(2, tweaks.set_path("a.kit.speed", "-5", true)))
    kit.speed = 99
    assert.same({ { "label", "x", "123" }, { "turn", 0, -5 } }, changes)
    rt.spawn({ name = "a" })
    assert.matches("ambiguous", select(2, tweaks.set_path("a.kit.on", "false", true)))
  end)

  it("refuse a typed name that several objects have, but take any of those objects", function()
    local kit = load()
    local first = rt.find("b")
    rt.spawn({ name = "b" })
    assert.matches('"b" is ambiguous: 2', select(2, tweaks.set_path("a.kit.friend", "b", true)))
    assert.is_nil(kit.friend)
    assert(tweaks.set(kit.object, "kit", "friend", first))
    assert.equal(first, kit.friend)
  end)

  it("take options alone as an enum, unless the rest of the table is data", function()
    local menu = { options = { "play", "quit" }, chosen = 1 }
    define("kit", { properties = { mode = { options = { "walk", "run" } }, menu = menu } })
    local kit = load()
    assert.same({ "walk", menu }, { kit.mode, kit.menu })
    assert.error_matches(function()
      load({ mode = "fly" })
    end, 'expected one of "walk", "run"', 1, true)
  end)

  it("keep to their options when they also have a type", function()
    define("kit", { properties = { size = { type = "integer", options = { 8, 16 } } } })
    assert.equal(16, load({ size = 16 }).size)
    assert.error_matches(function()
      load({ size = 9 })
    end, "expected one of 8, 16, got 9", 1, true)
  end)

  it("are checked when they are declared", function()
    for message, options in pairs({
      ['unknown type "numbr"; did you mean "number"'] = { properties = { a = { type = "numbr" } } },
      ["its default: expected a number of at most 1"] = {
        properties = { a = { default = 2, max = 1 } },
      },
      ["needs a list of options"] = { properties = { a = { type = "number", options = 5 } } },
      ['unknown option "proprties"'] = { proprties = {} },
      ['"a" is taken'] = { properties = { a = 1 }, state = { a = 1 } },
    }) do
      assert.error_matches(function()
        rt.behaviour(options)
      end, message, 1, true)
    end
  end)

  it("are hashed, with shared state, timers and the random stream; other fields are not", function()
    local kit = load()
    local hashes = { [play.hash()] = true }
    kit.undeclared = 1
    assert.is_true(hashes[play.hash()])
    -- stylua: ignore
    for at, change in ipairs({
      function() kit.seen.deep = { 1 } end,
      function() kit.seen.deep[1] = 2 end,
      function() kit.friend = kit.object end,
      function() rt.shared("bag", { coins = 0 }).coins = 1 end,
      function() kit:after(1, "on_property") end,
      function() kit.object.visible = false end,
      math.random,
    }) do
      change()
      assert.is_nil(hashes[play.hash()], "change " .. at)
      hashes[play.hash()] = true
    end
  end)
end)
