-- Adds, duplicates and deletes objects and components, in the world and in the document together.
-- Each edit can be undone. Call these between ticks.
local authoring = require("retrace.scene.authoring")
local builder = require("retrace.scene.builder")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local dispatch = require("retrace.core.objects.dispatch")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local index = require("retrace.core.store.index")
local lifecycle = require("retrace.core.objects.lifecycle")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local registry = require("retrace.core.objects.registry")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local writing = require("retrace.tools.editing.writing")

local structure = {}

local DUPLICATE_OFFSET = 24

---@param entry retrace.Entry
---@param change function
local function edit(entry, change)
  authoring.permanently(function()
    change()
    lifecycle.finish_destruction()
  end)
  unsaved.touch(entry)
  hooks.emit("edited")
end

---@param entry retrace.Entry?
---@return retrace.Object?
local function living(entry)
  if entry and entry.object and store.is_alive(entry.object) then
    return entry.object
  end
  return nil
end

---@param entry retrace.Entry
local function put_in(entry)
  local scene = assert(document.current)
  edit(entry, function()
    if entry.is_in_scene and not unsaved.is_listed(scene, entry) then
      entry.added = true
      table.insert((entry.parent or scene).children, entry)
    end
    entry.deleted = nil
    if not living(entry) and (not entry.parent or living(entry.parent)) then
      local batch = {}
      builder.create_entry(entry, living(entry.parent), batch)
      builder.attach(batch)
      builder.start(batch)
    end
  end)
end

---@param entry retrace.Entry
local function take_out(entry)
  local siblings = (entry.parent or assert(document.current)).children
  edit(entry, function()
    if entry.added then
      table.remove(siblings, tables.index_of(siblings, entry) or #siblings + 1)
    end
    entry.deleted = true
    if living(entry) then
      lifecycle.destroy(entry.object)
    end
  end)
end

---@param list retrace.Description[]?
local function number(list)
  for at, described in ipairs(list or {}) do
    described.index = at
    number(described.children)
  end
end

---@param raw table
---@param parent retrace.Entry?
---@param is_in_scene boolean
---@return retrace.Entry?
---@return string? problem
local function entry_for(raw, parent, is_in_scene)
  local base, problem = description.check(raw)
  if base then
    number(base.children)
    base, problem = prefabs.resolve(base)
  end
  problem = problem or plans.merged_problem({ base })
  if problem or not base then
    return nil, sources.explain(problem --[[@as retrace.Problem]])
  elseif store.world.held_count + base.size > store.world.limit then
    return nil, lifecycle.pool_is_full(base.size)
  end
  return document.new_entry(base, parent, is_in_scene)
end

local function record(label, undo_with, redo_with, entry)
  undo.record({
    label = label,
    undo = function()
      undo_with(entry)
    end,
    redo = function()
      redo_with(entry)
    end,
  })
end

---"crate" if that is free, or else "crate_2" and so on.
---@param name string
---@return string
local function free_name(name)
  local taken, stem, count = {}, name:gsub("_%d+$", ""), 1
  document.each_entry(assert(document.current), function(entry)
    if entry.base.fields.name then
      taken[entry.base.fields.name] = true
    end
  end)
  while taken[name] or index.names:first(name) do
    count = count + 1
    name = ("%s_%d"):format(stem, count)
  end
  return name
end

---@param raw table an object as a scene lists it; it is given a name that no other has
---@param parent? retrace.Entry
---@return retrace.Object?
---@return string? problem
function structure.add(raw, parent)
  local name = type(raw.name) == "string" and raw.name or raw.prefab or "object"
  raw.name = free_name((name:gsub(".*/", "")))
  local entry, problem = entry_for(raw, parent, true)
  if not entry then
    return nil, problem
  end
  put_in(entry)
  record("adding " .. raw.name, take_out, put_in, entry)
  return living(entry)
end

---Adds a copy of the object as it is authored, a little way from where the original is now.
---@param object retrace.Object
---@return retrace.Object?
---@return string? problem
function structure.duplicate(object)
  local entry = document.entry_of(object)
  local is_listed = entry.is_in_scene and (entry.added or entry.base.index)
  local raw = is_listed and writing.entry(entry) or writing.object(object)
  local parent = entry.is_in_scene and entry.parent or nil
  local at = parent and object.position or object.world_position
  raw.name = object.name
  raw.position =
    { math.floor(at.x + 0.5) + DUPLICATE_OFFSET, math.floor(at.y + 0.5) + DUPLICATE_OFFSET }
  return structure.add(raw, parent)
end

---@param object retrace.Object
function structure.delete(object)
  local entry, label = document.entry_of(object), "deleting " .. (object.name or "an object")
  if not entry.is_in_scene then
    local parent = object.parent and document.entry_of(object.parent)
    entry = entry_for(writing.object(object), parent, false) or entry
    entry.object = object
  end
  take_out(entry)
  record(label, put_in, take_out, entry)
end

---@param entry retrace.Entry
---@param name string
---@param properties table|false false takes the component away
local function set_component(entry, name, properties)
  edit(entry, function()
    local layer = entry.tweaks or { fields = {}, components = {} }
    entry.tweaks =
      { fields = layer.fields, components = tables.copy(layer.components, { [name] = properties }) }
    entry.added_components = tables.copy(entry.added_components or {}, { [name] = true })
    local object = living(entry)
    local component = object and store.components[object.slot][name]
    if component and not properties then
      components.detach(component)
    elseif object and properties and not component then
      local checked = document.values(entry).components[name] --[[@as table]]
      components.start(components.attach(object, registry.definitions[name], checked))
    end
    dispatch.settle()
  end)
end

local function change_component(verb, object, name, before, after)
  local entry = document.entry_of(object)
  local function setter(properties)
    return function()
      set_component(entry, name, properties)
    end
  end
  set_component(entry, name, after)
  undo.record({ label = verb .. name, undo = setter(before), redo = setter(after) })
end

-- What a component is added with, where its defaults alone would not be valid or visible.
local STARTING_VALUES = { shape = { size = { 64, 64 } }, text = { text = "Text" } }

---@param object retrace.Object
---@param name string
---@return true?
---@return string? problem
function structure.add_component(object, name)
  if store.components[object.slot][name] then
    return nil, ('it already has a "%s"'):format(name)
  end
  local is_in_file = document.entry_of(object).base.components[name]
  local checked, problem =
    description.check_component(name, not is_in_file and STARTING_VALUES[name] or {})
  if not problem and not is_in_file then
    problem = description.component_problem(name, checked --[[@as table]])
  end
  if problem then
    return nil, sources.explain(problem)
  end
  change_component("adding ", object, name, false, checked)
  return true
end

---@param object retrace.Object
---@param name string
function structure.remove_component(object, name)
  local entry = document.entry_of(object)
  local values =
    document.values({ base = entry.base, tweaks = entry.tweaks, object = object, children = {} })
  change_component("removing ", object, name, values.components[name] or {}, false)
end

return structure
