-- Watches the project's files, and has those that change reloaded.
local faults = require("retrace.sim.faults")
local ffi = require("ffi")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local manifest = require("retrace.project.manifest")
local native = require("retrace.native")
local project = require("retrace.project.project")
local reload = require("retrace.project.reload")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

native.include("platform/watcher.h")
local C = native.C

local watcher = C.watcher_create(native.error)

---@param ok boolean
local function warn_unless(ok)
  if not ok then
    log.warn(native.error_message() .. "; changes there will not be reloaded")
  end
end

if watcher == nil then
  return warn_unless(false)
end

for _, folders in pairs(project.folders) do
  for _, folder in ipairs(folders) do
    warn_unless(C.watcher_add_tree(watcher, folder, native.error))
  end
end

-- A scene that is run by its path may lie anywhere.
hooks.on("scene_starting", function(scene)
  local source = sources.accepted[scene.file or false]
  if source then
    warn_unless(C.watcher_add_folder(watcher, files.folder_of(source.path), native.error))
  end
end)

-- So may what a map names: anywhere in the project.
hooks.on("file_used", function(file)
  local path = not file:find("^assets/") and project.lookup(file)
  if path then
    warn_unless(C.watcher_add_folder(watcher, files.folder_of(path), native.error))
  end
end)

hooks.on("file_changed", function(file)
  if file == manifest.FILE then
    local ok, problem = manifest.load()
    if ok then
      faults.withdraw(file)
    else
      faults.post(file, problem --[[@as string]])
    end
  end
end)

-- The first scene was read before the watch began.
local changed = tables.keys(sources.accepted)

local function reload_changes()
  local path = C.watcher_next(watcher)
  while path ~= nil do
    local absolute = ffi.string(path)
    local file = project.name_of(absolute)
    changed[#changed + 1] = reload.handles(file) and file or nil
    hooks.emit("file_changed", file, project.lookup(file) or absolute)
    path = C.watcher_next(watcher)
  end
  if changed[1] then
    local list = changed
    changed = {}
    reload.files(list)
  end
end

local announced

-- Before other tools, so that they see the files as they are now.
hooks.on("frame", function()
  if faults.list[1] and faults.list[1] ~= announced then
    announced = faults.list[1]
    log.note("the world is paused; save a fix and it goes on")
  end
  reload_changes()
end, -1)
