-- Makes objects from descriptions and entries. All of a batch exist before any gets its components,
-- and all have them before any starts, so they can refer to each other.
local callbacks = require("retrace.sim.callbacks")
local components = require("retrace.world.components")
local description = require("retrace.scene.description")
local dispatch = require("retrace.sim.dispatch")
local document = require("retrace.scene.document")
local fields = require("retrace.world.fields")
local index = require("retrace.world.index")
local language = require("retrace.base.language")
local lifecycle = require("retrace.world.lifecycle")
local native = require("retrace.native")
local phase = require("retrace.sim.phase")
local prefabs = require("retrace.scene.prefabs")
local raise = require("retrace.base.raise")
local registry = require("retrace.world.registry")
local schema = require("retrace.schema.schema")
local sources = require("retrace.project.sources")
local store = require("retrace.world.store")
local wording = require("retrace.base.wording")

local C, world = native.C, store.world

---Objects being made, each followed by the checked components that it is to get.
---@alias retrace.Batch any[]

local next = language.interpret_this_file()

local builder = {}

local SPAWN_KEYS = { parent = true }
local NO_CHILDREN = {}

---@param values retrace.Layer
---@param parent retrace.Object?
---@param batch retrace.Batch
---@return retrace.Object
local function create(values, parent, batch)
  local object = lifecycle.create()
  local slot = object.slot
  if parent then
    C.world_set_parent(world, slot, parent.slot)
  end
  for key, value in next, values.fields do
    fields.set[key](slot, schema.value_of(value))
  end
  batch[#batch + 1] = object
  batch[#batch + 1] = values.components
  return object
end

---Makes the objects of an entry and its children, with no components yet.
---@param entry retrace.Entry
---@param parent retrace.Object?
---@param batch retrace.Batch
function builder.create_entry(entry, parent, batch)
  entry.object = nil
  if not entry.deleted then
    entry.object = create(document.values(entry), parent, batch)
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
local function create_described(described, parent, batch)
  local object = create(described, parent, batch)
  store.given[object.slot] = next(described.components) and described.components or false
  for _, child in ipairs(described.children or NO_CHILDREN) do
    create_described(child, object, batch)
  end
end

---@param object retrace.Object
---@param checked table<string, table>
local function attach_all(object, checked)
  local first = next(checked)
  if first and not next(checked, first) then
    components.attach(object, registry.definitions[first], checked[first])
  elseif first then
    local definitions = {}
    for name in next, checked do
      definitions[#definitions + 1] = registry.definitions[name]
    end
    table.sort(definitions, dispatch.runs_before)
    for _, definition in ipairs(definitions) do
      components.attach(object, definition, checked[definition.name])
    end
  end
end

---@param batch retrace.Batch
function builder.attach(batch)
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
    if store.is_alive(batch[at]) then
      C.world_note_arrival(world, batch[at].slot)
    end
  end
end

---@param parent any
---@param height integer of what is to be spawned
---@return string?
local function parent_problem(parent, height)
  if not (store.is_object(parent) and store.is_alive(parent)) then
    return "parent: " .. wording.expected("a living object", parent)
  end
  local slot = parent.slot
  while slot ~= 0 do
    height, slot = height + 1, world.family[slot].parent
  end
  return height > C.WORLD_MAX_DEPTH and description.TOO_DEEP or nil
end

---@param raw any
---@return retrace.Description? resolved
---@return retrace.Problem?
local function check_spawn(raw)
  local described, problem = description.check(raw, SPAWN_KEYS)
  if not described then
    return nil, problem
  end
  local resolved
  resolved, problem = prefabs.resolve(described)
  if not resolved then
    return nil, problem
  elseif world.held_count + resolved.size > world.limit then
    return nil, sources.problem(lifecycle.pool_is_full(resolved.size))
  end
  -- A prefab or a tree may name its own parts, which do not exist yet.
  local is_simple = resolved == described and resolved.size == 1
  problem = document.merged_problem({ resolved }, is_simple and index.names.rosters or nil)
  return not problem and resolved or nil, problem
end

---`rt.spawn`. A mistake in the description raises, and nothing is made.
---@param raw table
---@return retrace.Object
function builder.spawn(raw)
  phase.require_simulating()
  local resolved, problem = check_spawn(raw)
  if not resolved then
    return raise("spawn: %s", sources.explain(problem --[[@as retrace.Problem]])) --[[@as any]]
  end
  local parent = type(raw.parent) == "string" and index.names:first(raw.parent) or raw.parent
  local message = parent and parent_problem(parent, resolved.height)
  if message then
    raise("spawn: %s", message)
  end
  local batch = {}
  if resolved.written then
    builder.create_entry(document.new_entry(resolved), parent, batch)
  else
    create_described(resolved, parent, batch)
  end
  builder.attach(batch)
  builder.start(batch)
  callbacks.surface_faults()
  return batch[1]
end

return builder
