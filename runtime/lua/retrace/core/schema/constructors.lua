-- Makes the table that holds a schema's fields, with code that is written for that schema: a table
-- constructor is several times quicker than a loop that adds one key after another.
local tables = require("retrace.base.tables")

local constructors = {}

---@alias retrace.Choose fun(field: retrace.Field, given: any, object: retrace.Object?): any

---Makes a table with a value for each field. `pick` chooses those that can be shared as they are, and
---`own` those that may need copying or finding.
---@alias retrace.Constructor fun(pick: retrace.Choose, own: retrace.Choose, given: table, object: any): table

local SOURCE = [[
local fields = ...
return function(pick, own, given, object)
  return { %s }
end]]

local SIMPLE_TYPES = tables.set_of_words("number integer boolean string vec angle prefab asset")

---@type table<retrace.Schema, retrace.Constructor>
local for_values = setmetatable({}, { __mode = "k" })
---@type table<retrace.Schema, retrace.Constructor>
local for_instances = setmetatable({}, { __mode = "k" })

---@param described retrace.Schema
---@param compiled table<retrace.Schema, retrace.Constructor>
---@return retrace.Constructor
local function compile(described, compiled)
  local lines = {}
  for at, field in ipairs(described.fields) do
    local choose = SIMPLE_TYPES[field.type] and not field.check and "pick" or "own"
    lines[at] = ("[%q] = %s(fields[%d], given[%q], object),"):format(
      field.name,
      choose,
      at,
      field.name
    )
  end
  lines[#lines + 1] = compiled == for_instances and "object = object" or nil
  local chunk = loadstring(SOURCE:format(table.concat(lines, "\n")), "@retrace/constructor")
  compiled[described] = assert(chunk)(described.fields)
  return compiled[described]
end

---@param described retrace.Schema
---@return retrace.Constructor
function constructors.of(described)
  return for_values[described] or compile(described, for_values)
end

---The same for a behaviour's instance, which has `object` too.
---@param described retrace.Schema
---@return retrace.Constructor
function constructors.of_instance(described)
  return for_instances[described] or compile(described, for_instances)
end

return constructors
