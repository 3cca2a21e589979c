-- Adds, copies, moves and deletes objects and components. Each edit can be undone. Call these
-- between ticks.
local authoring = require("retrace.scene.authoring")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local index = require("retrace.core.store.index")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local outline = require("retrace.scene.outline")
local placing = require("retrace.tools.editing.placing")
local plans = require("retrace.scene.plans")
local poses = require("retrace.tools.editing.poses")
local prefabs = require("retrace.scene.prefabs")
local references = require("retrace.tools.editing.references")
local registry = require("retrace.core.objects.registry")
local sources = require("retrace.project.sources")
local spawned = require("retrace.scene.spawned")
local states = require("retrace.tools.editing.states")
local store = require("retrace.core.store")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")
local writing = require("retrace.tools.editing.writing")

local structure = {}

local DUPLICATE_OFFSET = 24

---A new entry for an object as a scene lists it. The scene does not have it yet.
---@param raw any
---@return retrace.Entry?
---@return string? problem
function structure.entry_for(raw)
  local base, problem = description.check(raw)
  if base then
    plans.number(base.children)
    base, problem = prefabs.resolve(base)
  end
  problem = problem or plans.merged_problem({ base })
  if problem or not base then
    return nil, sources.explain(problem --[[@as retrace.Problem]])
  elseif store.world.held_count + base.size > store.world.limit then
    return nil, lifecycle.pool_is_full(base.size)
  end
  local entry = document.new_entry(base, nil, true)
  entry.added, entry.deleted = true, true
  return entry
end

---A function that gives objects names which no other has: "crate" if that is free, or else "crate_2"
---and so on.
---@return fun(raw: table): string
local function name_giver()
  local named, given, counts = references.by_name(assert(document.current)), {}, {}
  return function(raw)
    local name = type(raw.name) == "string" and raw.name
      or type(raw.prefab) == "string" and raw.prefab:gsub(".*/", "")
      or "object"
    local stem = name:gsub("_%d+$", "")
    while given[name] or named[name] or index.names:first(name) do
      counts[stem] = (counts[stem] or 1) + 1
      name = ("%s_%d"):format(stem, counts[stem])
    end
    given[name] = true
    return name
  end
end

---Calls `visit` for an object as a scene lists it, and for each of its descendants.
---@param raw table
---@param visit fun(raw: table)
local function each_listed(raw, visit)
  visit(raw)
  for _, child in ipairs(raw.children or {}) do
    each_listed(child, visit)
  end
end

---Calls `visit` for each property, in these objects or their descendants, that names an object.
---@param list table[] checked
---@param visit fun(properties: table, key: string)
local function each_reference(list, visit)
  each_listed({ children = list }, function(raw)
    for component, properties in pairs(raw.components or {}) do
      for key, field in pairs(registry.definitions[component].schema.properties) do
        if field.type == "object" and type(properties[key]) == "string" then
          visit(properties, key)
        end
      end
    end
  end)
end

---Gives copies names of their own, and has those that named each other name each other's copies. A
---child is renamed only if it is named so, and not inside a prefab, where names are found first.
---@param list table[] objects as a scene lists them, checked
---@param free_name fun(raw: table): string
local function name_copies(list, free_name)
  local names, is_named = {}, {}
  local function rename(raw)
    local old, name = raw.name, free_name(raw)
    names[old or name], raw.name = names[old] or name, name
  end
  local function rename_children(raw)
    for _, child in ipairs(not raw.prefab and raw.children or {}) do
      if is_named[child.name] and not names[child.name] then
        rename(child)
      end
      rename_children(child)
    end
  end
  each_reference(list, function(properties, key)
    is_named[properties[key]] = true
  end)
  for _, raw in ipairs(list) do
    rename(raw)
  end
  for _, raw in ipairs(list) do
    rename_children(raw)
  end
  each_reference(list, function(properties, key)
    properties[key] = names[properties[key]] or properties[key]
  end)
end

---@param raw table an object as a scene lists it, with its name
---@param parent retrace.Entry?
---@return retrace.Object?
---@return string? problem
local function add_named(raw, parent)
  local scene = assert(document.current)
  local entry, problem = structure.entry_for(raw)
  if not entry then
    return nil, problem
  end
  placing.move(scene, "adding " .. raw.name, entry, outline.last_place(scene, parent))
  return document.living(entry)
end

---@param raw table an object as a scene lists it; it is given a name that no other has
---@param parent? retrace.Entry
---@return retrace.Object?
---@return string? problem
function structure.add(raw, parent)
  raw.name = name_giver()(raw)
  return add_named(raw, parent)
end

---Adds copies under names of their own. It stops at the first problem.
---@param list table[] objects as a scene lists them, checked
---@param parents table<integer, retrace.Entry?> of each
---@return retrace.Object[] copies
---@return string? problem
function structure.add_copies(list, parents)
  local copies, free_name = {}, name_giver()
  name_copies(list, free_name)
  for at, raw in ipairs(list) do
    if index.names:first(raw.name) then -- a child of an earlier copy has it
      raw.name = free_name(raw)
    end
    local copy, problem = add_named(raw, parents[at])
    if problem then
      return copies, problem
    end
    copies[#copies + 1] = copy
  end
  return copies
end

---An object as a scene would list it by itself.
---@param object retrace.Object
---@return table
function structure.describe(object)
  local entry = document.entry_of(object)
  if entry.is_in_scene and not outline.is_part(entry) then
    return writing.entry(entry)
  end
  return writing.object(object)
end

---@param object retrace.Object
---@return table raw as it is authored, a little way from where it is now
---@return retrace.Entry? parent
local function copy_of(object)
  local entry, raw = document.entry_of(object), structure.describe(object)
  local parent = entry.is_in_scene and entry.parent or nil
  local at = parent and object.position or object.world_position
  raw.name = object.name
  raw.position = {
    math.floor(at.x + 0.5) + DUPLICATE_OFFSET,
    math.floor(at.y + 0.5) + DUPLICATE_OFFSET,
    at.z ~= 0 and at.z or nil,
  }
  return raw, parent
end

---Adds a copy of each object. It stops at the first problem.
---@param objects retrace.Object[]
---@return retrace.Object[] copies
---@return string? problem
function structure.duplicate(objects)
  local list, parents = {}, {}
  for at, object in ipairs(objects) do
    list[at], parents[at] = copy_of(object)
  end
  return structure.add_copies(list, parents)
end

-- Rises with each start of a scene, after which what play had spawned is spawned afresh.
local run = 0

hooks.on("scene_starting", function()
  run = run + 1
end)

---No file has such an object, so deleting it lasts until the scene starts again.
---@param object retrace.Object
---@param label string
local function delete_spawned(object, label)
  local entry, deleted_in = structure.entry_for(writing.object(object)), run
  local parent = object.parent and document.entry_of(object.parent)
  local function in_this_run(change)
    return function(scene)
      if run ~= deleted_in or not entry then
        return "the scene has started again since, and has spawned it anew"
      end
      authoring.permanently(function()
        change(scene)
        lifecycle.finish_destruction()
      end)
      hooks.emit("edited")
    end
  end
  local deed = {
    undo = in_this_run(function(scene)
      ---@cast entry retrace.Entry
      entry.is_in_scene, entry.added, entry.deleted, entry.parent = nil, nil, nil, parent
      placing.build(scene, entry)
      object = entry.object
    end),
    redo = in_this_run(function()
      lifecycle.destroy(object)
    end),
  }
  authoring.permanently(function()
    lifecycle.destroy(object)
    lifecycle.finish_destruction()
  end)
  hooks.emit("edited")
  undo.record(assert(document.current), label, deed)
end

---@param object retrace.Object
function structure.delete(object)
  local entry, label = document.entry_of(object), "deleting " .. (object.name or "an object")
  if entry.is_in_scene then
    placing.move(assert(document.current), label, entry, nil)
  else
    delete_spawned(object, label)
  end
end

---Why a scene cannot move or take out an entry, or nil if it can.
---@param entry retrace.Entry
---@return string?
function structure.fixture_problem(entry)
  local name = unsaved.name_of(entry)
  if not entry.is_in_scene then
    return name .. " is made by a map or a script, and is not in the scene's file"
  elseif outline.is_part(entry) then
    return name .. " is part of a prefab; edit the prefab, or switch off its `active`"
  end
  return nil
end

---@param entry retrace.Entry?
---@return integer
local function depth_of(entry)
  return entry and 1 + depth_of(entry.parent) or 0
end

---@param entry retrace.Entry
---@return integer
local function height_of(entry)
  local height = 0
  for _, child in ipairs(outline.present(entry)) do
    height = math.max(height, height_of(child))
  end
  return height + 1
end

---Gives an entry another place in the tree. It stays where it is in the world.
---@param entry retrace.Entry
---@param parent retrace.Entry?
---@param before retrace.Entry? the sibling that is to follow it; nil puts it last
---@return true?
---@return string? problem
function structure.move(entry, parent, before)
  local scene, problem = assert(document.current), structure.fixture_problem(entry)
  if parent and not parent.is_in_scene then
    problem = structure.fixture_problem(parent)
  elseif outline.is_within(parent, entry) then
    problem = "an object cannot be inside itself"
  elseif depth_of(parent) + height_of(entry) > native.C.WORLD_MAX_DEPTH then
    problem = description.TOO_DEEP
  end
  if problem or before == entry then
    return not problem or nil, problem
  end
  local place, from = { parent = parent, index = 1 }, outline.place_of(scene, entry)
  for _, sibling in ipairs(outline.present(parent or scene)) do
    if sibling == before then
      break
    end
    place.index = place.index + (sibling == entry and 0 or 1)
  end
  if from and from.parent == parent and from.index == place.index then
    return true
  end
  local label, pose = "moving " .. unsaved.name_of(entry), poses.in_world(entry)
  undo.group(label, function()
    placing.move(scene, label, entry, place)
    if from and from.parent ~= parent then
      poses.set(scene, entry, poses.within(parent, pose))
    end
  end)
  return true
end

-- What a component is added with, where its defaults alone would not be valid or visible.
local STARTING_VALUES = { shape = { size = { 64, 64 } }, text = { text = "Text" } }

---@param verb string
---@param entry retrace.Entry
---@param name string
---@param properties table|false
local function change_component(verb, entry, name, properties)
  local scene = assert(document.current)
  states.change(scene, verb .. name, entry, function()
    states.set_component(scene, entry, name, properties)
    values.follow_references(scene)
  end)
end

---@param object retrace.Object
---@param name string
---@return true?
---@return string? problem
function structure.add_component(object, name)
  if store.components[object.slot][name] then
    return nil, ('it already has a "%s"'):format(name)
  end
  local entry = spawned.entry_for(object)
  local is_in_file = entry.base.components[name]
  local checked, problem =
    description.check_component(name, not is_in_file and STARTING_VALUES[name] or {})
  if not problem and not is_in_file then
    problem = description.component_problem(name, checked --[[@as table]])
  end
  if problem then
    return nil, sources.explain(problem)
  end
  spawned.forget_component(object, name)
  change_component("adding ", entry, name, spawned.with_tweaks(object, name, assert(checked)))
  return true
end

---@param object retrace.Object
---@param name string
function structure.remove_component(object, name)
  change_component("removing ", spawned.entry_for(object), name, false)
end

return structure
