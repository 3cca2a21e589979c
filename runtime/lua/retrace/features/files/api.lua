-- rt.files: text files and folders. A path is relative to the project, or absolute.
local data_files = require("retrace.project.data_files")
local effects = require("retrace.core.sim.effects")
local files = require("retrace.base.files")
local garbled = require("retrace.project.garbled")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

---Reading looks in the project and then in the stock library. Writing never touches the library.
---@class retrace.files
local api = {}

---@param path any
local function check_path(path)
  if type(path) ~= "string" or path == "" or path:find("%z") then
    raise(wording.expected("a path", path))
  end
end

---@param path any
---@return boolean
local function is_absolute(path)
  check_path(path)
  return paths.is_absolute(path)
end

---@param path string
---@return string
local function locate(path)
  local found = not is_absolute(path) and project.lookup(paths.normalize(path))
  return found or paths.absolute(path, project.root)
end

---A change to a file of the project reloads the script that read it.
---Files outside the project are the player's own, so a recording keeps what was read from them.
---@param what string
---@param path string
---@param read fun(): any, string?
---@return any
---@return string?
local function recorded(what, path, read)
  if not is_absolute(path) then
    return data_files.read(what, paths.normalize(path), read)
  end
  local answer = effects.read(what .. " " .. path, function()
    local value, problem = read()
    return { value = value, problem = problem }
  end)
  if not answer then
    return nil, ("the recording does not have %s"):format(path)
  end
  return answer.value, answer.problem
end

---A file's text as UTF-8, however it was saved. The limit is 64 MB.
---@param path string
---@return string? text
---@return string? problem
function api.read(path)
  return recorded("read", path, function()
    local text, reason = files.read_text(locate(path))
    if text and not path:lower():find("%.json$") then -- JSON's reader judges its own
      garbled.check_text(path, text)
    end
    return text, reason and ("cannot read %s: %s"):format(path, reason)
  end)
end

---Replaces a file in one step, and makes its folder if need be. A replay writes nothing.
---@param path string
---@param text string
---@return true?
---@return string? problem
function api.write(path, text)
  local target = is_absolute(path) and paths.absolute(path) or paths.absolute(path, project.root)
  if type(text) ~= "string" then
    raise("write: %s", wording.expected("text", text))
  elseif project.is_stock(files.real_path(target) or target) then
    return nil, ("cannot write %s: it belongs to the stock library"):format(path)
  elseif not effects.may_write() then
    return true
  end
  local ok, reason = files.write(target, text)
  data_files.note_written(project.name_of(target))
  return ok, reason and ("cannot write %s: %s"):format(path, reason)
end

---@param path string
---@return boolean
function api.exists(path)
  local exists = recorded("exists", path, function()
    if files.kind(locate(path)) then
      return true
    end
    return not is_absolute(path) and #project.list(path) > 0 -- a folder that only stock has
  end)
  return exists or false
end

---@param path string
---@return string[]? names those of the project and of stock together, if the path is relative
---@return string? reason
local function names_in(path)
  if not is_absolute(path) then
    local names = project.list(path)
    if #names > 0 then
      return names
    end
  end
  return files.list(paths.absolute(path, project.root))
end

---The names in a folder, sorted. Those of folders end in a slash.
---@param path string
---@return string[]?
---@return string? problem
function api.list(path)
  return recorded("list", path, function()
    local names, reason = names_in(path)
    if not names then
      return nil, ("cannot list %s: %s"):format(path, reason)
    end
    for at, name in ipairs(names) do
      if files.kind(locate(path .. "/" .. name)) ~= "file" then
        names[at] = name .. "/"
      end
    end
    return names
  end)
end

---The absolute path that some text means, with forward slashes and no `.` or `..` in it. On Windows
---it starts with a drive, as in `C:/games`, and the text may have backslashes.
---@param path string
---@param folder? string what a relative path starts from; by default the project's folder
---@return string
function api.absolute(path, folder)
  check_path(path)
  if folder == nil or not is_absolute(folder) then
    folder = paths.absolute(folder or ".", api.project())
  end
  return paths.absolute(path, folder)
end

---The user's home folder.
---@return string
function api.home()
  return effects.read("home", files.home_folder) or "/"
end

---The project's folder.
---@return string
function api.project()
  return effects.read("project", function()
    return project.root
  end) or project.root
end

return api
