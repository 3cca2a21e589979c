-- How far a copy of the heap goes: through all that scripts can reach, and not into the runtime's own
-- modules or into libraries.
local chunks = require("retrace.base.chunks")
local handles = require("retrace.base.handles")
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

local next = language.interpret_this_file()

local reach = {}

---The tables that are not copied, which the runtime's own and the libraries' never are.
---@param roots retrace.HeapRoots
---@return table[]
function reach.stops(roots)
  local stops = tables.append({}, roots.stops or {})
  for _, set in ipairs({ libraries, registry.is_definition }) do
    for stop in next, set do
      stops[#stops + 1] = stop
    end
  end
  return stops
end

---Where the walk starts.
---@param roots retrace.HeapRoots
---@return any[]
function reach.first_holders(roots)
  local holders = tables.append({}, roots.modules or {})
  for _, root in ipairs(roots.deep or {}) do
    if rawequal(root, _G) or not (libraries[root] or registry.is_definition[root]) then
      holders[#holders + 1] = root
    end
  end
  return holders
end

---Whether the value may have bytes that can change.
---@param value any
---@return boolean
function reach.is_block(value)
  if type(value) == "cdata" then
    return not (handles.is_object(value) or vec.is(value))
  end
  return type(value) == "userdata" and getmetatable(value) == "buffer"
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
        follows[chunks.of(value)] = true
      end
    end
  end
  return function(closure)
    local chunk = chunks.of(closure)
    if chunk == chunks.NONE then
      -- What `gmatch` returns is written in C, but keeps its place in an upvalue.
      return tostring(closure) == GMATCH_ITERATOR
    elseif follows[chunk] == nil then
      follows[chunk] = chunks.is_games(chunk) and (not roots.follows or roots.follows(chunk))
    end
    return follows[chunk]
  end
end

---@param value any
---@return boolean
local function is_waiting(value)
  return type(value) == "thread" and coroutine.status(value) == "suspended"
end

---What `coroutine.wrap` returns is the runtime's, but is as much a coroutine as any.
---@param value any
---@return thread? # the one that the value is or wraps, if that has yet to end
function reach.waiting_coroutine(value)
  if type(value) ~= "function" then
    return is_waiting(value) and value or nil
  end
  for at = 1, math.huge do
    local name, upvalue = debug.getupvalue(value, at)
    if not name or is_waiting(upvalue) then
      return upvalue
    end
  end
end

return reach
