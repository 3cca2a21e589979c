-- What release 1 wrote and offered still works: see tests/compat/release1/README.md.
local e2e = require("tests.e2e.support.harness")
local reference_names = require("tests.compat.release1.reference_names")
local rt = require("retrace")

local FIXTURES = e2e.root .. "/tests/compat/release1"

local names = rt.json.decode(e2e.read(FIXTURES .. "/names.json"))

local function copy(from, to)
  e2e.output({ "cp", "-R", FIXTURES .. "/" .. from, to })
end

local function old_game()
  local project = e2e.project()
  copy("game/.", project.folder)
  return project
end

local function assert_specs_pass(project, name)
  copy("specs/" .. name, project.folder)
  local result = project:run({ "test", name })
  assert.same({ 0, "" }, { result.status, result.stderr }, result.stdout)
end

-- The state at the end of a recording, with the objects by name.
local function replay(name)
  local path = ("%s/recordings/%s.jsonl"):format(FIXTURES, name)
  local arguments = { "run", "--headless", "--replay", path, "--dump", "-" }
  local dump = rt.json.decode(old_game():output(arguments))
  for _, object in ipairs(dump.objects) do
    dump.objects[object.name] = object
  end
  return dump
end

describe("from release 1,", function()
  after_each(e2e.cleanup)

  it("a project passes its check", function()
    assert.matches(" 0 problems", old_game():output({ "check" }))
  end)

  it("saves, progress and a stage open whole, with no warning", function()
    local project = old_game()
    copy("data/.", project.data)
    assert_specs_pass(project, "saves_spec.lua")
  end)

  it("a recording has its input, overrides, tweaks and reads", function()
    local dump = replay("orchard")
    local farmer = dump.objects.farmer
    assert.same({ 200, { 80, 210, 0 } }, { dump.tick, farmer.position })
    assert.same({ 111, 222, 0 }, dump.objects.seedling.position)
    assert.equal(33, dump.objects.scarecrow.position[2])
    local state = farmer.components.farmer
    assert.same({ 1, "supper", 2 }, { state.visits, state.bell, state.chimes })
  end)

  it("a recording plays to its end with one notice, whatever its hashes say", function()
    local project = old_game()
    local text = rt.files.read(FIXTURES .. "/recordings/course.jsonl")
    project:save("old.jsonl", (text:gsub('"hash": "%x+"', '"hash": "0"')))
    local result = project:run({ "run", "--headless", "--replay", "old.jsonl" })
    assert.equal(0, result.status)
    assert.matches("^retrace: old.jsonl was recorded by another version[^\n]*\n$", result.stderr)
  end)

  it("a recording of the stock player passes the checkpoint and reaches the goal", function()
    local lives = replay("course").objects.player.components.lives
    assert.same({ "checkpoint", "clear", 3 }, { lives.checkpoint, lives.status, lives.count })
  end)

  it("a recording of Connect wakes the android", function()
    assert.is_true(replay("connect").objects.android.components["connect/android"].awake)
  end)

  it("a recording of the adventure picks up the boot", function()
    assert.matches("boot", table.concat(replay("adventure").shared.story.items, " "))
  end)

  it("functions, modules, scenes and assets resolve in a game", function()
    local project = old_game()
    copy("names.json", project.folder)
    assert_specs_pass(project, "names_spec.lua")
  end)

  it("components and prefabs can be named in a new project's files", function()
    local project = e2e.project()
    project:output({ "new", "." })
    for index, name in ipairs(names.components) do
      local prefab = { components = { [name] = { enabled = true } } }
      project:write(("assets/prefabs/component_%d.json"):format(index), prefab)
    end
    for index, name in ipairs(names.prefabs) do
      project:write(("assets/prefabs/prefab_%d.json"):format(index), { prefab = name })
    end
    assert.matches(" 0 problems", project:output({ "check" }))
  end)

  it("every function, field, property and state is still in the reference", function()
    local project = e2e.project()
    project:output({ "reference", "reference" })
    local present = reference_names(project:path("reference"))
    for _, list in ipairs({ names.functions, names.fields }) do
      for _, name in ipairs(list) do
        assert.is_true(present[name], name)
      end
    end
  end)

  it("every command has its flags", function()
    local project, help = e2e.project(), {}
    for _, usage in ipairs(names.flags) do
      local command, flag = usage:match("(%S+) (%S+)")
      help[command] = help[command] or project:output({ command, "--help" })
      assert.matches("\n  " .. flag .. " ", help[command], 1, true, usage)
    end
  end)
end)
