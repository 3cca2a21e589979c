-- In any JSON file, a value that is set or inserted reads back, and a member that is removed is gone.
local fuzz = require("tests.fuzz.support")
local json = require("retrace.base.json")
local json_edit = require("retrace.base.json.edit")
local tables = require("retrace.base.tables")

local MOST_PATHS = 12
local VALUE = { new = { 1, "two" } }

local function paths_in(value, path, found)
  for key, item in pairs(type(value) == "table" and value or {}) do
    if #found < MOST_PATHS then
      table.insert(found, tables.append(tables.copy(path), { key }))
      paths_in(item, found[#found], found)
    end
  end
  return found
end

local function require_value(path, text)
  fuzz.require(not text or json.encode(json_edit.get(text, path)) == json.encode(VALUE))
end

fuzz.run(function(input)
  for _, path in ipairs(paths_in(json.decode(input), {}, {})) do
    require_value(path, json_edit.set(input, path, VALUE))
    require_value(path, json_edit.insert(input, path, VALUE))
    local text = json_edit.remove(input, path)
    fuzz.require(not text or select(2, json.decode(text)) == nil)
    fuzz.require(not text or type(path[#path]) == "number" or json_edit.get(text, path) == nil)
  end
end)
