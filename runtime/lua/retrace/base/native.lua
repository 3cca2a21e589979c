-- The way from Lua to C. The runtime's headers are compiled into the binary and given to the FFI
-- as they are, so a declaration is written once.
local embedded = require("retrace.embedded")
local ffi = require("ffi")

local native = {}

---Every function, and every enum constant, of the headers included so far.
---@type any
native.C = ffi.C

local included = {}

---Declares a header such as "laser/laser.h", and those that it includes.
---@param path string
function native.include(path)
  if included[path] then
    return
  end
  included[path] = true
  local text = assert(embedded[path], "there is no header " .. path)
  for other in text:gmatch('\n#include "(.-)"') do
    native.include(other)
  end
  -- The FFI can take neither preprocessor lines nor inline functions.
  local declarations = text:gsub("\\\n", " "):gsub("\n#[^\n]*", ""):gsub("\nstatic inline.-\n}", "")
  ffi.cdef(declarations)
end

native.include("base/error.h")
native.include("base/memory.h")

---A new C value of the named type. It is `ffi.new`, with a result that the type checker lets be.
---@type fun(c_type: string|ffi.ctype*, ...): any
native.new = ffi.new

---The Error to pass to any C function that takes one.
native.error = native.new("Error")

---@return string message what the last failed call left in `native.error`
function native.error_message()
  return ffi.string(native.error.message)
end

---Copies text that C has allocated, and frees it.
---@param pointer any a `char *`, which may be NULL
---@param size? integer
---@return string?
function native.take_string(pointer, size)
  if pointer == nil then
    return nil
  end
  local text = size and ffi.string(pointer, size) or ffi.string(pointer)
  native.C.memory_free(pointer)
  return text
end

return native
