-- All that the runtime knows of how paths are written. A plain path has forward slashes on every
-- system, and starts, if it is absolute, with a root: `/`, `C:/` or, on Windows, `//server/share/`.
--
-- A drive letter counts on every system, since recordings and maps carry such paths from Windows.
local ffi = require("ffi")
local native = require("retrace.base.native")

native.include("platform/files.h")

local paths = {}

---The system that this is running on.
---@type "linux"|"windows"
paths.SYSTEM = ffi.os == "Windows" and "windows" or "linux"

---@param path string
---@return string root empty if the path is relative
---@return string rest
local function split_root(path)
  local has_drive = path:find("^%a:[/\\]") ~= nil
  if paths.SYSTEM == "windows" or has_drive then
    path = path:gsub("\\", "/")
  end
  if paths.SYSTEM == "windows" then
    path = path:gsub("^//%?/UNC/", "//"):gsub("^//%?/", "")
    local share, rest = path:match("^(//[^/]+/[^/]+)/?(.*)")
    if share then
      return share .. "/", rest
    end
    has_drive = path:find("^%a:") ~= nil
  end
  if has_drive then
    return path:sub(1, 2):upper() .. "/", path:match("^../?(.*)")
  end
  return path:match("^(/?)(.*)")
end

---@param path string
---@return boolean
function paths.is_absolute(path)
  return split_root(path) ~= ""
end

---Takes out `.`, `..` and doubled slashes, by the text alone.
---@param path string
---@return string plain
function paths.normalize(path)
  local root, rest = split_root(path)
  local parts = {}
  for part in rest:gmatch("[^/]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." and not (part == ".." and root ~= "") then
      parts[#parts + 1] = part
    end
  end
  if root == "" and #parts == 0 then
    return "."
  end
  return root .. table.concat(parts, "/")
end

---@param path string
---@param base? string what a relative path starts from; by default the working directory
---@return string plain
function paths.absolute(path, base)
  local root, rest = split_root(path)
  if root ~= "" and root ~= "/" then
    return paths.normalize(path)
  end
  base = base or native.take_string(native.C.files_real_path(".")) or "/"
  -- On Windows a path that starts with a slash is on the base's drive.
  local start = root == "/" and paths.SYSTEM == "windows" and split_root(base) or root
  return paths.normalize(start == "" and base:gsub("/?$", "/", 1) .. rest or start .. rest)
end

---@param path string
---@return string folder a root's is itself
function paths.folder_of(path)
  local root, rest = split_root(path)
  local folder = root .. (rest:match("^(.*)/") or "")
  return folder == "" and "." or folder
end

---The last name in a path.
---@param path string
---@return string
function paths.name_of(path)
  local _, rest = split_root(path)
  return (rest:match("[^/]*$"))
end

---The path as seen from a folder, or nil if it is not inside it.
---@param path string plain
---@param folder string plain
---@return string?
function paths.relative(path, folder)
  local prefix = folder:gsub("/$", "") .. "/"
  local start = path:sub(1, #prefix)
  if start == prefix or (paths.SYSTEM == "windows" and start:lower() == prefix:lower()) then
    return path:sub(#prefix + 1)
  end
  return nil
end

---Whether a plain path would, on any system, lead out of the folder that it starts from.
---@param path string
---@return boolean
function paths.leads_outside(path)
  return path:find("^/") ~= nil or path:find("^%a:") ~= nil or (path .. "/"):find("^%.%./") ~= nil
end

local DEVICES = { "con", "prn", "aux", "nul", "com[1-9]", "lpt[1-9]" }

---Why Windows cannot have a file or folder of this name, if it cannot.
---@param name string
---@return string? reason
function paths.windows_objection(name)
  local forbidden = name:match('[<>:"\\|?*]')
  if forbidden then
    return ("Windows allows no %s in a name"):format(forbidden)
  elseif name:find("%c") then
    return "Windows allows no control character in a name"
  elseif name:find("[. ]$") then
    return "Windows drops a dot or a space from the end of a name"
  end
  local stem = name:match("^[^.]*"):gsub(" +$", "")
  for _, device in ipairs(DEVICES) do
    if stem:lower():find("^" .. device .. "$") then
      return ("Windows keeps the name %s for a device"):format(stem)
    end
  end
  return nil
end

return paths
