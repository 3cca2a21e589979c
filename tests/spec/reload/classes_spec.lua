local game = require("tests.spec.reload.game")
local styles = require("tests.spec.reload.class_styles")

-- How a script gives out its class `C`, and how another gets it.
local PLACES = {
  ["the module"] = { "return C", 'require("NAME")' },
  ["a field"] = { "return { kinds = { it = C } }", 'require("NAME").kinds.it' },
  ["a local"] = { "return function() return C end", 'require("NAME")()' },
  ["a global"] = { "The_NAME = C", "The_NAME" },
  ["in a registry"] = { 'require("all").NAME = C', 'require("all").NAME' },
}

local ANIMAL = [[local C = require("lib").define("Animal")
  function C:speak() return "old" end
  function C:doomed() end
]]
local CAT = [[local C = require("lib").define("Cat", %s)
  function C:purr() return "old" end
]]

describe("a reload", function()
  after_each(game.close)

  for style, library in pairs(styles) do
    for place, forms in pairs(PLACES) do
      it(("reaches instances of a %s class that is %s"):format(style, place), function()
        local function form(which, name)
          return (forms[which]:gsub("NAME", name))
        end
        local function class(name)
          return loadstring("return " .. form(2, name))()
        end
        game.open({
          lib = library,
          all = "return {}",
          animal = ANIMAL .. form(1, "animal"),
          cat = CAT:format(form(2, "animal")) .. form(1, "cat"),
        })
        local lib = require("lib")
        require("animal")
        require("cat")
        local cat, animal = lib.new(class("cat")), lib.new(class("animal"))
        cat.lives = 9

        game.edit("cat", "old", "new")
        assert.same({ "old", "new" }, { cat:speak(), cat:purr() })
        game.edit("animal", "doomed", "added")
        game.edit("animal", "old", "oops\n")
        game.edit("animal", "oops\n", "new")
        game.edit("cat animal", "new", "newer")
        for _, each in ipairs({ cat, lib.new(class("cat")) }) do
          assert.same({ "newer", "newer", nil }, { each:speak(), each:purr(), each.doomed })
          assert.is_function(each.added)
          assert.is_true(lib.is(each, class("cat")) and lib.is(each, class("animal")))
        end
        assert.same({ 9, "newer" }, { cat.lives, animal:speak() })
        assert.is_false(lib.is(animal, class("cat")))
      end)
    end
  end

  it("is not misled by a variable that has moved on to another class", function()
    game.open({
      moods = [[
        local calm, angry = {}, {}
        function calm:say() return "calm old" end
        function angry:say() return "angry old" end
        local a_mood = calm
        return { get = function() return a_mood end, turn = function() a_mood = angry end,
          reset = function() a_mood = calm end }]],
    })
    local moods = require("moods")
    local calm = moods.get()
    moods.turn()
    local angry = moods.get()
    game.edit("moods", "old", "new")
    assert.same({ "calm new", "angry new" }, { calm:say(), angry:say() })
  end)

  it("follows a class to a new parent, and leaves the old parent alone", function()
    game.open({
      lib = styles.chained,
      animal = ANIMAL .. "return { Animal = C }",
      cat = 'local Base = require("animal").Animal\n' .. CAT:format("Base") .. "return C",
    })
    local lib = require("lib")
    local cat, animal = lib.new(require("cat")), lib.new(require("animal").Animal)
    local robot = 'require("lib").define("Robot"); function Base:speak() return "beep" end'
    game.edit("cat", 'require%("animal"%).Animal', robot)
    assert.same({ "beep", "old" }, { cat:speak(), animal:speak() })
  end)

  it("finds a local class when the function that used it is renamed", function()
    local text = [[local Cat = {}; Cat.__index = Cat; function Cat:speak() return "old" end
      return { make_old = function() return setmetatable({}, Cat) end }]]
    game.open({ cats = text })
    local cat = require("cats").make_old()
    game.edit("cats", "old", "new")
    assert.equal("new", cat:speak())
  end)

  it("keeps the methods that another script has added to a global class", function()
    game.open({
      hero = 'Hero = {}; Hero.__index = Hero; function Hero:speak() return "old" end',
      moves = 'function Hero:jump() return "up" end',
    })
    require("hero")
    require("moves")
    local hero = setmetatable({}, _G.Hero)
    game.edit("hero", "old", "new")
    assert.same({ "new", "up" }, { hero:speak(), hero:jump() })
  end)

  it("leaves data that the game holds as it was", function()
    game.open({ bag = 'return { items = { "old" }, owner = { hp = 1, hurt = function() end } }' })
    local items, owner = require("bag").items, require("bag").owner
    owner.hp = 5
    game.edit("bag", "old", "new")
    assert.same({ { "old" }, { "new" }, 5 }, { items, require("bag").items, owner.hp })
  end)

  it("takes the rest of a large change in one step when one file of it is broken", function()
    local scripts = { a = "return { 1 }", b = "return { require('a')[1] }", c = "return {}" }
    game.open(scripts)
    local b = require("b")
    require("c")
    game.save({ a = "return { two = 2 }", b = "return { require('a').two + 1 }", c = "return {" })
    assert.same({ 3 }, b)
    assert.matches("reloaded scripts/a.lua, scripts/b.lua\n", game.said, 1, true)
    assert.matches("error: scripts/c.lua:1:", game.said, 1, true)
  end)
end)
