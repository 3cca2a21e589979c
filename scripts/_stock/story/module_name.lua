-- The `check` of a property that names a module, so that `retrace check` and loading a scene both
-- notice one that is missing. A mistake inside the module is reported when it is used.

---@param name string "" for none
---@return string? name
---@return string? problem
return function(name)
  if name == "" then
    return name
  end
  local is_loaded, problem = pcall(require, name)
  if not is_loaded and tostring(problem):find("module '" .. name .. "' not found", 1, true) then
    return nil, ("there is no scripts/%s.lua"):format((name:gsub("%.", "/")))
  end
  return name
end
