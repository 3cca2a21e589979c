-- Describes the game objects that a map's classes stand for.
local description = require("retrace.scene.description")
local ffi = require("ffi")
local geometry = require("retrace.features.tilemap.geometry")
local native = require("retrace.base.native")
local overrides = require("retrace.features.tilemap.overrides")
local paths = require("retrace.features.tilemap.paths")
local plans = require("retrace.scene.plans")
local pose = require("retrace.core.pose")
local prefabs = require("retrace.scene.prefabs")
local project = require("retrace.project.project")
local properties = require("retrace.features.tilemap.properties")
local registry = require("retrace.core.objects.registry")
local sources = require("retrace.project.sources")
local strays = require("retrace.features.tilemap.strays")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---@class retrace.MapSpawn
---@field source retrace.MapObject
---@field described retrace.Description
---@field links retrace.MapLink[]

local spawns = {}

---What a class names, as the start of a description; nil for a class that is only a label.
---@param class string
---@return {prefab: string?, behaviour: string?, base: retrace.Layer}?
---@return string? problem
local function meaning_of(class)
  if class == "" or class:find("[.\\]") then
    return nil
  elseif project.lookup(prefabs.file_of(class)) then
    local prefab, problem = prefabs.get(class)
    return prefab and { prefab = class, base = prefab }, problem
  end
  local script = "scripts/" .. class
  local file = project.lookup(script .. ".lua") and script .. ".lua" or script .. "/init.lua"
  if not (registry.definitions[class] or project.lookup(file)) then
    return nil
  end
  local definition, problem = registry.get(class)
  if definition and not definition.core then
    return { behaviour = class, base = { fields = {}, components = { [class] = {} } } }
  end
  return nil, problem ~= registry.not_a_behaviour(file) and problem or nil
end

---Gives the draft the object's shape, and its tile if it has no look of its own.
---@param draft retrace.MapDraft
---@param base retrace.Layer
---@param map retrace.Map
---@param object retrace.MapObject
---@param shape table?
local function add_looks(draft, base, map, object, shape)
  local own, given = base.components.shape, draft.raw.components
  local is_tile = object.data.shape == C.TILED_TILE
  if shape and not own then
    given.shape = tables.copy(shape, { visible = false })
  elseif shape and own and not is_tile and own[next(shape)] then
    given.shape = shape
  end
  if is_tile and not base.components.sprite and (not own or own.visible == false) then
    given.map_part = { map = paths.asset_name(map.file), tile_object = object.key }
  end
end

---@param draft retrace.MapDraft
---@param base retrace.Layer
---@param owner retrace.Object?
---@param object retrace.MapObject
---@param centre retrace.Vec
local function add_fields(draft, base, owner, object, centre)
  local raw, name = draft.raw, ffi.string(object.data.name)
  raw.name = name ~= "" and name or (not raw.prefab and ffi.string(object.data.class_name)) or nil
  local placed = pose.compose(pose.of(owner and owner.slot or 0), {
    position = centre,
    angle = object.data.angle + (base.fields.angle or 0),
    scale = base.fields.scale or vec(1, 1),
  })
  raw.position, raw.angle, raw.scale = placed.position, placed.angle, owner and placed.scale
  raw.layer = object.layer.properties.layer or base.fields.layer or (owner and owner.layer)
  if not object.data.visible then
    raw.visible = false
  end
end

---@param draft retrace.MapDraft
---@param map retrace.Map
---@param object retrace.MapObject
---@return string? problem
local function add_properties(draft, map, object)
  local data = object.data
  local own = properties.read(data.properties, properties.read(data.template_properties))
  local all, defaults = properties.of_object(map.data, data), properties.read(data.class_properties)
  for key, default in pairs(defaults) do
    -- Every member of a class has a default, and for text that says nothing it is empty.
    if default == "" and all[key] == "" and own[key] == nil then
      all[key] = nil
    end
  end
  for key, value in pairs(all) do
    local fits, ambiguity = overrides.apply(draft, key, value)
    -- A tile's or a class's properties serve other uses too, so they need not all fit.
    if not fits and own[key] ~= nil and key ~= "solid" then
      return ambiguity or overrides.unknown(draft, key)
    end
  end
  return nil
end

---A reference fills a vec with the other's position, and an object with the other itself.
---@param draft retrace.MapDraft
---@param map retrace.Map
---@param owner retrace.Object?
---@return string? problem
local function check_links(draft, map, owner)
  for _, link in ipairs(draft.links) do
    local other, name = map.objects[link.key], link.field.name
    if not other then
      return ("%s: it refers to object %s, which is not on the map"):format(name, link.key)
    elseif link.field.type == "vec" then
      local centre = geometry.place(map, other).centre
      draft.raw.components[link.component][name] = owner and geometry.to_world(owner, centre)
        or centre
    elseif link.field.type ~= "object" then
      return ("%s: it is a %s, and cannot refer to an object"):format(name, link.field.type)
    end
  end
  return nil
end

---@param described retrace.Description
---@return boolean
local function spawns_from_a_map(described)
  local inner = described.components.tilemap
  local found = inner and inner.objects ~= false or false
  for _, child in ipairs(described.children or {}) do
    found = found or spawns_from_a_map(child)
  end
  return found
end

---Checks a description as `rt.spawn` would, and merges its prefab in.
---@param raw table
---@return retrace.Description?
---@return string? problem
function spawns.check(raw)
  local described, problem = description.check(raw)
  if described then
    described, problem = prefabs.resolve(described)
  end
  if described and spawns_from_a_map(described) then
    return nil, 'a map inside a map could go on for ever; give the inner one "objects": false'
  end
  problem = problem or plans.merged_problem({ described })
  return not problem and described or nil, problem and sources.explain(problem)
end

---@param map retrace.Map
---@param owner retrace.Object?
---@param object retrace.MapObject
---@param meaning {prefab: string?, behaviour: string?, base: retrace.Layer}
---@return retrace.MapSpawn?
---@return string? problem
local function describe(map, owner, object, meaning)
  local placed, base = geometry.place(map, object), meaning.base
  local given = meaning.behaviour and { [meaning.behaviour] = {} } or {}
  local draft = { raw = { prefab = meaning.prefab, components = given }, has = {}, links = {} }
  add_looks(draft, base, map, object, geometry.shape(map, object, placed))
  add_fields(draft, base, owner, object, placed.centre)
  draft.has = tables.keys(tables.copy(base.components, { shape = given.shape }))
  local problem = add_properties(draft, map, object) or check_links(draft, map, owner)
  if problem then
    return nil, problem
  end
  local described, refusal = spawns.check(draft.raw)
  return described and { source = object, described = described, links = draft.links }, refusal
end

---@param map retrace.Map
---@param object retrace.MapObject
---@param problem string
---@return string
local function explain(map, object, problem)
  local name = ffi.string(object.data.name)
  local label = name ~= "" and name or ffi.string(object.data.class_name)
  local format = "%s: layer %s, object %d (%s): %s"
  return format:format(map.file, wording.show(object.layer.name), object.data.id, label, problem)
end

---Everything that the map spawns, in its drawing order.
---@param map retrace.Map
---@param owner retrace.Object? the object that shows the map
---@return retrace.MapSpawn[]?
---@return string? problem
function spawns.plan(map, owner)
  local list, meanings = {}, {}
  for _, layer in ipairs(map.layers) do
    for _, object in ipairs(layer.objects) do
      local class, problem = ffi.string(object.data.class_name), nil
      if meanings[class] == nil then
        meanings[class], problem = meaning_of(class)
        meanings[class] = meanings[class] or false
      end
      if meanings[class] then
        list[#list + 1], problem = describe(map, owner, object, meanings[class])
      end
      problem = problem and explain(map, object, problem)
      if problem and not strays.excuse(problem) then
        return nil, problem
      elseif problem then
        meanings[class] = false -- the rest of its class are only drawn too
      end
    end
  end
  return list
end

return spawns
