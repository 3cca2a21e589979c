-- The accepted contents of scripts, scenes and prefabs. Once a file has been read, the game goes on
-- seeing that version until a reload accepts another, whatever is on disk meanwhile.
local ffi = require("ffi")
local files = require("retrace.base.files")
local garbled = require("retrace.project.garbled")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local rollback = require("retrace.base.rollback")
local spaces = require("retrace.project.spaces")
local tables = require("retrace.base.tables")

native.include("formats/kinds.h")

---@class retrace.Source
---@field file string a project path, or an absolute one for a scene outside the project
---@field path string absolute
---@field text string

---Something wrong in a description.
---@class retrace.Problem
---@field message string
---@field path (string|integer)[] the keys that lead to it

local sources = {}

local LARGEST_SCRIPT = 16 * 1024 * 1024

---@type table<string, retrace.Source>
sources.accepted = rollback.track({})

---@param file string
---@param is_script boolean
---@return string? path
---@return string? problem
local function locate(file, is_script)
  if paths.is_absolute(file) then
    return file
  end
  -- Scripts are trusted, so one may be a link that leads outside the project.
  local path = is_script and project.lookup(file)
  if path then
    return path
  end
  return project.find(file)
end

---What is on disk now.
---@param file string
---@return retrace.Source?
---@return string? problem
function sources.fetch(file)
  local is_script = file:find("%.lua$") ~= nil
  local path, problem = locate(file, is_script)
  if not path then
    return nil, problem
  end
  local text
  if is_script then
    text, problem = files.read_text(path, LARGEST_SCRIPT)
    text = text and spaces.plain(text)
  else
    text, problem = files.read(path)
  end
  if not text then
    return nil, ("cannot read %s: %s"):format(file, problem)
  elseif is_script then
    garbled.check_script(file, text)
  end
  return { file = file, path = path, text = text }
end

---The accepted version, which is read now if there is none.
---@param file string
---@return retrace.Source?
---@return string? problem
function sources.get(file)
  if sources.accepted[file] then
    return sources.accepted[file]
  end
  local source, problem = sources.fetch(file)
  sources.accepted[file] = source
  if source then
    hooks.emit("source_read", source)
  end
  return source, problem
end

---@param source retrace.Source
---@return any value nil if it is not JSON
---@return string? problem with the file, line and column
function sources.decode(source)
  local value, problem, line, column = json.decode(source.text)
  if problem then
    return nil, ("%s:%d:%d: %s"):format(source.file, line or 1, column or 1, problem)
  end
  return value
end

---For a file that made no sense as a scene: says what it is instead, if that is known.
---@param source retrace.Source
---@return string? problem
function sources.unread_kind(source)
  local kind = native.C.kinds_unread(source.text, #source.text)
  local message = "%s:1:1: this is %s, which is not read; use a scene, or a map in Tiled's formats"
  return kind ~= nil and message:format(source.file, ffi.string(kind)) or nil
end

---@param message string
---@param ... string|integer the keys that lead to it
---@return retrace.Problem
function sources.problem(message, ...)
  return { message = message, path = { ... } }
end

---The problem as seen from further out: these keys go before its path.
---@param problem retrace.Problem
---@param ... string|integer
---@return retrace.Problem
function sources.within(problem, ...)
  problem.path = tables.append({ ... }, problem.path)
  return problem
end

---`scene.json:4:9: objects[0].components.shape: ...`. A file's lists count from 0, and Lua's from 1.
---@param problem retrace.Problem
---@param source? retrace.Source
---@return string
function sources.explain(problem, source)
  local keys = ""
  for _, key in ipairs(problem.path) do
    if type(key) == "number" then
      keys = ("%s[%s]"):format(keys, source and key - 1 or key)
    else
      local separator = keys == "" and "" or "."
      keys = keys .. separator .. tostring(key):sub(1, 100)
    end
  end
  local message = keys == "" and problem.message or keys .. ": " .. problem.message
  if not source then
    return message
  end
  local line, column = json.locate(source.text, problem.path)
  return ("%s:%d:%d: %s"):format(source.file, line or 1, column or 1, message)
end

---The problem with a file's `format` key, if it has one.
---@param format any
---@param newest integer
---@return retrace.Problem?
function sources.format_problem(format, newest)
  if format == nil then
    return nil
  elseif type(format) ~= "number" or format % 1 ~= 0 or format < 1 then
    return sources.problem(("expected a version number, such as %d"):format(newest), "format")
  elseif format > newest then
    local message = "format %s is newer than this Retrace reads (%d); update Retrace"
    return sources.problem(message:format(format, newest), "format")
  end
  return nil
end

---Forgets every accepted version, so that each file is read again when it is next wanted.
function sources.forget()
  tables.refill(sources.accepted, {})
end

return sources
