-- The properties in a scene that name an object.
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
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
      and (references.name_of(entry) == name and entry or references.find(entry.children, name))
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

---Every property that holds a name.
---@param scene retrace.Document
---@param name string?
---@return retrace.Reference[]
function references.naming(scene, name)
  local found = {}
  document.each_entry(scene, function(entry)
    local owned = name and not outline.is_gone(entry) and document.values(entry).components or {}
    ---@cast owned table<string, table>
    for component, values in pairs(owned) do
      for _, field in ipairs(registry.definitions[component].schema.fields) do
        if field.type == "object" and rawequal(values[field.name], name) then
          table.insert(found, { entry = entry, component = component, field = field })
        end
      end
    end
  end)
  return found
end

---Those of them that mean this entry.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Reference[]
function references.to(scene, entry)
  local found, name = {}, references.name_of(entry)
  for _, each in ipairs(references.naming(scene, name)) do
    if
      meaning(scene, each.entry, name --[[@as string]]) == entry
    then
      table.insert(found, each)
    end
  end
  return found
end

---Mends the living objects that hold the name of an entry or of one inside it, and have no living
---object for it: the name has just come into use, or has passed to another.
---@param scene retrace.Document
---@param entry retrace.Entry
function references.relink(scene, entry)
  local name = references.name_of(entry)
  for _, each in ipairs(references.naming(scene, name)) do
    local holder = document.living(each.entry)
    local target = document.living(meaning(scene, each.entry, name --[[@as string]]))
    local component = holder and target and store.components[holder.slot][each.component]
    local held = component and rawget(components.values(component), each.field.name)
    if component and not (store.is_object(held) and store.is_alive(held)) then
      components.write(component, each.field.name, target)
    end
  end
  for _, child in ipairs(entry.children) do
    references.relink(scene, child)
  end
end

return references
