-- The properties in a scene that name an object.
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local index = require("retrace.core.store.index")
local outline = require("retrace.scene.outline")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")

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

---What a name means to an entry: a part of the same prefab, or else the earliest.
---@param scene retrace.Document
---@param from retrace.Entry?
---@param name string
---@return retrace.Entry?
local function meaning(scene, from, name)
  while from and not from.base.prefab do
    from = from.parent
  end
  return from and references.find({ from }, name) or references.find(scene.children, name)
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
  local found, is_inside = {}, {}
  document.each_entry({ children = entries }, function(entry)
    is_inside[entry] = true
  end)
  each_in_scene(scene, function(reference, name)
    if not is_inside[reference.entry] and is_inside[meaning(scene, reference.entry, name)] then
      table.insert(found, reference)
    end
  end)
  return found
end

---Every property that holds this name.
---@param scene retrace.Document
---@param name string?
---@return retrace.Reference[]
local function naming(scene, name)
  local found = {}
  each_in_scene(scene, function(reference, held)
    found[#found + 1] = held == name and reference or nil
  end)
  return found
end

---The entry that the file has under a name which means nothing now, since it is renamed or deleted.
---@param scene retrace.Document
---@param from retrace.Entry the one that holds the name
---@param name string
---@return retrace.Entry?
function references.once_called(scene, from, name)
  local found
  if not meaning(scene, from, name) then
    document.each_entry(scene, function(entry)
      found = found or entry.base.fields.name == name and entry or nil
    end)
  end
  return found
end

---Calls `visit` for each property that still has such a name.
---@param scene retrace.Document
---@param visit fun(reference: retrace.Reference, target: retrace.Entry)
function references.each_stale(scene, visit)
  each_in_scene(scene, function(reference, name)
    local target = references.once_called(scene, reference.entry, name)
    if target then
      visit(reference, target)
    end
  end)
end

---Those of them that mean this entry.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Reference[]
function references.to(scene, entry)
  local found, name = {}, references.name_of(entry)
  for _, each in ipairs(naming(scene, name)) do
    if
      meaning(scene, each.entry, name --[[@as string]]) == entry
    then
      table.insert(found, each)
    end
  end
  return found
end

---Mends the living objects that hold the name of an entry or of one inside it, and have no living
---object of that name for it: the name has just come into use, or has passed to another.
---@param scene retrace.Document
---@param entry retrace.Entry
function references.relink(scene, entry)
  local name = references.name_of(entry)
  local is_in_use = name and index.names:first(name) -- or deleting many would search the scene for each
  for _, each in ipairs(is_in_use and naming(scene, name) or {}) do
    local holder = document.living(each.entry)
    local target = document.living(meaning(scene, each.entry, name --[[@as string]]))
    local component = holder and target and store.components[holder.slot][each.component]
    local held = component and rawget(components.values(component), each.field.name)
    if component and not (store.is_object(held) and store.is_alive(held) and held.name == name) then
      components.write(component, each.field.name, target)
    end
  end
  for _, child in ipairs(entry.children) do
    references.relink(scene, child)
  end
end

return references
