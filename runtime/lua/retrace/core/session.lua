-- The running game as tools see it: how it was started, and whether it is held.
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local log = require("retrace.base.log")
local tick = require("retrace.app.tick")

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

---In development, an error in the runtime itself halts the world like a script's, so that the window
---and any unsaved work are still there.
---@param work function
---@param ... any
function session.survive(work, ...)
  if not session.is_development then
    return work(...)
  end
  local ok, message = xpcall(work, debug.traceback, ...)
  if not ok then
    tick.is_running, guard.watch.depth = false, 0
    faults.report({ message = "internal error: " .. tostring(message) })
  end
end

---Runs one tick, held or not, unless an error has halted the world.
function session.step()
  if not (faults.is_halted() or tick.wants_quit or effects.is_retracing) then
    session.survive(tick.run)
  end
end

---Runs a tick that has come due, unless the game is held.
function session.tick()
  if not session.is_held then
    session.step()
  end
end

return session
