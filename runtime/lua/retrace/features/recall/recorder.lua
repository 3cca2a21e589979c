-- The world's History (recall/history.h), and its steps in a tick, a scene and a world rewind.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

native.include("recall/keyframe.h")
local C = native.C

local recorder = {}

---The `History *` that C functions take.
---@type any
recorder.history = nil

---@param world any the `World *`
function recorder.open(world)
  recorder.history = C.history_create(world)
end

local ending = native.new("RecallEnd")
local stats = native.new("HistoryStats")

---What `on_recall_end` is told.
---@alias retrace.RecallEnd {object: retrace.Object, seconds: number, motion: retrace.Vec}

---@param object retrace.Object
---@return retrace.RecallEnd?
local function end_playback(object)
  local component = store.components[object.slot].history
  local keeps_velocity = component ~= nil and component.keep_velocity
  if not C.history_stop_recall(recorder.history, object.slot, keeps_velocity, ending) then
    return nil
  end
  local motion = vec(ending.motion.x, ending.motion.y, ending.motion.z)
  return { object = object, seconds = ending.seconds, motion = motion }
end

---Disabled behaviours hear of it too, so that a mover that is switched on later makes no jump.
---@param ended retrace.RecallEnd
local function announce(ended)
  if store.is_alive(ended.object) then
    callbacks.notify_all(ended.object, "on_recall_end", ended.seconds, ended.motion)
  end
end

---Ends the object's Recall, and calls `on_recall_end`.
---@param object retrace.Object
---@return boolean was_recalling
function recorder.stop(object)
  local ended = end_playback(object)
  if ended then
    announce(ended)
  end
  return ended ~= nil
end

---Every Recall is ended before any script hears, so that none sees another half finished.
local function end_arrivals()
  local endings = {}
  for _, object in ipairs(store.objects_of(C.history_arrivals(recorder.history))) do
    local ended = end_playback(object)
    if ended then
      table.insert(endings, ended)
    end
  end
  for _, ended in ipairs(endings) do
    announce(ended)
  end
end

local is_scene_running = false

---Histories keep what a world rewind may need, for as long as the scene's settings say.
function recorder.follow_settings()
  local rewind = is_scene_running and settings.current.rewind
  C.history_allow_rewind(recorder.history, rewind and clock.ticks_in(rewind.seconds) + 1 or 0)
end

function recorder.start_scene()
  C.history_take_first_samples(recorder.history)
  is_scene_running = true
  recorder.follow_settings()
end

function recorder.end_scene()
  is_scene_running = false
  recorder.follow_settings()
end

function recorder.begin_tick()
  C.history_begin_tick(recorder.history)
end

local has_arrivals = false

---Moves each object that is being recalled a step back.
---@param required integer the flags that an object needs to run in this tick
function recorder.play(required)
  has_arrivals = C.history_play(recorder.history, required)
end

---Ends the Recalls that `play` has taken to their oldest sample.
function recorder.end_finished()
  if has_arrivals then
    end_arrivals()
  end
end

---@param required integer
function recorder.record(required)
  C.history_record(recorder.history, required)
end

---@param ticks integer how far the world has gone back
function recorder.rewind(ticks)
  C.history_rewind(recorder.history, ticks)
end

---@return integer bytes
---@return integer samples
function recorder.size()
  C.history_stats(recorder.history, stats)
  local bytes = tonumber(stats.bytes) --[[@as integer]]
  local samples = tonumber(stats.samples) --[[@as integer]]
  return bytes, samples
end

---@type retrace.Memory
recorder.memory = {
  modules = { recorder },
  save = function(snapshot)
    C.history_save(recorder.history, snapshot)
  end,
  load = function(snapshot)
    C.history_load(recorder.history, snapshot)
  end,
}

return recorder
