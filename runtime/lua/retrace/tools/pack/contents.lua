-- Decides what goes into a packed game, and writes nothing.
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local find_examples = require("retrace.tools.pack.examples")
local find_fonts = require("retrace.tools.pack.fonts")
local find_libraries = require("retrace.tools.pack.libraries")
local find_licences = require("retrace.tools.pack.licences")
local manifest = require("retrace.core.manifest")
local project = require("retrace.project.project")
local shell = require("retrace.base.shell")

---@class retrace.PackContents
---@field copies table<string, string> the file to copy to each path
---@field texts table<string, string> what to write at each path
---@field programs string[] the paths to make executable
---@field examples retrace.LibraryFile[] those among the copies

local contents = {}

---All that is at the top of a packed game's folder.
contents.TOP = { "play", "game", "runtime", "licenses" }

local NOTICES = { "^licen[cs]e", "^copying", "^credits" }

---@param copies table<string, string>
---@param folder string
---@param paths table<string, string> by name
---@param sources? string[] gains the paths
local function place(copies, folder, paths, sources)
  for name, path in pairs(paths) do
    copies[folder .. "/" .. name] = path
    if sources then
      table.insert(sources, path)
    end
  end
end

---@param included string[] more files and folders of the project
---@return table<string, string>? paths by project path
---@return string? problem
local function game_files(included)
  local found = {}
  for _, top in ipairs({ "scripts", "assets", unpack(included) }) do
    local path = project.root .. "/" .. top
    if files.kind(path) == "file" then
      found[top] = path
    end
    for _, file in ipairs(files.walk(path)) do
      found[top .. "/" .. file] = path .. "/" .. file
    end
  end
  -- Maps take their classes' defaults from it.
  for _, name in ipairs(files.list(project.root) or {}) do
    found[name] = name:find("%.tiled%-project$") and project.root .. "/" .. name or found[name]
  end
  for file in pairs(found) do
    -- An asset that a link brings in from outside would not load here, so it is not shipped either.
    if file:find("^assets/") then
      local _, problem = project.find(file)
      if problem then
        return nil, problem
      end
    end
  end
  return found
end

---@return table<string, string> paths by project path
local function stock_files()
  local found, stock = {}, project.stock()
  if not stock then
    return found
  end
  for _, top in ipairs({ "scripts", "assets" }) do
    for _, file in ipairs(files.walk(stock .. "/" .. top)) do
      local name = top .. "/" .. file
      if not name:find("^assets/source/") then
        found[name] = stock .. "/" .. name
      end
    end
  end
  return found
end

---@return table<string, string> paths by name
local function own_notices()
  local found = {}
  for _, name in ipairs(files.list(project.root) or {}) do
    for _, pattern in ipairs(NOTICES) do
      if name:lower():find(pattern) and files.kind(project.root .. "/" .. name) == "file" then
        found[name] = project.root .. "/" .. name
      end
    end
  end
  return found
end

---Names the folder of a player's saves, so that they outlast a move or an update of the game.
---@return string
local function save_folder()
  local title = manifest.values.title
  local has_title = title ~= manifest.schema.by_name.title.default and title ~= ""
  local name = (has_title and title or project.root:match("[^/]*$")):gsub("[%c/]", "-")
  return (name:sub(1, 200):gsub("^%.", "-"))
end

---@param included string[] files and folders of the project, besides scripts/ and assets/
---@return retrace.PackContents?
---@return string? problem
function contents.gather(included)
  local game, problem = game_files(included)
  if not game then
    return nil, problem
  end
  local copies = { ["runtime/retrace"] = files.program_path() }
  local own, borrowed = {}, {}
  place(copies, "game", game, own)
  place(copies, "runtime/stock", stock_files())
  local examples = find_examples(game)
  for _, example in ipairs(examples) do
    copies["runtime/stock/examples/" .. example.file] = example.path
  end
  place(copies, "runtime/lib", find_libraries(), borrowed)
  place(copies, "runtime/fonts", find_fonts(own), borrowed)
  place(copies, "licenses", find_licences(borrowed))
  place(copies, "licenses/game", own_notices())

  local launcher = embedded["retrace/tools/pack/play.sh"]:gsub("@NAME@", function()
    return shell.quote(save_folder())
  end)
  local texts = {
    play = launcher,
    ["runtime/fonts.conf"] = embedded["retrace/tools/pack/fonts.conf"],
    ["licenses/retrace.txt"] = embedded["retrace/tools/pack/LICENSE"],
  }
  local programs = { "play", "runtime/retrace" }
  return { copies = copies, texts = texts, programs = programs, examples = examples }
end

return contents
