-- The part of LuaFileSystem that busted and most specs use, for the self-contained builds. The real
-- one stops at 260 characters on Windows.
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local tables = require("retrace.base.tables")

native.include("platform/process.h")

local MODES = { file = "file", folder = "directory", other = "other" }

local lfs = {}

---@param path string
---@param name? string
---@return string|{mode: string}|nil
---@return string? problem
function lfs.attributes(path, name)
  if name and name ~= "mode" then
    error(('this build of Retrace has no lfs.attributes but "mode", so no %q'):format(name), 2)
  end
  local mode = MODES[files.kind(path)]
  if not mode then
    return nil, path .. " does not exist"
  end
  return name and mode or { mode = mode }
end

---@param path string
---@return fun(): string?
function lfs.dir(path)
  local names, reason = files.list(path)
  if not names then
    error(("cannot open %s: %s"):format(path, reason), 2)
  end
  local entries, at = tables.append({ ".", ".." }, names), 0
  return function()
    at = at + 1
    return entries[at]
  end
end

lfs.mkdir = files.make_folders

---@return string?
function lfs.currentdir()
  return files.real_path(".")
end

---@param path string
---@return true?
---@return string? problem
function lfs.chdir(path)
  if native.C.process_change_folder(path, native.error) then
    return true
  end
  return nil, native.error_message()
end

return lfs
