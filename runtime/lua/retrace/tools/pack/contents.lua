-- Decides what goes into a packed game, and writes nothing.
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local find_examples = require("retrace.tools.pack.examples")
local find_fonts = require("retrace.tools.pack.fonts")
local find_licences = require("retrace.tools.pack.licences")
local manifest = require("retrace.core.manifest")
local paths = require("retrace.base.paths")
local portability = require("retrace.tools.check.portability")
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")
local targets = require("retrace.tools.pack.targets")

---@class retrace.PackContents
---@field copies table<string, string> the file to copy to each path
---@field texts table<string, string> what to write at each path
---@field programs table<string, true> the paths to make executable
---@field examples retrace.LibraryFile[] those among the copies

local contents = {}

local NOTICES = { "^licen[cs]e", "^copying", "^credits" }

---@param copies table<string, string>
---@param folder string
---@param sources table<string, string> paths by name
local function place(copies, folder, sources)
  for name, path in pairs(sources) do
    copies[folder .. "/" .. name] = path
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
---@param system string
---@return string
local function save_folder(system)
  local title = manifest.values.title
  local has_title = title ~= manifest.schema.by_name.title.default and title ~= ""
  local name = (has_title and title or paths.name_of(project.root)):gsub("[%c/]", "-")
  name = name:sub(1, 200):gsub("^%.", "-")
  if system == "windows" then
    name = name:gsub('[<>:"\\|?*]', "-"):gsub("[. ]$", "-")
    return paths.windows_objection(name) and "-" .. name or name
  end
  return name
end

---@param packed retrace.PackContents
---@param runtime retrace.Runtime
---@param borrowed string[]
local function add_licences(packed, runtime, borrowed)
  local notices, summary = find_licences(runtime, borrowed)
  place(packed.copies, "licenses", notices)
  place(packed.copies, "licenses/game", own_notices())
  packed.texts["licenses/README.txt"] = summary
  packed.texts["licenses/retrace.txt"] = embedded["retrace/tools/pack/LICENSE"]
end

---@param included string[] files and folders of the project, besides scripts/ and assets/
---@param runtime retrace.Runtime
---@return retrace.PackContents?
---@return string? problem
function contents.gather(included, runtime)
  local game, problem = game_files(included)
  if not game then
    return nil, problem
  end
  local packed = { copies = {}, texts = {}, programs = {}, examples = find_examples(game) }
  place(packed.copies, "game", game)
  place(packed.copies, "runtime/stock", stock_files())
  local played = tables.copy(game)
  for _, example in ipairs(packed.examples) do
    played[example.file] = example.path
    packed.copies["runtime/stock/examples/" .. example.file] = example.path
  end

  local borrowed = {}
  place(packed.copies, "runtime/fonts", find_fonts(played, runtime, borrowed))
  problem =
    targets[runtime.system].add_program(packed, runtime, save_folder(runtime.system), borrowed)
  add_licences(packed, runtime, borrowed)
  if runtime.system == "windows" then
    problem = problem or portability.name_problems(tables.keys(packed.copies))[1]
  end
  return not problem and packed or nil, problem
end

return contents
