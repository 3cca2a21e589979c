-- The times when the world may not change: while a frame is painted, and while a reload is on trial.
local raise = require("retrace.base.raise")

local phase = { is_painting = false }

---Why the world is locked, if it is.
---@type string|false
local lock = false

---Raises while the world is locked. Everything that changes the world calls it.
function phase.require_simulating()
  if lock then
    raise(lock)
  end
end

---@param reason string what a script that changes the world is told
---@param work function
---@param ... any
---@return any result its first
function phase.locked(reason, work, ...)
  local was_locked, was_painting = lock, phase.is_painting
  lock = reason
  local ok, result = xpcall(work, debug.traceback, ...)
  lock, phase.is_painting = was_locked, was_painting
  if not ok then
    error(result, 0)
  end
  return result
end

---@param paint function
---@param ... any
local function paint_now(paint, ...)
  phase.is_painting = true
  paint(...)
end

---Runs `paint` with the world locked, and with a random stream that the simulation does not share.
---@param paint function
---@param ... any
function phase.painting(paint, ...)
  local reason = "draw and draw_ui only paint; change the world in update, or in ui for widgets"
  phase.locked(reason, paint_now, paint, ...)
end

return phase
