-- `rt.preload`: reads files now that would otherwise be read when the game first uses them.
local file_kinds = require("retrace.base.file_kinds")
local files = require("retrace.features.files.api")
local modules = require("retrace.project.modules")
local prefabs = require("retrace.scene.prefabs")
local project = require("retrace.project.project")
local raise = require("retrace.base.raise")
local sheets = require("retrace.features.display.sheets")
local sound_files = require("retrace.features.audio.library")
local wording = require("retrace.base.wording")

---@param name string
local function load_script(name)
  local _, problem = modules.load("scripts/" .. name .. ".lua", (name:gsub("/", ".")))
  if problem then
    raise("preload: %s", problem)
  end
end

---@param name string
local function load_prefab(name)
  local _, problem = prefabs.get(name)
  if problem then
    raise("preload: %s", problem)
  end
end

local ASSET_LOADERS = { picture = sheets.get, sound = sound_files.get }

---@param file string
---@return fun(name: string)? load
---@return string name as the loader takes it
local function loader_for(file)
  local script, prefab =
    file:match("^scripts/(.*)%.lua$"), file:match("^assets/prefabs/(.*)%.json$")
  if script then
    return load_script, script
  elseif prefab then
    return load_prefab, prefab
  end
  local asset = file:match("^assets/(.*)")
  return asset and ASSET_LOADERS[file_kinds.of(file)], asset or file
end

---@param path string
---@return string[]
local function files_at(path)
  if loader_for(path) and project.lookup(path) then
    return { path }
  end
  local names = files.list(path)
  if not names then
    raise("preload: %s is not a script, a prefab, a picture, a sound or a folder of the game", path)
  end
  local found = {}
  for at, name in ipairs(names or {}) do
    found[at] = path:gsub("/*$", "/", 1) .. name
  end
  return found
end

---@param path any
---@param before_each any
return function(path, before_each)
  if type(path) ~= "string" then
    raise("preload: %s", wording.expected('a path such as "assets/images"', path))
  elseif before_each ~= nil and type(before_each) ~= "function" then
    raise("preload: %s", wording.expected("a function such as rt.wait, or nil", before_each))
  end
  for _, file in ipairs(files_at(path)) do
    local load, name = loader_for(file)
    if load then
      if before_each then
        before_each()
      end
      load(name)
    end
  end
end
