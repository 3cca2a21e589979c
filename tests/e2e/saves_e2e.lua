local e2e = require("tests.e2e.support.harness")

local VISITOR = [[
local rt = require("retrace")
local Visitor = rt.behaviour({ state = { visits = 0, steps = 0 } })
function Visitor:update()
  self.steps = self.steps + 1
  if rt.tick() == 1 then
    self.visits = rt.save.get("visits", 0) + 1
    rt.save.set("visits", self.visits)
  elseif rt.tick() == 10 then
    rt.save.write("game")
  elseif rt.tick() == 30 then
    rt.save.load("game")
  elseif rt.tick() == 70 then
    print(self.visits, self.steps)
  end
end
return Visitor
]]

describe("a recording of a game that saves", function()
  after_each(e2e.cleanup)

  it("replays what was read, and writes nothing", function()
    local project = e2e.project({
      ["scripts/visitor.lua"] = VISITOR,
      ["assets/scenes/main.json"] = {
        objects = { { components = { visitor = { enabled = true } } } },
      },
    })
    local function run(...)
      return project:output({ "run", "main", "--headless", "--ticks", 70, ... })
    end
    assert.equal("1\t50\n", run())
    assert.equal("2\t50\n", run("--record", "visit.jsonl"))
    assert.equal("2\t50\n", run("--replay", "visit.jsonl"))
    assert.equal("3\t50\n", run())
  end)
end)

describe("tables that a top level rolled", function()
  after_each(e2e.cleanup)

  local ROLLS = [[
local rolls = { list = {}, names = {} }
for at = 1, math.random(3, 9) do
  rolls.list[at], rolls.names["n" .. math.random(1000)] = math.random(1000), true
end
return rolls
]]

  local KEEPER = [[
local rt, rolls, sums = require("retrace"), require("rolls"), require("sums")
local Keeper = rt.behaviour({ state = { rolls = false, sums = false } })
function Keeper:start() self.rolls, self.sums = rolls, sums end
function Keeper:on_load() print(rt.json.encode({ self.rolls, self.sums }), self.rolls == rolls) end
function Keeper:update()
  if rt.tick() == 2 then
    assert(rt.save.peek("kept") or rt.save.write("kept"))
    assert(rt.save.load("kept"))
  end
end
return Keeper
]]

  it("load as they were saved in a process with another seed, and gain new fields", function()
    local project = e2e.project({
      ["scripts/rolls.lua"] = ROLLS,
      ["scripts/sums.lua"] = 'return { first = require("rolls").list[1] + 1 }',
      ["scripts/keeper.lua"] = KEEPER,
      ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "keeper": {} } }] }',
    })
    local function run(seed)
      return project:output({ "run", "main", "--headless", "--ticks", 3, "--seed", seed })
    end
    local saved = run(1)
    assert.matches("\ttrue\n$", saved)
    assert.equal(saved, run(2))
    project:write("scripts/sums.lua", 'return { first = require("rolls").list[1] + 1, new = 7 }')
    local edited = run(3)
    assert.matches('"new": ?7', edited)
    assert.equal(saved, (edited:gsub(', ?"new": ?7', "")))
  end)

  local PICKS = [[
local picks = { kinds = {}, deck = {} }
for at = 1, 6 do
  picks.kinds["k" .. at] = { stats = { health = at } }
  table.insert(picks.deck, math.random(at), { rank = at, play = function() return at end })
end
picks.boss = picks.kinds["k" .. math.random(6)]
return picks
]]

  local PLAYER = [[
local rt, picks = require("retrace"), require("picks")
local Player = rt.behaviour({ state = { boss = false, deck = false } })
function Player:start() self.boss, self.deck = picks.boss, picks.deck end
function Player:on_load()
  assert(self.boss == picks.kinds["k" .. self.boss.stats.health], "the boss is not its kind")
  print(self.boss.stats.health)
  for at, card in ipairs(self.deck) do
    assert(picks.kinds["k" .. at].stats.health == at, "a kind has changed")
    assert(card.play() == card.rank, "a card has another's function")
    print(card.rank)
  end
end
function Player:update()
  if rt.tick() == 2 then
    assert(rt.save.peek("kept") or rt.save.write("kept"))
    assert(rt.save.load("kept"))
  end
end
return Player
]]

  it("are found again when they were picked or shuffled", function()
    local project = e2e.project({
      ["scripts/picks.lua"] = PICKS,
      ["scripts/player.lua"] = PLAYER,
      ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "player": {} } }] }',
    })
    local function run(seed)
      return project:output({ "run", "main", "--headless", "--ticks", 3, "--seed", seed })
    end
    local saved = run(1)
    assert.equal(14, #saved)
    for seed = 2, 5 do
      assert.equal(saved, run(seed))
    end
  end)
end)

describe("a table that a top level made", function()
  after_each(e2e.cleanup)

  local INVENTORY = [[
local Inventory = { items = {}, gold = 0, size = 5 }
local items = Inventory.items
function Inventory.add(item)
  items[#items + 1], Inventory.gold = item, Inventory.gold + 1
end
return Inventory
]]

  ---Each tick runs the code under its number in `steps`, with `self` a behaviour.
  local function game(top_level, steps)
    local script = [[
local rt, Inventory = require("retrace"), require("inventory")
%s
local Hero = rt.behaviour({ state = { held = false }, during_rewind = %s })
local steps = { %s }
function Hero:update()
  local step = steps[os.getenv("PART") .. rt.tick()]
  if step then step(self) end
end
return Hero
]]
    local listed = {}
    for when, code in pairs(steps) do
      table.insert(listed, ("%s = function(self) %s end"):format(when, code))
    end
    local objects = { { components = { hero = { enabled = true } } } }
    return e2e.project({
      ["scripts/inventory.lua"] = INVENTORY,
      ["scripts/hero.lua"] = script:format(top_level, steps.b8 ~= nil, table.concat(listed, ",\n")),
      ["assets/scenes/main.json"] = { rewind = true, objects = objects },
    })
  end

  local function play(project, part, ...)
    local result =
      project:run({ "run", "main", "--headless", "--ticks", 300, env = { PART = part }, ... })
    return result.stdout .. result.stderr
  end

  local SHOW = "print(table.concat(Inventory.items, ' '), Inventory.gold, Inventory.size)"
  local LOAD = "assert(rt.save.load('game'))"
  local SAVE = "assert(rt.save.write('game'))"

  it("is saved if state refers to it, and is that same table after a load", function()
    for _, holder in ipairs({ "self.held", "rt.shared('game').held" }) do
      local project = game("", {
        a1 = holder .. " = Inventory Inventory.add('key')",
        a2 = SAVE .. " Inventory.add('junk') rt.save.peek('game') " .. SHOW,
        a3 = LOAD,
        a4 = SHOW,
        b1 = LOAD,
        b2 = ("assert(%s == Inventory) Inventory.add('map') "):format(holder) .. SHOW,
      })
      local verified = "^key junk\t2\t5\nkey\t1\t5\n[^\n]*saves loaded as they were saved\n$"
      assert.matches(verified, play(project, "a", "--verify"))
      assert.equal("key map\t2\t5\n", play(project, "b"))
    end
  end)

  it("is rewound if state refers to it", function()
    local project = game("", {
      b1 = "rt.shared('game').held = Inventory Inventory.add('key')",
      b5 = "Inventory.add('junk')",
      b8 = "rt.rewind.start()",
      b14 = "rt.rewind.stop() " .. SHOW,
    })
    assert.equal("key\t1\t5\n", play(project, "b"))
  end)

  it("keeps its new code when the world rewinds past a reload", function()
    local project = game("", { b1 = "rt.shared('game').held = Inventory print('ready')", b8 = "" })
    local running = project:start({ "run", "main", "--headless", env = { PART = "b" } })
    running:wait_for("ready\n")
    project:edit("scripts/inventory.lua", "gold + 1", "gold + 10")
    running:wait_for("reloaded")
    project:output({ "eval", "rt.rewind.start(100)" })
    local add = "local held = require('inventory') held.add('x') "
    assert.equal("10\n", project:output({ "eval", add .. "return held.gold" }))
  end)

  it("cannot be a default, and the error says what to do", function()
    local project = game("rt.shared('game', { held = Inventory })", {})
    assert.matches("declare the field as false and assign it in start", play(project, "a"))
  end)

  it("takes its author's edits, unless play had changed it", function()
    local project = game("local SWORD = { damage = 3, use = print, edge = { wear = 0 } }", {
      a1 = "self.held = { SWORD, Inventory } SWORD.edge.wear = 2 Inventory.add('key') " .. SAVE,
      b1 = LOAD,
      b2 = "print(self.held[1] == SWORD, SWORD.damage, SWORD.edge.wear, Inventory.limit) " .. SHOW,
    })
    assert.equal("", play(project, "a"))
    project:edit("scripts/hero.lua", "damage = 3", "damage = 4")
    project:edit("scripts/inventory.lua", "size = 5", "size = 6, limit = 9")
    assert.equal("true\t4\t2\t9\nkey\t1\t5\n", play(project, "b"))
  end)

  it("is not taken for another that play has put in its place", function()
    local deck = [[
local Deck = { cards = { { use = function() return "a" end }, { use = function() return "b" end } } }
Deck.top = Deck.cards[1]
function Deck.cut()
  table.insert(Deck.cards, table.remove(Deck.cards, 1))
  Deck.top = Deck.cards[1]
end]]
    local project = game(deck, {
      a1 = "Deck.cut() self.held = { Deck.top, Deck } " .. SAVE,
      b1 = LOAD,
      b2 = "print(self.held[1].use(), Deck.top.use(), Deck.cards[1].use(), Deck.cards[2].use())",
    })
    assert.equal("", play(project, "a"))
    assert.equal("b\tb\tb\ta\n", play(project, "b"))
  end)

  it("serves as a class before its `new` has been called", function()
    local class = [[
local Purse = {}
function Purse:new(o) self.__index = self return setmetatable(o, self) end
function Purse:worth() return self.coins end]]
    local project = game(class, {
      a1 = "self.held = Purse:new({ coins = 7 }) " .. SAVE,
      b1 = LOAD,
      b2 = "print(self.held:worth())",
    })
    assert.equal("", play(project, "a"))
    assert.equal("7\n", play(project, "b"))
  end)

  it("is not warned of if state refers to the entry of it that changes", function()
    local project = game("Inventory.kinds = { { uses = 3 } }", {
      a1 = "self.held = Inventory.kinds[1]",
      a30 = "self.held.uses = 2",
    })
    assert.equal("", play(project, "a"))
  end)

  it("is warned of if play changes it and it is not state", function()
    local project = game("local Bat = { count = 0, _made = 0 } Bat.__index = Bat", {
      a30 = "Inventory.size = 6 Bat.count, Bat._made = 1, 1 self.held = Bat",
    })
    local warned = {}
    for field in play(project, "a"):gmatch("warning: ([^\n]*) changes, but is not state") do
      table.insert(warned, field)
    end
    assert.same({ "hero local Bat.count", "inventory.size" }, warned)
    assert.equal("", play(project, "a", "--release"))
  end)
end)
