-- Says which chunk a function is from, for the walks that ask it of every function that they meet.
local guard = require("retrace.base.guard")

local chunks = {}

---What a function that is written in C has for a chunk.
chunks.NONE = ""

---@type table<function, string>
local by_function = setmetatable({}, { __mode = "k" })

---@type table<string, boolean>
local is_games = { [chunks.NONE] = false }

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
  local answer = is_games[chunk]
  if answer == nil then
    answer = not guard.is_library(chunk)
    -- What `load` compiles is its own name, and there may be any number of those.
    if chunk:sub(1, 1) == "@" then
      is_games[chunk] = answer
    end
  end
  return answer
end

return chunks
