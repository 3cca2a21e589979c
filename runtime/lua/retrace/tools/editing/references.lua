-- The properties in a scene that name an object.
local authoring = require("retrace.scene.authoring")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local index = require("retrace.core.store.index")
local outline = require("retrace.scene.outline")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local undo = require("retrace.tools.editing.undo")

---@class retrace.Reference
---@field entry retrace.Entry
---@field component string
---@field field retrace.Field

local references = {}

---@param entry retrace.Entry
---@return string?
function references.name_of(entry)
  local tweaked = entry.tweaks and entry.tweaks.fields.name
  return schema.value_of(tweaked or entry.base.fields.name)
end

---The first entry of this name, at or under those in a list.
---@param entries retrace.Entry[]
---@param name string
---@return retrace.Entry?
function references.find(entries, name)
  for _, entry in ipairs(entries) do
    local found = not entry.deleted
      and (
        references.name_of(entry) == name and entry
        or references.find(document.children_of(entry), name)
      )
    if found then
      return found
    end
  end
  return nil
end

---The first entry of each name in a scene.
---@param scene retrace.Document
---@return table<string, retrace.Entry>
function references.by_name(scene)
  local named = {}
  document.each_entry(scene, function(entry)
    local name = references.name_of(entry)
    if name and not (named[name] or outline.is_gone(entry)) then
      named[name] = entry
    end
  end)
  return named
end

---What a name means to an entry: a part of the same prefab, or else the earliest.
---@param named table<string, retrace.Entry> from `by_name`
---@param from retrace.Entry?
---@param name string
---@return retrace.Entry?
local function meaning(named, from, name)
  while from and not from.base.prefab do
    from = from.parent
  end
  return from and references.find({ from }, name) or named[name]
end

---The fields of each schema that can name an object.
---@type table<retrace.Schema, retrace.Field[]>
local naming_fields = setmetatable({}, { __mode = "k" })

---@param component string
---@return retrace.Field[]
local function fields_of(component)
  local described = registry.definitions[component].schema
  if not naming_fields[described] then
    local list = {}
    for _, field in ipairs(described.fields) do
      list[#list + 1] = field.type == "object" and field or nil
    end
    naming_fields[described] = list
  end
  return naming_fields[described]
end

---Calls `visit` for each property that holds a name.
---@param scene retrace.Document
---@param visit fun(reference: retrace.Reference, name: string)
local function each_in_scene(scene, visit)
  document.each_entry(scene, function(entry)
    local owned = not outline.is_gone(entry) and document.values(entry).components or {}
    ---@cast owned table<string, table>
    for component, values in pairs(owned) do
      for _, field in ipairs(fields_of(component)) do
        if type(values[field.name]) == "string" then
          visit({ entry = entry, component = component, field = field }, values[field.name])
        end
      end
    end
  end)
end

---Those that lead from elsewhere to one of these entries, or to one inside them.
---@param scene retrace.Document
---@param entries retrace.Entry[]
---@return retrace.Reference[]
function references.into(scene, entries)
  local found, is_inside, named = {}, {}, references.by_name(scene)
  document.each_entry({ children = entries }, function(entry)
    is_inside[entry] = true
  end)
  each_in_scene(scene, function(reference, name)
    if not is_inside[reference.entry] and is_inside[meaning(named, reference.entry, name)] then
      table.insert(found, reference)
    end
  end)
  return found
end

---@param scene retrace.Document
---@param name string
---@return retrace.Entry? # the first that the file has under it
local function filed_as(scene, name)
  local found
  document.each_entry(scene, function(entry)
    found = found or entry.base.fields.name == name and entry or nil
  end)
  return found
end

---The entry that the file has under a name which means nothing now, since it is renamed or deleted.
---@param scene retrace.Document
---@param from retrace.Entry the one that holds the name
---@param name string
---@return retrace.Entry?
function references.once_called(scene, from, name)
  return not meaning(references.by_name(scene), from, name) and filed_as(scene, name) or nil
end

---Calls `visit` for each property that still has such a name.
---@param scene retrace.Document
---@param visit fun(reference: retrace.Reference, target: retrace.Entry)
function references.each_stale(scene, visit)
  local named = references.by_name(scene)
  each_in_scene(scene, function(reference, name)
    local target = not meaning(named, reference.entry, name) and filed_as(scene, name)
    if target then
      visit(reference, target)
    end
  end)
end

---The properties that mean this entry.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Reference[]
function references.to(scene, entry)
  local found, own, named = {}, references.name_of(entry), references.by_name(scene)
  each_in_scene(scene, function(reference, name)
    if name == own and meaning(named, reference.entry, name) == entry then
      table.insert(found, reference)
    end
  end)
  return found
end

---The names in the running scene whose holders are still to be mended.
---@type table<string, true>
local unlinked = {}

---@param reference retrace.Reference
---@param name string
---@param target retrace.Object?
local function link(reference, name, target)
  local holder, key = document.living(reference.entry), reference.field.name
  local component = holder and target and store.components[holder.slot][reference.component]
  local held = component and rawget(components.values(component), key)
  if component and not (store.is_object(held) and store.is_alive(held) and held.name == name) then
    components.write(component, key, target)
  end
end

local function link_all()
  local scene, names = assert(document.current), unlinked
  local named = references.by_name(scene)
  unlinked = {}
  authoring.permanently(function()
    each_in_scene(scene, function(reference, name)
      if names[name] then
        link(reference, name, document.living(meaning(named, reference.entry, name)))
      end
    end)
  end)
end

---Mends the living objects that hold the name of an entry or of one inside it, and have no living
---object of that name for it: the name has just come into use, or has passed to another. The scene is
---searched once, at the end of the undo step.
---@param scene retrace.Document
---@param entry retrace.Entry
function references.relink(scene, entry)
  if scene ~= document.current then
    return
  end
  document.each_entry({ children = { entry } }, function(each)
    local name = references.name_of(each)
    if name and index.names:first(name) then
      unlinked[name] = true
    end
  end)
  if next(unlinked) then
    undo.after_step(link_all)
  end
end

return references
