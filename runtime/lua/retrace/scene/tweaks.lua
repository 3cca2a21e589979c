-- The one path for a value that a designer sets, by any route: check it, note it in the document,
-- apply it, call `on_property`. A refused value changes nothing. Call these between ticks.
local address = require("retrace.scene.address")
local assignments = require("retrace.scene.assignments")
local authoring = require("retrace.scene.authoring")
local components = require("retrace.core.objects.components")
local core_component = require("retrace.core.objects.core_component")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local index = require("retrace.core.store.index")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local shared = require("retrace.core.sim.shared")
local sources = require("retrace.project.sources")
local spawned = require("retrace.scene.spawned")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local unsaved = require("retrace.scene.unsaved")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---What the "tweaking" and "tweaked" hooks are given.
---@class retrace.Tweak
---@field object retrace.Object nil if the tweak has nothing to reach: see "tweak_kept"
---@field entry retrace.Entry
---@field component? string nil for one of the object's own fields
---@field field retrace.Field
---@field value any checked; nil when the tweak was cleared
---@field place? retrace.Vec where the object is put, if that is not its new start

---@class retrace.TweakOptions
---@field place? retrace.Vec for a position: where the living object goes, if not to its new start
---@field is_inherited? boolean as in `retrace.Note`

local tweaks = {}

local NOTHING = { fields = {}, components = {} }

---A copy of the layer with one value set, or taken out if it is nil.
---@param layer retrace.Layer?
---@param component string?
---@param key string
---@param value any
---@return retrace.Layer
function tweaks.layer_with(layer, component, key, value)
  local result = tables.copy(layer or NOTHING)
  if not component then
    result.fields = tables.copy(result.fields)
    result.fields[key] = value
    return result
  end
  local described = registry.definitions[component].schema
  local properties = schema.merge(described, result.components[component] or {}, { [key] = value })
  properties[key] = value
  result.components = tables.copy(result.components, { [component] = properties })
  return result
end

---Notes whether an entry's tweaks of a component are to wait for a script to give it one.
---@param entry retrace.Entry one whose `tweaks` have just been replaced
---@param name string
function tweaks.note_giver(entry, name)
  local layer = assert(entry.tweaks)
  local is_authored = unsaved.is_listed_component(entry, name)
    or (entry.added_components or {})[name]
  layer.scripted = tables.copy(layer.scripted or {})
  layer.scripted[name] = not is_authored or nil
end

---Sets one value in an entry's tweaks, or with nil takes it out. Nothing is told of it.
---@param entry retrace.Entry
---@param component string?
---@param key string
---@param value any
function tweaks.write(entry, component, key, value)
  entry.tweaks = tweaks.layer_with(entry.tweaks, component, key, value)
  if component then
    tweaks.note_giver(entry, component)
  end
end

---The part of an entry's tweaks that is for components which scripts give it, if there is any.
---@param layer retrace.Layer?
---@return retrace.Layer?
function tweaks.scripted_part(layer)
  if not (layer and layer.scripted and next(layer.scripted)) then
    return nil
  end
  local part = { fields = {}, components = {}, scripted = layer.scripted }
  for name in pairs(layer.scripted) do
    part.components[name] = layer.components[name]
  end
  return part
end

---@param tweak retrace.Tweak
---@param before retrace.Layer
---@param after retrace.Layer
local function bring_to_object(tweak, before, after)
  local object, name, field = tweak.object, tweak.component, tweak.field
  local value = schema.pick(field, unsaved.part(after, name))
  local component = name and store.components[object.slot][name]
  if not name and field.name == "position" then
    local from = schema.pick(field, before.fields)
    authoring.set_field(object, field, tweak.place or authoring.place_for(object, from, value))
  elseif not name then
    authoring.set_field(object, field, value)
  elseif component then
    authoring.set_property(component, field, value)
    -- Taking away one of the properties that exclude each other may uncover another.
    local described = unsaved.schema_of(name)
    if rawequal(value, nil) and tables.index_of(described.exclusive or {}, field.name) then
      authoring.apply_difference(object, before, after)
    end
  end
end

---Gives an entry a tweak that has been checked, or with nil takes it away. Its object need not be
---alive, nor have the component.
---@param scene retrace.Document
---@param entry retrace.Entry
---@param target {component: string?, field: retrace.Field}
---@param value any
---@param options? retrace.TweakOptions
function tweaks.put(scene, entry, target, value, options)
  options = options or {}
  local object, name, field = document.living(entry), target.component, target.field
  if object and name and not store.components[object.slot][name] then
    object = nil
  end
  local tweak = { object = object, entry = entry, component = name, field = field, value = value }
  tweak.place = options.place
  hooks.emit("tweaking", tweak)
  local before = document.values(entry)
  tweaks.write(entry, name, field.name, value)
  unsaved.note(entry, name, field.name, options.is_inherited)
  unsaved.touch(scene, entry)
  if not object then
    hooks.emit("tweak_kept", tweak)
    return hooks.emit("edited")
  end
  hooks.emit("tweak_noted", tweak)
  authoring.permanently(function()
    bring_to_object(tweak, before, document.values(entry))
  end)
  hooks.emit("tweaked", tweak)
end

---@param object retrace.Object
---@param name string?
---@param field retrace.Field
---@param value any
---@param options? retrace.TweakOptions
local function apply(object, name, field, value, options)
  local target = { component = name, field = field }
  tweaks.put(assert(document.current), spawned.entry_for(object), target, value, options)
end

---@param object retrace.Object
---@param name string?
---@param key string
---@return retrace.Field?
---@return string? problem
local function live_field(object, name, key)
  if not store.is_alive(object) then
    return nil, "the object has been destroyed"
  elseif name and not store.components[object.slot][name] then
    return nil, wording.unknown("component", name, object.components)
  end
  return assignments.find_field(name, key)
end

---A name that is typed must mean one object. Undo and replays may name the earliest of several.
---@param object retrace.Object the one that is to refer to it
---@param name string
---@return string?
local function ambiguity(object, name)
  local count = #index.names:all(name)
  if count > 1 and not components.find_part(name, object) then
    return address.ambiguous(name, count)
  end
  return nil
end

---The start that gives the track on which an object will be, once it has been put at a place.
---@param object retrace.Object
---@param field retrace.Field
---@param place retrace.Vec
---@return retrace.Vec
local function start_for(object, field, place)
  local start = schema.pick(field, document.values(spawned.entry_for(object)).fields)
  local along = object.position - start
  local function rounded(axis) -- the store's floats would leave noise in the file
    return math.floor(along[axis] * 1e3 + 0.5) / 1e3
  end
  return place - vec(rounded("x"), rounded("y"), rounded("z"))
end

---Tweaks one of an object's fields, or one property of a component.
---@param object retrace.Object
---@param component string?
---@param key string
---@param value any
---@param is_text? boolean whether the value is as typed on a command line
---@return true?
---@return string? problem
function tweaks.set(object, component, key, value, is_text)
  local field, problem = live_field(object, component, key)
  if not field then
    return nil, problem
  end
  local checked, refusal = assignments.check(field, value, is_text, index.names.rosters)
  if not refusal and is_text and field.type == "object" then
    refusal = ambiguity(object, value)
  end
  if not refusal and component and registry.definitions[component].core then
    refusal = core_component.refusal(object:get(component), key, schema.value_of(checked))
  end
  if refusal then
    return nil, refusal
  end
  if not component and key == "position" and authoring.has_track(object) then
    return tweaks.move(object, start_for(object, field, checked), checked)
  end
  apply(object, component, field, checked)
  return true
end

---Gives an object a new start, and puts it at another place: play has moved it on since it started.
---@param object retrace.Object
---@param start any nil takes the tweak away
---@param place any
---@return true?
---@return string? problem
function tweaks.move(object, start, place)
  local field, problem = live_field(object, nil, "position")
  if field and start then
    start, problem = types.check(field, start)
  end
  if field and not problem then
    place, problem = types.check(field, place)
  end
  if not field or problem then
    return nil, problem
  end
  apply(object, nil, field, start, { place = place })
  return true
end

---Takes a tweak away, and gives the object what the files say.
---@param object retrace.Object
---@param component string?
---@param key string
---@return true?
---@return string? problem
function tweaks.clear(object, component, key)
  local field, problem = live_field(object, component, key)
  if not field then
    return nil, problem
  end
  apply(object, component, field, nil)
  return true
end

---@param path string
---@param value any
---@param is_text boolean?
---@return string? problem
local function set_shared(path, value, is_text)
  local preset = { keys = address.split(path), value = value, is_text = is_text }
  local ok, problem
  authoring.permanently(function()
    ok, problem = shared.set(preset)
  end)
  if ok then
    hooks.emit("tweaked_shared", path, preset)
  end
  return problem
end

---@param path string
---@param value any
---@param is_text boolean?
---@return string? problem
local function set_on_object(path, value, is_text)
  local object, rest = address.object(path)
  if type(rest) == "string" then
    return rest
  end
  ---@cast object retrace.Object
  local target, problem = assignments.interpret(rest, value, is_text, object.position)
  if not target then
    return problem
  end
  local _, refusal = tweaks.set(object, target.component, target.key, target.value, target.is_text)
  return refusal
end

---Tweaks what a path names.
---@param path string
---@param value any
---@param is_text? boolean
---@return true?
---@return string? problem
function tweaks.set_path(path, value, is_text)
  local set = address.is_shared(path) and set_shared or set_on_object
  local problem = set(path, value, is_text)
  if problem then
    return nil, ("%s: %s"):format(path, problem)
  end
  return true
end

---@class retrace.Override
---@field path string
---@field value any
---@field is_text? boolean

---@param entry retrace.Entry
---@param target retrace.Assignment
---@param names table<string, any> of the scene's objects
---@return string? problem
local function override_entry(entry, target, names)
  local component, present = target.component, document.values(entry).components
  if component and not present[component] then
    return wording.unknown("component", component, present)
  end
  local field, problem = assignments.find_field(component, target.key)
  if not field then
    return problem
  end
  local checked, refusal = assignments.check(field, target.value, target.is_text, names)
  if refusal then
    return refusal
  end
  entry.overrides = tweaks.layer_with(entry.overrides, component, field.name, checked)
  if not component then
    return nil
  end
  local properties = document.values(entry).components[component] or {}
  local conflict = description.component_problem(component, properties)
  return conflict and sources.explain(conflict)
end

---@param scene retrace.Document
---@return table<string, retrace.Entry[]>
local function entries_by_name(scene)
  local named = {}
  document.each_entry(scene, function(entry)
    local name = entry.base.fields.name
    if name then
      named[name] = named[name] or {}
      table.insert(named[name], entry)
    end
  end)
  return named
end

---@param scene retrace.Document
---@param override retrace.Override
---@param named table<string, retrace.Entry[]>
---@return string? problem
local function apply_override(scene, override, named)
  local path, value, is_text = override.path, override.value, override.is_text
  if address.is_shared(path) then
    scene.presets[path] = { keys = address.split(path), value = value, is_text = is_text }
    return nil
  end
  local entry, rest = address.subject(path, named, function(name)
    return named[name]
  end)
  if type(rest) == "string" then
    return rest
  end
  ---@cast entry retrace.Entry
  local position = document.values(entry).fields.position or vec.zero
  local target, problem = assignments.interpret(rest, value, is_text, position)
  if not target then
    return problem
  end
  return override_entry(entry, target, named)
end

---Overrides values in a scene that has not started yet. They are never saved.
---@param scene retrace.Document
---@param overrides retrace.Override[]
---@return string? problem
function tweaks.override_all(scene, overrides)
  if #overrides == 0 then
    return nil
  end
  local named = entries_by_name(scene)
  for _, override in ipairs(overrides) do
    local problem = apply_override(scene, override, named)
    if problem then
      return ("%s: %s"):format(override.path, problem)
    end
  end
  return nil
end

return tweaks
