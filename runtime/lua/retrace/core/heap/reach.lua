-- How far a copy of the heap goes: through all that scripts can reach, and not into the runtime's own
-- modules or into libraries.
local classes = require("retrace.project.classes")
local guard = require("retrace.base.guard")
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")
local values = require("retrace.core.schema.values")

local next = language.interpret_this_file()

local reach = {}

---Whether there is something in the value that can change, and is the game's.
---@param value any
---@return boolean
function reach.has_contents(value)
  local kind = type(value)
  if kind == "table" then
    local metatable = rawget(value, "metatable")
    local is_definition = classes.is_component_metatable(metatable)
      and rawequal(metatable.definition, value)
    return not (libraries[value] or is_definition or values.kind(value) == "opaque")
  elseif kind == "cdata" then
    return values.kind(value) == "opaque"
  end
  return kind == "function" or kind == "thread" or getmetatable(value) == "buffer"
end

---@type table<function, string> the chunk of each function; "" for one that is written in C
local chunks = setmetatable({}, { __mode = "k" })

---@param closure function
---@return string
local function chunk_of(closure)
  if not chunks[closure] then
    local info = debug.getinfo(closure, "S")
    chunks[closure] = info.what == "C" and "" or info.source
  end
  return chunks[closure]
end

local GMATCH_ITERATOR = tostring(string.gmatch("", "")) -- LuaJIT shows them all as one builtin

---Makes the test of whether a function's upvalues are to be copied.
---@param roots retrace.HeapRoots
---@return fun(closure: function): boolean
function reach.function_test(roots)
  local follows = {}
  for _, module in ipairs(roots.modules or {}) do
    for _, value in next, module do
      if type(value) == "function" then
        follows[chunk_of(value)] = true
      end
    end
  end
  return function(closure)
    local chunk = chunk_of(closure)
    if chunk == "" then
      -- What `gmatch` returns is written in C, but keeps its place in an upvalue.
      return tostring(closure) == GMATCH_ITERATOR
    elseif follows[chunk] == nil then
      follows[chunk] = not guard.is_library(chunk) and (not roots.follows or roots.follows(chunk))
    end
    return follows[chunk]
  end
end

---What `coroutine.wrap` returns is the runtime's, but is as much a coroutine as any.
---@param value thread|function
---@return boolean
function reach.is_waiting_coroutine(value)
  if type(value) == "thread" then
    return coroutine.status(value) == "suspended"
  end
  for at = 1, debug.getinfo(value, "u").nups do
    local _, upvalue = debug.getupvalue(value, at)
    if type(upvalue) == "thread" and coroutine.status(upvalue) == "suspended" then
      return true
    end
  end
  return false
end

return reach
