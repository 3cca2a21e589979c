-- Runs the ticks of a game for as long as it lasts.
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local log = require("retrace.base.log")
local session = require("retrace.core.session")
local tick = require("retrace.app.tick")

local loop = {}

---Looks at the world after each tick that runs for real, before any change of scene.
---@type function?
loop.inspect = nil

---@return boolean
function loop.is_running()
  return not tick.wants_quit and (session.is_development or not faults.is_halted())
end

---Reports a failure, which ends the run with status 1.
---@param message string
function loop.fail(message)
  log.error(message)
  session.status, tick.wants_quit = 1, true
end

---In development, an error in the runtime itself halts the world like a script's, so that the window
---and any unsaved work are still there.
---@param work function
---@param ... any
function loop.survive(work, ...)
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
function loop.step()
  if not (faults.is_halted() or tick.wants_quit or effects.is_retracing) then
    loop.survive(tick.run, loop.inspect)
  end
end

---Runs a tick that has come due, unless the game is held.
function loop.tick()
  if not session.is_held then
    loop.step()
  end
end

return loop
