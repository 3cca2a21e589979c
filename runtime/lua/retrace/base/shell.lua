-- Runs other programs. Every word is quoted, so a name stays text whatever is in it.
local shell = {}

---@param word string
---@return string quoted for a POSIX shell, if it needs to be
function shell.quote(word)
  if word:find("^[%w_./%-]+$") then
    return word
  end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---@param words string[] a program and its arguments
---@return string? output nil if it failed
---@return string? problem what it printed then
function shell.run(words)
  local quoted = {}
  for index, word in ipairs(words) do
    quoted[index] = shell.quote(word)
  end
  -- LuaJIT does not say how a piped program ended, so the shell prints that last.
  local pipe, reason = io.popen(table.concat(quoted, " ") .. ' 2>&1; echo " $?"')
  if not pipe then
    return nil, reason
  end
  local printed, status = pipe:read("*a"):match("^(.-)\n? (%d+)\n$")
  pipe:close()
  if status == "0" then
    return printed
  end
  return nil, printed
end

return shell
