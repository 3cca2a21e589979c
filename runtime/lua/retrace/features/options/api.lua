-- rt.options: keeps what the player has chosen from one run to the next.
local bindings = require("retrace.core.bindings")
local file = require("retrace.features.options.file")
local phase = require("retrace.core.sim.phase")

---The player's bindings, volumes and window. What is saved is put back before each game starts.
---@class retrace.options
local api = {}

---Keeps the bindings, the buses' volumes, and the window's size, `fullscreen` and `vsync` as they are.
---@return true?
---@return string? problem
function api.save()
  phase.require_simulating()
  return file.write()
end

---Gives every action the buttons that the game came with. Call `save` to keep that.
function api.reset_bindings()
  phase.require_simulating()
  bindings.restore({})
end

return api
