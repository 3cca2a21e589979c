-- Lists the runtime's own modules, for the folders in which a new file is all that it takes to add
-- something: tools/commands/ and testing/.
local embedded = require("retrace.embedded")

---@param folder string
---@return string[] names of the modules directly in `retrace/FOLDER`, sorted
return function(folder)
  local names = {}
  for path in next, embedded do
    local name = path:match("^retrace/" .. folder .. "/([%w_]+)%.lua$")
    if name then
      table.insert(names, name)
    end
  end
  table.sort(names)
  return names
end
