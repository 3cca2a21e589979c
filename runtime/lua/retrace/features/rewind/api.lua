-- rt.rewind: runs the whole world backwards, in a scene that has `rewind`.
local clock = require("retrace.core.sim.clock")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local timeline = require("retrace.features.rewind.timeline")
local wording = require("retrace.base.wording")

---@class retrace.rewind
local rewind = {}

---From the next tick on, each tick takes the world back. At the oldest state it holds until `stop`.
---@param ticks_a_tick? number its speed, which may be fractional; 1 by default
---@return boolean started false in a scene without `rewind`
function rewind.start(ticks_a_tick)
  phase.require_simulating()
  local wanted = ticks_a_tick or 1
  if type(wanted) ~= "number" or not (wanted >= 0 and wanted < math.huge) then
    raise("rewind.start: %s", wording.expected("a speed of 0 or more", wanted))
  elseif not settings.current.rewind then
    return false
  end
  timeline.speed, clock.wants_rewind = wanted, true
  return true
end

---Time goes forwards again from the next tick.
function rewind.stop()
  phase.require_simulating()
  clock.wants_rewind = false
end

---Whether it has been started and not stopped.
---@return boolean
function rewind.active()
  return clock.wants_rewind
end

---How many seconds the world can go back.
---@return number
function rewind.available()
  return store.journal and store.journal:length() / clock.RATE or 0
end

return rewind
