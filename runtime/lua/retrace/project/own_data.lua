-- A digest of the data in one table, which is the same in every process. A table among its keys or
-- values counts only as being there, and a function not at all.
local native = require("retrace.base.native")
local vec = require("retrace.base.vec")

native.include("base/hash.h")
local C = native.C

local running = native.new("uint64_t[1]")

---@param value any
local function fold(value)
  if type(value) == "number" then
    running[0] = C.hash_number(running[0], value)
  elseif type(value) == "string" then
    running[0] = C.hash_bytes(running[0], value, #value)
  elseif vec.is(value) then
    running[0] = C.hash_number(C.hash_number(C.hash_number(running[0], value.x), value.y), value.z)
  else
    running[0] = C.hash_integer(running[0], value == true and 1 or value == false and 2 or 3)
  end
end

---@param source table
---@param number_for? fun(item: table): number? what a table among the values is to count as
---@return number # 48 bits
return function(source, number_for)
  running[0] = 0
  for key, value in pairs(source) do
    if type(value) ~= "function" then
      fold(key)
      fold(number_for and type(value) == "table" and number_for(value) or value)
    end
  end
  return tonumber(bit.rshift(running[0], 16)) --[[@as number]]
end
