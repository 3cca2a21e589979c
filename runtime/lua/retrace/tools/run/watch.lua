-- Watches the project's files, and has those that change reloaded.
local Batch = require("retrace.tools.run.batch")
local data_files = require("retrace.project.data_files")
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
local timings = require("retrace.base.timings")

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

---So may what a map names or a script reads: anywhere in the project.
---@param file string
local function watch_used_file(file)
  if not file:find("^assets/") then
    local path = project.lookup(file) or paths.absolute(file, project.root)
    local folder = files.kind(path) == "folder" and path or paths.folder_of(path)
    warn_unless(C.watcher_add_folder(watcher, folder, native.error))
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
  for _, file in ipairs(data_files.all()) do
    watch_used_file(file)
  end
  hooks.on("source_read", watch_source)
  hooks.on("file_used", watch_used_file)
end

---@param changed string[] project paths
local function reload_all(changed)
  changed = project.with_aliases(changed)
  local swapped = {}
  for _, file in ipairs(changed) do
    if reload.handles(file) then
      table.insert(swapped, file)
    end
    reload_asset(file)
  end
  reload.files(swapped, data_files.readers_of_changed(changed))
  if swapped[1] then
    reload.retry_after_saving(swapped[1])
  end
end

---@type retrace.ChangeBatch?
local batch

local function reload_changes()
  local now = timings.now()
  local path = C.watcher_next(watcher)
  while path ~= nil do
    local absolute = ffi.string(path)
    batch = batch or Batch.new(now)
    batch:add(real_files[absolute] or project.name_of(absolute), now)
    path = C.watcher_next(watcher)
  end
  if batch and batch:is_complete(now, C.watcher_is_busy(watcher)) then
    local changed = batch.files
    batch = nil
    reload_all(changed)
    hooks.emit("files_changed", changed)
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
