-- Watches the project's files, and has those that change reloaded.
local faults = require("retrace.base.faults")
local ffi = require("ffi")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local reload = require("retrace.app.reload")
local reload_asset = require("retrace.app.reload.assets")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

native.include("platform/watcher.h")
local C = native.C

local watch = {}

---@type any a `Watcher *`
local watcher

---@param ok boolean
local function warn_unless(ok)
  if not ok then
    log.warn(native.error_message() .. "; changes there will not be reloaded")
  end
end

---@type table<string, string> project paths, by where their files really are
local real_files = {}

---A scene that is run by its path may lie anywhere, and so may a script that is a link.
---@param source retrace.Source
local function watch_source(source)
  local real = files.real_path(source.path)
  if real then
    real_files[real] = source.file
    warn_unless(C.watcher_add_folder(watcher, paths.folder_of(real), native.error))
  end
end

---So may what a map names: anywhere in the project.
---@param file string
local function watch_used_file(file)
  local path = not file:find("^assets/") and project.lookup(file)
  if path then
    warn_unless(C.watcher_add_folder(watcher, paths.folder_of(path), native.error))
  end
end

function watch.start()
  watcher = C.watcher_create(native.error)
  if watcher == nil then
    return warn_unless(false)
  end
  for _, folders in pairs(project.folders) do
    for _, folder in ipairs(folders) do
      warn_unless(C.watcher_add_tree(watcher, folder, native.error))
    end
  end
  for _, source in pairs(sources.accepted) do
    watch_source(source)
  end
  hooks.on("source_read", watch_source)
  hooks.on("file_used", watch_used_file)
end

local function reload_changes()
  local changed
  local path = C.watcher_next(watcher)
  while path ~= nil do
    local absolute = ffi.string(path)
    local file = real_files[absolute] or project.name_of(absolute)
    if reload.handles(file) then
      changed = changed or {}
      table.insert(changed, file)
    end
    reload_asset(file)
    path = C.watcher_next(watcher)
  end
  if changed then
    reload.files(changed)
    reload.retry_after_saving(changed[1])
  end
end

local announced
local is_first_frame = true

---Reloads what has changed since the last frame.
function watch.run()
  if watcher == nil then
    return
  end
  if faults.list[1] and faults.list[1] ~= announced then
    announced = faults.list[1]
    log.note("the world is paused; save a fix and it goes on")
  end
  if is_first_frame then
    -- The first scene was read before the watch began.
    is_first_frame = false
    reload.files(tables.keys(sources.accepted))
  end
  reload_changes()
end

return watch
