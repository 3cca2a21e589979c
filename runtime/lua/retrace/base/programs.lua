-- Runs other programs, and writes command lines for people and scripts to run.
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")

native.include("platform/child.h")

local programs = {}

---Quotes a word for a system's shell, if it needs that. No name on Windows has a `"` in it.
---@param word string
---@param system? "linux"|"windows" by default this one
---@return string
function programs.quote(word, system)
  if word:find("^[%w_./%-]+$") then
    return word
  elseif (system or paths.SYSTEM) == "windows" then
    return '"' .. word .. '"'
  end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---Runs a program with no shell, so that a name stays text whatever is in it.
---@param words string[] the program and its arguments
---@return string? output what it wrote to stdout, however it ended; nil if it cannot be started
---@return string? reason
function programs.output(words)
  local list, output = native.new("const char *[?]", #words + 1), native.new("Bytes")
  for index, word in ipairs(words) do
    list[index - 1] = word
  end
  if not native.C.child_run(list, output, native.error) then
    return nil, ("cannot run %s: %s"):format(words[1], native.error_message())
  end
  return native.take_string(output.data, output.size)
end

return programs
