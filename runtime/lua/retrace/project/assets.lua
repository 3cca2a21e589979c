-- Keeps things that are loaded from files up to date. An asset is a table that stays the same table
-- and is refilled when its file changes. A bad file changes nothing: the first time it gets a
-- warning, and after a good version it gets a notice on screen.
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

native.include("base/hash.h")

---@class retrace.Asset
---@field file string a project path; a canvas has none
---@field load fun(asset: any, bytes: string): string? takes in the file, or says why it cannot
---@field is_loaded? boolean whether a good version has ever been read
---@field problem? string what is wrong with the file as it is now
---@field digest? any of the bytes last read
---@field game? integer

local assets = {}

local LARGEST_FILE = 256 * 1024 * 1024

---@type table<string, retrace.Asset[]>
local by_file = {}

-- Specs change files with no watcher running, so each new game looks at its assets again.
local game = 0

---The project path of an asset's name.
---@param name string
---@return string
function assets.file_of(name)
  local path = name:gsub("\\", "/")
  return paths.normalize(paths.is_absolute(path) and path or "assets/" .. path)
end

---@param file string
---@return string? bytes
---@return string? problem
function assets.read(file)
  local path, problem = project.find(file)
  if not path then
    return nil, problem
  end
  local bytes, reason = files.read(path, LARGEST_FILE)
  return bytes, reason and ("cannot read %s: %s"):format(file, reason)
end

---A message with the file's name before it. The message may begin with "LINE:".
---@param file string
---@param message string
---@return string
function assets.explain(file, message)
  return file .. (message:find("^%d+:") and ":" or ": ") .. message
end

---Tells the user what is wrong with a file now, or with nil that it is right again.
---@param file string
---@param problem string?
---@param has_old_version boolean?
function assets.report(file, problem, has_old_version)
  if not problem then
    faults.withdraw(file)
  elseif has_old_version then
    faults.post(file, problem)
  else
    log.warn(problem)
  end
end

---@param asset retrace.Asset
local function refresh(asset)
  asset.game = game
  local bytes, problem = assets.read(asset.file)
  local digest = bytes and native.C.hash_bytes(0, bytes, #bytes)
  if digest and digest == asset.digest then
    return
  end
  if bytes then
    local refusal = asset:load(bytes)
    problem = refusal and assets.explain(asset.file, refusal)
  end
  asset.digest, asset.problem = digest, problem
  assets.report(asset.file, problem, asset.is_loaded)
  if not problem then
    asset.is_loaded = true
    hooks.emit("asset_loaded", asset)
  end
end

---Loads the asset if this game has not yet, and keeps it up to date from then on.
---@generic T: retrace.Asset
---@param asset T
---@return T
function assets.use(asset)
  local known = asset --[[@as retrace.Asset]]
  if known.game ~= game and known.file then
    if not known.game then
      by_file[known.file] = by_file[known.file] or {}
      table.insert(by_file[known.file], known)
    end
    refresh(known)
  end
  return asset
end

function assets.begin_game()
  game = game + 1
end

---@param file string a project path that has changed on disk
function assets.reload(file)
  for _, asset in ipairs(by_file[file] or {}) do
    refresh(asset)
  end
end

return assets
