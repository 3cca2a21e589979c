-- Copies what one holder has in it, and puts that back in place. A holder is a table, a function (its
-- upvalues), an FFI array or struct, or a string buffer.
local clear_table = require("table.clear")
local ffi = require("ffi")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local new_table = require("table.new")

local next = language.interpret_this_file()
local rawequal, get_metatable, get_upvalue = rawequal, debug.getmetatable, debug.getupvalue

---A table's keys and values take turns in the list. It never changes, so images can share it.
---@class retrace.Copy
---@field size integer
---@field metatable? table
---@field bytes? string
---@field [integer] any

local copies = {}

---@param source table
---@return retrace.Copy
local function copy_table(source)
  local copy, size = new_table(2 * keys.count(source), 2), 0
  for key, value in next, source do
    copy[size + 1], copy[size + 2], size = key, value, size + 2
  end
  copy.size, copy.metatable = size, get_metatable(source)
  return copy
end

---@param closure function
---@return retrace.Copy
local function copy_function(closure)
  local copy = { size = debug.getinfo(closure, "u").nups }
  for at = 1, copy.size do
    copy[at] = select(2, get_upvalue(closure, at))
  end
  return copy
end

---Only a block that the value owns has bytes to copy.
---@param value any
---@return retrace.Copy
local function copy_cdata(value)
  local c_type = tostring(ffi.typeof(value))
  local is_block = c_type:find("%]>$") or c_type:find("^ctype<struct [^*&]*>$")
  local is_own = not (c_type:find("const") or c_type:find("&") or tostring(value) == c_type)
  local size = is_block and is_own and ffi.sizeof(value)
  return { size = 0, bytes = size and ffi.string(value, size) or nil }
end

---@param holder any
---@return retrace.Copy
function copies.take(holder)
  local kind = type(holder)
  if kind == "table" then
    return copy_table(holder)
  elseif kind == "function" then
    return copy_function(holder)
  elseif kind == "userdata" then
    return { size = 0, bytes = holder:tostring() }
  end
  return copy_cdata(holder)
end

---The sign of a zero can reach a result, as through `math.atan2`.
---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  return rawequal(a, b) and not (rawequal(a, 0) and 1 / a ~= 1 / b)
end

---@param source table
---@param copy retrace.Copy
---@return boolean
local function table_matches(source, copy)
  local at = 0
  for key, value in next, source do
    at = at + 2
    if not (is_same(value, copy[at]) and rawequal(key, copy[at - 1])) then
      return false
    end
  end
  return at == copy.size and rawequal(get_metatable(source), copy.metatable)
end

---@param closure function
---@param copy retrace.Copy
---@return boolean
local function function_matches(closure, copy)
  for at = 1, copy.size do
    local _, value = get_upvalue(closure, at)
    if not is_same(value, copy[at]) then
      return false
    end
  end
  return true
end

---@param holder any
---@param copy retrace.Copy
---@return boolean
function copies.matches(holder, copy)
  local kind = type(holder)
  if kind == "table" then
    return table_matches(holder, copy)
  elseif kind == "function" then
    return function_matches(holder, copy)
  elseif kind == "userdata" then
    return holder:tostring() == copy.bytes
  end
  return not copy.bytes or ffi.string(holder, #copy.bytes) == copy.bytes
end

---@param holder any
---@param copy retrace.Copy
function copies.put_back(holder, copy)
  local kind = type(holder)
  if kind == "table" then
    clear_table(holder)
    for at = 1, copy.size, 2 do
      rawset(holder, copy[at], copy[at + 1])
    end
    debug.setmetatable(holder, copy.metatable)
  elseif kind == "function" then
    for at = 1, copy.size do
      debug.setupvalue(holder, at, copy[at])
    end
  elseif kind == "userdata" then
    holder:reset():put(copy.bytes)
  else
    ffi.copy(holder, copy.bytes, #copy.bytes)
  end
end

return copies
