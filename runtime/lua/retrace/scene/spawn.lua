-- `rt.spawn`. A mistake in the description raises before anything is made.
local builder = require("retrace.scene.builder")
local callbacks = require("retrace.core.objects.callbacks")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local index = require("retrace.core.store.index")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local new_table = require("table.new")
local origins = require("retrace.core.objects.origins")
local phase = require("retrace.core.sim.phase")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local raise = require("retrace.base.raise")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")
local wording = require("retrace.base.wording")

local C = native.C

local SPAWN_KEYS = { parent = true }

---@param problem retrace.Problem?
local function refuse(problem)
  if problem then
    raise("spawn: %s", sources.explain(problem))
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
    height = height + 1
    slot = store.families[slot].parent
  end
  if height > C.WORLD_MAX_DEPTH then
    return description.TOO_DEEP
  end
  return nil
end

---@param described retrace.Description what is to be made
---@param parent any
local function require_room(described, parent)
  if store.world.held_count + described.size > store.world.limit then
    raise("spawn: %s", lifecycle.pool_is_full(described.size))
  end
  local message = parent and parent_problem(parent, described.height)
  if message then
    raise("spawn: %s", message)
  end
end

---The commonest kind, a bullet or a spark, is made without merging its whole description.
---@param described retrace.Description
---@param prefab retrace.Description
---@param parent any
---@param batch retrace.Batch
local function create_childless(described, prefab, parent, batch)
  local merged = description.merge_components(prefab.components, described.components)
  ---@type retrace.Layer
  local values = prefab
  if merged ~= prefab.components then
    values = { fields = prefab.fields, components = merged }
  end
  if not values.is_sound then
    refuse(plans.components_problem(values))
    values.is_sound = true
  end
  require_room(prefab, parent)
  local object = builder.create(values, parent, batch, origins.next_spawn(described.prefab))
  builder.set_fields(object.slot, described.fields)
  store.entries[object.slot] = document.spawned_entry(object, described, prefab)
end

---@param described retrace.Description
---@param parent any
---@param batch retrace.Batch
local function create_tree(described, parent, batch)
  local resolved, problem = prefabs.resolve(described)
  if not resolved then
    return refuse(problem)
  end
  require_room(resolved, parent)
  -- A prefab or a tree may name its own parts, which do not exist yet.
  if resolved == described and resolved.size == 1 then
    refuse(plans.components_problem(resolved, index.names.rosters))
  else
    refuse(plans.merged_problem({ resolved }))
  end
  if resolved == described then
    builder.create_described(resolved, parent, batch, origins.next_spawn(nil))
  else
    local entry = document.new_entry(resolved)
    builder.create_entry(entry, parent, batch, origins.next_spawn(described.prefab))
  end
end

---@param raw table
---@return retrace.Object
return function(raw)
  phase.require_simulating()
  local described, problem = description.check(raw, SPAWN_KEYS)
  refuse(problem)
  ---@cast described retrace.Description
  local parent = raw.parent
  if type(parent) == "string" then
    parent = index.names:first(parent) or parent -- an unknown name is refused later
  end
  local prefab = prefabs.loaded[described.prefab]
  local batch = new_table(3, 0)
  if prefab and not (prefab.children or described.children) then
    create_childless(described, prefab, parent, batch)
  else
    create_tree(described, parent, batch)
  end
  builder.attach(batch)
  builder.start(batch)
  callbacks.surface_faults()
  return batch[1]
end
