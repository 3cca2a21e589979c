-- Reloads whatever was read from a file that has changed. Scripts, scenes and prefabs are swapped in
-- together, by app/reload/init.lua.
local assets = require("retrace.project.assets")
local catalogs = require("retrace.features.translation.catalogs")
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local manifest = require("retrace.core.manifest")
local maps = require("retrace.features.tilemap.shown")
local shaders = require("retrace.features.display.shaders")
local sound_files = require("retrace.features.audio.library")

local function reload_manifest()
  local _, problem = manifest.load()
  if problem then
    faults.post(manifest.FILE, problem)
  else
    faults.withdraw(manifest.FILE)
    hooks.emit("reloaded", { manifest.FILE })
  end
end

---@param file string a project path
return function(file)
  if file == manifest.FILE then
    reload_manifest()
  end
  assets.reload(file)
  catalogs.reload(file)
  shaders.reload(file)
  sound_files.reload(file)
  maps.reload_users({ file }) -- after the pictures, whose sizes say how a tileset is cut
end
