-- Tweaks as a designer makes them: each can be undone, and moving an object does not take on
-- whatever else play has done to its position.
local address = require("retrace.scene.address")
local callbacks = require("retrace.core.objects.callbacks")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweaks = require("retrace.scene.tweaks")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local vec = require("retrace.base.vec")

local values = {}

local POSITION = unsaved.schema_of(nil).by_name.position
local AXES = { x = true, y = true, z = true }

---While an object is being moved: the position that it is to have in the scene.
---@type retrace.Vec?
local scene_position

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
  local tweak = tweaks.get(entry, component, field.name)
  return not rawequal(tweak, nil)
    and not plain.equal(schema.value_of(tweak), values.authored(entry, component, field, true))
end

---Teleports the object to one place, and gives the scene another.
---@param object retrace.Object
---@param place retrace.Vec
---@param authored retrace.Vec
---@return true?
---@return string? problem
local function move(object, place, authored)
  scene_position = authored
  local ok, problem = tweaks.set(object, nil, "position", place)
  scene_position = nil
  return ok, problem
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
  local entry = document.entry_of(object)
  local live = (component and object:get(component) or object)[field.name]
  local from = entry.is_in_scene and values.authored(entry, component, field) or live
  if field == POSITION then
    return move(object, with_axis(live, axis, number), with_axis(from, axis, number))
  end
  return tweaks.set(object, component, field.name, with_axis(from, axis, number))
end

---A function that puts the object at an offset from where it is now. One that follows a track keeps
---its place along it, and the scene's position shifts by the same offset.
---@param object retrace.Object
---@return fun(offset: retrace.Vec)
function values.begin_drag(object)
  local entry, body, from = document.entry_of(object), object:get("body"), object.position
  local has_track = callbacks.listeners(object, "on_teleport")[1]
    and not (body and body.type == "dynamic")
  local authored = values.authored(entry, nil, POSITION)
  local origin = has_track and authored
    or vec(math.floor(from.x + 0.5), math.floor(from.y + 0.5), authored.z)
  local moved = vec.zero
  return function(offset)
    local place = origin + offset
    if has_track then
      place = object.position + offset - moved
    end
    move(object, place, origin + offset)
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
  local axis = object
    and not address.is_shared(path)
    and table.concat(rest --[[@as string[] ]], "."):gsub("^position%.", "")
  local number = tonumber(text)
  if object and AXES[axis] and number and math.abs(number) < 1e38 then
    return values.set_axis(object, nil, POSITION, axis --[[@as "x"]], number)
  end
  return tweaks.set_path(path, text, true)
end

-- Steps hold values rather than tweaks, so that they still mean the same after a save.
local function restorer(entry, component, field, value, place)
  return function()
    local object = entry.object
    if not (object and store.is_alive(object)) then
      return
    elseif field == POSITION then
      move(object, place, value)
    elseif plain.equal(value, values.authored(entry, component, field, true)) then
      tweaks.clear(object, component, field.name)
    else
      tweaks.set(object, component, field.name, rawequal(value, nil) and json.null or value)
    end
  end
end

-- Of properties that exclude each other, undoing one means giving back the one that had a value.
local function displaced_by(tweak)
  local described = unsaved.schema_of(tweak.component)
  if not tables.index_of(described.exclusive or {}, tweak.field.name) then
    return nil
  end
  for _, key in ipairs(described.exclusive) do
    local value = tweak.object:get(tweak.component)[key]
    if key ~= tweak.field.name and not rawequal(value, nil) then
      return restorer(tweak.entry, tweak.component, described.by_name[key], value)
    end
  end
  return nil
end

hooks.on("tweaking", function(tweak)
  local entry, component, field = tweak.entry, tweak.component, tweak.field
  local before = schema.value_of(tweak.previous)
  if rawequal(tweak.previous, nil) then
    before = values.authored(entry, component, field, true)
  end
  local place = values.authored(entry, component, field)
  if field == POSITION and scene_position then
    entry.tweaks, scene_position =
      tweaks.layer_with(entry.tweaks, nil, "position", scene_position), nil
  end
  local label =
    unsaved.describe({ kind = "value", entry = entry, component = component, field = field })
  undo.record({
    label = label,
    subject = label,
    undo = displaced_by(tweak) or restorer(entry, component, field, before, tweak.object.position),
    redo = restorer(entry, component, field, values.authored(entry, component, field), place),
  })
end)

return values
