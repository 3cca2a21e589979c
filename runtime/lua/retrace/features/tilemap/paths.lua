-- Tells which files are maps, and finds the files that a map names. Maps made on Windows often have
-- the letter case wrong.
local files = require("retrace.base.files")
local json_document = require("retrace.base.json.document")
local log = require("retrace.base.log")
local leads_outside = require("retrace.base.paths").leads_outside
local project = require("retrace.project.project")

local paths = {}

---The file that differs from this one in letter case alone, if there is one.
---@param file string
---@return string?
local function other_case(file)
  local found = "."
  for step in file:gmatch("[^/]+") do
    local match
    for _, name in ipairs(project.list(found)) do
      if name == step or (not match and name:lower() == step:lower()) then
        match = name
      end
    end
    if not match then
      return nil
    end
    found = found == "." and match or found .. "/" .. match
  end
  return project.lookup(found) and found or nil
end

---The project path to use for a path from a map. The file may still be missing.
---@param path string as the reader gives it
---@return string? file nil if it may not be used
---@return string? problem
function paths.resolve(path)
  if leads_outside(path) then
    local message = "%s is outside the project; move it in and point Tiled at it there, "
      .. "or choose a folder that holds both with --project"
    return nil, message:format(path)
  end
  local file = project.lookup(path) and path or other_case(path)
  if not file then
    return path
  elseif file ~= path then
    log.warn(("%s is really called %s; letter case matters on some systems"):format(path, file))
  end
  local found, problem = project.find(file)
  return found and file, problem
end

---@param folder string a project path, or "."
---@return string?
local function project_file_in(folder)
  for _, name in ipairs(project.list(folder)) do
    local file = folder == "." and name or folder .. "/" .. name
    if name:find("%.tiled%-project$") and project.lookup(file) then
      return file
    end
  end
  return nil
end

---The Tiled project that a map belongs to: the nearest in its folder or above, or else the first
---anywhere under assets/.
---@param map string a project path
---@return string? file
function paths.project_file_of(map)
  local folder = map
  while folder ~= "." do
    folder = folder:match("^(.+)/") or "."
    local file = project_file_in(folder)
    if file then
      return file
    end
  end
  for _, path in ipairs(files.walk(project.folders.assets[1])) do
    if path:find("%.tiled%-project$") then
      return "assets/" .. path
    end
  end
  return nil
end

---The asset name of a project path.
---@param file string
---@return string
function paths.asset_name(file)
  return file:match("^assets/(.*)") or ("../" .. file)
end

---Whether a file is a Tiled map, by its extension or, for ".json", its keys.
---@param file string
---@param bytes string
---@return boolean
function paths.is_map(file, bytes)
  local extension = file:lower():match("%.(%w+)$")
  if extension ~= "json" then
    return extension == "tmx" or extension == "tmj"
  end
  local text = bytes:find("\0", 1, true) and bytes:gsub("%z", "") or bytes
  local document = text:find('"tilewidth"', 1, true) and json_document.parse(bytes)
  if not document then
    return false
  end
  local is_map = json_document.has(document, "layers") and json_document.has(document, "tilewidth")
  json_document.free(document)
  return is_map
end

return paths
