-- How much memory the keyframes may hold.
local native = require("retrace.base.native")

native.include("platform/machine.h")
native.include("script/heap.h")
local C = native.C

local budget = {}

local machine_bytes = C.machine_memory()

---The most that this machine can spare, in bytes.
budget.spare = machine_bytes > 0 and machine_bytes / 8 or math.huge

---@return number
local function scripts_cap()
  return (assert(tonumber(C.heap_cap())))
end

---Beyond this many bytes they are thinned out.
---@return number
function budget.most()
  return math.min(scripts_cap(), budget.spare)
end

---@param bytes number
---@param in_lua number those of them that are in Lua's heap, which the collector must go through
---@return boolean
function budget.allows(bytes, in_lua)
  return bytes <= budget.most() and in_lua <= scripts_cap() / 2
end

---Says how much of Lua's heap they keep, so that no script is blamed for it.
---@param in_lua number
function budget.borrow(in_lua)
  C.heap_set_lent(in_lua)
end

return budget
