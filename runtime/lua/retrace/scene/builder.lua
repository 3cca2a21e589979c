-- Makes objects from descriptions and entries. All of a batch exist before any gets its components,
-- and all have them before any starts, so they can refer to each other.
local apart = require("retrace.base.apart")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local keys = require("retrace.base.keys")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local packing = require("retrace.scene.packing")
local spawned = require("retrace.scene.spawned")
local store = require("retrace.core.store")
local unrolled = require("retrace.base.unrolled")
local wording = require("retrace.base.wording")

local C = native.C

---Objects being made, each followed by the checked components that it is to get.
---@alias retrace.Batch any[]

local builder = {}

local NO_CHILDREN = {}

---Why something cannot be spawned under this parent, or nil.
---@param parent any
---@param height integer of what is to be spawned
---@return string?
function builder.parent_problem(parent, height)
  if not (store.is_object(parent) and store.is_alive(parent)) then
    return "parent: " .. wording.expected("a living object", parent)
  end
  local slot = store.families[parent.slot].parent
  while slot ~= 0 do
    height = height + 1
    slot = store.families[slot].parent
  end
  return height >= C.WORLD_MAX_DEPTH and description.TOO_DEEP or nil
end

---Makes one object, with no fields of its own and no components yet.
---@param parent retrace.Object?
---@param stem string the two parts of its origin
---@param count integer
---@return retrace.Object
function builder.create_bare(parent, stem, count)
  local object = lifecycle.create(stem, count)
  if parent then
    C.world_set_parent(store.world, object.slot, parent.slot)
  end
  return object
end

---@param values retrace.Layer
---@param parent retrace.Object?
---@param batch retrace.Batch
---@param stem string
---@param count integer
---@return retrace.Object
local function create(values, parent, batch, stem, count)
  local object, length = builder.create_bare(parent, stem, count), #batch
  fields.initialize(values.fields, object.slot)
  batch[length + 1], batch[length + 2] = object, values.components
  return object
end

local create_entries = unrolled.list(function(entry, _, parent, batch)
  apart(builder.create_entry, entry, parent, batch)
end)

---Makes the objects of an entry and its children, with no components yet.
---@param entry retrace.Entry
---@param parent retrace.Object?
---@param batch retrace.Batch
---@param stem? string the two parts of its origin, unless it is a node of the scene or of its parent
---@param count? integer
function builder.create_entry(entry, parent, batch, stem, count)
  if not stem then
    stem, count = origins.next_node(parent and parent.slot or 0, entry.base)
    count = entry.saved_count or count
  end
  ---@cast count integer
  entry.object = nil
  if entry.is_in_scene then
    entry.key = origins.join(stem, count)
  end
  if not entry.deleted then
    entry.object = create(document.starting_values(entry), parent, batch, stem, count)
    store.entries[entry.object.slot] = entry
    create_entries(document.children_of(entry), entry.object, batch)
  end
  if not origins.loading then -- a save is about to be compared with the description
    packing.pack(entry)
  end
end

local create_all_described = unrolled.list(function(described, _, parent, batch)
  local stem, count = origins.next(parent.slot, origins.CHILD_LABEL)
  apart(builder.create_described, described, parent, batch, stem, count)
end)

---The same for a description that no file has a say in, which needs no entry.
---@param described retrace.Description
---@param parent retrace.Object?
---@param batch retrace.Batch
---@param stem string
---@param count integer
function builder.create_described(described, parent, batch, stem, count)
  local object = create(described, parent, batch, stem, count)
  if keys.count(described.components) > 0 then
    store.given[object.slot] = described.components
  end
  create_all_described(described.children or NO_CHILDREN, object, batch)
end

---@param batch retrace.Batch
function builder.attach(batch)
  local scene = document.current
  if scene and scene.by_origin then
    spawned.apply(scene, batch)
  end
  for at = 1, #batch, 2 do
    components.attach_all(batch[at], batch[at + 1])
    -- From here on it is the list to start: components that `start` adds have started already.
    batch[at + 1] = store.components[batch[at].slot]
  end
end

---@param batch retrace.Batch
function builder.start(batch)
  for at = 1, #batch, 2 do
    components.start_all(batch[at + 1])
  end
  -- Wherever `start` has put them, they are first drawn there.
  for at = 1, #batch, 2 do
    lifecycle.arrive(batch[at])
  end
end

return builder
