-- The FFI type of objects. core/store/ makes them, and scene/object.lua gives them fields and methods.
local ffi = require("ffi")

local handles = {}

local istype = ffi.istype

---@type any
local Object =
  ffi.typeof("struct { const int32_t slot; const uint32_t generation; const double spawn_number; }")

handles.Object = Object

---@param value any
---@return boolean
function handles.is_object(value)
  return (istype(Object, value))
end

return handles
