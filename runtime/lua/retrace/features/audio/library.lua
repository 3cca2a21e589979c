-- The sound files that a game has asked for. Each is read and checked once, with or without a sound
-- device, so a headless run finds the same mistakes as a player would.
local assets = require("retrace.project.assets")
local faults = require("retrace.base.faults")
local ffi = require("ffi")
local file_kinds = require("retrace.base.file_kinds")
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local project = require("retrace.project.project")

native.include("sound/sound.h")
local C = native.C

---@class retrace.SoundFile
---@field file string its project path
---@field data? any the `Sound *` of the last version that was whole
---@field problem? string why there is no such version
---@field seconds? number
---@field loop_start? number in seconds, as is `loop_end`
---@field loop_end? number

local library = {}

---@type table<string, string> project paths, by the name that a script gave
local places = {}
---@type table<string, retrace.SoundFile> by project path
local by_file = {}

---What is on disk now.
---@param file string a project path
---@return retrace.SoundFile
local function read(file)
  local path, problem = project.find(file)
  if not path then
    return { file = file, problem = problem }
  end
  local bytes, reason = files.read(path, C.SOUND_FILE_MAX_BYTES)
  local data = bytes and C.sound_create(bytes, #bytes, native.error)
  if data == nil then -- a NULL pointer equals nil, but counts as true
    return { file = file, problem = file .. ": " .. (reason or native.error_message()) }
  end
  local info = C.sound_info(data)
  return {
    file = file,
    data = ffi.gc(data, C.sound_release),
    seconds = info.seconds,
    loop_start = tonumber(info.loop_start) / info.rate,
    loop_end = info.loop_end == info.frames and info.seconds or tonumber(info.loop_end) / info.rate,
  }
end

---@param name string relative to assets/
---@return retrace.SoundFile
function library.get(name)
  places[name] = places[name] or assets.file_of(name)
  local file = places[name]
  by_file[file] = by_file[file] or read(file)
  return by_file[file]
end

---Takes a file's new contents, unless they are broken.
---@param file string
function library.reload(file)
  if not by_file[file] then
    return
  end
  local fresh = read(file)
  if fresh.problem then
    return faults.post(file, fresh.problem)
  end
  faults.withdraw(file)
  by_file[file] = fresh
end

---What `retrace check` verifies about sounds.
---@param file string
---@param report retrace.Report
function library.check_file(file, report)
  if file_kinds.of(file) ~= "sound" then
    return
  end
  local sound = read(file)
  if sound.problem then
    report(sound.problem)
  elseif not C.sound_verify(sound.data, native.error) then
    report(file .. ": " .. native.error_message())
  end
end

return library
