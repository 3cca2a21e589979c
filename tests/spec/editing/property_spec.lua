local rt, play = require("retrace"), require("retrace.testing")
local discarding = require("retrace.tools.editing.discarding")
local document = require("retrace.scene.document")
local json = require("retrace.base.json")
local outline = require("retrace.scene.outline")
local retrace = require("retrace.app.retrace")
local saving = require("retrace.tools.editing.saving")
local scene_settings = require("retrace.tools.editing.scene_settings")
local store = require("retrace.core.store")
local structure = require("retrace.tools.editing.structure")
local support = require("tests.spec.editing.support")
local undo = require("retrace.tools.editing.undo")
local values = require("retrace.tools.editing.values")

local MAIN, WAGON = "assets/scenes/main.json", "assets/prefabs/wagon.json"
local FILES = {
  [MAIN] = [=[
// A level
{ "gravity": [0, 900], "objects": [
  { "name": "lift", "position": [1.50, 2], "angle": "90deg", // it sinks
    "components": { "tuned": { "speed": 5 }, "shape": { "size": [9, 9], "color": "#e0a030" } } },
  { "name": "rock", "components": {
    "tuned": { "friend": "lift" }, "shape": { "points": [[0, 0], [9, 0], [0, 9]] } },
    "children": [{ "name": "moss", "position": [4, 4] }, { "position": [8, 8] }] },
  { "name": "cart", "prefab": "wagon", "children": [{ "name": "load" }] },
  { "prefab": "wagon", "components": { "tuned": { "friend": "moss" } } },
  { "name": "last", "children": [{ "components": { "tuned": {} } }, { "components": { "tuned": {} } }] }
] }
]=],
  [WAGON] = [[{ "components": { "tuned": { "speed": 7 }, "shape": { "radius": 20 } },
  "children": [{ "name": "wheel", "components": { "shape": { "radius": 4 } } }] }]],
  ["assets/scenes/other.json"] = '{ "objects": [] }',
  ["scripts/tuned.lua"] = [[return require("retrace").behaviour({
    properties = { speed = 1, friend = { type = "object" } }, state = { mark = 0 } })]],
}

-- These reach rare cases, for as long as the list of edits is the same.
local SEEDS = { 29, 58, 66, 236, 459, 514, 642, 669 }
for seed = 1, os.getenv("RETRACE_LONG") and 300 or 12 do
  table.insert(SEEDS, seed)
end

local GEOMETRIES =
  { size = { 3, 4 }, radius = 5, length = 6, points = { { 0, 0 }, { 5, 0 }, { 0, 7 } } }

-- Not math.random, whose stream a restart puts back.
local state = 1
local function roll(count)
  state = state * 48271 % 2147483647
  return state % count + 1
end

local function any(list)
  return list[roll(math.max(1, #list))]
end

local function any_object(is_wanted)
  local list = {}
  for _, object in ipairs(store.all()) do
    list[#list + 1] = (not is_wanted or is_wanted(document.entry_of(object))) and object or nil
  end
  return any(list)
end

local function any_listed()
  return any_object(function(entry)
    return not outline.is_part(entry)
  end) or structure.add({})
end

local function set(component, key, value)
  return values.set(any_object() or any_listed(), component, key, value)
end

local function save_game()
  assert(rt.save.write("slot"))
end

local function load_game()
  assert(rt.save.load("slot"))
  play.step()
end

local EDITS = {
  add = function()
    structure.add(
      { prefab = any({ "wagon", false }) or nil },
      any({ document.entry_of(any_listed()), false }) or nil
    )
  end,
  duplicate = function()
    structure.duplicate({ any_listed() })
  end,
  delete = function()
    local object = any_listed()
    undo.group("deleting", function()
      values.clear_references(document.current, { document.entry_of(object) })
      structure.delete(object)
    end)
  end,
  move = function()
    local entry = document.entry_of(any_listed())
    local parent = roll(2) == 1 and document.entry_of(any_object()) or nil
    structure.move(entry, parent, any(outline.present(parent or document.current)))
  end,
  rename = function()
    values.rename(any_listed(), "name" .. roll(1e6))
  end,
  refer = function()
    local name = any_listed().name
    if name and #require("retrace.core.store.index").names:all(name) == 1 then
      set("tuned", "friend", name)
    end
  end,
  speed = function()
    set("tuned", "speed", any({ 1, 5, 7, 9, false }) or nil)
  end,
  position = function()
    set(nil, "position", { roll(99), roll(99) })
  end,
  geometry = function()
    local key = any({ "size", "radius", "length", "points" })
    set("shape", key, any({ GEOMETRIES[key], GEOMETRIES[key], json.null, false }) or nil)
  end,
  add_component = function()
    structure.add_component(any_listed(), any({ "tuned", "shape" }))
  end,
  remove_component = function()
    local object, name = any_listed(), any({ "tuned", "shape" })
    if object:get(name) and not object.prefab then
      structure.remove_component(object, name)
    end
  end,
  setting = function()
    local choice = any({
      { "gravity", { 0, roll(9) } },
      { "view.y_sort", roll(2) == 1 },
      { "rewind", roll(2) == 1 },
    })
    assert(scene_settings.set(document.current, unpack(choice)))
  end,
  undo = function()
    assert.is_nil(select(2, undo.back()))
  end,
  redo = function()
    assert.is_nil(select(2, undo.forward()))
  end,
  discard_one = function()
    local change = any(saving.pending())
    if change then
      discarding.one(change)
    end
  end,
  save_game = save_game,
  load_game = load_game,
  retrace = function()
    play.step(2)
    assert(retrace.request())
  end,
  restart = retrace.restart,
  leave_and_return = function()
    for _, name in ipairs({ "other", "main" }) do
      rt.load_scene(name)
      play.step()
    end
  end,
  reload = function()
    support.edit(MAIN, "// A level", "// A level ")
  end,
}

local function edit_at_random(seed, more)
  local edits = require("retrace.base.tables").copy(EDITS, more)
  local names, done = require("retrace.base.tables").keys(edits), {}
  support.write(MAIN, FILES[MAIN])
  play.load("main")
  save_game()
  local first = support.shown()
  state = seed * 7919
  for at = 1, 30 do
    done[at] = any(names)
    local ok, problem = xpcall(edits[done[at]], debug.traceback)
    assert(ok, ("seed %d: %s: %s"):format(seed, table.concat(done, " "), tostring(problem)))
  end
  return first, ("seed %d: %s"):format(seed, table.concat(done, " "))
end

local function repeat_all(step)
  local count = 0
  while step() do
    count = count + 1
  end
  return count
end

describe("after any sequence of edits", function()
  local note

  before_each(function()
    note = stub(require("retrace.base.log"), "note")
    support.open(FILES)
  end)

  after_each(function()
    support.close()
    note:revert()
  end)

  it("undoing them all gives the first document, and redoing them gives the last", function()
    for _, seed in ipairs(SEEDS) do
      local first, story = edit_at_random(seed)
      local last = support.shown()
      local count = repeat_all(undo.back)
      assert.same(first, support.shown(), story)
      assert.same({ saved = {}, refused = {} }, saving.save(), story)
      for _ = 1, count do
        assert(undo.forward())
      end
      assert.same(last, support.shown(), story)
    end
  end)

  it("saving and loading gives what was shown", function()
    for _, seed in ipairs(SEEDS) do
      local _, story = edit_at_random(seed, { save = support.save })
      local shown = support.shown()
      assert.same({}, saving.save().refused, story)
      play.load("main")
      assert.same(shown, support.shown(), story)
    end
  end)

  it("undoing them all across saves, and saving, gives the first scene", function()
    for _, seed in ipairs(SEEDS) do
      local first, story = edit_at_random(seed, { save = support.save, save_again = support.save })
      repeat_all(undo.back)
      assert.same(first, support.shown(), story)
      assert.same({}, saving.save().refused, story)
      play.load("main")
      assert.same(first, support.shown(), story)
    end
  end)

  it("loading a game that was saved at any time shows the edits", function()
    for _, seed in ipairs(SEEDS) do
      local _, story = edit_at_random(seed, { save = support.save })
      local shown = support.shown()
      load_game()
      assert.same(shown, support.shown(), story)
    end
  end)

  it("a game that is saved then has each object's own state", function()
    for _, seed in ipairs(SEEDS) do
      local _, story = edit_at_random(seed, { save = support.save })
      for at, object in ipairs(store.all()) do
        (object:get("tuned") or {}).mark = at
      end
      local shown = support.shown()
      save_game()
      load_game()
      assert.same(shown, support.shown(), story)
    end
  end)

  it("discarding them all gives the first document, and can be undone", function()
    for _, seed in ipairs(SEEDS) do
      local first, story = edit_at_random(seed)
      local last, has_changes = support.shown(), saving.pending()[1]
      discarding.all(document.current)
      assert.same(0, #saving.pending(), story)
      assert.same(first, support.shown(), story)
      if has_changes then
        assert(undo.back())
        assert.same(last, support.shown(), story)
      end
    end
  end)
end)
