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

---@param folder string
---@return table<string, true>
local function actions_in(folder)
  local actions = {}
  for _, name in ipairs(files.list(folder) or {}) do
    if name:find("%.lua$") or name:find("%.json$") then
      mentions.add_actions(actions, files.read_text(folder .. "/" .. name) or "")
    end
  end
  return actions
end

---@param file string
---@param path string
---@param actions_by_folder table<string, table<string, true>> is filled in as need be
---@return table<string, true> project paths
local function named_by(file, path, actions_by_folder)
  if not mentions.can_be_in(file) then
    return {}
  end
  local text, reason = files.read_text(path)
  if not text then
    log.warn(
      ("cannot read %s: %s; examples that only it names are not packed"):format(file, reason)
    )
  end
  local folder = paths.folder_of(path)
  actions_by_folder[folder] = actions_by_folder[folder] or actions_in(folder)
  return mentions.find(file, text or "", actions_by_folder[folder])
end

---@param game table<string, string> the paths of the game's own files, by project path
---@return retrace.LibraryFile[] examples in the order in which they were reached
return function(game)
  local library, reached, actions = library_by_path(), {}, {}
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
    reach(named_by(file, path, actions), file)
  end
  local examples = {}
  for _, entry in ipairs(reached) do -- which grows as it is walked
    reach(named_by(entry.file, entry.path, actions), entry.file)
    if entry.is_example then
      table.insert(examples, entry)
    end
  end
  return examples
end
