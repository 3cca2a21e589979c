-- The project's folder, with the stock library and the examples behind it: where a file is, and
-- where saves go.
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local spellings = require("retrace.project.spellings")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

native.include("base/hash.h")

local project = {}

---The project's absolute path, with no links in it.
project.root = "."

---The folders to look in, by top folder: the project's own, the stock library's, the examples'.
---@type table<string, string[]>
project.folders = { scripts = {}, assets = {} }

---Whether saves go to a temporary folder, unless RETRACE_DATA names one.
project.has_temporary_data = false

---@alias retrace.FileOrigin "own"|"stock"|"example"

---@type table<string, retrace.FileOrigin> by each of the libraries' folders
local origins = {}

-- Whether the project is Retrace's own source, whose examples are as much its to change.
local is_library = false

---The folder that holds the stock `scripts/` and `assets/`, and `examples/`.
---@return string?
function project.stock()
  local program = paths.folder_of(files.program_path() or ".")
  for _, folder in ipairs({ "/stock", "/runtime/stock", "/../share/retrace" }) do
    if files.kind(program .. folder .. "/scripts") == "folder" then
      return files.real_path(program .. folder)
    end
  end
  return nil
end

---The roots of the stock library and of the examples, in the order in which they are searched.
---@return string[]
function project.libraries()
  local stock = project.stock()
  return stock and { stock, stock .. "/examples" } or {}
end

---The nearest folder at or above this one that has assets/project.json.
---@param start string
---@return string?
function project.locate(start)
  local folder = paths.absolute(start)
  while files.kind(folder .. "/assets/project.json") ~= "file" do
    if folder == paths.folder_of(folder) then
      return nil
    end
    folder = paths.folder_of(folder)
  end
  return folder
end

---Adds a folder to those that are searched, unless it is among them: a project may be a library.
---@param top string
---@param folder string?
---@param origin retrace.FileOrigin
local function add_folder(top, folder, origin)
  if folder and not tables.index_of(project.folders[top], folder) then
    origins[folder] = origin
    table.insert(project.folders[top], folder)
  end
end

---@param root string an existing folder
function project.open(root)
  project.root = assert(files.real_path(root))
  local stock, examples = unpack(project.libraries())
  origins = {}
  for top in next, project.folders do
    local own = project.root .. "/" .. top
    project.folders[top] = { files.real_path(own) or own }
    add_folder(top, stock and files.real_path(stock .. "/" .. top), "stock")
    add_folder(top, examples and files.real_path(examples .. "/" .. top), "example")
  end
  is_library = stock ~= nil and files.real_path(stock .. "/scripts") == project.folders.scripts[1]
end

---The project path ("assets/x.png") of a file in the project or in stock; else the path itself.
---@param path string absolute
---@return string
function project.name_of(path)
  for top, folders in pairs(project.folders) do
    for _, folder in ipairs(folders) do
      local rest = paths.relative(path, folder)
      if rest then
        return top .. "/" .. rest
      end
    end
  end
  return paths.relative(path, project.root) or path
end

---Whose file this is. One that is in neither library is the project's own, wherever it lies.
---@param path string absolute
---@return retrace.FileOrigin
function project.origin(path)
  for _, folders in next, project.folders do
    for _, folder in ipairs(folders) do
      if paths.relative(path, folder) then
        return origins[folder] or "own"
      end
    end
  end
  return "own"
end

---Whether the file came with Retrace, and is not this project's to change.
---@param path string absolute
---@return boolean
function project.is_stock(path)
  return not is_library and project.origin(path) ~= "own"
end

---Every place where a project path could be, best first.
---@param file string
---@return string[]
local function places_of(file)
  local top, rest = file:match("^([^/]+)(.*)$")
  local places = {}
  for index, folder in ipairs(project.folders[top] or { project.root .. "/" .. top }) do
    places[index] = folder .. rest
  end
  return places
end

---The names in a folder of the project and of stock together, sorted.
---@param folder string a project path
---@return string[]
function project.list(folder)
  local names = {}
  for _, place in ipairs(places_of(paths.normalize(folder))) do
    for _, name in ipairs(files.list(place) or {}) do
      names[name] = true
    end
  end
  return tables.keys(names)
end

---The files under a folder that have an extension, as names without it: `("assets/scenes", ".json")`
---gives the scenes.
---@param folder string a project path
---@param extension string
---@return table<string, string> absolute paths by name
function project.names(folder, extension)
  local found = {}
  for _, place in ipairs(places_of(folder)) do
    for _, path in ipairs(files.walk(place)) do
      local name = path:sub(1, #path - #extension)
      if name .. extension == path then
        found[name] = found[name] or place .. "/" .. path
      end
    end
  end
  return found
end

---@param file string
---@return string
local function explain_missing(file)
  if #project.list(file) > 0 then
    return file .. " is a folder; name a file in it"
  end
  local folder, name = file:match("^(.*)/([^/]*)$")
  while folder and #project.list(folder) == 0 do
    folder, name = folder:match("^(.*)/([^/]*)$")
  end
  local nearest = folder and wording.nearest(name, project.list(folder))
  if not nearest or nearest == name then
    return file .. " does not exist"
  end
  local hint = nearest:lower() == name:lower() and " (letter case matters)" or ""
  return ('%s does not exist; did you mean "%s/%s"?%s'):format(file, folder, nearest, hint)
end

---@param real string
---@return boolean
local function is_inside(real)
  return project.name_of(real) ~= real
end

---The outermost folder of a file that leads outside the project, or else the file itself.
---@param file string a project path
---@param found string where it is
---@return string
local function first_link_out(file, found)
  local folder = paths.folder_of(found)
  if file:find("/.*/") and not is_inside(files.real_path(folder) or "") then
    return first_link_out(paths.folder_of(file), folder)
  end
  return file
end

---Capitals count on a disk that ignores them too, so that a game finds the same files everywhere.
---@param place string
---@param file string the project path that it is a place for
---@return boolean
local function is_file(place, file)
  return files.kind(place) == "file" and files.has_exact_case(place, file:match("/.*") or file)
end

---The other spellings that a file has been asked for by, by its own project path.
---@type table<string, table<string, true>>
local aliases = {}

---@param place string
---@param file string the project path that it is a place for
---@return string? absolute
local function file_at(place, file)
  if is_file(place, file) then
    return place
  end
  local rest = file:match("/(.*)") or file
  local folder = place:sub(1, #place - #rest - 1)
  local spelled = spellings.on_disk(folder, rest)
  local own = spelled and file:sub(1, #file - #rest) .. spelled
  if not (own and is_file(folder .. "/" .. spelled, own)) then
    return nil
  end
  aliases[own] = aliases[own] or {}
  aliases[own][file] = true
  return folder .. "/" .. spelled
end

---These project paths, and the other spellings by which any of them has been found.
---@param list string[]
---@return string[]
function project.with_aliases(list)
  local all = tables.append({}, list)
  for _, file in ipairs(list) do
    tables.append(all, tables.keys(aliases[file] or {}))
  end
  return all
end

---Finds a file in the project, or else in stock, and says nothing of why it failed.
---@param file string a project path, in its plain form
---@return string? absolute
function project.lookup(file)
  for _, place in ipairs(places_of(file)) do
    local found = file_at(place, file)
    if found then
      return found
    end
  end
  return nil
end

---Whether the project itself has this file.
---@param file string a project path, in its plain form
---@return boolean
function project.has_own(file)
  return file_at(places_of(file)[1], file) ~= nil
end

---Finds a file whose name may come from a stranger: it must be in the project or in stock.
---@param path string a project path, such as "assets/images/a.png"; backslashes count as slashes
---@return string? absolute
---@return string? problem
function project.find(path)
  local file = paths.normalize((path:gsub("\\", "/")))
  if paths.leads_outside(file) or file:find("%z") then
    return nil, ("%s is outside the project; copy it into assets/"):format(wording.show(path))
  end
  local found = project.lookup(file)
  if not found then
    return nil, explain_missing(file)
  elseif not is_inside(files.real_path(found) or "") then
    return nil,
      ("%s is a link that leads outside the project; copy it into assets/"):format(
        first_link_out(file, found)
      )
  end
  return found
end

---The same for an asset's name, which is relative to assets/.
---@param name string
---@return string? absolute
---@return string? problem
function project.find_asset(name)
  return project.find(paths.is_absolute((name:gsub("\\", "/"))) and name or "assets/" .. name)
end

---Names this project among others, by its folder's name and a digest of its path.
---@return string
function project.identity()
  local digest = native.C.hash_bytes(0, project.root, #project.root)
  return ("%s-%s"):format(paths.name_of(project.root):sub(1, 64), bit.tohex(digest, 8))
end

local temporary_data

---@param name string
---@return string?
local function variable(name)
  local value = os.getenv(name)
  if value == "" then
    return nil
  end
  return value
end

---Where saves go. It may not exist yet.
---@return string
function project.data_folder()
  local chosen = variable("RETRACE_DATA")
  if chosen then
    return paths.absolute(chosen)
  elseif project.has_temporary_data then
    temporary_data = temporary_data or assert(files.make_temporary_folder())
    return temporary_data
  end
  -- A packed game names its folder, so that moving the game does not lose its saves.
  local name = variable("RETRACE_SAVE_FOLDER") or project.identity()
  return ("%s/retrace/%s"):format(files.data_folder() or ".", name)
end

---Deletes the temporary data folder, if there is one.
function project.close()
  if temporary_data then
    files.remove_tree(temporary_data)
    temporary_data = nil
  end
end

return project
