-- Visits a schema's fields with code that is written for that schema. In a loop, each field would
-- take another way through the visitor, and the compiler would give up on most of them.
local walks = {}

---@alias retrace.Walk fun(source: any, a?: any, b?: any)

local FOR_ONE = [[
local fields, visit, read = ...
return function(source, a, b)
  %s
end]]

local FOR_A_LIST = [[
local fields, visit, read = ...
return function(sources, b)
  for a = 1, #sources do
    local source = sources[a]
    %s
  end
end]]

-- A trace has room for about so many fields.
local MOST_WRITTEN_OUT = 40

---@param template string
---@param described retrace.Schema
---@param visit function
---@param read function
---@return retrace.Walk
local function compile(template, described, visit, read)
  local lines = {}
  for at = 1, math.min(#described.fields, MOST_WRITTEN_OUT) do
    local name = ("%q"):format(described.fields[at].name)
    lines[at] = ("visit(fields[%d], read(source, %s), a, b)"):format(at, name)
  end
  if #described.fields > #lines then
    local rest =
      "for at = %d, #fields do visit(fields[at], read(source, fields[at].name), a, b) end"
    table.insert(lines, rest:format(#lines + 1))
  end
  local chunk = loadstring(template:format(table.concat(lines, "\n")), "@retrace/walk")
  return assert(chunk)(described.fields, visit, read)
end

---@param template string
---@param visit function
---@param read function
---@return fun(described: retrace.Schema): retrace.Walk
local function by_schema(template, visit, read)
  local compiled = setmetatable({}, { __mode = "k" })
  return function(described)
    if not compiled[described] then
      compiled[described] = compile(template, described, visit, read)
    end
    return compiled[described]
  end
end

---For any schema, a function that calls `visit` with each field, its value, and two more arguments.
---@param visit fun(field: retrace.Field, value: any, a: any, b: any)
---@param read? fun(source: any, name: string): any without it, the source is a table of values
---@return fun(described: retrace.Schema): retrace.Walk
function walks.new(visit, read)
  return by_schema(FOR_ONE, visit, read or rawget)
end

---The same, for a list of tables of values. `visit` is also given each one's place in the list.
---@param visit fun(field: retrace.Field, value: any, place: integer)
---@return fun(described: retrace.Schema): retrace.Walk
function walks.over_lists(visit)
  return by_schema(FOR_A_LIST, visit, rawget)
end

return walks
