-- Runs scripts under the watchdog, and turns their errors into faults.
local faults = require("retrace.base.faults")
local language = require("retrace.base.language")
local native = require("retrace.base.native")
local rollback = require("retrace.base.rollback")
local tables = require("retrace.base.tables")
local traceback = require("retrace.base.traceback")
local wording = require("retrace.base.wording")

native.include("script/heap.h")
native.include("script/watchdog.h")
local C = native.C

local guard = {}

---The `Watchdog *` of script/watchdog.h.
guard.watch = C.watchdog_state()

---The text of each loaded script, by its file name, for quoting the line that failed.
---@type table<string, string>
guard.sources = rollback.track({})

local watch = guard.watch
local MOST_NESTED_CALLS = 200
local MOST_FRAMES = 24

---@type thread
local MAIN_THREAD = debug.getregistry().main_thread

---@param file string
---@param number integer
---@return string?
local function quote_line(file, number)
  local text = (guard.sources[file] or ""):gsub("\r\n?", "\n")
  local at = 0
  for line in text:gmatch("([^\n]*)\n?") do
    at = at + 1
    if at == number and line:find("%S") then
      return ("%d | %s"):format(number, line:match("^%s*(.-)%s*$"):sub(1, 200))
    end
  end
  return nil
end

---@param thrown any
---@return string
local function message_of(thrown)
  if thrown == "not enough memory" then
    local cap = tonumber(C.heap_cap()) / 1048576
    return ("out of memory: scripts may hold %d MB; raise the cap with --memory MB"):format(cap)
  elseif type(thrown) == "string" then
    return thrown
  end
  local metatable = getmetatable(thrown)
  if type(metatable) == "table" and metatable.__tostring then
    local _, text = pcall(tostring, thrown)
    if text then
      return tostring(text)
    end
  end
  return "error: " .. wording.show(thrown)
end

local Fault = {}

---@param thrown any
---@param thread thread the one that it was thrown in, or has reached from coroutines
---@return retrace.Fault
local function describe(thrown, thread)
  local fault = setmetatable({ message = message_of(thrown) }, Fault)
  local failure = language.take_failure(thrown)
  local frames = {}
  for _, each in ipairs(tables.append(failure.threads, { thread })) do
    if not frames[1] and traceback.has_overflowed(each, failure.thrown) then
      fault.message = "stack overflow: look for a function that calls itself without end"
    end
    tables.append(frames, traceback.frames(each, failure.thrown))
  end
  if frames[1] then
    local file, line = frames[1].file, frames[1].line
    fault.place = ("%s:%d"):format(file, line)
    if not wording.has_place(fault.message) or fault.message:find("^retrace/") then
      fault.message = fault.place .. ": " .. wording.without_runtime_place(fault.message)
    end
    if not faults.is_known(fault.place) then
      fault.source_line = quote_line(file, line)
      fault.traceback = traceback.format(table.move(frames, 1, MOST_FRAMES, 1, {}))
    end
  end
  return fault
end

---An error handler: describes the error while its stack is still there. That is done on another
---stack, since this one may be full.
---@param thrown any
---@return retrace.Fault
function guard.capture(thrown)
  if getmetatable(thrown) == Fault then
    return thrown
  end
  return (language.uncounted_wrap(describe)(thrown, coroutine.running() or MAIN_THREAD))
end

---Completes what `xpcall` gave back. Running out of memory or stack can bypass the handler, and
---then all that is known is the function that was called.
---@param thrown any
---@param called function
---@return retrace.Fault
function guard.fault_of(thrown, called)
  if getmetatable(thrown) == Fault then
    return thrown
  end
  local info = debug.getinfo(called, "S")
  local place = ("%s:%d"):format(
    info.source:match("^@(.*)") or info.short_src,
    math.max(1, info.linedefined)
  )
  local message = message_of(thrown)
  if not wording.has_place(message) then
    message = place .. ": " .. message
  end
  local file, line = message:match("^([^\n]-):(%d+):")
  return {
    message = message,
    place = place,
    source_line = quote_line(file, tonumber(line) or 0),
    traceback = ("stack traceback:\n    %s:%s"):format(file, line),
  }
end

---@param called function
---@param depth integer
---@param stops integer
---@param ok boolean
---@param ... any
local function leave(called, depth, stops, ok, ...)
  watch.depth = depth
  if depth == 0 then
    watch.slot = 0
  end
  if ok then
    return true, ...
  end
  local fault = guard.fault_of((...), called)
  if watch.stops ~= stops then
    faults.stuck[called] = true
  end
  return false, fault
end

---Calls a script's function under the watchdog, and returns true and its results, or false and a
---fault that has not been reported.
---@param slot integer the object that it acts for, or 0
---@param called function
---@param ... any
---@return boolean ok
---@return any ...
function guard.try(slot, called, ...)
  local depth = watch.depth
  if depth == 0 then
    watch.call_id = bit.tobit(watch.call_id + 1)
    watch.slot = slot
  elseif depth >= MOST_NESTED_CALLS then
    local message =
      "stack overflow: more than %d callbacks inside each other; do they cause each other?"
    return false, guard.capture(message:format(depth))
  end
  watch.depth = depth + 1
  return leave(called, depth, watch.stops, xpcall(called, guard.capture, ...))
end

---Calls a script's function for a script or a spec, to which any error goes on.
---@param slot integer
---@param called function
---@param ... any
---@return any result its first
function guard.call(slot, called, ...)
  if guard.is_in_script() then
    return (called(...))
  end
  local ok, result = guard.try(slot, called, ...)
  if not ok then
    error(faults.describe(result), 0)
  end
  return result
end

---Whether a script is running now.
---@return boolean
function guard.is_in_script()
  return watch.depth > 0
end

---Whether a chunk is the runtime's or an installed library's, rather than the game's or a spec's.
---@param source string as `debug.getinfo` gives it
---@return boolean
function guard.is_library(source)
  return source:sub(1, 9) == "@retrace/" or source:find("[/\\]share[/\\]lua[/\\]") ~= nil
end

return guard
