-- `rt.spawn`. A mistake in the description raises before anything is made.
local apart = require("retrace.base.apart")
local builder = require("retrace.scene.builder")
local callbacks = require("retrace.core.objects.callbacks")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local index = require("retrace.core.store.index")
local lifecycle = require("retrace.core.objects.lifecycle")
local new_table = require("table.new")
local origins = require("retrace.core.objects.origins")
local phase = require("retrace.core.sim.phase")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local raise = require("retrace.base.raise")
local recipes = require("retrace.scene.recipes")
local sources = require("retrace.project.sources")
local spawned = require("retrace.scene.spawned")
local store = require("retrace.core.store")

local SPAWN_KEYS = { parent = true }

---@param problem retrace.Problem?
local function refuse(problem)
  if problem then
    raise("spawn: %s", sources.explain(problem))
  end
end

---@param described retrace.Description what is to be made
---@param parent any
local function require_room(described, parent)
  if store.world.held_count + described.size > store.world.limit then
    raise("spawn: %s", lifecycle.pool_is_full(described.size))
  end
  local message = parent and builder.parent_problem(parent, described.height)
  if message then
    raise("spawn: %s", message)
  end
end

---Makes the objects of any description, with no components yet.
---@param described retrace.Description
---@param parent any
---@return retrace.Batch
local function create_tree(described, parent)
  if type(parent) == "string" then
    parent = index.names:first(parent) or parent -- an unknown name is refused below
  end
  local resolved, problem = prefabs.resolve(described)
  refuse(problem)
  ---@cast resolved retrace.Description
  require_room(resolved, parent)
  -- A prefab or a tree may name its own parts, which do not exist yet.
  if resolved == described and resolved.size == 1 then
    refuse(plans.components_problem(resolved, index.names.rosters))
  else
    refuse(plans.spawn_problem(resolved))
  end
  local batch = new_table(2 * resolved.size, 0)
  if resolved == described then
    apart(builder.create_described, resolved, parent, batch, origins.next_spawn(nil))
  else
    local entry = document.new_entry(resolved)
    apart(builder.create_entry, entry, parent, batch, origins.next_spawn(described.prefab))
  end
  return batch
end

---@param raw table
---@return retrace.Object
local function spawn_tree(raw)
  local described, problem = apart(description.check, raw, SPAWN_KEYS)
  refuse(problem)
  local batch = apart(create_tree, described, raw.parent)
  builder.attach(batch)
  builder.start(batch)
  return batch[1]
end

---@param raw table
---@return retrace.Object
local function spawn(raw)
  phase.require_simulating()
  local scene = document.current
  local may_be_tweaked = scene and scene.by_origin and spawned.may_be_tweaked(scene, raw)
  local object = not may_be_tweaked and recipes.make(raw) or spawn_tree(raw)
  callbacks.surface_faults()
  return object
end

-- No trace that begins inside a function with `...` follows its return. One that did could go on to
-- compile the script's loop of spawns a turn at a time, in thousands of traces.
---@param ... table the description
---@return retrace.Object
return function(...)
  return (spawn(...))
end
