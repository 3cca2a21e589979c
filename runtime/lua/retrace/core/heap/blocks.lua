-- Copies the bytes of FFI arrays and structs and of string buffers, and puts them back in place.
local ffi = require("ffi")

local blocks = {}

---Only a block that the value owns has bytes to copy.
---@param value any a cdata
---@return integer?
function blocks.own_size(value)
  local c_type = tostring(ffi.typeof(value))
  local is_array = c_type:find("%]>$") and not c_type:find("[(&]")
  local is_record = c_type:find("^ctype<struct [^*&]*>$") or c_type:find("^ctype<union [^*&]*>$")
  if not (is_array or is_record) then
    return nil
  end
  -- Only its text tells a type from a value of it, and a value's `__tostring` is a script's own.
  local _, text = pcall(tostring, value)
  return text ~= c_type and ffi.sizeof(value) or nil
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
  local size = blocks.own_size(block)
  return size and ffi.string(block, size) or false
end

---@param block any
---@param bytes string|false
function blocks.put_back(block, bytes)
  if type(block) == "userdata" then
    block:reset():put(bytes)
  elseif bytes then
    ffi.copy(ffi.cast("void *", block), bytes, #bytes)
  end
end

return blocks
