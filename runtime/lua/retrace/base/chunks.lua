-- Says which chunk a function is from, for the walks that ask it of every function that they meet.
local guard = require("retrace.base.guard")

local chunks = {}

---What a function that is written in C has for a chunk.
chunks.NONE = ""

---@type table<function, string>
local by_function = setmetatable({}, { __mode = "k" })

---@param closure function
---@return string source as `debug.getinfo` gives it
function chunks.of(closure)
  local chunk = by_function[closure]
  if not chunk then
    local info = debug.getinfo(closure, "S")
    chunk = info.what == "C" and chunks.NONE or info.source
    by_function[closure] = chunk
  end
  return chunk
end

---Whether a chunk is Lua of the game's or a spec's, rather than the runtime's or a library's.
---@param chunk string
---@return boolean
function chunks.is_games(chunk)
  return chunk ~= chunks.NONE and not guard.is_library(chunk)
end

return chunks
