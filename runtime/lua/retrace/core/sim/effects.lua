-- The simulation's dealings with the outside world, which replays and rewinds must not repeat.

local effects = {}

---True while the past is being played again at full speed.
effects.is_retracing = false

---True while `--verify` plays the past again, or tries a save. It is retracing then too.
effects.is_verifying = false

---True while a recording is being played.
effects.is_replaying = false

---True while the scene has been started only for the editor to show.
effects.is_editing = false

---@alias retrace.Reader fun(label: string, read: fun(): any): any

---@type retrace.Reader
local reader

---@param through retrace.Reader what `effects.read` goes through
function effects.open(through)
  reader = through
end

---Whether sounds are left out now.
---@return boolean
function effects.muted()
  return effects.is_retracing
end

---Whether saves and other files may be written now.
---@return boolean
function effects.may_write()
  return not (effects.is_retracing or effects.is_replaying or effects.is_editing)
end

---Reads something from outside the simulation, such as a save. A recording keeps the answer, and a
---replay gives the same answer without calling `read`.
---@param label string what is being read
---@param read fun(): any returns one value that JSON can hold, or nil
---@return any
function effects.read(label, read)
  return reader(label, read)
end

return effects
