-- One tick of the simulation, step by step. docs/behaviours.md promises this order to games.
local animation = require("retrace.features.display.animation")
local beams = require("retrace.features.laser.touches")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local clicks = require("retrace.features.input.clicks")
local clock = require("retrace.core.sim.clock")
local collector = require("retrace.base.collector")
local contacts = require("retrace.features.physics.contacts")
local coroutines = require("retrace.core.timers.coroutines")
local dispatch = require("retrace.core.objects.dispatch")
local emitters = require("retrace.features.display.emitters")
local hooks = require("retrace.base.hooks")
local input = require("retrace.core.input")
local interface = require("retrace.features.ui.game")
local joint = require("retrace.features.physics.joint")
local lifecycle = require("retrace.core.objects.lifecycle")
local maps = require("retrace.features.tilemap.shown")
local native = require("retrace.base.native")
local notices = require("retrace.features.input.notices")
local physics = require("retrace.features.physics.simulation")
local recall = require("retrace.features.recall.recorder")
local replay = require("retrace.app.replay")
local rewind = require("retrace.features.rewind.timeline")
local saves = require("retrace.features.save.pending")
local scenes = require("retrace.app.scenes")
local sounds = require("retrace.features.audio.sounds")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")
local timings = require("retrace.base.timings")
local tracer = require("retrace.features.laser.trace")
local unroll_limit = require("retrace.base.unroll_limit")

native.include("script/deep_stacks.h")
local C = native.C

local tick = {}

---Set by `rt.quit`.
tick.wants_quit = false

---False between ticks.
tick.is_running = false

---Does one step, and counts its time for the profiler.
---@param label string
---@param step function
---@param ... any
local function timed(label, step, ...)
  timings.measure(timings.subsystems, label, step, ...)
end

---Takes what has come from outside since the last tick, and notes where drawing goes on from.
local function prepare()
  replay.before_tick()
  canvas.note_time()
  camera.cut()
  animation.before_tick()
  rewind.follow_settings()
end

---Moves the clocks on, or in a rewind takes the world back.
local function advance_time()
  dispatch.settle()
  timed("motion", C.world_begin_tick, store.world)
  clock.begin_tick()
  timers.begin_tick()
  coroutines.begin_tick()
  input.begin_tick()
  timed("rewind", rewind.begin_tick)
  tracer.begin_tick()
  timed("recall", recall.begin_tick)
  -- After a rewind has set world time, and before any script starts an animation.
  timed("animation", animation.keep_in_step)
end

---Widgets get the input first, and then the shape that is clicked.
local function handle_input()
  timed("input", notices.run)
  timed("ui", interface.begin_widgets)
  dispatch.run("ui")
  timed("ui", interface.end_widgets)
  timed("rewind", rewind.undo_ui)
  timed("clicks", clicks.run)
end

local function update()
  timed("timers", timers.run)
  timed("coroutines", coroutines.run)
  dispatch.run("update")
  timed("animation", animation.announce_ends)
end

---@param required integer the flags that an object needs to run in this tick
local function move(required)
  timed("recall", recall.play, required)
  timed("motion", C.world_integrate, store.world, required)
  timed("physics", joint.follow_teleports)
  timed("physics", physics.step, required)
  -- After the physics step, so that riders are carried on the last tick too.
  timed("recall", recall.end_finished)
  timed("contacts", joint.announce_breaks)
  timed("contacts", contacts.deliver)
end

---All that follows the objects, now that they have moved.
---@param required integer
local function late_update(required)
  dispatch.run("late_update")
  timed("camera", camera.step)
  timed("particles", emitters.step)
  timed("animation", animation.settle)
  timed("lasers", beams.end_tick, required)
  timed("maps", maps.end_tick)
end

---@param required integer
local function finish(required)
  timed("destruction", lifecycle.finish_destruction)
  timed("sound", sounds.step, clock.DT / clock.pace())
  timed("history", recall.record, required)
  contacts.forget()
  timed("rewind", rewind.end_tick)
  saves.write_put_off()
  timed("garbage", collector.run)
  if not C.deep_stacks_exist() then
    unroll_limit.resume()
  end
end

---All of a tick but its change of scene.
function tick.simulate()
  prepare()
  tick.is_running = true

  advance_time()
  handle_input()
  update()
  move(clock.required)
  late_update(clock.required)
  finish(clock.required)
end

---@param inspect? function is called while the tick's own scene is still there
function tick.run(inspect)
  local began = timings.now()
  tick.simulate()
  local seconds = timings.now() - began
  if inspect then
    inspect()
  end
  scenes.switch_if_requested()

  tick.is_running = false
  replay.after_tick(seconds)
  hooks.emit("ticked")
end

-- It runs once a tick, and a trace through it would only swallow the start of each loop.
jit.off(true, true)

return tick
