-- The simulation's dealings with the outside world, which replays and rewinds must not repeat.
local hooks = require("retrace.base.hooks")

local effects = {}

---True while the past is being played again at full speed.
effects.is_retracing = false

---True while a recording is being played.
effects.is_replaying = false

---Whether sounds are left out now.
---@return boolean
function effects.muted()
  return effects.is_retracing
end

---Whether saves and other files may be written now.
---@return boolean
function effects.may_write()
  return not (effects.is_retracing or effects.is_replaying)
end

---Reads something from outside the simulation, such as a save. A recording keeps the answer, and a
---replay gives the same answer without calling `read`.
---@param label string what is being read
---@param read fun(): any returns one value that JSON can hold, or nil
---@return any
function effects.read(label, read)
  local answer = hooks.ask("recall_reading", label) or { value = read() }
  hooks.emit("reading", label, answer.value)
  return answer.value
end

return effects
