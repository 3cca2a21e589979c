-- Changes to Lua's own library that make scripts repeatable and keep them from crashing the process.
local handles = require("retrace.base.handles")

local MOST_NESTED_COROUTINES = 200

local function ascending(a, b)
  return a < b
end

local function false_first(a, b)
  return b and not a
end

local function by_spawn_number(a, b)
  return a.spawn_number < b.spawn_number
end

local language = {}

local raw_next = next

---Keeps every function of the calling file out of the compiler, and so makes it safe to hand that
---file LuaJIT's own `next`, which is several times quicker than the global one. It suits code that
---mostly walks tables. The local must be called `next` for the interpreter to see it as such.
---@return fun(source: table, key?: any): any, any
function language.interpret_this_file()
  jit.off(debug.getinfo(2, "f").func, true)
  return raw_next
end

-- The LuaJIT of Debian 12 can miscompile `next`: it swaps two 64-bit registers as if they were 32
-- bits wide, and crashes. So the global one is a function that no trace can enter.
local function interpreted_next(source, key)
  return raw_next(source, key)
end

-- The kinds of key in the order that `pairs` visits them, and how each kind is sorted.
local RANKS = { number = 1, string = 2, boolean = 3 }
local OBJECT_RANK, OTHER_RANK = 4, 5
local ORDERS = { ascending, ascending, false_first, by_spawn_number }

---@param key any
---@return integer
local function rank_of(key)
  if handles.is_object(key) then
    return OBJECT_RANK
  end
  return RANKS[type(key)] or OTHER_RANK
end

---@param keys any[] of more than one kind
---@return any[]
local function sort_mixed(keys)
  local sorted = {}
  for rank = 1, OTHER_RANK do
    local group = {}
    for _, key in ipairs(keys) do
      if rank_of(key) == rank then
        group[#group + 1] = key
      end
    end
    if ORDERS[rank] then
      table.sort(group, ORDERS[rank])
    end
    table.move(group, 1, #group, #sorted + 1, sorted)
  end
  return sorted
end

---The keys in order, or nil if they are 1, 2, 3..., which `next` visits in order already.
---@param source table
---@return any[]?
local function sorted_keys(source)
  local count, is_sequence, is_text = 0, true, true
  local next = raw_next
  for key in next, source do
    count = count + 1
    is_sequence = is_sequence and rawequal(key, count)
    is_text = is_text and type(key) == "string"
  end
  if is_sequence then
    return nil
  end
  local keys = {}
  for key in next, source do
    keys[#keys + 1] = key
  end
  if not is_text then
    return sort_mixed(keys)
  end
  table.sort(keys)
  return keys
end

---@param source table
---@param keys any[]
---@return function
local function iterate(source, keys)
  local index = 0
  return function()
    while keys[index + 1] ~= nil do
      index = index + 1
      local value = rawget(source, keys[index])
      if not rawequal(value, nil) then
        return keys[index], value
      end
    end
  end
end

-- LuaJIT's own order differs from one process to the next, which would break replays.
local function ordered_pairs(source)
  if type(source) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(source)), 2)
  end
  local keys = sorted_keys(source)
  if keys then
    return iterate(source, keys), source, nil
  end
  return interpreted_next, source, nil
end

-- Each resume inside another takes C stack, and LuaJIT does not count them.
local resume = coroutine.resume
local nesting = 0

local function leave(depth, ...)
  nesting = depth
  return ...
end

local function counted_resume(thread, ...)
  if type(thread) ~= "thread" then
    error("bad argument #1 to 'resume' (coroutine expected)", 2)
  elseif nesting >= MOST_NESTED_COROUTINES then
    return false, ("stack overflow: more than %d coroutines inside each other"):format(nesting)
  end
  nesting = nesting + 1
  return leave(nesting - 1, resume(thread, ...))
end

local function results_or_error(ok, ...)
  if not ok then
    error((...), 0)
  end
  return ...
end

local function counted_wrap(body)
  local thread = coroutine.create(body)
  return function(...)
    return results_or_error(counted_resume(thread, ...))
  end
end

jit.off(interpreted_next)
jit.off(sorted_keys)

rawset(_G, "next", interpreted_next)
rawset(_G, "pairs", ordered_pairs)
rawset(coroutine, "resume", counted_resume)
rawset(coroutine, "wrap", counted_wrap)

return language
