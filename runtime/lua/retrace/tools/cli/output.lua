-- For the commands that write a folder of files.
local files = require("retrace.base.files")
local log = require("retrace.base.log")

local output = {}

---Writes each file, and reports the first that fails.
---@param folder string
---@param texts table<string, string> by path within it
---@return boolean ok
function output.write_all(folder, texts)
  for path, text in pairs(texts) do
    local ok, reason = files.write(folder .. "/" .. path, text)
    if not ok then
      log.error(("cannot write %s/%s: %s"):format(folder, path, reason))
      return false
    end
  end
  return true
end

return output
