-- Each instance loads as one of the class that it had, however the script makes and keeps its classes.
local ClassNames = require("retrace.features.save.class_names")
local game = require("tests.spec.reload.game")
local rt, play = require("retrace"), require("retrace.testing")
local shared = require("retrace.core.sim.shared")
local styles = require("tests.spec.reload.class_styles")

local ZOO = [[local lib = require("lib")
  local Zoo = require("retrace").behaviour({ state = { pets = {} } })
  local Cat = lib.define("Cat"); function Cat:speak() return "mew" end
  local Lion = lib.define("Lion", Cat); function Lion:speak() return "roar" end
  local Dog = lib.define("Dog"); function Dog:speak() return "woof" end
  function Zoo:fill() self.pets = { lib.new(Cat), lib.new(Lion), lib.new(Dog) } end
  return Zoo]]

local function save_zoo()
  play.load({ objects = { { name = "zoo", components = { zoo = {} } } } })
  rt.find("zoo"):send("fill")
  assert(rt.save.write("zoo"))
end

local function sounds_after_load()
  assert(rt.save.load("zoo"))
  play.step()
  local sounds = {}
  for at, pet in ipairs(rt.find("zoo"):get("zoo").pets) do
    sounds[at] = pet:speak()
  end
  return sounds
end

describe("a save of several classes from one script", function()
  after_each(function()
    play.load({ objects = {} })
    shared.tables.farm = nil
    game.close()
  end)

  for style, library in pairs(styles) do
    it(("tells %s classes apart"):format(style), function()
      game.open({ lib = library, zoo = ZOO })
      save_zoo()
      assert.same({ "mew", "roar", "woof" }, sounds_after_load())
    end)

    it(("finds %s classes once they are also kept in fields"):format(style), function()
      game.open({ lib = library, zoo = ZOO })
      save_zoo()
      game.edit("zoo", "return Zoo", "Zoo.kinds = { Dog, Lion, Cat }; return Zoo")
      assert.same({ "mew", "roar", "woof" }, sounds_after_load())
    end)
  end

  for style, library in pairs(styles) do
    it(("saves and reloads %s classes that only defaults lead to"):format(style), function()
      game.open({
        lib = library,
        zoo = [[local rt, lib = require("retrace"), require("lib")
          local Cat = lib.define("Cat"); function Cat:speak() return "mew" end
          local Dog = lib.define("Dog"); function Dog:speak() return "woof" end
          local Ant = lib.define("Ant"); function Ant:speak() return "hm" end
          rt.shared("farm", { pest = lib.new(Ant) })
          return rt.behaviour({ state = { pets = { lib.new(Cat), lib.new(Dog) } } })]],
      })
      save_zoo()
      assert.same({ "mew", "woof" }, sounds_after_load())
      game.edit("zoo", 'return "', 'return "new ')
      assert.equal("new mew", rt.find("zoo"):get("zoo").pets[1]:speak())
      assert.equal("new hm", rt.shared("farm").pest:speak())
      save_zoo() -- with instances from the new defaults
      assert.same({ "new mew", "new woof" }, sounds_after_load())
      assert.equal("new hm", rt.shared("farm").pest:speak())
    end)
  end

  it("keeps an item that a reload has replaced, as a copy with the new one's functions", function()
    local potion = "return { potion = { heal = 5, use = function() return 'sip' end } }"
    local zoo = [[local items = require("items")
      local Zoo = require("retrace").behaviour({ state = { pets = false } })
      function Zoo:fill() self.pets = { items.potion } end
      return Zoo]]
    game.open({ items = potion, zoo = zoo })
    save_zoo()
    game.edit("items", "5, use = function%(%) return 'sip'", "8, use = function() return 'gulp'")
    assert(rt.save.write("zoo"))
    assert(rt.save.load("zoo"))
    play.step()
    local held = rt.find("zoo"):get("zoo").pets[1]
    assert.same({ 5, "gulp", 8 }, { held.heal, held.use(), require("items").potion.heal })
    assert(rt.save.write("zoo"))
  end)

  describe("after a reload of a list", function()
    local function open(entries, pets)
      local list = [[local function kind(name)
          local Kind = { name = name, speak = function() return name end }
          Kind.__index = Kind
          return Kind
        end
        return { %s }]]
      local zoo = [[local list = require("list")
        local Zoo = require("retrace").behaviour({ state = { pets = false } })
        function Zoo:fill() self.pets = { %s } end
        return Zoo]]
      game.open({ list = list:format(entries), zoo = zoo:format(pets) })
      save_zoo()
    end

    local PETS = "{ id = 'cat', speak = function() return 'mew' end }, "
      .. "{ id = 'dog', speak = function() return 'woof' end },"

    it("keeps an entry that has been renamed, and an instance of it", function()
      open(PETS, "list[2], setmetatable({}, { __index = list[2] })")
      game.edit("list", "'dog'(.-)woof", "'hound'%1howl")
      assert(rt.save.write("zoo"))
      assert.same({ "howl", "howl" }, sounds_after_load())
    end)

    it("says that an entry has been deleted", function()
      open(PETS, "list[1]")
      game.edit("list", "{ id = 'cat'.-},", "")
      local _, problem = rt.save.write("zoo")
      assert.matches(
        "^zoo.zoo.pets%[1%] is a table with functions that a reload has taken",
        problem
      )
    end)

    it("keeps the classes of instances when another is put before them", function()
      open("kind('mew'), kind('woof')", "setmetatable({}, list[1]), setmetatable({}, list[2])")
      game.edit("list", "kind%('mew'%)", "kind('roar'), %0")
      assert(rt.save.write("zoo"))
      assert.same({ "mew", "woof" }, sounds_after_load())
    end)
  end)

  it("tells apart those that are only in locals of one name", function()
    game.open({
      zoo = [[local Zoo = require("retrace").behaviour({ state = { pets = {} } })
        local function maker(sound)
          local Pet = { speak = function() return sound end }
          Pet.__index = Pet
          return function() return setmetatable({}, Pet) end
        end
        local cat, dog = maker("mew"), maker("woof")
        function Zoo:fill() self.pets = { cat(), dog() } end
        return Zoo]],
    })
    save_zoo()
    assert.same({ "mew", "woof" }, sounds_after_load())
  end)

  it("names a class by the script's own local, and not by a subclass or a library's", function()
    game.open({
      lib = styles.dictionary,
      zoo = ZOO:gsub(
        "function Zoo:fill.-end",
        "local function cat() return Cat end; function Zoo:fill() return Lion, cat() end"
      ),
    })
    local _, cat = require("zoo"):fill()
    assert.equal("zoo local Cat.__instanceDict", ClassNames.new():name_of(cat.__instanceDict))
  end)
end)
