-- Orders the behaviours or prefabs that can be added: the project's own, then Retrace's, with any
-- that are in folders last.
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")

---@param names table<string, any> as keys
---@param paths table<string, string> the file of each that has one
---@return string[]
return function(names, paths)
  local function rank(name)
    local is_own = paths[name] and paths[name]:find(project.stock() .. "/", 1, true) ~= 1
    if is_own then
      return 1
    end
    return name:find("/") and 3 or 2
  end
  local list = tables.keys(names)
  table.sort(list, function(a, b)
    return rank(a) < rank(b) or (rank(a) == rank(b) and a < b)
  end)
  return list
end
