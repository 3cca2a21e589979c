-- The translation tables: one file for each language in assets/languages, which reloads, and in
-- each folder that a script includes. The stock library has tables too, for the words of its own menus.
local assets = require("retrace.project.assets")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local paths = require("retrace.base.paths")
local plurals = require("retrace.features.translation.plurals")
local project = require("retrace.project.project")
local rollback = require("retrace.base.rollback")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---Text, or text for each plural form.
---@alias retrace.Message string|table<string, string>

local catalogs = {}

local FOLDER = "assets/languages"

---@param value table
---@return boolean
local function is_plural(value)
  for form, text in next, value do
    if not (plurals.FORMS[form] and type(text) == "string") then
      return false
    end
  end
  return value.other ~= nil
end

---Adds a group's messages, under keys such as "menu.play".
---@param messages table<string, retrace.Message>
---@param group any
---@param path string[]
---@return string? problem the path is then that of the value
local function add_group(messages, group, path)
  if type(group) ~= "table" or group == json.null or json.is_array(group) then
    return wording.expected(path[1] and "text, or an object" or "an object", group)
  end
  for name, value in pairs(group) do
    table.insert(path, name)
    if type(value) == "string" or (type(value) == "table" and is_plural(value)) then
      messages[table.concat(path, ".")] = value
    else
      local problem = add_group(messages, value, path)
      if problem then
        return problem
      end
    end
    table.remove(path)
  end
  return nil
end

---@param bytes string
---@return table<string, retrace.Message>? messages
---@return string? problem which begins with its place
function catalogs.parse(bytes)
  local raw, problem, line, column = json.decode(bytes)
  if not problem then
    local messages, path = {}, {}
    problem = add_group(messages, raw, path)
    if not problem then
      return messages
    end
    line, column = json.locate(bytes, path)
  end
  return nil, ("%d:%d: %s"):format(line or 1, column or 1, problem)
end

---@param code string
---@return string
function catalogs.file_of(code)
  return ("%s/%s.json"):format(FOLDER, code)
end

---@type string[] further folders of tables, in the order in which scripts included them
local included = rollback.track({})
---@type string[]?
local codes
---@type table<string, string[]> the files of each language; the first that has a key decides
local files_by_code = {}

---@param folder string
---@param names string[]?
local function add_files(folder, names)
  for _, name in ipairs(names or {}) do
    local code = name:match("^([^.]+)%.json$")
    if code then
      files_by_code[code] = files_by_code[code] or {}
      table.insert(files_by_code[code], folder .. "/" .. name)
    end
  end
end

---The languages that have tables, in the project itself or an included folder, sorted. Do not
---change the list.
---@return string[]
function catalogs.codes()
  if not codes then
    files_by_code = {}
    add_files(FOLDER, files.list(project.folders.assets[1] .. "/languages"))
    for _, folder in ipairs(included) do
      add_files(folder, project.list(folder))
    end
    codes = tables.keys(files_by_code)
  end
  return codes
end

---@param folder any
---@return string? problem
function catalogs.folder_problem(folder)
  if type(folder) ~= "string" or not folder:find("^assets/languages/[%w_-]+$") then
    return wording.expected('a folder such as "assets/languages/story"', folder)
  elseif not table.concat(project.list(folder), "/"):find("%.json") then
    return ("%s has no tables: put one there for each language, such as en.json"):format(folder)
  end
  return nil
end

---@param folder string
---@return boolean is_new
function catalogs.include(folder)
  local is_new = not tables.index_of(included, folder)
  if is_new then
    included[#included + 1], codes = folder, nil
  end
  return is_new
end

---@param asset {messages: table}
---@param bytes string
---@return string? problem
local function load(asset, bytes)
  local messages, problem = catalogs.parse(bytes)
  asset.messages = messages or asset.messages
  return problem
end

local known, NONE = {}, {}

---@param file string
---@return table<string, retrace.Message>
function catalogs.messages_in(file)
  known[file] = known[file] or { file = file, load = load, messages = NONE }
  return assets.use(known[file]).messages
end

---@param code string
---@param key string
---@return retrace.Message?
function catalogs.message(code, key)
  catalogs.codes()
  for _, file in ipairs(files_by_code[code] or NONE) do
    local message = catalogs.messages_in(file)[key]
    if message then
      return message
    end
  end
  return nil
end

local stock_tables = {}

---@param code string letters alone
---@return table<string, retrace.Message>
function catalogs.stock_messages(code)
  if not stock_tables[code] then
    local stock = project.stock()
    local bytes = stock and files.read(stock .. "/" .. catalogs.file_of("_stock/" .. code))
    stock_tables[code] = bytes and catalogs.parse(bytes) or NONE
  end
  return stock_tables[code]
end

---Looks at the folder again when it is next needed.
function catalogs.forget_codes()
  codes = nil
end

---Call it once `assets` has heard of the file.
---@param file string a project path that has changed on disk
function catalogs.reload(file)
  if paths.relative(file, FOLDER) then
    catalogs.forget_codes()
    hooks.emit("language_changed")
  end
end

return catalogs
