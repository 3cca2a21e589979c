-- A save finds the same class or table again when its name has come to mean another, or nothing yet.
local e2e = require("tests.e2e.support.harness")

local HOLDER = [[
local rt, made = require("retrace"), require("made")
local Holder = rt.behaviour({ state = { held = false } })
function Holder:on_load() print(made.show(self.held)) end
function Holder:update()
  if rt.tick() == 2 and not rt.save.peek("kept") then
    self.held = made.take()
    print(made.show(self.held))
    assert(rt.save.write("kept"))
  elseif rt.tick() == 2 then
    assert(rt.save.load("kept"))
  end
end
return Holder
]]

local HELPERS = [[
local function shuffle(list)
  for at = #list, 2, -1 do
    local other = math.random(at)
    list[at], list[other] = list[other], list[at]
  end
  return list
end
local function class(word)
  local made = { say = function() return word end }
  made.__index = made
  return made
end
]]

---The first run saves what `take` gives, and each later one loads it. All print what `show` gives.
local function game(top_level, take, show, files)
  local script = "%s%s\nreturn { take = function() %s end, show = function(held) return %s end }"
  files = files or {}
  files["scripts/made.lua"] = script:format(HELPERS, top_level, take, show)
  files["scripts/holder.lua"] = HOLDER
  files["assets/scenes/main.json"] = '{ "objects": [{ "components": { "holder": {} } }] }'
  return e2e.project(files)
end

local function run(project, seed)
  local result = project:run({ "run", "main", "--headless", "--ticks", 3, "--seed", seed or 1 })
  assert.equal(0, result.status, result.stderr)
  return result.stdout .. result.stderr
end

local function edit(project, pattern, replacement)
  local text, count = project:read("scripts/made.lua"):gsub(pattern, replacement)
  assert.is_true(count > 0)
  project:write("scripts/made.lua", text)
end

local function assert_loads_under_other_seeds(project, saved)
  for seed = 2, 5 do
    assert.equal(saved, run(project, seed))
  end
end

local ITEMS = [[
local items = {
  { name = "sword", uses = 3, use = function() return "slash" end },
  { name = "axe", uses = 3, use = function() return "chop" end },
  { name = "club", uses = 3, use = function() return "thump" end },
}
local function is_sound(held)
  local is_listed, names = false, {}
  for _, item in pairs(items) do
    assert(not names[item.name], "two items have one name")
    is_listed, names[item.name] = is_listed or item == held, true
  end
  return is_listed
end
]]

local SHOW_ITEM = "held.name, held.uses, held.use and held.use(), is_sound(held)"
local BOW = '{ name = "bow", uses = 3, use = function() return "twang" end },'

describe("a saved entry of a list", function()
  after_each(e2e.cleanup)

  it("is found after another is put in before it, with what play made of it", function()
    for uses, take in pairs({ [2] = "items[1].uses = 2 return items[1]", [3] = "return items[1]" }) do
      local project = game(ITEMS, take, SHOW_ITEM)
      local expected = ("sword\t%d\tslash\ttrue\n"):format(uses)
      assert.equal(expected, run(project))
      edit(project, "local items = {", "%0" .. BOW)
      assert.equal(expected, run(project))
    end
  end)

  it("is found by its other texts after it has been renamed, tuned and moved", function()
    local described = ITEMS:gsub('name = "sword",', '%0 text = "sharp",')
    local project = game(described, "return items[1]", SHOW_ITEM)
    run(project)
    edit(project, '{ name = "sword",(.-)uses = 3', BOW .. '{ name = "blade",%1uses = 4')
    assert.equal("blade\t4\tslash\ttrue\n", run(project))
  end)

  it("is not taken for a new entry that has one text of its", function()
    local list = 'local list = { { name = "potion", kind = "drink" }, { name = "axe" } }'
    local project = game(list, "return list[1]", "held.name")
    run(project)
    edit(project, '{ name = "potion", (.-)}, ({.-})', '%2, { name = "ether", %1}')
    assert.equal("potion\n", run(project))
  end)

  it("goes by its name when the script numbers its entries", function()
    local numbered = ITEMS .. "for at, item in ipairs(items) do item.id = at end"
    local project = game(numbered, "return items[1]", SHOW_ITEM)
    local saved = run(project)
    edit(project, "local items = {", "%0" .. BOW)
    assert.equal(saved, run(project))
  end)

  it("is the one in its place, with a warning, when all of it has changed", function()
    local project = game(ITEMS, "return items[1]", SHOW_ITEM)
    run(project)
    edit(project, '"sword", uses = 3(.-)"slash"', '"blade", uses = 4%1"cut"')
    assert.matches("^blade\t4\tcut\ttrue\n.*taken to have been renamed", run(project))
  end)

  it("goes by its name when another entry has taken its other text", function()
    local quests =
      'local quests = { { name = "rats", is = "open" }, { name = "bats", is = "shut" } }'
    local take = 'quests[1].is = "done" return quests[1]'
    local project = game(quests, take, "held.name, held.is, quests[1].name, held == quests[2]")
    run(project)
    edit(
      project,
      '{ name = "rats", is = "open"',
      '{ name = "intro", is = "open" }, { name = "rats"'
    )
    assert.equal("rats\tdone\tintro\ttrue\n", run(project))
  end)

  it("does not give way to a saved list that play had not changed", function()
    local project = game(ITEMS, "return items", "held[1].name, held[3].name, held == items")
    run(project)
    edit(project, '{ name = "sword".-},(.-"thump" end },)', "%1" .. BOW)
    assert.matches("^axe\tbow\ttrue\n", run(project))
  end)

  it("is not taken for its neighbour once it is deleted", function()
    local project = game(ITEMS, "items[1].uses = 2 return items[1]", SHOW_ITEM)
    run(project)
    edit(project, '{ name = "sword".-},', "")
    assert.matches("^sword\t2\tnil\tfalse\n.*no longer has; its data is kept\n$", run(project))
  end)

  it("goes by its place if it has only numbers", function()
    local waves = "local waves = { { count = 3 }, { count = 5 } }"
    local project = game(waves, "return waves[2]", "held.count, held == waves[2]")
    run(project)
    edit(project, "3 }, { count = 5", "5 }, { count = 8")
    assert.equal("8\ttrue\n", run(project))
  end)

  local ROLL = "for _, item in ipairs(items) do item.uses = math.random(3) end "
  for what, case in pairs({
    ["rolled"] = { ROLL, "return items[1]" },
    ["rolled and shuffled"] = { ROLL .. "shuffle(items)", "return items[1]" },
    ["rolled and picked"] = { ROLL .. "local first = items[math.random(3)]", "return first" },
  }) do
    it(("is found when it was %s, and after an edit"):format(what), function()
      local project = game(ITEMS .. case[1], case[2], SHOW_ITEM)
      local saved = run(project)
      assert.matches("\ttrue\n$", saved)
      assert_loads_under_other_seeds(project, saved)
      edit(project, "local items = {", "%0" .. BOW)
      assert_loads_under_other_seeds(project, saved)
    end)
  end
end)

describe("tables that play moves about", function()
  after_each(e2e.cleanup)

  -- Twins with only numbers, cards with functions, and instances, in piles and under keys.
  local PILES = [[
local Rat, Bat = class("rat"), class("bat")
local board = { { { n = 1 }, { n = 1 }, { n = 2 } }, {}, {}, left = { n = 1 }, right = { n = 3 } }
for n = 1, 3 do
  table.insert(board[2], { n = 0, use = function() return n end })
  table.insert(board[3], setmetatable({ n = 0 }, n == 2 and Rat or Bat))
end
local numbers = setmetatable({ [board.left] = 10, [board.right] = 11 }, { __mode = "k" })
for pile = 1, 3 do
  for at, item in ipairs(board[pile]) do numbers[item] = pile * 3 - 3 + at end
end
ROLL
local function play(held)
  for _ = 1, 12 do
    local from, to = held[math.random(4)], held[math.random(4)]
    local item = table.remove(from, math.random(#from + 1))
    if item and math.random(6) > 1 then
      board.left, board.right, item.n = board.right, item, item.n + 1
      table.insert(to, math.random(#to + 1), item)
    end
  end
end
local function describe(item)
  return ("%s/%d/%s/%s"):format(numbers[item], item.n, item.use and item.use(), item.say and item.say())
end
local function show(held)
  local words = { describe(held.board.left), describe(held.board.right) }
  for _, pile in ipairs(held) do
    for _, item in ipairs(pile) do words[#words + 1] = describe(item) end
    words[#words + 1] = "|"
  end
  return table.concat(words, " ")
end
]]

  -- It plays on after the save, and so has something for the load in the same process to undo.
  local PLAYER = [[
local rt, made = require("retrace"), require("made")
local Player = rt.behaviour({ state = { held = false } })
function Player:on_load() print(made.show(self.held)) end
function Player:update()
  if rt.tick() == 1 and not rt.save.peek("kept") then
    local play
    self.held, play = made.take()
    play(self.held)
    print(made.show(self.held))
    assert(rt.save.write("kept"))
    play(self.held)
  elseif rt.tick() == 2 then
    assert(rt.save.load("kept"))
  end
end
return Player
]]

  for what, roll in pairs({
    ["as they were written"] = "",
    ["shuffled and picked"] = "shuffle(board[2]) board.right = board[3][math.random(3)]",
  }) do
    it(("load as they were saved, in the same process and in another: %s"):format(what), function()
      local take = "return { board[1], board[2], board[3], {}, board = board }, play"
      for seed = 1, e2e.long and 40 or 3 do
        local project = game(PILES:gsub("ROLL", roll), take, "show(held)")
        project:write("scripts/holder.lua", PLAYER)
        local saved, loaded = run(project, seed):match("^(.-\n)(.*)$")
        assert.equal(saved, loaded)
        assert.equal(saved, run(project, seed + 100))
      end
    end)
  end
end)

describe("a list of lists that is edited at random", function()
  after_each(e2e.cleanup)

  -- Every shop has the same names for its goods, and only numbers tell their `stats` apart.
  local SHOPS = [[
local shops = {}
for _, shop in ipairs(plan) do
  local goods = {}
  for at = 2, #shop do
    local stats = { code = shop[1] * 10 + shop[at], sold = 0 }
    table.insert(goods, { name = "good" .. shop[at], stats = stats })
  end
  table.insert(shops, { name = "shop" .. shop[1], goods = goods })
end
local function all_stats()
  local all = {}
  for _, shop in ipairs(shops) do
    for _, good in ipairs(shop.goods) do
      assert(good.stats.code == tonumber(shop.name:sub(5) .. good.name:sub(5)), "overwritten")
      all[good.stats.code] = good.stats
    end
  end
  return all
end
local function sell()
  for code, stats in pairs(all_stats()) do stats.sold = code end
  return all_stats()
end
local function check(held)
  for code, stats in pairs(held) do assert(stats.code == code and stats.sold == code, "lost") end
  for code, stats in pairs(all_stats()) do
    assert(stats == held[code] or (not held[code] and stats.sold == 0), "a copy")
  end
  return "sound"
end
]]

  ---Some of the numbers up to 5, in any order.
  local function some_numbers()
    local list = {}
    for number = 1, 5 do
      if math.random(4) > 1 then
        table.insert(list, math.random(#list + 1), number)
      end
    end
    return list
  end

  local function random_plan()
    local plan = {}
    for at, shop in ipairs(some_numbers()) do
      plan[at] = ("{ %d, %s }"):format(shop, table.concat(some_numbers(), ", "))
    end
    return ("local plan = { %s }\n"):format(table.concat(plan, ", "))
  end

  it("gives each table in it its own saved data, unless it warns of a guess", function()
    math.randomseed(5)
    local project = game(random_plan() .. SHOPS, "return sell()", "check(held)")
    assert.equal("sound\n", run(project))
    local sound = 0
    for _ = 1, e2e.long and 200 or 8 do
      edit(project, "local plan = .-\n", random_plan())
      local result = project:run({ "run", "main", "--headless", "--ticks", 3 })
      if not result.stderr:find("taken to have been renamed") then
        assert.equal("sound\n", result.stdout, result.stderr)
        sound = sound + 1
      end
    end
    assert.is_true(sound >= 4)
  end)
end)

describe("a saved table under a text key", function()
  after_each(e2e.cleanup)

  local WEAPONS = "local weapons = { sword = { wear = 0 }, axe = { wear = 1 } } "
  local WEAR = "weapons.sword.wear = 7 return weapons.sword"

  it("is not the one that an alias of it has come to mean", function()
    local show = "held == weapons.sword, weapons.sword.wear, weapons.axe.wear"
    local aliased = WEAPONS .. "weapons.default = weapons.sword weapons.best = weapons.sword"
    local project = game(aliased, WEAR, show)
    assert.equal("true\t7\t1\n", run(project))
    edit(project, "best = weapons.sword", "best = weapons.axe")
    assert.equal("true\t7\t1\n", run(project))
  end)

  it("is warned of when its key has gone, if play had changed it", function()
    local project = game(WEAPONS, WEAR, "held.wear")
    run(project)
    edit(project, "{ sword =", "{ blade =")
    assert.matches('^7\n.*"made local weapons.sword", which the game no longer has', run(project))
  end)

  it("is found in another script's registry", function()
    local files = { ["scripts/kinds.lua"] = "return { all = {}, add = print }" }
    local top_level =
      'local all = require("kinds").all all.axe = { wear = 0, use = function() end }'
    local take = "all.axe.wear = 2 return all.axe"
    local project = game(top_level, take, "held == all.axe, held.wear, type(held.use)", files)
    assert.equal("true\t2\tfunction\n", run(project))
    assert.equal("true\t2\tfunction\n", run(project))
  end)

  it("stays under it when another has rolled what it had", function()
    local dice = "local dice = { a = { n = math.random(2) }, b = { n = math.random(2) } }"
    local project = game(dice, "return dice.a", "held.n, held == dice.a")
    assert_loads_under_other_seeds(project, run(project))
  end)
end)

describe("a saved class", function()
  after_each(e2e.cleanup)

  local KINDS = 'local kinds = { class("orc"), class("elf"), class("imp"), class("bat") } '

  it("is found in a shuffled list", function()
    local take = "return setmetatable({}, kinds[1])"
    local project = game(KINDS .. "shuffle(kinds)", take, "held:say()")
    assert_loads_under_other_seeds(project, run(project))
  end)

  it("is found when it was picked from a list that the script keeps", function()
    local pick = KINDS .. "local Boss = kinds[math.random(4)]"
    local project = game(pick, "return setmetatable({}, Boss)", "held:say(), #kinds")
    assert_loads_under_other_seeds(project, run(project))
  end)

  it("is warned of when another has been picked, and the list is gone", function()
    local pick = KINDS .. "local Boss = kinds[math.random(4)]"
    local project = game(pick, "return setmetatable({}, Boss)", "held:say()")
    local saved, warned = run(project), 0
    for seed = 1, 5 do
      local loaded = run(project, seed)
      if loaded ~= saved then
        assert.matches('warning: [^\n]*"made local Boss"[^\n]*in `start`', loaded)
        assert.is_nil(loaded:find(saved, 1, true))
        warned = warned + 1
      end
    end
    assert.is_true(warned > 0)
  end)

  it("is told from others in locals of one name, when there is one more", function()
    local function block(word)
      local code = "do local C = class(%q) function new.%s() return setmetatable({}, C) end end\n"
      return code:format(word, word)
    end
    local take, show = "return { new.orc(), new.elf() }", "held[1]:say(), held[2]:say()"
    local project = game("local new = {}\n" .. block("orc") .. block("elf"), take, show)
    assert.equal("orc\telf\n", run(project))
    edit(project, "local new = {}\n", "%0" .. block("bat"))
    assert.equal("orc\telf\n", run(project))
  end)

  for where, place in pairs({ ["a registry"] = 'require("kinds").orc', ["the globals"] = "Orc" }) do
    it(
      ("is found in %s, though the script that puts it there is yet to load"):format(where),
      function()
        local late = "local C = { say = function() return 'orc' end } C.__index = C; %s = C"
        local files =
          { ["scripts/kinds.lua"] = "return {}", ["scripts/late.lua"] = late:format(place) }
        local take = ("require('late') return setmetatable({}, %s)"):format(place)
        local project = game('require("kinds")', take, "held:say()", files)
        assert.equal("orc\n", run(project))
        assert.equal("orc\n", run(project))
      end
    )
  end

  it("is found after it has been moved to a file of its own", function()
    local project = game('local Orc = class("orc")', "return setmetatable({}, Orc)", "held:say()")
    run(project)
    project:write(
      "scripts/orc.lua",
      "local C = {} C.__index = C function C.say() return 'moved' end return C"
    )
    edit(project, 'class%("orc"%)', 'require("orc")')
    assert.equal("moved\n", run(project))
  end)

  it("is found among the globals of a chunk that has its own", function()
    local mod = [[
local code = "Orc = class('orc') return function() return setmetatable({}, Orc) end"
local new = load(code, "mod", "t", { class = class, setmetatable = setmetatable })()]]
    local project = game(mod, "return new()", "held:say()")
    assert.equal("orc\n", run(project))
    assert.equal("orc\n", run(project))
  end)
end)
