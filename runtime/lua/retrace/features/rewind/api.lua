-- rt.rewind: runs the whole world backwards, in a scene that has `rewind`.
local Journal = require("retrace.features.rewind.journal")
local clock = require("retrace.core.sim.clock")
local coroutines = require("retrace.core.timers.coroutines")
local hooks = require("retrace.base.hooks")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")
local wording = require("retrace.base.wording")

---@class retrace.rewind
local rewind = {}

local speed = 1

---The part of a tick that a fractional speed has still to go back.
local owed = 0

local was_rewinding = false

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
  speed, clock.wants_rewind = wanted, true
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

local function close_journal()
  if store.journal then
    store.journal:close()
  end
  store.journal = false
end

---Follows the scene's settings. It runs outside ticks and changes, so the journal is not in use.
local function tend_journal()
  local limits = settings.current.rewind
  if not limits then
    clock.wants_rewind = false
    return close_journal()
  end
  store.journal = store.journal or Journal.new()
  store.journal:set_limits(limits.seconds, limits.megabytes)
  store.journal:notice_motion()
end

---@param is_rewinding boolean
local function announce(is_rewinding)
  if is_rewinding ~= was_rewinding then
    was_rewinding, owed = is_rewinding, 0
    hooks.emit(is_rewinding and "rewind_started" or "rewind_stopped")
  end
end

---@param ticks integer
---@return integer ticks gone back
local function go_back(ticks)
  local journal = store.journal --[[@as retrace.Journal]]
  local gone = journal:go_back(ticks)
  coroutines.cancel_after(timers.last_id())
  return gone
end

hooks.on("scene_started", tend_journal, 100)
hooks.on("before_tick", tend_journal, 100)

hooks.on("scene_ending", function()
  close_journal()
  announce(false)
end)

hooks.on("tick_begin", function()
  announce(clock.is_rewinding)
  if clock.is_rewinding and store.journal then
    local ticks = math.floor(owed + speed + 1e-9)
    owed = owed + speed - ticks
    hooks.emit("rewound", go_back(ticks))
  end
end, -100)

-- `ui` runs in a rewind, but what it changes is no part of the past.
hooks.on("ui_end", function()
  if clock.is_rewinding and store.journal then
    go_back(0)
  end
end, 100)

hooks.on("tick_end", function()
  if store.journal and clock.is_running() then
    store.journal:commit()
  end
end, 100)

hooks.on("stats", function(stats)
  stats.rewind_bytes = store.journal and store.journal:bytes() or 0
end)

return rewind
