-- What differs between a game that is packed for Linux and one that is packed for Windows.
local archives = require("retrace.tools.pack.archives")
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local find_libraries = require("retrace.tools.pack.libraries")
local icon = require("retrace.features.display.icon")
local log = require("retrace.base.log")
local programs = require("retrace.base.programs")
local windows_program = require("retrace.tools.pack.windows_program")

---@class retrace.PackTarget
---@field launcher string what a player starts
---@field marker string another file by which a pack of this kind is known
---@field extension string of the archive
---@field archive fun(write: fun(bytes: string)): retrace.Archive
---@field add_program function adds Retrace for a game of a name, and gives any problem

---@param runtime retrace.Runtime
---@param pattern string
---@return table<string, string> paths by name
local function own_libraries(runtime, pattern)
  local found = {}
  for _, name in ipairs(files.list(runtime.libraries) or {}) do
    found[name] = name:find(pattern) and runtime.libraries .. "/" .. name or nil
  end
  return found
end

---@param packed retrace.PackContents
---@param runtime retrace.Runtime
---@param name string
---@param borrowed string[] gains the paths of the system's files that are taken
---@return string? problem
local function add_linux_program(packed, runtime, name, borrowed)
  local libraries = runtime.libraries and own_libraries(runtime, "%.so%.%d+$") or find_libraries()
  for library, path in pairs(libraries) do
    packed.copies["runtime/lib/" .. library] = path
    if not runtime.libraries then
      table.insert(borrowed, path)
    end
  end
  if not runtime.libraries then
    log.note(
      "with no self-contained build, the game carries this system's libraries, and may not "
        .. "run on others; ./dev dist makes one"
    )
  end
  packed.copies["runtime/retrace"] = runtime.program
  packed.texts["runtime/fonts.conf"] = embedded["retrace/tools/pack/fonts.conf"]
  packed.texts.play = embedded["retrace/tools/pack/play.sh"]:gsub("@NAME@", function()
    return programs.quote(name, "linux")
  end)
  packed.programs = { play = true, ["runtime/retrace"] = true }
  return nil
end

---@param packed retrace.PackContents
---@param runtime retrace.Runtime
---@param name string
---@return string? problem
local function add_windows_program(packed, runtime, name)
  for library, path in pairs(own_libraries(runtime, "%.dll$")) do
    packed.copies[library] = path
  end
  packed.texts["runtime/name.txt"] = name
  packed.texts["play.exe"] =
    windows_program.for_players(files.read(runtime.program) or "", (icon.load()))
  if not packed.texts["play.exe"] then
    return runtime.program .. " is damaged; make it again with ./dev dist"
  end
  return nil
end

---@type table<string, retrace.PackTarget>
return {
  linux = {
    launcher = "play",
    marker = "runtime/fonts.conf",
    extension = ".tar.gz",
    archive = archives.tar_gz,
    add_program = add_linux_program,
  },
  windows = {
    launcher = "play.exe",
    marker = "runtime/name.txt",
    extension = ".zip",
    archive = archives.zip,
    add_program = add_windows_program,
  },
}
