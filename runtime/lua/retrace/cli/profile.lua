-- `run --profile`: what each behaviour and subsystem costs, and which lines stop compilation.
local clock = require("retrace.sim.clock")
local guard = require("retrace.sim.guard")
local hooks = require("retrace.base.hooks")
local jit_util = require("jit.util")
local registry = require("retrace.world.registry")
local store = require("retrace.world.store")
local tables = require("retrace.base.tables")
local timings = require("retrace.sim.timings")

local profile = {}

-- The compiler tries again after most aborts, and often succeeds.
local FEWEST_ABORTS = 3

-- Where `pairs` and `next` are, which never compile.
local WALKS_FILE = debug.getinfo(pairs, "S").source:sub(2)

---@type table<string, integer> how often each "file:line: reason" came up
local aborts = {}

---LuaJIT's own words for its error numbers, where its helper modules are installed.
local has_words, words = pcall(require, "jit.vmdef")

---@param number any
---@param detail any
---@return string? reason nil for the aborts that are part of any warm-up
local function reason_for(number, detail)
  local format = has_words and words.traceerr[number] or "the compiler gave up"
  if not (format:find("NYI") or format:find("too ") or format:find("limit") or not has_words) then
    return nil
  elseif format:find("lower frame") then
    return nil -- the function's own trace gives up, and that of the loop that calls it succeeds
  elseif format:find("bytecode") and type(detail) == "number" then
    local name = words.bcnames:sub(detail * 6 + 1, detail * 6 + 6):match("%S*")
    return (name == "FNEW" or name == "UCLO") and "it makes a closure" or "not compiled: " .. name
  end
  return (format:gsub("%%[ds]", type(detail) == "function" and "a function" or tostring(detail)))
end

---The innermost line of a script that is running.
---@return string?
local function script_line()
  for level = 2, 60 do
    local frame = debug.getinfo(level, "Sl")
    if frame and guard.sources[frame.source:sub(2)] then
      return ("%s:%d"):format(frame.source:sub(2), frame.currentline)
    end
  end
  return nil
end

---Whether the `pairs` or `next` that is running is a script's own, rather than the runtime's.
---@return boolean
local function is_called_by_script()
  local is_inside = false
  for level = 2, 60 do
    local file = (debug.getinfo(level, "S") or { source = "" }).source:sub(2)
    if is_inside and file ~= WALKS_FILE then
      return guard.sources[file] ~= nil
    end
    is_inside = file == WALKS_FILE
  end
  return false
end

local function on_trace(what, _, closure, counter, number, detail)
  if what ~= "abort" or not guard.is_in_script() or clock.tick == 0 then
    return
  end
  local info = jit_util.funcinfo(closure, counter)
  local file = (info.source or ""):sub(2)
  local is_walk = file == WALKS_FILE and is_called_by_script()
  local reason = is_walk and "it uses pairs or next" or reason_for(number, detail)
  local place = guard.sources[file] and ("%s:%d"):format(file, info.currentline) or script_line()
  if reason and place then
    local key = ("%s: %s"):format(place, reason)
    aborts[key] = (aborts[key] or 0) + 1
  end
end

---@return table<string, integer> how many instances of each component there are
local function census()
  local counts = {}
  for _, object in ipairs(store.all()) do
    for name in next, store.components[object.slot] do
      counts[name] = (counts[name] or 0) + 1
    end
  end
  return counts
end

---@param lines string[]
---@param title string
---@param totals table<string, number>
---@param counts table<string, integer>
local function add_table(lines, title, totals, counts)
  local names = tables.keys(totals)
  table.sort(names, function(a, b)
    return totals[a] > totals[b]
  end)
  lines[#lines + 1] = ("%-28s %12s%s"):format(
    title,
    "ms a tick",
    next(counts) and "    instances      ns each" or ""
  )
  for _, name in ipairs(names) do
    local seconds, count =
      totals[name] / math.max(1, clock.tick), registry.definitions[name] and counts[name]
    local each = count and (" %12d %12.0f"):format(count, seconds * 1e9 / count) or ""
    lines[#lines + 1] = ("  %-26s %12.3f%s"):format(name, seconds * 1e3, each)
  end
end

local function print_report()
  local lines = { ("Profile of %d ticks"):format(clock.tick) }
  add_table(lines, "Behaviours", timings.behaviours, census())
  add_table(lines, "Subsystems", timings.subsystems, {})
  local heading_at = #lines + 1
  for key, count in pairs(aborts) do
    lines[#lines + 1] = count >= FEWEST_ABORTS and "  " .. key or nil
  end
  if lines[heading_at] then
    table.insert(lines, heading_at, "Lines that stop compilation")
  end
  io.output():write(table.concat(lines, "\n"), "\n")
end

---Measures from now on, and reports when the game ends.
function profile.begin()
  timings.enabled = true
  rawget(jit, "attach")(on_trace, "trace")
  hooks.on("quit", print_report)
end

return profile
