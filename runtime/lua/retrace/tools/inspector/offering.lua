-- Orders the behaviours or prefabs that can be added: the project's own, then the core components, then
-- the stock library's, with any that are in folders last.
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")

---@param names table<string, any> as keys
---@param paths table<string, string> the file of each that has one
---@return string[]
return function(names, paths)
  local function rank(name)
    if not paths[name] then
      return 2
    elseif project.origin(paths[name]) == "own" then
      return 1
    end
    return name:find("/") and 4 or 3
  end
  local list = tables.keys(names)
  table.sort(list, function(a, b)
    return rank(a) < rank(b) or (rank(a) == rank(b) and a < b)
  end)
  return list
end
