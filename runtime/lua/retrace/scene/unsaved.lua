-- What a designer has changed and the scene's file does not say yet.
--
-- The changes themselves are in the document, as `tweaks`, `added` and `deleted`. Kept here is which
-- entries have any, and what the file said at the time, which is how a conflict shows.
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local hooks = require("retrace.base.hooks")
local plain = require("retrace.core.schema.plain")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

---@class retrace.Entry
---@field noted? table<string, {value: any}> what the file said when each value was last tweaked
---@field added_components? table<string, true>

---@class retrace.Document
---@field touched? retrace.Entry[]

---@class retrace.Change
---@field kind "value"|"add"|"delete"|"add_component"|"remove_component"
---@field entry retrace.Entry
---@field component? string
---@field field? retrace.Field
---@field value? any checked
---@field problem? string why it cannot be saved

local unsaved = {}

local NOTHING = { fields = {}, components = {} }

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

---@param entry retrace.Entry
function unsaved.touch(entry)
  local scene = assert(document.current)
  scene.touched, unsaved.revision = scene.touched or {}, unsaved.revision + 1
  if not tables.index_of(scene.touched, entry) then
    table.insert(scene.touched, entry)
  end
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@return boolean
function unsaved.is_listed(scene, entry)
  local owner = entry.parent or scene
  return tables.index_of(owner.children, entry) ~= nil
    and (not entry.parent or unsaved.is_listed(scene, entry.parent))
end

---The outermost entry, at or above this one, that is added or deleted as a whole.
---@param entry retrace.Entry?
---@return retrace.Entry?
local function whole_change(entry)
  local outermost
  while entry do
    if entry.added or entry.deleted then
      outermost = entry
    end
    entry = entry.parent
  end
  return outermost
end

local function note_key(component, key)
  return (component or "") .. "." .. key
end

---@param change retrace.Change
---@return string?
local function value_problem(change)
  local entry, component, key = change.entry, change.component, change.field.name
  local noted = entry.noted and entry.noted[note_key(component, key)]
  local written = unsaved.part(unsaved.written(entry), component)[key]
  if component and not entry.base.components[component] then
    return "the scene does not give the object this component"
  elseif noted and not plain.equal(noted.value, written) then
    return "the same value was edited in the file meanwhile; set it again to overwrite that, or reset it"
  elseif store.is_object(change.value) then
    return "it refers to an object that has no name of its own"
  end
  return nil
end

---@param entry retrace.Entry
---@param component string?
---@param list retrace.Change[]
local function list_values(entry, component, list)
  local tweaked, base = unsaved.part(entry.tweaks, component), unsaved.part(entry.base, component)
  local is_authored = entry.is_in_scene and (not component or entry.base.components[component])
  for _, field in ipairs(unsaved.schema_of(component).fields) do
    local value = tweaked[field.name]
    local is_as_file = is_authored and plain.equal(schema.value_of(value), schema.pick(field, base))
    if not rawequal(value, nil) and not is_as_file then
      local change =
        { kind = "value", entry = entry, component = component, field = field, value = value }
      change.problem = value_problem(change)
      list[#list + 1] = change
    end
  end
end

---@param entry retrace.Entry
---@param list retrace.Change[]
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

---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Change[]
local function changes_of(scene, entry)
  local list, whole = {}, whole_change(entry)
  local is_listed = entry.is_in_scene and unsaved.is_listed(scene, entry)
  if whole == entry and is_listed then
    list[1] = { kind = entry.added and "add" or "delete", entry = entry }
  elseif entry.tweaks and not whole then
    list_tweaks(entry, list)
  end
  if not entry.is_in_scene and not (entry.object and store.is_alive(entry.object)) then
    return {}
  end
  if not is_listed then
    local problem = "the object was spawned in play, and is not in the file"
    if entry.is_in_scene then
      problem = "the object is no longer in the file"
    end
    for _, change in ipairs(list) do
      change.problem = problem
    end
  end
  return list
end

---@param scene retrace.Document
---@return retrace.Change[]
function unsaved.list(scene)
  local list = {}
  for _, entry in ipairs(scene.touched or {}) do
    local own = changes_of(scene, entry)
    table.move(own, 1, #own, #list + 1, list)
  end
  return list
end

local VERBS = {
  add = "adding ",
  delete = "deleting ",
  add_component = "adding ",
  remove_component = "removing ",
}

---"lift.oscillator.amplitude", or "deleting crate".
---@param change retrace.Change
---@return string
function unsaved.describe(change)
  local entry = change.entry
  local live = entry.object and store.is_alive(entry.object) and store.names[entry.object.slot]
  local parts = { live or schema.value_of(document.values(entry).fields.name) or "(unnamed)" }
  if change.component then
    table.insert(parts, change.component)
  end
  if change.field then
    table.insert(parts, change.field.name)
  end
  return (VERBS[change.kind] or "") .. table.concat(parts, ".")
end

---Notes what the file says of a value that has just been tweaked.
---@param tweak retrace.Tweak
function unsaved.note_tweak(tweak)
  local entry, key = tweak.entry, tweak.field.name
  local written = unsaved.part(unsaved.written(entry), tweak.component)[key]
  entry.noted = entry.noted or {}
  entry.noted[note_key(tweak.component, key)] = { value = written }
  unsaved.touch(entry)
end

for _, notice in ipairs({ "reloaded", "scene_started", "saved" }) do
  hooks.on(notice, function()
    unsaved.revision = unsaved.revision + 1
  end)
end

return unsaved
