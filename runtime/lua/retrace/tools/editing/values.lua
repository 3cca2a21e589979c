-- Tweaks as a designer makes them: each can be undone, a new name is followed by all that used the old
-- one, and moving an object does not take on whatever else play has done to its position.
local address = require("retrace.scene.address")
local authoring = require("retrace.scene.authoring")
local document = require("retrace.scene.document")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local references = require("retrace.tools.editing.references")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local spawned = require("retrace.scene.spawned")
local states = require("retrace.tools.editing.states")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweaks = require("retrace.scene.tweaks")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local vec = require("retrace.base.vec")

local values = {}

local POSITION = unsaved.schema_of(nil).by_name.position
local AXES = { x = true, y = true, z = true }

---@param entry retrace.Entry
---@param component string?
---@param field retrace.Field
---@param without_tweaks? boolean
---@return any
function values.authored(entry, component, field, without_tweaks)
  return schema.pick(field, unsaved.part(document.values(entry, without_tweaks), component))
end

---Whether a tweak makes the value differ from what the files say.
---@param object retrace.Object
---@param component string?
---@param field retrace.Field
---@return boolean
function values.is_changed(object, component, field)
  local entry = store.entries[object.slot]
  if not entry or not entry.tweaks then
    return false
  end
  local tweak = unsaved.part(entry.tweaks, component)[field.name]
  return not rawequal(tweak, nil)
    and not plain.equal(schema.value_of(tweak), values.authored(entry, component, field, true))
end

---Tweaks an entry that may have no living object, as a step that can be undone.
---@param scene retrace.Document
---@param target {entry: retrace.Entry, component: string?, field: retrace.Field}|retrace.Change
---@param value any checked; nil takes the tweak away
function values.put(scene, target, value)
  local label =
    unsaved.describe({ entry = target.entry, component = target.component, field = target.field })
  states.change(scene, label, target.entry, function()
    tweaks.put(scene, target.entry, target, value)
  end)
end

---@param name string
local function warn_of_scripts(name)
  for file, source in pairs(sources.accepted) do
    local text = file:find("%.lua$") and source.text or ""
    local has_double = text:find('find("' .. name .. '")', 1, true)
    if has_double or text:find("find('" .. name .. "')", 1, true) then
      log.warn(('%s looks for "%s", which has been renamed'):format(file, name))
    end
  end
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@param name any
---@param users retrace.Reference[]
---@return string?
local function rename_problem(scene, entry, name, users)
  local other = type(name) == "string" and references.find(scene.children, name)
  if users[1] and (type(name) ~= "string" or name == "") then
    return ("%s refers to it, so it needs a name"):format(unsaved.describe(users[1]))
  elseif other and other ~= entry and (users[1] or references.to(scene, other)[1]) then
    return ('another object is called "%s", and references to them would be mixed up'):format(name)
  end
  return nil
end

---Renames an object, and with it every reference that the scene has to it.
---@param object retrace.Object
---@param name any nil goes back to the file's
---@return true?
---@return string? problem
function values.rename(object, name)
  local scene, entry = assert(document.current), spawned.entry_for(object)
  local old, users = references.name_of(entry), references.to(scene, entry)
  local wanted = name or document.values(entry, true).fields.name
  local problem = rename_problem(scene, entry, wanted, users)
  if problem then
    return nil, problem
  end
  return undo.group("renaming " .. unsaved.name_of(entry), function()
    local ok, refusal = (name and tweaks.set or tweaks.clear)(object, nil, "name", name)
    for _, user in ipairs(ok and users or {}) do
      values.put(scene, user, wanted)
    end
    if ok and old and old ~= wanted then
      warn_of_scripts(old)
    end
    return ok, refusal
  end)
end

---Empties the references to some entries and to those inside them, from those that are not.
---@param scene retrace.Document
---@param doomed retrace.Entry[]
function values.clear_references(scene, doomed)
  for _, user in ipairs(references.into(scene, doomed)) do
    values.put(scene, user, json.null)
  end
end

---Has the references that have just come back from the file follow what has become of their
---objects meanwhile.
---@param scene retrace.Document
function values.follow_references(scene)
  references.each_stale(scene, function(reference, target)
    local name = not outline.is_gone(target) and references.name_of(target)
    values.put(scene, reference, name or json.null)
  end)
end

---Why a tweak cannot be taken away by itself, or nil if it can.
---@param scene retrace.Document
---@param target {entry: retrace.Entry, component: string?, field: retrace.Field}|retrace.Change
---@return string?
function values.reset_problem(scene, target)
  local name = target.field.type == "object"
    and values.authored(target.entry, target.component, target.field, true)
  if type(name) == "string" and references.once_called(scene, target.entry, name) then
    return ('the file has "%s" here, which has been renamed or deleted; discard that change first'):format(
      name
    )
  end
  return nil
end

---@param object retrace.Object
---@param component string?
---@param key string
---@return true?
---@return string? problem
local function reset(object, component, key)
  local field = component
    and store.is_alive(object)
    and object:get(component)
    and unsaved.schema_of(component).by_name[key]
  local problem = field
    and values.reset_problem(
      assert(document.current),
      { entry = document.entry_of(object), component = component, field = field }
    )
  if problem then
    return nil, problem
  end
  return tweaks.clear(object, component, key)
end

---Tweaks one of an object's fields, or one property of a component.
---@param object retrace.Object
---@param component string?
---@param key string
---@param value any nil takes the tweak away
---@param is_text? boolean
---@return true?
---@return string? problem
function values.set(object, component, key, value, is_text)
  if key == "name" and not component and store.is_alive(object) then
    return values.rename(object, value)
  elseif rawequal(value, nil) then
    return reset(object, component, key)
  end
  return tweaks.set(object, component, key, value, is_text)
end

local function with_axis(vector, axis, number)
  return vec.from(tables.copy({ x = vector.x, y = vector.y, z = vector.z }, { [axis] = number }))
end

---Changes one axis of a vec. The others stay as authored.
---@param object retrace.Object
---@param component string?
---@param field retrace.Field
---@param axis "x"|"y"|"z"
---@param number number
---@return true?
---@return string? problem
function values.set_axis(object, component, field, axis, number)
  local entry = spawned.entry_for(object)
  local live = (component and object:get(component) or object)[field.name]
  local from = values.authored(entry, component, field)
  if field == POSITION and authoring.has_track(object) then
    local start = from[axis] + math.floor((number - live[axis]) * 1e3 + 0.5) / 1e3
    return tweaks.move(object, with_axis(from, axis, start), with_axis(live, axis, number))
  elseif field == POSITION then
    return tweaks.move(object, with_axis(from, axis, number), with_axis(live, axis, number))
  elseif not (entry.is_in_scene and from) then
    from = live
  end
  return tweaks.set(object, component, field.name, with_axis(from, axis, number))
end

---A function that moves the object by an offset from where it is now, and its start by as much.
---@param object retrace.Object
---@return fun(offset: retrace.Vec)
function values.begin_drag(object)
  local start = values.authored(spawned.entry_for(object), nil, POSITION)
  local from, moved = object.position, vec.zero
  return function(offset)
    local place = from + offset
    if store.is_alive(object) and authoring.has_track(object) then
      place = object.position + offset - moved
    end
    tweaks.move(object, start + offset, place)
    moved = offset
  end
end

---`retrace set`.
---@param path string
---@param text string
---@return true?
---@return string? problem
function values.set_path(path, text)
  local object, rest = address.object(path)
  local key = object
    and not address.is_shared(path)
    and table.concat(rest --[[@as string[] ]], "."):gsub("^position%.", "")
  local number = tonumber(text)
  if object and AXES[key] and number and math.abs(number) < 1e38 then
    return values.set_axis(object, nil, POSITION, key --[[@as "x"]], number)
  elseif object and key == "name" then
    local ok, problem = values.rename(object, text)
    return ok, problem and ("%s: %s"):format(path, problem)
  end
  return tweaks.set_path(path, text, true)
end

return values
