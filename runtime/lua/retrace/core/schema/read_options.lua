-- Reads the table of options that a script gives to a call.
local schema = require("retrace.core.schema")

---@param described retrace.Schema
---@param options any nil for none
---@return table? values every option, with its default if it was left out
---@return string? problem which starts with the option's name
return function(described, options)
  local checked, problem, key = schema.check(described, options or {})
  if not checked then
    return nil, ("%s: %s"):format(described.by_name[key] and key or "options", problem)
  end
  return schema.fill(described, checked)
end
