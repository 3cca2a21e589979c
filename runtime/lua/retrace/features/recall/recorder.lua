-- Joins the world's History (recall/history.h) to the tick, to scene changes and to world rewind.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local hooks = require("retrace.base.hooks")
local native = require("retrace.base.native")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

native.include("recall/history.h")
local C = native.C

local recorder = {}

---The `History *` that C functions take.
recorder.history = C.history_create(store.world)

local history = recorder.history
local ending = native.new("RecallEnd")
local stats = native.new("HistoryStats")

---What `on_recall_end` is told.
---@alias retrace.RecallEnd {object: retrace.Object, seconds: number, motion: retrace.Vec}

---@param object retrace.Object
---@return retrace.RecallEnd?
local function end_playback(object)
  local component = store.components[object.slot].history
  local keeps_velocity = component ~= nil and component.keep_velocity
  if not C.history_stop_recall(history, object.slot, keeps_velocity, ending) then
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
  for _, object in ipairs(store.objects_of(C.history_arrivals(history))) do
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

local function follow_rewind_setting()
  local rewind = is_scene_running and settings.current.rewind
  C.history_allow_rewind(history, rewind and clock.ticks_in(rewind.seconds) + 1 or 0)
end

hooks.on("tick_begin", function()
  C.history_begin_tick(history)
end, 100)

local has_arrivals = false

hooks.on("recall", function(required)
  has_arrivals = C.history_play(history, required)
end)

-- After the physics step, so that riders are carried on the last tick too.
hooks.on("physics", function()
  if has_arrivals then
    end_arrivals()
  end
end, 100)

hooks.on("record", function(required)
  C.history_record(history, required)
end)

hooks.on("scene_started", function()
  C.history_take_first_samples(history)
  is_scene_running = true
  follow_rewind_setting()
end)

hooks.on("scene_ending", function()
  is_scene_running = false
  follow_rewind_setting()
end)

hooks.on("settings", follow_rewind_setting)

hooks.on("rewound", function(ticks)
  C.history_rewind(history, ticks)
end, -100)

hooks.on("stats", function(figures)
  C.history_stats(history, stats)
  figures.history_bytes, figures.history_samples = tonumber(stats.bytes), tonumber(stats.samples)
end)

return recorder
