-- The sound files that a game has asked for. Each is read and checked once, with or without a sound
-- device, so a headless run finds the same mistakes as a player would.
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local project = require("retrace.project.project")

native.include("platform/sound_file.h")

---@class retrace.SoundFile
---@field file string its project path
---@field bytes? string the last version that was whole
---@field seconds? number
---@field problem? string why there is no such version
---@field decoded? any the `Sound *` that the speaker has made of it

local library = {}

---@type table<string, retrace.SoundFile> by the name that a script gave
local by_name = {}
---@type table<string, retrace.SoundFile> by project path
library.by_file = {}

---What is on disk now.
---@param file string a project path
---@return retrace.SoundFile
function library.read(file)
  local path, problem = project.find(file)
  if not path then
    return { file = file, problem = problem }
  end
  local bytes, reason = files.read(path, native.C.SOUND_FILE_MAX_BYTES)
  local seconds = native.new("double[1]")
  if bytes and native.C.sound_file_check(bytes, #bytes, seconds, native.error) then
    return { file = file, bytes = bytes, seconds = seconds[0] }
  end
  return { file = file, problem = file .. ": " .. (reason or native.error_message()) }
end

---@param name string relative to assets/
---@return retrace.SoundFile
function library.get(name)
  if not by_name[name] then
    local path = name:gsub("\\", "/")
    local file = files.normalize(path:find("^/") and path or "assets/" .. path)
    library.by_file[file] = library.by_file[file] or library.read(file)
    by_name[name] = library.by_file[file]
  end
  return by_name[name]
end

---What `retrace check` verifies about sounds.
---@param file string
---@param report retrace.Report
function library.check_file(file, report)
  local extension = file:lower():match("%.(%w+)$")
  if extension == "wav" or extension == "ogg" then
    report(library.read(file).problem)
  end
end

return library
