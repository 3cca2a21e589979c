-- Errors that point at the script which made the mistake, however deep in the runtime it is found.

---@param source string a chunk's name
---@return boolean
local function is_runtime(source)
  return source:sub(1, 9) == "@retrace/" or source == "=[C]"
end

---Raises an error at the nearest line outside the runtime. With more arguments, `format` is a
---format string; alone, it is taken as it is.
---@param format string
---@param ... any
---@return any nothing it never returns, so it can follow an `or`
local function raise(format, ...)
  local message = format
  if select("#", ...) > 0 then
    message = format:format(...)
  end
  local level = 2
  local frame = debug.getinfo(level, "S")
  while frame and is_runtime(frame.source) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  error(message, frame and level or 0)
end

return raise
