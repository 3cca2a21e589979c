-- Finds the build of Retrace that a packed game carries.
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local paths = require("retrace.base.paths")

---@class retrace.Runtime
---@field system "linux"|"windows"
---@field program string
---@field libraries? string the folder of its shared libraries, if it is self-contained
---@field stock? string the folder that has its fonts and licences, if it is self-contained

local runtimes = {}

-- Where things are in what ./dev dist makes.
local LAYOUTS = {
  linux = { program = "/bin/retrace", libraries = "/lib", stock = "/share/retrace" },
  windows = { program = "/retrace.exe", libraries = "", stock = "/stock" },
}

---@param system "linux"|"windows"
---@param folder string
---@return retrace.Runtime?
local function self_contained(system, folder)
  local layout, root = LAYOUTS[system], files.real_path(folder)
  local is_whole = root
    and files.kind(root .. layout.program) == "file"
    and files.kind(root .. layout.stock .. "/licenses/versions.txt") == "file"
  if not is_whole then
    return nil
  end
  return {
    system = system,
    program = root .. layout.program,
    libraries = root .. layout.libraries,
    stock = root .. layout.stock,
  }
end

---The running build itself, then those that a checkout has made, then those that lie beside it.
---@param system "linux"|"windows"
---@return string[]
local function places(system)
  local here = paths.folder_of(assert(files.program_path()))
  local own = paths.SYSTEM == "linux" and paths.folder_of(here) or here
  return { own, here .. "/dist/" .. system, paths.folder_of(own) .. "/" .. system }
end

---Whether a build has the same Lua and headers as this one. Its program holds them as text.
---@param runtime retrace.Runtime
---@return boolean
local function is_same_version(runtime)
  local program, at = files.read(runtime.program) or "", 1
  for _, text in pairs(embedded) do
    -- They lie in nearly this order, so that most searches are short.
    local found = program:find(text, at, true) or program:find(text, 1, true)
    if not found then
      return false
    end
    at = found
  end
  return true
end

---@param system "linux"|"windows"
---@param chosen? string the folder that the user named
---@return retrace.Runtime?
---@return string? problem
function runtimes.find(system, chosen)
  local found
  for _, folder in ipairs(chosen and { chosen } or places(system)) do
    found = found or self_contained(system, folder)
  end
  local can_pack_itself = not chosen and system == "linux" and paths.SYSTEM == "linux"
  if found and not is_same_version(found) then
    local message = "%s is another version of Retrace than this one; make it again with ./dev dist"
    log.warn(message:format(found.program))
    found = not can_pack_itself and found or nil
  end
  if found or can_pack_itself then
    return found or { system = system, program = assert(files.program_path()) }
  elseif chosen then
    local message = "--runtime: %s is no self-contained build for %s; it would hold %s"
    return nil, message:format(chosen, system, LAYOUTS[system].program:sub(2))
  end
  local message = "there is no build for %s to pack the game with; "
    .. "make one with ./dev dist, or name its folder with --runtime DIR"
  return nil, message:format(system)
end

return runtimes
