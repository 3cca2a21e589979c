-- Has each spec file start as it would in a process of its own.
local dispatch = require("retrace.core.objects.dispatch")
local hooks = require("retrace.base.hooks")
local modules = require("retrace.project.modules")
local project = require("retrace.project.project")
local rollback = require("retrace.base.rollback")
local rt = require("retrace")
local scenes = require("retrace.app.scenes")
local tables = require("retrace.base.tables")

local spec_files = {}

---What scripts add functions to, and specs replace them in.
---@return table<table, table> copies by table
local function copy_libraries()
  local copies = { [rt] = tables.copy(rt) }
  for _, library in next, tables.copy(rt, { coroutine, io, math, os, string, table }) do
    if type(library) == "table" then
      copies[library] = tables.copy(library)
    end
  end
  return copies
end

---@return fun() restore takes back the scripts that are read from now on, and all that they declare
local function save_point()
  local roll_back, copies = rollback.save_point(), copy_libraries()
  return function()
    -- The globals are busted's to put back, or to leave with --no-auto-insulate.
    copies[_G] = tables.copy(_G)
    modules.forget()
    roll_back()
    for library, copy in next, copies do
      tables.refill(library, copy)
    end
  end
end

---@param busted table
function spec_files.keep_apart(busted)
  local restore
  -- A subscriber returns true second, so that busted goes on to the others.
  busted.subscribe({ "file", "start" }, function()
    restore = save_point()
    return nil, true
  end)
  busted.subscribe({ "file", "end" }, function()
    scenes.unload(false)
    dispatch.forget()
    restore()
    project.close()
    hooks.emit("spec_file_ended")
    scenes.forget_game(0)
    return nil, true
  end)
end

return spec_files
