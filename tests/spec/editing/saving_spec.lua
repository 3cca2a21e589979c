local rt, play = require("retrace"), require("retrace.testing")
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local loading = require("retrace.scene.loading")
local prefabs = require("retrace.scene.prefabs")
local reload = require("retrace.app.reload")
local saving = require("retrace.tools.editing.saving")
local sources = require("retrace.project.sources")
local structure = require("retrace.tools.editing.structure")
local tweaks = require("retrace.scene.tweaks")
local undo = require("retrace.tools.editing.undo")
local values = require("retrace.tools.editing.values")

local SCENE = table.concat({
  "// The first level",
  '{ "objects": [',
  '\t{ "position": [1.50, 2], "name": "lift", "angle": "10deg", "velocity": [0, 60], // it sinks',
  '\t  "components": { "tuned": { "speed": 5 }, "shape": { "size": [9, 9], "color": "#e0a030" } } },',
  '\t{ "name": "rock", "components": { "tuned": { "friend": "lift" } } },',
  '\t{ "name": "cart", "prefab": "wagon" },',
  '\t{ "name": "last" }',
  "] }",
  "",
}, "\r\n")

local WAGON = [[{ "components": { "tuned": { "speed": 7 } },
  "children": [{ "name": "wheel", "components": { "shape": { "radius": 4 } } }] }]]

local function replaced(text, old, new)
  local from, to = assert(text:find(old, 1, true))
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

describe("editing a running scene", function()
  local folder, path

  local function load(overrides)
    local scenes = require("retrace.app.scenes")
    sources.forget()
    prefabs.forget()
    local file = prefabs.file_of("wagon")
    sources.accepted[file] = { file = file, path = folder .. "/wagon.json", text = WAGON }
    scenes.begin_game(loading.prepare(path, loading.overrides_from(overrides)), 0)
  end

  local function set(where, text)
    assert(values.set_path(where, text))
  end

  local function save()
    assert.same({}, saving.save().refused)
    assert.same({}, saving.pending())
    return files.read(path)
  end

  local function refusal()
    return table.concat(saving.save().refused, "\n")
  end

  before_each(function()
    folder = assert(files.make_temporary_folder())
    path = folder .. "/level.json"
    assert(files.write(path, SCENE))
    local properties = { speed = { default = 1, max = 9 }, friend = { type = "object" }, note = "" }
    play.define("tuned", rt.behaviour({ properties = properties }))
    load()
  end)

  after_each(function()
    files.remove_tree(folder)
  end)

  it("saves one value's text and no other byte", function()
    play.step(30)
    set("lift.tuned.speed", "0.1")
    assert.equal(replaced(SCENE, '"speed": 5', '"speed": 0.1'), save())
  end)

  it("keeps the form of angles and colours", function()
    set("lift.angle", "45deg")
    set("lift.shape.color", "#123456")
    assert.equal(replaced(replaced(SCENE, "10deg", "45deg"), "#e0a030", "#123456"), save())
  end)

  it("saves neither --set values nor where play has moved things", function()
    load({ ["lift.tuned.speed"] = 8 })
    play.step(30)
    set("lift.x", "40")
    assert.near(32, rt.find("lift").y, 0.01)
    assert.equal(replaced(SCENE, "1.50", "40"), save())
  end)

  it("leaves the running objects alone", function()
    local lift = rt.find("lift")
    set("lift.position", "5,5")
    set("last.name", "first")
    play.step(30)
    local hash = play.hash()
    save()
    reload.files({ path })
    assert.same({ hash, true }, { play.hash(), lift:alive() })
  end)

  it("merges into the file as it now is", function()
    set("lift.tuned.speed", "6")
    local edited = replaced(SCENE, "[\r\n", '[ { "name": "new" },\r\n')
    files.write(path, edited)
    assert.equal(replaced(edited, '"speed": 5', '"speed": 6'), save())
  end)

  it(
    "names a value that was edited meanwhile, saves the rest, and can then overwrite it",
    function()
      set("lift.tuned.speed", "6")
      set("lift.angle", "20deg")
      local edited = replaced(SCENE, '"speed": 5', '"speed": 2')
      files.write(path, edited)
      assert.matches("^lift.tuned.speed was not saved: the same value was edited", refusal())
      assert.equal(replaced(edited, "10deg", "20deg"), files.read(path))
      assert.equal(1, #saving.pending())
      set("lift.tuned.speed", "6")
      assert.matches('"speed": 6', save())
    end
  )

  it("writes nothing over a file that is broken", function()
    set("lift.tuned.speed", "6")
    files.write(path, SCENE .. "]")
    local error_log = stub(require("retrace.base.log"), "error")
    assert.matches("does not load as it is now", refusal())
    error_log:revert()
    assert.equal(SCENE .. "]", files.read(path))
    files.write(path, SCENE)
    assert.matches('"speed": 6', save())
  end)

  it("keeps a tweak unsaved if the file cannot be written", function()
    set("lift.tuned.speed", "6")
    local write = stub(files, "write", nil, "No space left on device")
    local message = refusal()
    write:revert()
    assert.matches("^lift.tuned.speed was not saved: cannot write .*No space left", message)
    assert.matches('"speed": 6', save())
  end)

  it("names a tweak to an object that was spawned in play", function()
    rt.spawn({ name = "spark", components = { tuned = {} } })
    set("spark.tuned.speed", "3")
    assert.matches("^spark.tuned.speed was not saved: the object was spawned in play", refusal())
    assert.equal(SCENE, files.read(path))
  end)

  it("swaps one geometry for another, and undoes that", function()
    set("lift.shape.radius", "3")
    assert.same({ color = "#e0a030", radius = 3 }, json.decode(save()).objects[1].components.shape)
    undo.back()
    assert.same(
      { color = "#e0a030", size = { 9, 9 } },
      json.decode(save()).objects[1].components.shape
    )
  end)

  it("overrides a prefab and its parts in the scene", function()
    set("cart.tuned.speed", "2")
    set("wheel.shape.radius", "6")
    save()
    set("wheel.y", "8")
    save()
    load()
    assert.same({ 2, 6, 8, 5 }, {
      rt.find("cart"):get("tuned").speed,
      rt.find("wheel"):get("shape").radius,
      rt.find("wheel").y,
      rt.count(),
    })
  end)

  it("refuses what only the prefab can change, and what would break the scene", function()
    structure.delete(rt.find("wheel"))
    structure.remove_component(rt.find("cart"), "tuned")
    structure.delete(rt.find("lift"))
    local message = refusal()
    assert.matches("deleting wheel was not saved: it comes from a prefab", message)
    assert.matches("removing cart.tuned was not saved: it comes from a prefab", message)
    assert.matches(
      'deleting lift was not saved: the scene would not load.*unknown object "lift"',
      message
    )
    assert.equal(SCENE, files.read(path))
  end)

  it("saves added, duplicated and deleted objects and components", function()
    set("wheel.shape.radius", "6")
    assert(structure.duplicate({ rt.find("cart") })[1])
    assert(structure.add_component(assert(structure.add({ position = { 3, 4 } })), "tuned"))
    set("object.tuned.note", 'say "%s"')
    assert(structure.add_component(rt.find("last"), "shape"))
    structure.remove_component(rt.find("lift"), "shape")
    structure.delete(rt.find("rock"))
    local objects = json.decode(save()).objects
    assert.same({ tuned = { speed = 5 } }, objects[1].components)
    assert.same({ name = "last", components = { shape = { size = { 64, 64 } } } }, objects[3])
    local wheel = { name = "wheel", components = { shape = { radius = 6 } } }
    assert.same(
      { name = "cart_2", prefab = "wagon", position = { 24, 24 }, children = { wheel } },
      objects[4]
    )
    assert.same(
      { name = "object", position = { 3, 4 }, components = { tuned = { note = 'say "%s"' } } },
      objects[5]
    )
    assert.equal(5, #objects)
  end)

  it("keeps tweaks when the game reloads the scene, or leaves it", function()
    set("lift.tuned.speed", "6")
    structure.delete(rt.find("last"))
    rt.load_scene(path)
    play.step()
    assert.same({ 6 }, { rt.find("lift"):get("tuned").speed, rt.find("last") })
    rt.load_scene({ objects = {} })
    play.step()
    assert.matches('"speed": 6', save())
  end)

  it("makes one undo step of a drag", function()
    undo.gesture = {}
    for speed = 1, 4 do
      tweaks.set(rt.find("lift"), "tuned", "speed", speed)
    end
    undo.gesture = nil
    undo.back()
    assert.same({ 5, {} }, { rt.find("lift"):get("tuned").speed, saving.pending() })
    undo.forward()
    assert.equal(4, rt.find("lift"):get("tuned").speed)
  end)

  it("reloads as it was left, after any run of edits, undos and saves", function()
    local function authored()
      local list = {}
      for _, object in ipairs(require("retrace.core.store").all()) do
        local tuned = object:get("tuned")
        list[#list + 1] = ("%s %s %s"):format(object.name, object.x, tuned and tuned.speed)
      end
      table.sort(list)
      return list
    end
    local function pick()
      local list = {}
      for _, object in ipairs(require("retrace.core.store").all()) do
        list[#list + 1] = not object.parent and object.name ~= "lift" and object or nil
      end
      return list[math.random(math.max(1, #list))]
    end
    local actions = {
      function(object)
        structure.duplicate({ object })
      end,
      structure.delete,
      undo.back,
      undo.back,
      undo.forward,
      save,
      function(object)
        structure.add_component(object, "tuned")
      end,
      function(object)
        tweaks.set(object, "tuned", "speed", math.random(9))
      end,
      function(object)
        tweaks.set(object, nil, "position", { math.random(99), 0 })
      end,
    }
    for seed = 1, os.getenv("RETRACE_LONG") and 300 or 12 do
      files.write(path, SCENE)
      load()
      math.randomseed(seed)
      for _ = 1, 25 do
        actions[math.random(#actions)](pick() or structure.add({}))
      end
      save()
      local expected = authored()
      load()
      assert.same(expected, authored(), "seed " .. seed)
    end
  end)
end)
