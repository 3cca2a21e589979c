-- One keyframe: all that play can reach at the end of a tick, from which the scene goes on exactly.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local ffi = require("ffi")
local heap = require("retrace.core.heap")
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local registry = require("retrace.core.objects.registry")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

native.include("base/snapshot.h")
local C = native.C

---@class retrace.Keyframe
---@field tick integer
---@field image retrace.HeapImage
---@field bytes integer what it keeps in Lua's heap, and the keyframe before it does not
---@field snapshots table<retrace.Memory, any> the `Snapshot *` of each feature that has a C side
---@field mirrored retrace.Component[] the core components that were on living objects
---@field shared table<string, retrace.Shared>
---@field is_needed? boolean play cannot reach it from the keyframe before
---@field played? number how long the scene's ticks had taken by then, in seconds
---@field number? integer in the order of taking

local keyframe = {}

local SLOT_BYTES = 8

---@return retrace.Component[]
local function core_components()
  local found = {}
  for _, object in ipairs(store.all()) do
    for _, component in ipairs(store.components[object.slot]) do
      found[#found + 1] = components.definition_of(component).core and component or nil
    end
  end
  return found
end

---@return retrace.HeapRoots
local function roots()
  local found = { flat = { modules.loaded }, deep = { _G }, modules = {}, stops = {} }
  for _, memory in ipairs(state.memories) do
    tables.append(found.modules, memory.modules or {})
    tables.append(found.flat, memory.flat or {})
    tables.append(found.stops, memory.caches or {})
  end
  for _, part in pairs(state.tables) do
    table.insert(found.deep, part.values)
  end
  for _, module in pairs(modules.loaded) do
    table.insert(found.deep, module.value)
  end
  for _, definition in pairs(registry.definitions) do
    found.deep[#found.deep + 1] = definition.class
  end
  tables.append(found.deep, shared.holders())
  tables.append(found.flat, shared.declarations())
  return found
end

---Works out its `bytes`, when it has a new keyframe before it.
---@param taken retrace.Keyframe
---@param earlier? retrace.Keyframe
function keyframe.weigh(taken, earlier)
  local image_bytes = heap.bytes_beyond(taken.image, earlier and earlier.image)
  taken.bytes = image_bytes + #taken.mirrored * SLOT_BYTES
end

---@param earlier? retrace.Keyframe one to share what is the same with
---@return retrace.Keyframe?
---@return thread? # in its place, a coroutine that has yet to end
function keyframe.take(earlier)
  local image = heap.capture(roots(), earlier and earlier.image)
  if image.coroutine then
    return nil, image.coroutine
  end
  local snapshots = {}
  for _, memory in ipairs(state.memories) do
    if memory.save then
      local snapshot = C.snapshot_create(earlier and earlier.snapshots[memory])
      snapshots[memory] = ffi.gc(snapshot, C.snapshot_destroy)
      memory.save(snapshot)
    end
  end
  local taken = {
    tick = clock.tick,
    image = image,
    bytes = 0,
    snapshots = snapshots,
    mirrored = core_components(),
    shared = tables.copy(shared.tables),
  }
  keyframe.weigh(taken, earlier)
  return taken
end

---Frees its C side now, since the collector does not know how large that is.
---@param taken retrace.Keyframe
function keyframe.release(taken)
  for _, snapshot in pairs(taken.snapshots) do
    C.snapshot_destroy(ffi.gc(snapshot, nil))
  end
  taken.snapshots = {}
end

---@param taken retrace.Keyframe
local function put_back(taken)
  heap.restore(taken.image)
  for _, memory in ipairs(state.memories) do
    if memory.load then
      C.snapshot_begin_reading(taken.snapshots[memory])
      memory.load(taken.snapshots[memory])
    end
  end
end

---Takes the core components that differ from the keyframe's out of their features' mirrors.
---@param taken retrace.Keyframe
---@return retrace.Component[] entering those to put in, once the rest is back
local function leave_mirrors(taken)
  local differs, now, entering = heap.differences(taken.image), core_components(), {}
  local is_leaving = {}
  for _, component in ipairs(now) do
    is_leaving[component] = true
  end
  for _, component in ipairs(taken.mirrored) do
    -- The component itself changes when it gives up values that it shared.
    local is_same = is_leaving[component]
      and not (differs[component] or differs[components.values(component)])
    if is_same then
      is_leaving[component] = false
    else
      entering[#entering + 1] = component
    end
  end
  for _, component in ipairs(now) do
    if is_leaving[component] then
      components.leave(component)
    end
  end
  return entering
end

---The document is not in a keyframe, since a designer's tweaks must outlast a seek.
local function relink_entries()
  if document.current then
    document.each_entry(document.current, function(entry)
      entry.object = nil
    end)
  end
  for slot, entry in ipairs(store.entries) do
    local page = store.pages[slot]
    entry = page and page.entries and document.entry_at(slot) or entry
    if entry then
      entry.object = store.objects[slot] or nil
    end
  end
end

---@param taken retrace.Keyframe
function keyframe.restore(taken)
  local revision = store.revision
  callbacks.muted(function()
    local entering = leave_mirrors(taken)
    put_back(taken)
    for _, component in ipairs(entering) do
      components.enter(component)
    end
    if entering[1] then
      put_back(taken) -- entering has touched what the keyframe has exactly, such as bodies
    end
  end)
  store.revision = revision + 1
  relink_entries()
  shared.reset(taken.shared)
  registry.follow_modules()
end

return keyframe
