-- Keeps the running scene's journal, and takes the world back through it a tick at a time.
local Journal = require("retrace.features.rewind.journal")
local clock = require("retrace.core.sim.clock")
local coroutines = require("retrace.core.timers.coroutines")
local native = require("retrace.base.native")
local physics = require("retrace.features.physics.simulation")
local recall = require("retrace.features.recall.recorder")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")

local C = native.C

local timeline = {}

---How many ticks the world goes back in each tick of a rewind.
timeline.speed = 1

---The part of a tick that a fractional speed has still to go back.
local owed = 0
local was_rewinding = false

---@type any, any the `RewindLog *` and `RewindMotion *` that each journal uses in turn
local log, motion

---@param world any the `World *`
function timeline.open(world)
  log, motion = C.rewind_log_create(), C.rewind_motion_create(world)
end

local function close_journal()
  if store.journal then
    store.journal:close()
  end
  store.journal = false
end

---Opens, limits or closes the journal. Call it outside ticks and changes, when it is not in use.
function timeline.follow_settings()
  local limits = settings.current.rewind
  if not limits then
    clock.wants_rewind = false
    return close_journal()
  end
  store.journal = store.journal or Journal.new(log, motion)
  store.journal:set_limits(limits.seconds, limits.megabytes)
  store.journal:notice_motion()
end

---@param is_rewinding boolean
local function set_direction(is_rewinding)
  if is_rewinding ~= was_rewinding then
    was_rewinding, owed = is_rewinding, 0
    if not is_rewinding then
      physics.resume()
    end
  end
end

---@param ticks integer
---@return integer gone
local function go_back(ticks)
  local journal = store.journal --[[@as retrace.Journal]]
  local gone = journal:go_back(ticks)
  coroutines.cancel_after(timers.last_id())
  return gone
end

function timeline.end_scene()
  close_journal()
  set_direction(false)
end

---In a rewind, takes the world back by this tick's share.
function timeline.begin_tick()
  set_direction(clock.is_rewinding)
  if clock.is_rewinding and store.journal then
    local ticks = math.floor(owed + timeline.speed + 1e-9)
    owed = owed + timeline.speed - ticks
    recall.rewind(go_back(ticks))
  end
end

---`ui` runs in a rewind, but what it changes is no part of the past.
function timeline.undo_ui()
  if clock.is_rewinding and store.journal then
    go_back(0)
  end
end

---Keeps what has changed in a tick that went forwards.
function timeline.end_tick()
  if store.journal and clock.is_running() then
    store.journal:commit()
  end
end

---@return integer
function timeline.bytes()
  return store.journal and store.journal:bytes() or 0
end

---The journal itself is kept with the store, which holds it.
---@type retrace.Memory
timeline.memory = {
  modules = { timeline },
  save = function(snapshot)
    C.rewind_log_save(log, snapshot)
    if store.journal then
      C.rewind_motion_save(motion, snapshot)
    end
  end,
  load = function(snapshot)
    C.rewind_log_load(log, snapshot)
    if store.journal then
      C.rewind_motion_load(motion, snapshot)
    end
  end,
}

return timeline
