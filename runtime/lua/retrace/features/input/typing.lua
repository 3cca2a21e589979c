-- Whether the game wants the system's text input, which lets an input method take the keys.
local clock = require("retrace.core.sim.clock")

local typing = {}

-- So that a script that reads text only now and then does not turn it on and off.
local LINGER_TICKS = 30

local asked_at = -math.huge

---A script has read what was typed.
function typing.note_request()
  asked_at = clock.tick
end

---@return boolean
function typing.is_wanted()
  return math.abs(clock.tick - asked_at) <= LINGER_TICKS
end

return typing
