-- What lists and completion offer: the project's files and the stock library's, without the
-- examples and the private helpers.
local helpers = require("retrace.project.helpers")
local project = require("retrace.project.project")

---The part of `project.names` that is offered.
---@param folder string a project path
---@param extension string
---@param with_examples? boolean
---@return table<string, string> paths by name
return function(folder, extension, with_examples)
  local offered = {}
  for name, path in pairs(project.names(folder, extension)) do
    if not helpers.is_private(name) and (with_examples or project.origin(path) ~= "example") then
      offered[name] = path
    end
  end
  return offered
end
