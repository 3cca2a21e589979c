-- Maps that were made for no Retrace project, and are only being looked at.
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local map_paths = require("retrace.features.tilemap.paths")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

local strays = {}

---@param folder string
---@return boolean
local function looks_like_a_project(folder)
  return files.kind(folder .. "/assets") == "folder" or files.kind(folder .. "/scripts") == "folder"
end

---The folder that stands for the project of a map which is in none: its own, unless it is under the
---working directory. What the map names has no say in this, or it could reach any file.
---@param path string of a map or a scene
---@return string? folder nil if the usual one serves
function strays.project_for(path)
  local map, here = files.real_path(path), project.locate(".") or paths.absolute(".")
  if not map or paths.relative(map, here) then
    return nil
  end
  local text = map:lower():find("%.json$") and files.read(map) or ""
  return map_paths.is_map(map, text) and paths.folder_of(map) or nil
end

---Outside a project, a name in a map matches one of the stock library's only by chance. So there a
---problem with such a name is just a warning.
---@param problem string
---@return boolean is_excused
function strays.excuse(problem)
  if looks_like_a_project(project.root) then
    return false
  end
  log.warn(problem)
  return true
end

return strays
