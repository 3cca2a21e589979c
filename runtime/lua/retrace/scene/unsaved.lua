-- What a designer has changed and the files do not say yet.
--
-- The changes themselves are in the document: an entry's `tweaks`, and the marks of scene/outline.lua.
-- Kept here is which entries have any, and what the file said at the time, which is how a conflict shows.
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local hooks = require("retrace.base.hooks")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

---@class retrace.Note
---@field value any what the file said when the value was last tweaked
---@field is_inherited? boolean the tweak stands for having no value of its own in the file

---@class retrace.Entry
---@field is_touched? boolean it is in its document's `touched`
---@field noted? table<string, retrace.Note>
---@field added_components? table<string, true>
---@field map? {file: string, key: string, pose: table} the map and the id that it was made from

---@class retrace.Change
---@field kind "value"|"add"|"delete"|"move"|"add_component"|"remove_component"|"setting"
---@field scene retrace.Document
---@field entry retrace.Entry an empty one, for a setting
---@field component? string
---@field field? retrace.Field
---@field setting? string such as "view.size"
---@field value? any checked
---@field problem? string why it cannot be saved

local unsaved = {}

local NOTHING = { fields = {}, components = {} }
local NO_ENTRY = { base = NOTHING, children = {} }

---Rises whenever the list of changes may have.
unsaved.revision = 0

---@param component string?
---@return retrace.Schema
function unsaved.schema_of(component)
  return component and registry.definitions[component].schema or fields.schema
end

---A layer's checked values for the object's own fields, or for one component.
---@param layer retrace.Layer
---@param component string?
---@return table
function unsaved.part(layer, component)
  if not component then
    return layer.fields
  end
  return layer.components[component] or NOTHING.fields
end

---What the scene itself says of an entry, without its prefab.
---@param entry retrace.Entry
---@return retrace.Layer
function unsaved.written(entry)
  if entry.base.index or entry.added then
    return entry.base.written or entry.base
  end
  return NOTHING
end

---Whether an entry is an instance of a prefab that a script's call of `rt.spawn` describes.
---@param entry retrace.Entry
---@return boolean
local function is_spawned_instance(entry)
  return entry.base.prefab ~= nil and not (entry.is_in_scene or entry.map or outline.is_part(entry))
end

---Whether a scene, a map or a prefab gives an entry a component. A spawned instance's own description
---does not count: after a load, it also has the components that scripts had added.
---@param entry retrace.Entry
---@param component string
---@return boolean
function unsaved.is_listed_component(entry, component)
  local listing = is_spawned_instance(entry) and entry.base.under or entry.base
  return listing.components[component] and true or false
end

---Says that a scene has been edited.
---@param scene retrace.Document
---@param entry? retrace.Entry
function unsaved.touch(scene, entry)
  scene.touched, unsaved.revision = scene.touched or {}, unsaved.revision + 1
  if entry and not entry.is_touched then
    entry.is_touched = true
    table.insert(scene.touched, entry)
  end
end

---@param entry retrace.Entry
---@param component string?
---@param key string
---@return retrace.Note?
function unsaved.note_of(entry, component, key)
  return entry.noted and entry.noted[(component or "") .. "." .. key]
end

---Notes what the file says of a value that has just been tweaked.
---@param entry retrace.Entry
---@param component string?
---@param key string
---@param is_inherited? boolean
function unsaved.note(entry, component, key, is_inherited)
  local written = unsaved.part(unsaved.written(entry), component)[key]
  local note = { value = written, is_inherited = is_inherited }
  entry.noted = tables.copy(entry.noted or {}, { [(component or "") .. "." .. key] = note })
end

---@param change {entry: retrace.Entry, component: string?, field: retrace.Field, value: any}
---@return string?
local function value_problem(change)
  local entry, component, key = change.entry, change.component, change.field.name
  local note = unsaved.note_of(entry, component, key)
  local written = unsaved.part(unsaved.written(entry), component)[key]
  if component and not entry.base.components[component] then
    return "a script gave the object this component; set the value in the script's call of `add`"
  elseif note and not plain.equal(note.value, written) then
    return "the same value was edited in the file meanwhile; set it again to overwrite that, or reset it"
  elseif store.is_object(change.value) then
    return "it refers to an object that has no name of its own"
  end
  return nil
end

---Whether a tweak only repeats what the files say.
---@param entry retrace.Entry
---@param component string?
---@param field retrace.Field
---@param value any
---@return boolean
local function repeats_files(entry, component, field, value)
  local note = unsaved.note_of(entry, component, field.name)
  local written = unsaved.part(unsaved.written(entry), component)[field.name]
  if note and note.is_inherited and not rawequal(written, nil) then
    return false
  end
  local is_authored = entry.is_in_scene and (not component or entry.base.components[component])
  local under = is_authored and entry.base or document.values(entry, true)
  if component and not under.components[component] and (entry.tweaks.scripted or {})[component] then
    return false -- it waits, and nothing says yet what the script will give
  end
  return plain.equal(schema.value_of(value), schema.pick(field, unsaved.part(under, component)))
end

---@param entry retrace.Entry
---@param component string?
---@param list table[] gains changes, without their `scene`
local function list_values(entry, component, list)
  local tweaked = unsaved.part(entry.tweaks, component)
  for _, field in ipairs(unsaved.schema_of(component).fields) do
    local value = tweaked[field.name]
    if not rawequal(value, nil) and not repeats_files(entry, component, field, value) then
      ---@type table
      local change =
        { kind = "value", entry = entry, component = component, field = field, value = value }
      change.problem = value_problem(change)
      list[#list + 1] = change
    end
  end
end

---@param entry retrace.Entry
---@param list table[] gains changes, without their `scene`
local function list_tweaks(entry, list)
  list_values(entry, nil, list)
  for name, tweaked in pairs(entry.tweaks.components) do
    local is_in_file = entry.base.components[name] ~= nil
    if not tweaked then
      if is_in_file then
        list[#list + 1] = { kind = "remove_component", entry = entry, component = name }
      end
    elseif not is_in_file and (entry.added_components or NOTHING)[name] then
      list[#list + 1] = { kind = "add_component", entry = entry, component = name }
    else
      list_values(entry, name, list)
    end
  end
end

---What is added or deleted as a whole is one change, whatever has been done inside it.
---@param entry retrace.Entry
---@param list table[] gains changes, without their `scene`
local function list_scene_entry(entry, list)
  local is_in_file = outline.is_in_file(entry)
  if outline.is_gone(entry) then
    if is_in_file and not outline.is_gone(outline.home(entry)) then
      list[#list + 1] = { kind = "delete", entry = entry }
    end
  elseif not is_in_file then
    if outline.is_in_file(entry.parent) then
      list[#list + 1] = { kind = "add", entry = entry }
    end
  else
    if entry.moved_from then
      list[#list + 1] = { kind = "move", entry = entry }
    end
    if entry.tweaks then
      list_tweaks(entry, list)
    end
  end
end

---Whether the call that spawned an instance has a value of its own, which hides the prefab's.
---@param change retrace.Change to a value
---@return boolean
local function is_given_by_spawn(change)
  local written = is_spawned_instance(change.entry) and change.entry.base.written or NOTHING
  return not rawequal(unsaved.part(written, change.component)[change.field.name], nil)
end

---Where a change to a spawned object can be made to last. A script's default is never advised, since
---what the script gives would hide it, and a built-in component has none.
---@param change retrace.Change
---@return string
local function spawned_remedy(change)
  local entry, component, is_value = change.entry, change.component, change.kind == "value"
  local is_part = outline.is_part(entry)
  local is_name = is_value and not component and change.field.name == "name"
  local has_prefab = is_part or entry.base.prefab
  local is_listed = has_prefab and component and unsaved.is_listed_component(entry, component)
  if entry.base.solid_role then
    return "edit the map that makes it"
  elseif component and not is_listed and change.kind ~= "add_component" then
    return "make the change in the script's call of `add` or `rt.spawn`"
  elseif change.kind == "remove_component" or (is_part and is_name) then
    return "edit its prefab"
  elseif not has_prefab or is_name or (is_value and is_given_by_spawn(change)) then
    return "make the change in the script's call of `rt.spawn`"
  end
  return "apply it to its prefab, in the inspector or with `retrace save --to-prefab`"
end

---Why an object that no scene lists has no file of its own to take this change, if it has none.
---@param change retrace.Change
---@return string?
local function spawned_problem(change)
  local entry = change.entry
  if entry.map and change.kind == "value" then
    return change.problem
  elseif entry.map then
    return "a map only holds values; make this change in Tiled, or in the prefab"
  end
  return "the object was spawned in play, and is in no scene; " .. spawned_remedy(change)
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Change[]
local function changes_of(scene, entry)
  local list = {}
  local is_listed = entry.is_in_scene and outline.is_listed(scene, entry)
  if is_listed then
    list_scene_entry(entry, list)
  elseif entry.tweaks and not outline.is_gone(entry) then
    list_tweaks(entry, list)
  end
  for _, change in ipairs(list) do
    if not entry.is_in_scene then
      change.problem = spawned_problem(change)
    elseif not is_listed then
      change.problem = "the object is no longer in the file"
    end
  end
  return list
end

---@param scene retrace.Document
---@return retrace.Change[]
function unsaved.list(scene)
  local list = {}
  for path, value in pairs(scene.setting_tweaks or {}) do
    if not plain.equal(schema.value_of(value), settings.get(scene.file_settings, path)) then
      list[#list + 1] = { kind = "setting", entry = NO_ENTRY, setting = path, value = value }
    end
  end
  for _, entry in ipairs(scene.touched or {}) do
    tables.append(list, changes_of(scene, entry))
  end
  for _, change in ipairs(list) do
    change.scene = scene
  end
  return list
end

---What an entry's tweaks change, also if it is new as a whole.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Change[]
function unsaved.tweaks_of(scene, entry)
  local list = {}
  if entry.tweaks and not (entry.is_dropped or outline.is_gone(entry)) then
    list_tweaks(entry, list)
  end
  for _, change in ipairs(list) do
    change.scene = scene
  end
  return list
end

local VERBS = {
  add = "adding ",
  delete = "deleting ",
  move = "moving ",
  add_component = "adding ",
  remove_component = "removing ",
}

---@param entry retrace.Entry
---@return string
function unsaved.name_of(entry)
  local object = document.living(entry)
  local live = object and store.names[object.slot]
  return live or schema.value_of(document.values(entry).fields.name) or "(unnamed)"
end

---"lift.oscillator.amplitude", or "deleting crate".
---@param change {entry: retrace.Entry, [string]: any}
---@return string
function unsaved.describe(change)
  local parts = { change.setting or unsaved.name_of(change.entry) }
  if change.component then
    table.insert(parts, change.component)
  end
  if change.field then
    table.insert(parts, change.field.name)
  end
  return (VERBS[change.kind] or "") .. table.concat(parts, ".")
end

for _, notice in ipairs({ "reloaded", "map_reloaded", "scene_started", "saved" }) do
  hooks.on(notice, function()
    unsaved.revision = unsaved.revision + 1
  end)
end

return unsaved
