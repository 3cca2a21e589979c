-- One tick of the simulation, phase by phase.
local clicks = require("retrace.features.input.clicks")
local clock = require("retrace.core.sim.clock")
local collector = require("retrace.base.collector")
local coroutines = require("retrace.core.timers.coroutines")
local dispatch = require("retrace.core.objects.dispatch")
local hooks = require("retrace.base.hooks")
local input = require("retrace.core.input")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local scenes = require("retrace.app.scenes")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")
local timings = require("retrace.base.timings")

local C, world = native.C, store.world

local tick = {}

---Set by `rt.quit`.
tick.wants_quit = false

---False between ticks.
tick.is_running = false

---@param subsystem string
---@param work function
---@param ... any
local function measured(subsystem, work, ...)
  timings.measure(timings.subsystems, subsystem, work, ...)
end

---@param subsystem string
---@param moment string
local function phase(subsystem, moment)
  measured(subsystem, hooks.emit, moment, clock.required)
end

function tick.run()
  hooks.emit("before_tick")
  tick.is_running = true
  dispatch.settle()
  measured("motion", C.world_begin_tick, world)
  clock.begin_tick()
  input.begin_tick()
  phase("rewind", "tick_begin")

  phase("ui", "ui_begin")
  dispatch.run("ui")
  phase("ui", "ui_end")
  measured("clicks", clicks.run)

  measured("timers", timers.run)
  measured("coroutines", coroutines.run)
  dispatch.run("update")
  phase("animation", "update")

  phase("recall", "recall")
  measured("motion", C.world_integrate, world, clock.required)
  phase("physics", "physics")
  phase("contacts", "contacts")

  dispatch.run("late_update")
  phase("camera", "late_update")
  measured("destruction", lifecycle.finish_destruction)
  phase("history", "record")
  phase("rewind", "tick_end")
  measured("garbage", collector.run)

  scenes.switch_if_requested()
  tick.is_running = false
  hooks.emit("after_tick")
end

-- It runs once a tick, and a trace through it would only swallow the start of each loop.
jit.off(true, true)

return tick
