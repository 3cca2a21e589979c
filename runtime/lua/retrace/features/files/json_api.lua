-- rt.json: JSON for scripts. Reading takes comments, trailing commas and any common encoding.
local data_files = require("retrace.project.data_files")
local files = require("retrace.features.files.api")
local json = require("retrace.base.json")
local paths = require("retrace.base.paths")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---@class retrace.json
local api = {}

---Stands for JSON's `null`.
---@type any
api.null = json.null

---@param text string
---@return any value
---@return string? problem with the line and column
function api.decode(text)
  if type(text) ~= "string" then
    raise("decode: %s", wording.expected("text", text))
  end
  local value, problem, line, column = json.decode(text)
  if problem then
    return nil, ("line %d, column %d: %s"):format(line or 1, column or 1, problem)
  end
  return value
end

---@param value any
---@return any
local function convert(value)
  if type(value) == "cdata" then
    return plain.to_json(value)
  end
  return nil
end

---A vec becomes `[x, y, z]` and an object its name. What JSON cannot hold raises.
---@param value any
---@param options? {indent: boolean}
---@return string
function api.encode(value, options)
  if type(options or {}) ~= "table" then
    raise("encode: %s", wording.expected("options, such as { indent = true }", options))
  end
  local indent = options and options.indent
  local ok, result = pcall(json.encode, value, { convert = convert, indent = indent })
  if not ok then
    raise(wording.without_runtime_place(tostring(result)))
  end
  return result
end

---@param call string
---@param value any
local function require_table(call, value)
  if type(value) ~= "table" then
    raise("%s: %s", call, wording.expected("a table", value))
  end
end

---Marks a table as a JSON object, so that it is written as `{}` even when it is empty.
---@param value table
---@return table
function api.object(value)
  require_table("object", value)
  return json.object(value)
end

---Has an object's keys written in this order rather than sorted.
---@param value table
---@param keys string[]
---@return table
function api.ordered(value, keys)
  require_table("ordered", value)
  if type(keys) ~= "table" or not tables.is_list(keys) then
    raise("ordered: %s", wording.expected("a list of keys", keys))
  end
  return json.ordered(value, keys)
end

---@param path string relative to the project, or absolute
---@return any value
---@return string? problem with the file, line and column
function api.read(path)
  local text, reason = files.read(path)
  if not text then
    return nil, reason
  end
  data_files.note_json(paths.normalize(path))
  return sources.decode({ file = path, path = path, text = text })
end

---Replaces the file in one step.
---@param path string relative to the project, or absolute
---@param value any
---@return true?
---@return string? problem
function api.write(path, value)
  return files.write(path, api.encode(value, { indent = true }) .. "\n")
end

return api
