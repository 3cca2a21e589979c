-- A running game: its window, its frames, and what is written when it ends.
local callbacks = require("retrace.sim.callbacks")
local clock = require("retrace.sim.clock")
local effects = require("retrace.sim.effects")
local faults = require("retrace.sim.faults")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local input = require("retrace.sim.input")
local log = require("retrace.base.log")
local project = require("retrace.project.project")
local snapshot = require("retrace.sim.snapshot")
local store = require("retrace.world.store")
local tick = require("retrace.sim.tick")
local timings = require("retrace.sim.timings")

local session = {}

---The options of `run`, by name.
---@type table<string, any>
session.options = {}

session.has_window = false

---Whether files are watched and the tools are loaded. If not, a script error ends the run.
session.is_development = false

---While it is held, no ticks run. This is the tools' pause; `rt.pause` is the game's.
session.is_held = false

---How fast game time runs.
session.speed = 1

---The exit status so far.
session.status = 0

local HEADLESS_FRAME_SECONDS = 1 / 120
local SHORTEST_FRAME_SECONDS = 1 / 250

---@return any
local function display()
  return require("retrace.display")
end

---@return boolean
function session.is_running()
  return not tick.wants_quit and (session.is_development or not faults.is_halted())
end

---Reports a failure, which ends the run with status 1.
---@param message string
function session.fail(message)
  log.error(message)
  session.status, tick.wants_quit = 1, true
end

---Runs one tick, held or not, unless an error has halted the world.
function session.step()
  if not (faults.is_halted() or tick.wants_quit or effects.is_retracing) then
    tick.run()
  end
end

function session.tick()
  if not session.is_held then
    session.step()
  end
end

---@param event any an `InputEvent`
local function on_device_event(event)
  if not hooks.ask("device_event", event) then
    input.feed(event)
  end
end

---Whether a behaviour's `on_quit` or a tool wants the window to stay open.
---@return boolean
local function is_quit_refused()
  local is_refused = false
  for _, object in ipairs(faults.is_halted() and {} or store.all()) do
    for _, instance in ipairs(callbacks.listeners(object, "on_quit")) do
      is_refused = select(2, callbacks.call(instance, "on_quit")) == false or is_refused
    end
  end
  if is_refused then
    hooks.emit("edited")
  end
  return is_refused or hooks.ask("quit_requested") ~= nil
end

---@return number speed
function session.begin_frame()
  if session.has_window and display().poll(on_device_event) and not is_quit_refused() then
    tick.wants_quit = true
  end
  hooks.emit("frame")
  return (session.is_held or faults.is_halted()) and 0 or session.speed
end

---@param alpha number
---@return number seconds the shortest time that a frame should take
function session.end_frame(alpha)
  if not session.has_window then
    return HEADLESS_FRAME_SECONDS
  end
  timings.measure(timings.subsystems, "drawing", display().frame, alpha)
  return SHORTEST_FRAME_SECONDS
end

---Runs ticks as fast as it can, until there have been this many or the game ends.
---@param count number
function session.run_ticks(count)
  while clock.tick < count and session.is_running() do
    session.begin_frame()
    session.step()
    session.end_frame(1)
  end
end

---@param path string
local function write_dump(path)
  local ok, reason
  if path == "-" then
    ok, reason = io.stdout:write(snapshot.dump())
  else
    ok, reason = files.write(files.absolute(path), snapshot.dump())
  end
  if not ok then
    session.fail(("cannot write %s: %s"):format(path, reason))
  end
end

---@return integer status
function session.finish()
  hooks.emit("quit")
  if session.options.screenshot then
    local ok, problem = display().screenshot(files.absolute(session.options.screenshot))
    if not ok then
      session.fail(problem)
    end
  end
  if session.options.dump then
    write_dump(session.options.dump)
  end
  if session.has_window or session.options.screenshot then
    display().close()
  end
  project.close()
  return (faults.is_halted() and not session.is_development) and 1 or session.status
end

return session
