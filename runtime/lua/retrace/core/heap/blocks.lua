-- Copies the bytes of FFI arrays and structs and of string buffers, and puts them back in place.
local ffi = require("ffi")

local blocks = {}

---Only a block that the value owns has bytes to copy.
---@param value any
---@return integer?
local function own_size(value)
  local c_type = tostring(ffi.typeof(value))
  local is_block = c_type:find("%]>$") or c_type:find("^ctype<struct [^*&]*>$")
  local is_own = not (c_type:find("const") or c_type:find("&") or tostring(value) == c_type)
  return is_block and is_own and ffi.sizeof(value) or nil
end

---@param block any
---@param earlier? string|false what this gave for it before, which saves looking at its type
---@return string|false # false if it has no bytes of its own
function blocks.copy(block, earlier)
  if type(block) == "userdata" then
    return block:tostring()
  elseif earlier ~= nil then
    return earlier and ffi.string(block, #earlier)
  end
  local size = own_size(block)
  return size and ffi.string(block, size) or false
end

---@param block any
---@param bytes string|false
function blocks.put_back(block, bytes)
  if type(block) == "userdata" then
    block:reset():put(bytes)
  elseif bytes then
    ffi.copy(block, bytes, #bytes)
  end
end

return blocks
