-- Maps that were made for no Retrace project, and are only being looked at.
local ffi = require("ffi")
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local native = require("retrace.native")
local paths = require("retrace.tilemap.paths")
local project = require("retrace.project.project")

native.include("formats/tiled.h")
local C = native.C

local strays = {}

-- How many folders above its own such a map may reach, as with "../../art/tiles.png".
local MOST_LEVELS = 2

---@param folder string
---@return boolean
local function looks_like_a_project(folder)
  return files.kind(folder .. "/assets") == "folder" or files.kind(folder .. "/scripts") == "folder"
end

---@param folder string
---@return string ceiling never the root of the file system, unless the folder is
local function ceiling_over(folder)
  for _ = 1, MOST_LEVELS do
    local above = files.folder_of(folder)
    folder = above ~= "/" and above or folder
  end
  return folder
end

---The lowest folder that holds the map and the files that it names, of those under the ceiling.
---@param map string a real path
---@return string
local function folder_holding(map)
  local folder = files.folder_of(map)
  local ceiling, reader = ceiling_over(folder), C.tiled_open(map)
  local wanted = C.tiled_wanted(reader)
  while wanted ~= nil do
    local path = ffi.string(wanted.path)
    local is_in_reach = files.relative(files.real_path(path) or path, ceiling) ~= nil
    while is_in_reach and folder ~= ceiling and not files.relative(path, folder) do
      folder = files.folder_of(folder)
    end
    if wanted.kind == C.TILED_IMAGE_FILE then
      C.tiled_give_image(reader, 0, 0)
    else
      -- An empty file ends the search. Loading the map will say what is wrong.
      local bytes = is_in_reach and files.read(path) or ""
      C.tiled_give_file(reader, bytes, #bytes)
    end
    wanted = C.tiled_wanted(reader)
  end
  C.tiled_close(reader)
  return folder
end

---The folder that stands for the project of a map which is in none.
---@param path string of a map or a scene
---@return string? folder nil if the usual one serves
function strays.project_for(path)
  local map, here = files.real_path(path), project.locate(".") or files.absolute(".")
  if not map or (files.relative(map, here) and looks_like_a_project(here)) then
    return nil
  elseif not paths.is_map(map, map:lower():find("%.json$") and files.read(map) or "") then
    return nil
  end
  local folder = folder_holding(map)
  return not files.relative(folder .. "/", here) and folder or nil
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
