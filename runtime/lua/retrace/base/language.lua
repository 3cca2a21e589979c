-- Changes to Lua's own library that make scripts repeatable and keep them from crashing the process.
local files = require("retrace.base.files")
local keys = require("retrace.base.keys")
local paths = require("retrace.base.paths")
local traceback = require("retrace.base.traceback")

local MOST_NESTED_COROUTINES = 200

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

---An error, and the coroutines that it has ended, from the innermost.
---@class retrace.Failure
---@field thrown any
---@field threads thread[]

---@type retrace.Failure?
local last_failure

---Whether this is the last failure's error going on, perhaps with words round it.
---@param thrown any
---@return boolean
local function is_passed_on(thrown)
  local first = last_failure and last_failure.thrown
  if type(thrown) == "string" and type(first) == "string" then
    return first ~= "" and thrown:find(first, 1, true) ~= nil
  end
  return last_failure ~= nil and rawequal(thrown, first)
end

---Where an error has come from. It has no threads unless it began in a coroutine.
---@param thrown any
---@return retrace.Failure
function language.take_failure(thrown)
  local failure = is_passed_on(thrown) and last_failure or { thrown = thrown, threads = {} }
  last_failure = nil
  return failure
end

---Lua's own `coroutine.wrap`, which works however deep the caller is.
language.uncounted_wrap = coroutine.wrap

-- Each resume inside another takes C stack, and LuaJIT does not count them.
local resume = coroutine.resume
local nesting = 0

local function leave(depth, thread, ok, ...)
  nesting = depth
  if not ok then
    last_failure = language.take_failure((...))
    table.insert(last_failure.threads, thread)
  end
  return ok, ...
end

local function counted_resume(thread, ...)
  if type(thread) ~= "thread" then
    error("bad argument #1 to 'resume' (coroutine expected)", 2)
  elseif nesting >= MOST_NESTED_COROUTINES then
    return false, ("stack overflow: more than %d coroutines inside each other"):format(nesting)
  elseif coroutine.status(thread) ~= "suspended" then
    return resume(thread) -- which says what is wrong
  end
  nesting = nesting + 1
  return leave(nesting - 1, thread, resume(thread, ...))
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

rawset(_G, "next", interpreted_next)
rawset(_G, "pairs", keys.pairs)
rawset(debug, "traceback", traceback.standard)
rawset(coroutine, "resume", counted_resume)
rawset(coroutine, "wrap", counted_wrap)

local temporary_folder, temporary_count = nil, 0

---Windows' own names a file at the root of a drive, where a user may not write.
---@return string
local function temporary_name()
  temporary_folder = temporary_folder or assert(files.make_temporary_folder())
  temporary_count = temporary_count + 1
  local path = ("%s/lua_%d"):format(temporary_folder, temporary_count)
  assert(files.write(path, ""))
  return path
end

if paths.SYSTEM == "windows" then
  rawset(os, "tmpname", temporary_name)
end

return language
