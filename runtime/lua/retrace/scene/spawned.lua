-- Tweaks of objects that no scene lists: what a map or a script has spawned, and their parts.
--
-- Such an object is made anew in each retrace or restart. So its entry is kept by its origin, and
-- takes the place of the new object's own before that has any components.
local apart = require("retrace.base.apart")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local origins = require("retrace.core.objects.origins")
local outline = require("retrace.scene.outline")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

---@class retrace.Document
---@field by_origin? table<string|retrace.Entry, retrace.Entry>

---@class retrace.Entry
---@field maker? {entry: retrace.Entry, steps: string} the node that its origin leads back to, and the way from there

local spawned = {}

---The keys of one `by_origin` and of all their makers, by stem and count. It is false if some makers
---are unknown, because a key has been shortened to a hash.
---@type table<string, table<integer, true>>|false
local lineages = false
---@type table? that `by_origin`
local lineages_source

---What an object that was spawned without a prefab is taken to have been given.
---@param object retrace.Object
---@return retrace.Description
local function present_fields(object)
  local base = { fields = {}, components = {}, size = 1, height = 1 }
  for _, field in ipairs(fields.schema.fields) do
    base.fields[field.name] = fields.get[field.name](object.slot)
  end
  return base
end

---Makes a kept entry the object's.
---@param kept retrace.Entry
---@param object retrace.Object
local function adopt(kept, object)
  local own = store.entries[object.slot]
  kept.object, store.entries[object.slot] = object, kept
  if not own or own == kept or own.base == document.EMPTY then
    return
  end
  kept.base, kept.parent, kept.children = own.base, own.parent, own.children
  for _, child in ipairs(own.children) do
    child.parent = kept
  end
  local place = own.parent and tables.index_of(own.parent.children, own)
  if place then
    own.parent.children[place] = kept
  end
end

---@param scene retrace.Document
---@param key string
---@return {entry: retrace.Entry, steps: string}?
local function maker_of(scene, key)
  local nodes = {}
  document.each_entry(scene, function(entry)
    nodes[entry.key or false] = entry
  end)
  local maker = origins.last_step(key)
  while maker and not nodes[maker] do
    maker = origins.last_step(maker)
  end
  return maker and { entry = nodes[maker], steps = key:sub(#maker + 1) }
end

---Keeps tweaks with the nodes whose objects spawn them, which a move or a new name gives other keys.
---@param scene retrace.Document
local function follow_makers(scene)
  local by_origin = {}
  for key, kept in pairs(scene.by_origin) do
    local maker = kept.maker
    if not (maker and outline.is_gone(maker.entry)) then
      by_origin[maker and maker.entry.key .. maker.steps or key] = kept
    else
      by_origin[kept] = kept -- under no key, until the deletion is undone
    end
  end
  scene.by_origin = by_origin
end

---The entry that holds an object's tweaks, which from now on outlasts the object.
---@param object retrace.Object
---@return retrace.Entry
function spawned.entry_for(object)
  local entry, scene = document.entry_of(object), assert(document.current)
  if entry.is_in_scene then
    return entry
  end
  local key = origins.key(object)
  scene.by_origin = scene.by_origin or {}
  local kept = scene.by_origin[key]
  if kept then
    adopt(kept, object)
    return kept
  elseif entry.base == document.EMPTY then
    entry.base = present_fields(object)
  end
  scene.by_origin[key], entry.maker = entry, entry.maker or maker_of(scene, key)
  lineages_source = nil
  return entry
end

---@param by_origin table<string|retrace.Entry, retrace.Entry>
---@return table<string, table<integer, true>>|false
local function lineages_of(by_origin)
  local found = {}
  for key in pairs(by_origin) do
    if type(key) == "string" then
      if key:find("^%x") then
        return false
      end
      for at, count in key:gmatch("()#(%d+)") do
        local stem = key:sub(1, at - 1)
        found[stem] = found[stem] or {}
        found[stem][tonumber(count)] = true
      end
    end
  end
  return found
end

---Whether the running script's next spawn, or a part of it, may have tweaks waiting for it.
---@param scene retrace.Document one that has `by_origin`
---@param raw any its description, not yet checked
---@return boolean
function spawned.may_be_tweaked(scene, raw)
  if lineages_source ~= scene.by_origin then
    lineages, lineages_source = apart(lineages_of, scene.by_origin), scene.by_origin
  end
  if not lineages or type(raw) ~= "table" then
    return true
  end
  local prefab = rawget(raw, "prefab")
  local stem, count = origins.peek_spawn(type(prefab) == "string" and prefab or nil)
  return lineages[stem] ~= nil and lineages[stem][count] ~= nil
end

---Gives objects that are being made the tweaks of their origins.
---@param scene retrace.Document one that has `by_origin`
---@param batch retrace.Batch with no components attached yet
function spawned.apply(scene, batch)
  local first = batch[1] and store.entries[batch[1].slot]
  if first and first.is_in_scene then
    follow_makers(scene)
  end
  for at = 1, #batch, 2 do
    local object = batch[at]
    local kept = scene.by_origin[origins.key(object)]
    if kept then
      adopt(kept, object)
      for key, value in pairs(kept.tweaks and kept.tweaks.fields or {}) do
        fields.set[key](object.slot, schema.value_of(value))
      end
      local values = document.values(kept).components
      local wanted = tables.copy(batch[at + 1])
      for name in pairs(kept.tweaks and kept.tweaks.components or {}) do
        -- One that a script adds later is left for the script to add.
        if wanted[name] or (kept.added_components or {})[name] then
          wanted[name] = values[name]
        end
      end
      batch[at + 1] = wanted
    end
  end
end

---The properties of a component that is being added, with the tweaks that wait for it.
---@param object retrace.Object
---@param name string
---@param checked table
---@return table
function spawned.with_tweaks(object, name, checked)
  local scene, entry = document.current, store.entries[object.slot]
  if scene and scene.by_origin and not (entry and entry.is_in_scene) then
    -- After a seek, the object may be from before it had its entry.
    entry = scene.by_origin[origins.key(object)]
  end
  local layer = entry and entry.tweaks
  local waiting = layer and layer.scripted and layer.scripted[name] and layer.components[name]
  return waiting and schema.merge(registry.definitions[name].schema, checked, waiting) or checked
end

---Puts a component that no file lists on an object. It has not started yet.
---@param object retrace.Object
---@param name string
---@param checked table its properties, but for tweaks
---@return retrace.Component
function spawned.add_component(object, name, checked)
  local properties, slot = spawned.with_tweaks(object, name, checked), object.slot
  local component = components.attach(object, registry.definitions[name], properties)
  store.given[slot] = tables.copy(store.given[slot] or {}, { [name] = checked })
  return component
end

---Forgets that a script once gave the object a component which it no longer has.
---@param object retrace.Object
---@param name string
function spawned.forget_component(object, name)
  local given = store.given[object.slot]
  if given and given[name] then
    given = tables.copy(given)
    store.given[object.slot], given[name] = given, nil
  end
end

return spawned
