-- Makes the table that holds a schema's fields, with code that is written for that schema: a table
-- constructor is several times quicker than a loop that adds one key after another.
local constructors = {}

---@alias retrace.Choose fun(field: retrace.Field, given: any, object: retrace.Object?): any
---@alias retrace.Constructor fun(choose: retrace.Choose, given: table, object?: retrace.Object, own?: retrace.Object): table

local SOURCE = [[
local fields = ...
return function(choose, given, object, own)
  return { %s object = own }
end]]

---@type table<retrace.Schema, retrace.Constructor>
local compiled = setmetatable({}, { __mode = "k" })

---@param described retrace.Schema
---@return retrace.Constructor
local function compile(described)
  local lines = {}
  for at, field in ipairs(described.fields) do
    lines[at] = ("[%q] = choose(fields[%d], given[%q], object),"):format(field.name, at, field.name)
  end
  local chunk = loadstring(SOURCE:format(table.concat(lines, "\n")), "@retrace/constructor")
  compiled[described] = assert(chunk)(described.fields)
  return compiled[described]
end

---A function that makes a table with what `choose` returns for each field, and `own` as "object".
---@param described retrace.Schema
---@return retrace.Constructor
function constructors.of(described)
  return compiled[described] or compile(described)
end

return constructors
