-- Applies a tweak more widely: writes it into its object's prefab, or as its script's default. The file
-- is reloaded at once, so every other instance follows, as those that are made later will.
local Draft = require("retrace.tools.editing.draft")
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local prefabs = require("retrace.scene.prefabs")
local registry = require("retrace.core.objects.registry")
local reload = require("retrace.app.reload")
local rewriting = require("retrace.tools.editing.rewriting")
local schema = require("retrace.core.schema")
local script_defaults = require("retrace.tools.editing.script_defaults")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweaks = require("retrace.scene.tweaks")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local writing = require("retrace.tools.editing.writing")

---@alias retrace.Destination "prefab"|"default"

local applying = {}

---The instance of a prefab that an entry is, or is a part of.
---@param entry retrace.Entry
---@return retrace.Entry?
local function instance_of(entry)
  while outline.is_part(entry) do
    entry = entry.parent --[[@as retrace.Entry]]
  end
  return entry.base.prefab and entry or nil
end

---The file that would take a change, if it has one of this kind.
---@param change retrace.Change
---@param destination retrace.Destination
---@return string?
function applying.file_for(change, destination)
  if destination == "default" then
    local is_declared = change.kind == "value" and change.field.name ~= "enabled"
    return is_declared and change.component and registry.definitions[change.component].file or nil
  end
  local instance = instance_of(change.entry)
  if not instance or not (change.kind == "value" or change.kind == "add_component") then
    return nil
  elseif change.component then
    local has_it = writing.inherited(change.entry).components[change.component]
    return (has_it or change.kind ~= "value") and prefabs.file_of(instance.base.prefab) or nil
  end
  -- Each instance in a scene or a map has a name and a place of its own.
  local is_placed = instance == change.entry and (instance.is_in_scene or instance.map)
  local is_own = change.field.name == "name" or (is_placed and change.field.name == "position")
  return not is_own and prefabs.file_of(instance.base.prefab) or nil
end

---Where a prefab's file has an entry. A part that it inherits is given a place.
---@param draft retrace.Draft
---@param entry retrace.Entry
---@return JsonPath
local function path_in_prefab(draft, entry)
  if not outline.is_part(entry) then
    return {}
  end
  local list = Draft.joined(path_in_prefab(draft, assert(entry.parent)), "children")
  local name, children = entry.base.fields.name, draft:get(list) or {}
  local inherited = writing.inherited(assert(entry.parent)).children or {}
  local own = tables.index_of(entry.parent.children, entry) - (#inherited - #children)
  local guess = children[own]
  if guess and (guess.name or guess.prefab) == name then
    return Draft.joined(list, own)
  end
  for at, child in ipairs(name and children or {}) do
    if (child.name or child.prefab) == name then
      return Draft.joined(list, at)
    end
  end
  if not name then
    error("it is an unnamed part of another prefab; name it there", 0)
  end
  draft:insert(Draft.joined(list, #children + 1), { name = name })
  return Draft.joined(list, #children + 1)
end

---@param text string
---@param change retrace.Change
---@return string
local function edit_prefab(text, change)
  local draft, name = Draft.new(text), change.component
  local path = path_in_prefab(draft, change.entry)
  if store.is_object(change.value) then
    error("it refers to an object that has no name of its own", 0)
  elseif change.kind == "value" then
    draft:set_value(path, name, assert(change.field), change.value)
  else
    local raw = writing.part(name, unsaved.part(change.entry.tweaks, name))
    draft:set(Draft.joined(path, "components", name), raw)
  end
  return draft:text()
end

---@param text string
---@param change retrace.Change
---@return string
local function edit_script(text, change)
  return rewriting.as_text(text, function(decoded)
    local edited, problem = script_defaults.set(decoded, assert(change.field), change.value)
    return edited or error(problem, 0)
  end)
end

---Writes and reloads a file that still has the expected text. One that then does not load is put back.
---@param file string
---@param expected string
---@param text string
---@return string? problem
local function swap(file, expected, text)
  if rewriting.read(file) ~= expected then
    return file .. " has been edited since"
  end
  local _, problem = rewriting.write(file, text)
  if problem then
    return problem
  end
  reload.files({ file })
  problem = faults.notices[file]
  if problem then
    rewriting.write(file, expected)
    reload.files({ file })
  end
  return problem
end

---What gives the object this value in place of the destination, other than the scene.
---@param change retrace.Change
---@param destination retrace.Destination
---@return string?
local function hidden_by(change, destination)
  local entry, component, key = change.entry, change.component, change.field.name
  local function has(layer)
    return layer and not rawequal(unsaved.part(layer, component)[key], nil)
  end
  local object = document.living(entry)
  local given = object and store.given[object.slot]
  local is_spawned_root = not entry.is_in_scene and not outline.is_part(entry)
  if destination == "default" and has(writing.inherited(entry)) then
    return "its prefab"
  elseif is_spawned_root and has(entry.base.written or entry.base) then
    return entry.map and "the map" or "the script that spawns it"
  elseif given and has({ fields = {}, components = given }) then
    return "a script"
  end
  return nil
end

---Takes the tweak away, now that the object inherits its value. If the scene overrides that, the tweak
---stays, as the change that takes the override out.
---@param change retrace.Change
local function settle(change)
  local entry, name = change.entry, change.component --[[@as string]]
  if change.kind == "add_component" then
    entry.tweaks = tables.copy(entry.tweaks, { components = tables.copy(entry.tweaks.components) })
    entry.tweaks.components[name] = nil
  elseif rawequal(unsaved.part(unsaved.written(entry), name)[change.field.name], nil) then
    tweaks.write(entry, name, change.field.name, nil)
  else
    tweaks.write(entry, name, change.field.name, change.value)
    unsaved.note(entry, name, change.field.name, true)
  end
end

---Gives the entry its tweak again, before the file goes back to what it said.
---@param change retrace.Change
---@param properties table those of the component
local function unsettle(change, properties)
  local entry, name = change.entry, change.component --[[@as string]]
  if change.kind == "add_component" then
    local layer = entry.tweaks or { fields = {}, components = {} }
    entry.tweaks = tables.copy(layer, { components = tables.copy(layer.components) })
    entry.tweaks.components[name] = properties
    entry.added_components = tables.copy(entry.added_components or {}, { [name] = true })
  else
    tweaks.write(entry, name, change.field.name, change.value)
    unsaved.note(entry, name, change.field.name)
  end
end

---@param change retrace.Change
---@return boolean
local function is_default_now(change)
  local field = unsaved.schema_of(change.component).by_name[change.field.name]
  local is_same = plain.equal(field.default, schema.value_of(change.value))
  return field.type == change.field.type and (is_same or field.type == "color")
end

---Writes a change into its prefab or its script, as a step that can be undone.
---@param change retrace.Change
---@param destination retrace.Destination
---@return string? file that was written
---@return string? problem also beside the file, if this object will not follow it
function applying.apply(change, destination)
  local file = assert(applying.file_for(change, destination))
  if destination == "default" then
    registry.get(assert(change.component)) -- in the past, its script may have yet to be loaded
  end
  local old, problem = rewriting.read(file)
  if not old then
    return nil, problem
  end
  local ok, new = pcall(destination == "prefab" and edit_prefab or edit_script, old, change)
  if not ok then
    return nil, ("%s: %s"):format(file, new)
  end
  local hider = change.kind == "value" and hidden_by(change, destination)
  local properties = change.entry.tweaks and unsaved.part(change.entry.tweaks, change.component)
  local deed = {}
  function deed.redo(scene)
    local refusal = swap(file, old, new)
    if not (refusal or hider) then
      settle(change)
    end
    unsaved.touch(scene, change.entry)
    return refusal
  end
  function deed.undo(scene)
    unsettle(change, properties or {})
    unsaved.touch(scene, change.entry)
    return swap(file, new, old)
  end
  problem = deed.redo(change.scene)
  if not problem and destination == "default" and not is_default_now(change) then
    deed.undo(change.scene)
    problem = ("%s works that default out in some other way; change it by hand"):format(file)
  end
  if problem then
    return nil, problem
  end
  undo.record(change.scene, ("applying %s to %s"):format(unsaved.describe(change), file), deed)
  hooks.emit("edited")
  local hidden = "%s has it now, but %s gives this object its own; change it there"
  return file, hider and hidden:format(file, hider) or nil
end

return applying
