-- Saves the tweaks of objects that a Tiled map spawned, into that map.
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local maps = require("retrace.features.tilemap.maps")
local overrides = require("retrace.features.tilemap.overrides")
local plain = require("retrace.core.schema.plain")
local pose = require("retrace.core.pose")
local poses = require("retrace.tools.editing.poses")
local properties = require("retrace.features.tilemap.properties")
local rewriting = require("retrace.tools.editing.rewriting")
local schema = require("retrace.core.schema")
local shown = require("retrace.features.tilemap.shown")
local spawns = require("retrace.features.tilemap.spawns")
local tables = require("retrace.base.tables")
local tiled_text = require("retrace.tools.editing.tiled_text")
local tweaks = require("retrace.scene.tweaks")
local values = require("retrace.tools.editing.values")
local writing = require("retrace.tools.editing.writing")

local map_saving = {}

---The map and the id that an object was spawned from.
---@param object retrace.Object
---@return {file: string, key: string, pose: retrace.Pose}?
function map_saving.source_of(object)
  for _, each in next, shown.by_slot do
    for key, other in next, each.values.spawned or {} do
      if rawequal(other, object) then
        return { file = each.map.file, key = key, pose = pose.of(each.owner.slot) }
      end
    end
  end
  return nil
end

-- Noted now, since the object may be gone by the time of the save.
hooks.on("tweaking", function(tweak)
  if tweak.object and not tweak.entry.is_in_scene then
    tweak.entry.map = map_saving.source_of(tweak.object)
  end
end)

---Whether a custom property of this name would set the value that a change is to.
---@param name string
---@param change retrace.Change
---@return boolean
local function means(name, change)
  local draft =
    { raw = { components = {} }, has = tables.keys(change.entry.base.components), links = {} }
  overrides.apply(draft, name, 0)
  local holder = change.component and draft.raw.components[change.component] or draft.raw
  return holder[change.field.name] ~= nil and (holder == draft.raw) == not change.component
end

---The short name if the object has that already, and otherwise the one that can mean nothing else.
---@param change retrace.Change
---@param existing table<string, any>
---@return string
local function property_name(change, existing)
  local short = change.field.name
  local full = change.component and change.component .. "." .. short
  if full and (existing[full] ~= nil or existing[short] == nil or not means(short, change)) then
    return full
  elseif not means(short, change) then
    error(('in a map, "%s" means a property of its behaviour'):format(short), 0)
  end
  return short
end

---Tiled has no vecs, angles or lists, so those are written as text.
---@param change retrace.Change
---@return string type
---@return any value
local function tiled_value(change)
  local field, value = assert(change.field), writing.value(assert(change.field), change.value)
  if rawequal(value, json.null) then
    return "string", field.type == "string" and "" or "null"
  elseif type(value) == "boolean" then
    return "bool", value
  elseif type(value) == "number" then
    return field.type == "integer" and "int" or "float", value
  elseif field.name == "tags" and not change.component then
    return "string", table.concat(value, ",")
  elseif type(value) == "table" then
    local text = json.encode(value)
    return "string", field.type == "table" and text or text:sub(2, -2)
  end
  return "string", value
end

---@param text string
---@param map retrace.Map
---@param change retrace.Change
---@return string
local function write_change(text, map, change)
  local source, field = assert(change.entry.map), assert(change.field)
  local object = map.objects[source.key] or error("the object is no longer in the map", 0)
  local existing = properties.of_object(map.data, object.data)
  local from = values.authored(change.entry, change.component, field, true)
  -- A property would pin the object, so that dragging it in Tiled did nothing.
  local moves = field.name == "position" and not change.component and existing.position == nil
  if moves and not map.data.isometric and change.value.z == from.z then
    local shift = poses.tidy_vec(pose.offset_to_local(source.pose, change.value - from))
    return tiled_text.move(text, source.key, { x = shift.x, y = shift.y })
  end
  local kind, value = tiled_value(change)
  local property = { name = property_name(change, existing), type = kind, value = value }
  return tiled_text.set_property(text, source.key, property)
end

---@param file string
---@return string? problem
local function loading_problem(file)
  local map, problem = maps.load(file)
  return problem or select(2, spawns.plan(assert(map)))
end

---Takes away a tweak that the reloaded map now gives.
---@param change retrace.Change
---@return string? problem
local function settle(change)
  local entry, component, field = change.entry, change.component, assert(change.field)
  local from_map = values.authored({ base = entry.base, children = {} }, component, field)
  if not document.living(entry) then -- the reload has not reached its entry
    local layer = tweaks.layer_with(entry.base, component, field.name, change.value)
    local base = tables.copy(entry.base, { fields = layer.fields, components = layer.components })
    entry.base = setmetatable(base, getmetatable(entry.base))
  elseif field.name ~= "position" and not plain.equal(from_map, schema.value_of(change.value)) then
    return "the map has it now, but gives the object another value; look at its properties in Tiled"
  end
  entry.tweaks = tweaks.layer_with(entry.tweaks, component, field.name, nil)
  return nil
end

---Writes changes into one map. Each that cannot be is given its `problem`.
---@param file string
---@param changes retrace.Change[]
---@return string? path that was written
---@return string? problem with the file as a whole
function map_saving.write(file, changes)
  shown.reload_users({ file })
  local old, problem = rewriting.read(file)
  problem = problem or faults.notices[file] or loading_problem(file)
  if problem then
    return nil, "the map does not load as it is now: " .. problem
  end
  local text, map = assert(old), maps.known[file]
  for _, change in ipairs(changes) do
    local ok, result = pcall(rewriting.as_text, text, function(decoded)
      return write_change(decoded, map, change)
    end)
    text, change.problem = ok and result or text, not ok and tostring(result) or nil
  end
  local path
  if text ~= old then
    path, problem = rewriting.write(file, text)
  end
  problem = problem or loading_problem(file)
  if problem then
    if path then
      rewriting.write(file, assert(old))
      maps.known[file] = map
    end
    return nil, path and "the map would not load: " .. problem or problem
  end
  shown.reload_users({ file })
  for _, change in ipairs(changes) do
    change.problem = change.problem or settle(change)
  end
  return path
end

return map_saving
