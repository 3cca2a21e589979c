-- Makes changes to an entry's values and components undoable.
--
-- A step holds the values before and after, rather than the tweaks, so that it means the same after a
-- save. It puts back only what differs between the two, and so leaves later edits of the file alone.
local authoring = require("retrace.scene.authoring")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local dispatch = require("retrace.core.objects.dispatch")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local references = require("retrace.tools.editing.references")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweaks = require("retrace.scene.tweaks")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")

---@class retrace.EntryState
---@field values retrace.Layer all that is authored
---@field own retrace.Layer the part of that which the scene is to say itself
---@field tweaks? retrace.Layer
---@field added table<string, true> the components that the designer has added
---@field noted? table<string, retrace.Note>
---@field place? retrace.Vec where play had the object

local states = {}

local part = unsaved.part

---@param entry retrace.Entry
---@return retrace.EntryState
local function capture(entry)
  local written, object = unsaved.written(entry), document.living(entry)
  return {
    values = document.values(entry),
    own = entry.tweaks and description.merge(written, entry.tweaks) or written,
    tweaks = entry.tweaks,
    added = entry.added_components or {},
    noted = entry.noted,
    place = object and object.position,
  }
end

---Gives an entry a component with these tweaks, or with false takes it away.
---@param scene retrace.Document
---@param entry retrace.Entry
---@param name string
---@param properties table|false
function states.set_component(scene, entry, name, properties)
  local layer = entry.tweaks or { fields = {}, components = {} }
  entry.tweaks =
    tables.copy(layer, { components = tables.copy(layer.components, { [name] = properties }) })
  local is_new = properties and not document.values(entry, true).components[name]
  entry.added_components = tables.copy(entry.added_components or {})
  entry.added_components[name] = is_new or nil
  tweaks.note_giver(entry, name)
  for key in pairs(properties or {}) do
    unsaved.note(entry, name, key)
  end
  unsaved.touch(scene, entry)

  local object = document.living(entry)
  local component = object and store.components[object.slot][name]
  authoring.permanently(function()
    if component and not properties then
      components.detach(component)
    elseif object and properties and not component then
      local checked = document.values(entry).components[name] --[[@as table]]
      components.start(components.attach(object, registry.definitions[name], checked))
    end
    dispatch.settle()
  end)
  hooks.emit("edited")
end

---The tweaks that make one set of a component's properties into another.
---@param name string
---@param under table
---@param wanted table
---@return table
local function difference(name, under, wanted)
  local properties = {}
  for key, field in pairs(unsaved.schema_of(name).properties) do
    local value = schema.pick(field, wanted)
    if not plain.equal(schema.pick(field, under), value) then
      properties[key] = rawequal(value, nil) and json.null or value
    end
  end
  return properties
end

---Whether the value was one that a script gave. That may be another by now, or yet to be given.
---@param entry retrace.Entry
---@param target {component: string?, field: retrace.Field}
---@param state retrace.EntryState
---@return boolean
local function was_left_to_script(entry, target, state)
  local scripted = entry.tweaks and entry.tweaks.scripted or {}
  local tweak = state.tweaks and part(state.tweaks, target.component)[target.field.name]
  return scripted[target.component] ~= nil and rawequal(tweak, nil)
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@param target {component: string?, field: retrace.Field}
---@param wanted retrace.EntryState
---@param place retrace.Vec?
local function restore_value(scene, entry, target, wanted, place)
  local component, field = target.component, target.field
  local value = schema.pick(field, part(wanted.values, component))
  local note = unsaved.note_of(wanted --[[@as retrace.Entry]], component, field.name)
  local is_inherited = rawequal(part(wanted.own, component)[field.name], nil)
    or (note and note.is_inherited)
  local is_in_file = not rawequal(part(unsaved.written(entry), component)[field.name], nil)
  local under = schema.pick(field, part(document.values(entry, true), component))
  local is_under = plain.equal(value, under) and not (is_inherited and is_in_file)
  if is_under or was_left_to_script(entry, target, wanted) then
    value = nil
  elseif rawequal(value, nil) then
    value = json.null
  end
  tweaks.put(scene, entry, target, value, { is_inherited = is_inherited, place = place })
end

---The fields whose values differ. Those that lose theirs come first, since they may exclude others.
---@param component string?
---@param from retrace.EntryState
---@param to retrace.EntryState
---@return retrace.Field[]
local function differing(component, from, to)
  local list, old, new = {}, part(from.values, component), part(to.values, component)
  for _, field in ipairs(old ~= new and unsaved.schema_of(component).fields or {}) do
    local value = schema.pick(field, new)
    if not plain.equal(schema.pick(field, old), value) then
      table.insert(list, rawequal(value, nil) and 1 or #list + 1, field)
    end
  end
  return list
end

---Takes away a component that the designer added, and leaves the tweaks that had waited for it.
---@param scene retrace.Document
---@param entry retrace.Entry
---@param name string
---@param before retrace.EntryState
local function wait_again(scene, entry, name, before)
  states.set_component(scene, entry, name, false)
  -- Once it is saved, the tweaks are the file's, and go with it.
  if before.tweaks and not unsaved.is_listed_component(entry, name) then
    for key, value in pairs(part(before.tweaks, name)) do
      tweaks.write(entry, name, key, value)
    end
    unsaved.touch(scene, entry)
  end
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@param name string
---@param from retrace.EntryState
---@param to retrace.EntryState
local function restore_component(scene, entry, name, from, to)
  local had, wanted = from.values.components[name], to.values.components[name]
  if not wanted then
    states.set_component(scene, entry, name, false)
  elseif from.added[name] and not to.added[name] then
    wait_again(scene, entry, name, to)
  elseif not had or (to.added[name] and not from.added[name]) then
    local under = part(document.values(entry, true), name)
    states.set_component(scene, entry, name, difference(name, under, wanted))
  elseif document.values(entry).components[name] or not document.living(entry) then
    local exclusive, has_swapped = unsaved.schema_of(name).exclusive or {}, false
    for _, field in ipairs(differing(name, from, to)) do
      restore_value(scene, entry, { component = name, field = field }, to)
      has_swapped = has_swapped or tables.index_of(exclusive, field.name) ~= nil
    end
    -- Taking away one of the properties that exclude each other may uncover one that had been unset.
    for _, field in ipairs(has_swapped and differing(name, capture(entry), to) or {}) do
      if tables.index_of(exclusive, field.name) then
        restore_value(scene, entry, { component = name, field = field }, to)
      end
    end
  end
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@param from retrace.EntryState
---@param to retrace.EntryState
---@return string? problem
local function restore(scene, entry, from, to)
  if entry.is_in_scene and not outline.relist(scene, entry) then
    return "the object is no longer in the file"
  end
  for _, field in ipairs(differing(nil, from, to)) do
    -- One that play has not moved since goes back to just where it was.
    local object = field.name == "position" and document.living(entry)
    local place = object and object.position == from.place and to.place or nil
    restore_value(scene, entry, { field = field }, to, place)
    if field.name == "name" then
      references.relink(scene, entry)
    end
  end
  for name in pairs(tables.copy(from.values.components, to.values.components)) do
    restore_component(scene, entry, name, from, to)
  end
  return nil
end

---Notes for undo what has been done to an entry since it was captured.
---@param scene retrace.Document
---@param label string
---@param entry retrace.Entry
---@param before retrace.EntryState
local function record(scene, label, entry, before)
  local after = capture(entry)
  local is_same = #differing(nil, before, after) == 0
  for name in pairs(tables.copy(before.values.components, after.values.components)) do
    is_same = is_same
      and before.values.components[name]
      and after.values.components[name]
      and before.added[name] == after.added[name]
      and #differing(name, before, after) == 0
  end
  if is_same then
    return
  end
  local deed = { subject = entry, before = before, after = after }
  function deed.undo(running)
    return restore(running, entry, deed.after, deed.before)
  end
  function deed.redo(running)
    return restore(running, entry, deed.before, deed.after)
  end
  undo.record(scene, label, deed)
end

---Runs a change to an entry as something that can be undone.
---@param scene retrace.Document
---@param label string
---@param entry retrace.Entry
---@param change function
function states.change(scene, label, entry, change)
  local before = capture(entry)
  undo.group(label, function()
    change()
    record(scene, label, entry, before)
  end)
end

---@type table<retrace.Tweak, retrace.EntryState>
local under_way = setmetatable({}, { __mode = "k" })

hooks.on("tweaking", function(tweak)
  under_way[tweak] = capture(tweak.entry)
end)

hooks.on("tweaked", function(tweak)
  local label = unsaved.describe(tweak)
  record(assert(document.current), label, tweak.entry, under_way[tweak])
end)

return states
