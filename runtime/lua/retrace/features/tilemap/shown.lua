-- The maps that are in the world now, and what happens when they or their files change.
local assets = require("retrace.project.assets")
local authoring = require("retrace.scene.authoring")
local builder = require("retrace.scene.builder")
local changes = require("retrace.features.tilemap.changes")
local chunk_bodies = require("retrace.features.tilemap.chunk_bodies")
local clock = require("retrace.core.sim.clock")
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local lifecycle = require("retrace.core.objects.lifecycle")
local log = require("retrace.base.log")
local maps = require("retrace.features.tilemap.maps")
local population = require("retrace.features.tilemap.population")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

local shown = {}

---@type table<integer, retrace.ShownMap>
shown.by_slot = {}

---@return retrace.ShownMap[]
local function in_spawn_order()
  local owners, list = {}, {}
  for _, each in next, shown.by_slot do
    owners[each.owner] = store.is_alive(each.owner) and each or nil
  end
  for _, each in pairs(owners) do
    list[#list + 1] = each
  end
  return list
end

---Makes a map's objects as its file has them, and then the bodies of the cells that play has changed.
---@param each retrace.ShownMap
---@param source retrace.Map
---@param plan retrace.MapPlan?
---@param keeps_objects boolean
---@return retrace.Batch to start
local function build(each, source, plan, keeps_objects)
  local changed = changes.mirror_afresh(each, source)
  local batch = population.build(each.owner, source, plan, keeps_objects)
  each.bodies = nil
  chunk_bodies.refresh(each, changed)
  return batch
end

---Brings a map's cells up to date with its state. Its bodies follow, unless they are being put back.
---@param each retrace.ShownMap
---@param is_restored boolean by a rewind or a keyframe
function shown.follow_changes(each, is_restored)
  local changed = changes.mirror(each)
  if is_restored then
    each.bodies = nil
    tables.append(each.late_chunks or {}, changed)
  elseif each.values.spawned then
    chunk_bodies.refresh(each, changed)
  end
end

---Makes the objects of a component's map, or takes them away if it shows none.
---@param slot integer
---@param keeps_objects boolean
---@return retrace.Batch to start
function shown.populate(slot, keeps_objects)
  local each = shown.by_slot[slot]
  if not each then
    return population.build(store.objects[slot] --[[@as retrace.Object]], nil, nil, keeps_objects)
  end
  local plan, problem = population.plan(each.source, each.values, each.owner)
  if problem then
    faults.report({ message = problem })
  end
  return build(each, each.source, plan, keeps_objects)
end

---@param file string
---@return string? problem
local function reload(file)
  local map, problem = maps.load(file)
  for _, each in ipairs(map and in_spawn_order() or {}) do
    if each.source.file == file and each.source ~= map then
      local plan, refusal = population.plan(map --[[@as retrace.Map]], each.values, each.owner)
      if not plan then
        maps.known[file] = each.source
        return refusal
      end
      each.late_chunks = {}
      authoring.permanently(function()
        builder.start(build(each, map --[[@as retrace.Map]], plan, true))
      end)
      if not sources.accepted[file] then -- or the scene's own reload says so
        log.note("reloaded " .. file)
      end
      hooks.emit("map_reloaded", file)
    end
  end
  return problem
end

---Reloads the maps that use any of these files.
---@param changed string[] project paths
function shown.reload_users(changed)
  for file, uses in pairs(maps.uses) do
    -- A map that was refused may have been waiting for a script or a prefab.
    local is_affected = faults.notices[file] ~= nil
    for _, other in ipairs(changed) do
      is_affected = is_affected or uses[other] or other:find("%.tiled%-project$")
    end
    if is_affected and maps.known[file] then
      assets.report(file, reload(file), true)
    end
  end
end

---Adds what the scene's maps spawn to its objects, which have yet to start.
---@param batch retrace.Batch
function shown.populate_scene(batch)
  local list = in_spawn_order()
  for _, each in ipairs(list) do
    local made = shown.populate(each.owner.slot, false)
    table.move(made, 1, #made, #batch + 1, batch)
  end
  if list[1] then
    population.link_scene()
  end
end

---Says again which files the maps use, since the first scene is read before the watcher starts.
function shown.announce_files()
  for _, each in next, shown.by_slot do
    for file in next, maps.uses[each.map.file] do
      hooks.emit("file_used", file)
    end
  end
end

---A reload makes new bodies, which a rewind to before it knows nothing of.
local function mend_bodies()
  for _, each in next, shown.by_slot do
    local late = each.late_chunks
    if late and late[1] and store.is_alive(each.owner) and not clock.is_rewinding then
      each.late_chunks = {}
      chunk_bodies.refresh(each, late)
    end
  end
end

---What a map has spawned goes with it.
local function destroy_orphans()
  local doomed
  for _, each in next, shown.by_slot do
    if not store.is_alive(each.owner) and not clock.is_rewinding then
      doomed = doomed or {}
      for _, object in next, each.values.spawned or {} do
        doomed[object] = true
      end
    end
  end
  if doomed then
    for object in pairs(doomed) do
      lifecycle.destroy(object)
    end
  end
end

function shown.end_tick()
  mend_bodies()
  destroy_orphans()
end

return shown
