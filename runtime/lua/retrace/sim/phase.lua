-- Whether the frame is being painted, during which the world may not change.
local raise = require("retrace.base.raise")

local phase = { is_painting = false }

---Raises while the frame is being painted. Everything that changes the world calls it.
function phase.require_simulating()
  if phase.is_painting then
    raise("draw and draw_ui only paint; change the world in update, or in ui for widgets")
  end
end

---Runs `paint` with the world locked, and with a random stream that the simulation does not share.
---@param paint function
---@param ... any
function phase.painting(paint, ...)
  local was_painting = phase.is_painting
  phase.is_painting = true
  local ok, message = xpcall(paint, debug.traceback, ...)
  phase.is_painting = was_painting
  if not ok then
    error(message, 0)
  end
end

return phase
