-- Makes, and keeps up to date, the objects that come with a map.
--
-- Its bodies, and the parts that draw its upper layers, are children of the map's object. They hold
-- no play state, so any change remakes them. Spawned objects stand alone and are listed in the
-- component's state; when the map is edited, only what differs is applied to them.
local authoring = require("retrace.scene.authoring")
local builder = require("retrace.scene.builder")
local components = require("retrace.core.objects.components")
local core_component = require("retrace.core.objects.core_component")
local document = require("retrace.scene.document")
local ffi = require("ffi")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local solids = require("retrace.features.tilemap.solids")
local spawns = require("retrace.features.tilemap.spawns")
local store = require("retrace.core.store")

local C = native.C

---A `tilemap` component that is showing a map.
---@class retrace.ShownMap
---@field owner retrace.Object
---@field values table
---@field source retrace.Map as its files have it
---@field map retrace.Map with the cells that play has changed
---@field mirrored? retrace.TileChanges the version of those that `map` has
---@field bodies? table<integer, retrace.LayerBodies> by layer, once they have been looked for
---@field late_chunks? retrace.MapChunk[] since a reload: those whose bodies a rewind has left behind
---@field is_being_set? boolean by a script, which may run while the world rewinds
---@field change_count? integer for the watchdog
---@field warned table<string, true>

---@class retrace.MapPlan
---@field spawns retrace.MapSpawn[]
---@field solids retrace.Description[]

local population = {}

local NOTHING = { spawns = {}, solids = {} }

---@param map retrace.Map
---@param values table the component's
---@param owner retrace.Object?
---@return retrace.MapPlan?
---@return string? problem
function population.plan(map, values, owner)
  ---@type retrace.MapSpawn[]?, retrace.Description[]?, string?
  local list, bodies, problem = {}, {}, nil
  if values.objects then
    list, problem = spawns.plan(map, owner)
  end
  if not list then
    return nil, problem
  end
  local spawned, count = {}, 0
  for _, spawn in ipairs(list) do
    spawned[spawn.source], count = true, count + spawn.described.size
  end
  if values.solid then
    bodies, problem = solids.plan(map, values.objects and spawned or nil)
  end
  count = count + #(bodies or {}) + #map.layers
  if owner and store.world.held_count + count > store.world.limit then
    return nil, map.file .. ": " .. lifecycle.pool_is_full(count)
  end
  return bodies and { spawns = list, solids = bodies }, problem
end

---Cuts the layers into runs that are drawn together. A run ends after a layer that spawns, so that
---what Tiled shows above those objects stays above them, and where the `layer` property changes.
---@param map retrace.Map
---@param plan retrace.MapPlan
---@return {first: integer, last: integer, layer: integer?}[] runs the first is the owner's to draw
local function runs_of(map, plan)
  local ends_run = {}
  for _, spawn in ipairs(plan.spawns) do
    ends_run[spawn.source.layer.index] = true
  end
  local runs = { { first = 1, last = 0 } }
  for index, layer in ipairs(map.layers) do
    local depth = tonumber(layer.properties.layer)
    depth = depth and math.abs(depth) <= 1e9 and math.floor(depth) or nil
    if ends_run[index - 1] or depth ~= runs[#runs].layer then
      runs[#runs + 1] = { first = index, layer = depth }
    end
    runs[#runs].last = index
  end
  return runs
end

---@param map retrace.Map
---@param run {first: integer, last: integer}
---@return boolean
local function shows_something(map, run)
  for index = run.first, run.last do
    local layer = map.layers[index]
    local is_painted = layer.data.kind == C.TILED_TILE_LAYER or layer.data.image >= 0
    for _, object in ipairs(layer.objects) do
      is_painted = is_painted or object.data.cell ~= 0 or object.data.shape == C.TILED_TEXT
    end
    if is_painted and layer.data.visible then
      return true
    end
  end
  return false
end

---@param described retrace.Description
---@return string # its label as an origin
local function label_of(described)
  local role = described.solid_role
  if not role then
    return "@layers"
  end
  return role.is_of_objects and "@solid" or "~"
end

---@param described retrace.Description
---@param owner retrace.Object
---@param batch retrace.Batch
---@return retrace.Object
function population.create_part(described, owner, batch)
  local entry = document.new_entry(described)
  builder.create_entry(entry, owner, batch, origins.next(owner.slot, label_of(described)))
  return entry.object
end

---@param spawn retrace.MapSpawn
---@param owner retrace.Object
---@param batch retrace.Batch
---@return retrace.Object
local function create_spawn(spawn, owner, batch)
  local entry = document.new_entry(spawn.described)
  local tally = origins.tally(owner.slot, "@" .. spawn.source.key)
  tally.count = 1
  builder.create_entry(entry, nil, batch, tally.stem, 1)
  return entry.object
end

---@param owner retrace.Object
local function destroy_parts(owner)
  for label, tally in pairs(origins.tallies(owner.slot) or {}) do
    if label == "~" or label:find("^@%a") then
      tally.count = 0
    end
  end
  for _, child in ipairs(owner.children) do
    if child:has_tag(solids.TAG) or store.components[child.slot].map_part then
      lifecycle.destroy(child)
    end
  end
end

---Spawns an object, or brings the one from an earlier version of the map up to date. One that play
---has destroyed stays so.
---@param spawn retrace.MapSpawn
---@param old retrace.Object?
---@param owner retrace.Object
---@param batch retrace.Batch
---@return retrace.Object
local function renew(spawn, old, owner, batch)
  local entry = old and store.is_alive(old) and document.entry_of(old)
  if old and entry and entry.base.prefab ~= spawn.described.prefab then
    lifecycle.destroy(old)
    old = nil
  elseif old and entry then
    local before = document.values(entry)
    entry.base = spawn.described
    authoring.apply_difference(old, before, document.values(entry))
  end
  return old or create_spawn(spawn, owner, batch)
end

---Points object properties at the objects that they refer to in Tiled.
---@param map retrace.Map
---@param spawn retrace.MapSpawn
---@param spawned table<string, retrace.Object>
local function link(map, spawn, spawned)
  local object = spawned[spawn.source.key]
  for _, each in ipairs(store.is_alive(object) and spawn.links or {}) do
    local component = store.components[object.slot][each.component]
    local name = ffi.string(map.objects[each.key].data.name)
    if component and each.field.type == "object" then
      local other = spawned[each.key] or components.find_object(name, object)
      components.write(component, each.field.name, other)
    end
  end
end

---Makes the map's parts and its spawned objects, in the order in which Tiled draws them.
---@param owner retrace.Object
---@param map retrace.Map
---@param plan retrace.MapPlan
---@param kept table<string, retrace.Object> what an earlier version of the map spawned
---@param batch retrace.Batch
---@return table<string, retrace.Object> spawned
---@return integer own_layers how many layers the owner draws itself
local function create_layers(owner, map, plan, kept, batch)
  local runs, spawned, done = runs_of(map, plan), {}, 0
  for at, run in ipairs(runs) do
    if at > 1 and shows_something(map, run) then
      local part = { map_part = { first_layer = run.first, last_layer = run.last } }
      local described = spawns.check({ layer = run.layer or owner.layer, components = part })
      population.create_part(assert(described), owner, batch)
    end
    while done < #plan.spawns and plan.spawns[done + 1].source.layer.index <= run.last do
      done = done + 1
      local key = plan.spawns[done].source.key
      spawned[key] = renew(plan.spawns[done], kept[key], owner, batch)
    end
  end
  return spawned, runs[1].last
end

---Makes the world match a plan. The new objects have their components, and have yet to start.
---@param owner retrace.Object
---@param map retrace.Map? nil takes everything away
---@param plan retrace.MapPlan?
---@param keeps_objects boolean whether this is another version of the map that spawned them
---@return retrace.Batch
function population.build(owner, map, plan, keeps_objects)
  plan = plan or NOTHING
  local component, batch = store.components[owner.slot].tilemap, {}
  local before, spawned, own_layers = core_component.values(component).spawned or {}, {}, 0
  destroy_parts(owner)
  if map then
    spawned, own_layers = create_layers(owner, map, plan, keeps_objects and before or {}, batch)
  end
  for _, described in ipairs(plan.solids) do
    population.create_part(described, owner, batch)
  end
  for key, old in pairs(before) do
    if not rawequal(spawned[key], old) then
      lifecycle.destroy(old)
    end
  end
  builder.attach(batch)
  for _, spawn in ipairs(plan.spawns) do
    link(map --[[@as retrace.Map]], spawn, spawned)
  end
  core_component.write(component, "spawned", spawned)
  core_component.write(component, "own_layers", own_layers)
  return batch
end

---Looks again for the objects that a component names and has not found.
---@param component retrace.Component
local function link_names(component)
  local definition, values = components.definition_of(component), components.values(component)
  for _, field in ipairs(definition.schema.fields) do
    local is_unset = field.type == "object" and not rawget(values, field.name)
    local name = is_unset and document.properties(component.object, definition.name)[field.name]
    if type(name) == "string" then
      components.write(component, field.name, components.find_object(name, component.object))
    end
  end
end

---Gives the scene's objects those that they name, which did not exist when they were made.
function population.link_scene()
  document.each_entry(document.current --[[@as retrace.Document]], function(entry)
    local object = entry.object
    if object and store.is_alive(object) then
      for _, component in ipairs(store.components[object.slot]) do
        link_names(component)
      end
    end
  end)
end

return population
