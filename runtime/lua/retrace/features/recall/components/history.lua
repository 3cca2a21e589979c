-- The `history` component: records an object's motion, so that it can be recalled.
local clock = require("retrace.core.sim.clock")
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local recorder = require("retrace.features.recall.recorder")
local store = require("retrace.core.store")

local C = native.C

local MOST_SECONDS = C.HISTORY_MAX_TICKS / clock.RATE
local MOST_SAMPLES = C.HISTORY_MAX_TICKS + 1

local settings = native.new("HistorySettings")

---@param slot integer
local function detach(slot)
  if store.has(slot, C.OBJECT_ALIVE + C.OBJECT_RECALLING) and not clock.is_rewinding then
    recorder.stop(store.objects[slot] --[[@as retrace.Object]])
  end
  C.history_detach(recorder.history, slot)
end

---@param slot integer
---@param values table
local function apply(slot, values)
  if not values.enabled then
    return detach(slot)
  end
  settings.max_ticks = math.floor(values.seconds * clock.RATE + 1e-6)
  settings.max_samples = MOST_SAMPLES
  if values.max_samples > 0 then
    settings.max_samples = math.min(values.max_samples, MOST_SAMPLES)
  end
  settings.interval = clock.ticks_in(values.interval)
  settings.min_distance = values.min_distance
  C.history_attach(recorder.history, slot, settings)
end

return core_component.define({
  name = "history",
  doc = "Records the object's motion, so that it can be recalled",
  properties = {
    seconds = {
      default = 20,
      min = 0,
      max = MOST_SECONDS,
      doc = "How much motion is kept; time at rest does not count",
    },
    max_samples = { type = "integer", min = 0, doc = "The most samples kept; 0 sets no limit" },
    interval = {
      default = 0,
      min = 0,
      max = MOST_SECONDS,
      doc = "Seconds of motion between samples; 0 samples every tick",
    },
    min_distance = { default = 0, min = 0, doc = "Pixels between samples" },
    keep_velocity = {
      default = false,
      doc = "After a Recall, resume with the velocity of that moment instead of at rest",
    },
  },
  apply = apply,
  detach = detach,
})
