-- Finds the files of the examples that a game uses, by following names from file to file.
local files = require("retrace.base.files")
local log = require("retrace.base.log")
local manifest = require("retrace.core.manifest")
local mentions = require("retrace.tools.pack.mentions")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

---A file of the stock library or the examples.
---@class retrace.LibraryFile
---@field file string its project path
---@field path string
---@field is_example boolean
---@field named_in? string the first file that was found to name it

---What each project path stands for: a file that the project lacks, or the examples directly in a
---folder, whose path ends in a slash.
---@return table<string, retrace.LibraryFile[]>
local function library_by_path()
  local by_path = {}
  for _, top in ipairs({ "scripts", "assets" }) do
    for name, path in pairs(project.names(top, "")) do
      local file, origin = top .. "/" .. name, project.origin(path)
      local entry = { file = file, path = path, is_example = origin == "example" }
      by_path[file] = origin ~= "own" and { entry } or nil
      if entry.is_example then
        local folder = paths.folder_of(file) .. "/"
        by_path[folder] = by_path[folder] or {}
        table.insert(by_path[folder], entry)
      end
    end
  end
  return by_path
end

---The texts of the files in one folder that can name others.
---@class retrace.NamingFolder
---@field texts table<string, string?> by file name
---@field reasons table<string, string?> why the rest could not be read
---@field actions table<string, true> those that they declare

---@param path string
---@return retrace.NamingFolder
local function read_folder(path)
  local folder = { texts = {}, reasons = {}, actions = {} }
  for _, name in ipairs(files.list(path) or {}) do
    if mentions.can_be_in(name) then
      folder.texts[name], folder.reasons[name] = files.read_text(path .. "/" .. name)
      mentions.add_actions(folder.actions, folder.texts[name] or "")
    end
  end
  return folder
end

---@param file string
---@param path string
---@param folders table<string, retrace.NamingFolder> is filled in as need be
---@return table<string, true> project paths
local function named_by(file, path, folders)
  if not mentions.can_be_in(file) then
    return {}
  end
  local place, name = paths.folder_of(path), paths.name_of(path)
  folders[place] = folders[place] or read_folder(place)
  local folder = folders[place]
  if not folder.texts[name] then
    local message = "cannot read %s: %s; examples that only it names are not packed"
    log.warn(message:format(file, folder.reasons[name]))
  end
  return mentions.find(file, folder.texts[name] or "", folder.actions)
end

---@param game table<string, string> the paths of the game's own files, by project path
---@return retrace.LibraryFile[] examples in the order in which they were reached
return function(game)
  local library, reached, folders = library_by_path(), {}, {}
  local function reach(names, named_in)
    for name in pairs(names) do
      for _, entry in ipairs(library[name] or {}) do
        if not entry.named_in then
          entry.named_in = named_in
          table.insert(reached, entry)
        end
      end
    end
  end

  reach({ ["assets/scenes/" .. manifest.first_scene() .. ".json"] = true }, manifest.FILE)
  for file, path in pairs(game) do
    reach(named_by(file, path, folders), file)
  end
  local examples = {}
  for _, entry in ipairs(reached) do -- which grows as it is walked
    reach(named_by(entry.file, entry.path, folders), entry.file)
    if entry.is_example then
      table.insert(examples, entry)
    end
  end
  return examples
end
