-- Makes objects from descriptions and entries. All of a batch exist before any gets its components,
-- and all have them before any starts, so they can refer to each other.
local components = require("retrace.core.objects.components")
local dispatch = require("retrace.core.objects.dispatch")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local language = require("retrace.base.language")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local spawned = require("retrace.scene.spawned")
local store = require("retrace.core.store")

local C = native.C

---Objects being made, each followed by the checked components that it is to get.
---@alias retrace.Batch any[]

local next = language.interpret_this_file()

local builder = {}

local NO_CHILDREN = {}

---@param slot integer
---@param checked table<string, any>
function builder.set_fields(slot, checked)
  for key, value in next, checked do
    fields.set[key](slot, schema.value_of(value))
  end
end

---Makes one object with its own fields, and no components yet.
---@param values retrace.Layer
---@param parent retrace.Object?
---@param batch retrace.Batch
---@param stem string the two parts of its origin
---@param count integer
---@return retrace.Object
function builder.create(values, parent, batch, stem, count)
  local object = lifecycle.create(stem, count)
  if parent then
    C.world_set_parent(store.world, object.slot, parent.slot)
  end
  builder.set_fields(object.slot, values.fields)
  batch[#batch + 1] = object
  batch[#batch + 1] = values.components
  return object
end

---Makes the objects of an entry and its children, with no components yet.
---@param entry retrace.Entry
---@param parent retrace.Object?
---@param batch retrace.Batch
---@param stem? string the two parts of its origin, unless it is a node of the scene or of its parent
---@param count? integer
function builder.create_entry(entry, parent, batch, stem, count)
  if not stem then
    stem, count = origins.next(parent and parent.slot or 0, origins.node_label(entry.base))
    count = entry.saved_count or count
  end
  ---@cast count integer
  entry.object, entry.key = nil, origins.join(stem, count)
  if not entry.deleted then
    entry.object = builder.create(document.values(entry), parent, batch, stem, count)
    store.entries[entry.object.slot] = entry
    for _, child in ipairs(entry.children) do
      builder.create_entry(child, entry.object, batch)
    end
  end
end

---The same for a description that no file has a say in, which needs no entry.
---@param described retrace.Description
---@param parent retrace.Object?
---@param batch retrace.Batch
---@param stem string
---@param count integer
function builder.create_described(described, parent, batch, stem, count)
  local object = builder.create(described, parent, batch, stem, count)
  if next(described.components) then
    store.given[object.slot] = described.components
  end
  for _, child in ipairs(described.children or NO_CHILDREN) do
    local child_stem, child_count = origins.next(object.slot, "+child")
    builder.create_described(child, object, batch, child_stem, child_count)
  end
end

---@param object retrace.Object
---@param checked table<string, table>
local function attach_all(object, checked)
  local first = next(checked)
  if not first then
    return
  elseif not next(checked, first) then
    -- One component, as a bullet has, needs no list to sort.
    components.attach(object, registry.definitions[first], checked[first])
    return
  end
  local definitions = {}
  for name in next, checked do
    definitions[#definitions + 1] = registry.definitions[name]
  end
  table.sort(definitions, dispatch.runs_before)
  for _, definition in ipairs(definitions) do
    components.attach(object, definition, checked[definition.name])
  end
end

---@param batch retrace.Batch
function builder.attach(batch)
  local tweaked = document.current and document.current.by_origin
  if tweaked then
    spawned.apply(tweaked, batch)
  end
  for at = 1, #batch, 2 do
    attach_all(batch[at], batch[at + 1])
    -- From here on it is the list to start: components that `start` adds have started already.
    batch[at + 1] = store.components[batch[at].slot]
  end
end

---@param batch retrace.Batch
function builder.start(batch)
  for at = 1, #batch, 2 do
    for _, component in ipairs(batch[at + 1]) do
      components.start(component)
    end
  end
  -- Wherever `start` has put them, they are first drawn there.
  for at = 1, #batch, 2 do
    lifecycle.arrive(batch[at])
  end
end

return builder
