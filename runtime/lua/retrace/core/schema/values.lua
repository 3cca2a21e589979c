-- What each value in the simulation's state is. The hash, dumps, rewind and saves all ask here.
local classes = require("retrace.project.classes")
local color = require("retrace.base.color")
local handles = require("retrace.base.handles")
local vec = require("retrace.base.vec")

---A "table" is data, with a metatable or without. A "class" is code that has a name. Anything
---"opaque", such as a function, is kept by reference and cannot be saved.
---@alias retrace.SimpleKind "nil"|"boolean"|"number"|"string"|"vec"|"color"
---@alias retrace.ValueKind retrace.SimpleKind|"object"|"component"|"table"|"class"|"opaque"

local values = {}

---@param value table
---@return retrace.ValueKind
local function kind_of_table(value)
  local metatable = debug.getmetatable(value)
  if metatable then
    if color.is(value) then
      return "color"
    elseif classes.is_component_metatable(metatable) then
      return "component"
    end
  end
  return classes.is_class(value) and "class" or "table"
end

---@param value any
---@return retrace.ValueKind
function values.kind(value)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" or kind == "nil" then
    return kind --[[@as retrace.ValueKind]]
  elseif kind == "table" then
    return kind_of_table(value)
  elseif vec.is(value) then
    return "vec"
  elseif handles.is_object(value) then
    return "object"
  end
  return "opaque"
end

---Whether the value is a table whose contents are state.
---@param value any
---@return boolean
function values.has_contents(value)
  if type(value) ~= "table" then
    return false
  end
  local kind = kind_of_table(value)
  return kind == "table" or kind == "color"
end

---@param value any
---@return boolean
local function is_copied(value)
  return values.has_contents(value) and not classes.is_module(value)
end

---A deep copy, with instances of classes copied too. What is shared in it is shared in the copy.
---@generic T
---@param value T
---@param copies? table<table, table>
---@return T
function values.clone(value, copies)
  if not is_copied(value) then
    return value
  end
  copies = copies or {}
  local queue = {}
  local function copy_of(source)
    if not is_copied(source) then
      return source
    elseif not copies[source] then
      copies[source], queue[#queue + 1] = {}, source
    end
    return copies[source]
  end
  local root = copy_of(value)
  for _, source in ipairs(queue) do
    local copy = copies[source]
    for key, item in pairs(source) do
      copy[copy_of(key)] = copy_of(item)
    end
    debug.setmetatable(copy, debug.getmetatable(source))
  end
  return root
end

return values
