-- `run --profile`: what each behaviour and subsystem costs, and which lines stop compilation.
local clock = require("retrace.core.sim.clock")
local guard = require("retrace.base.guard")
local jit_util = require("jit.util")
local registry = require("retrace.core.objects.registry")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local timings = require("retrace.base.timings")

local profile = {}

-- The compiler tries again after most aborts, and often succeeds.
local FEWEST_ABORTS = 3

-- Where `next` is, which never compiles.
local WALKS_FILE = debug.getinfo(next, "S").source:sub(2)

---@type table<string, integer> how often each "file:line: reason" came up
local aborts = {}

---LuaJIT's own words for its error numbers, where its helper modules are installed.
local has_words, words = pcall(require, "jit.vmdef")

---Whether an abort will come again, rather than being part of any warm-up.
---@param format string LuaJIT's message
---@return boolean
local function is_lasting(format)
  if format:find("lower frame") then
    return false -- the function's own trace gives up, and that of the loop that calls it succeeds
  end
  return (format:find("NYI") or format:find("too ") or format:find("limit")) ~= nil
end

---@param opcode integer
---@return string
local function bytecode_reason(opcode)
  -- The names are one string, of six characters each.
  local name = words.bcnames:sub(opcode * 6 + 1, opcode * 6 + 6):match("%S*")
  if name == "FNEW" or name == "UCLO" then
    return "it makes a closure"
  end
  return "not compiled: " .. name
end

---@param number any
---@param detail any
---@return string? reason nil for the aborts that are part of any warm-up
local function reason_for(number, detail)
  if not has_words then
    return "the compiler gave up"
  end
  local format = words.traceerr[number]
  if not (format and is_lasting(format)) then
    return nil
  elseif format:find("bytecode") and type(detail) == "number" then
    return bytecode_reason(detail)
  end
  local shown = type(detail) == "function" and "a function" or tostring(detail)
  return (format:gsub("%%[ds]", shown))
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

---Whether the `next` that is running is a script's own, rather than the runtime's.
---@return boolean
local function is_called_by_script()
  local is_inside = false
  for level = 2, 60 do
    local frame = debug.getinfo(level, "S")
    if not frame then
      break
    end
    local file = frame.source:sub(2)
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
  local reason = is_walk and "it uses next" or reason_for(number, detail)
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
  local more_headings = next(counts) and "    instances      ns each" or ""
  table.insert(lines, ("%-28s %12s%s"):format(title, "ms a tick", more_headings))
  for _, name in ipairs(names) do
    local seconds = totals[name] / math.max(1, clock.tick)
    local line = ("  %-26s %12.3f"):format(name, seconds * 1e3)
    local count = registry.definitions[name] and counts[name]
    if count then
      line = line .. (" %12d %12.0f"):format(count, seconds * 1e9 / count)
    end
    table.insert(lines, line)
  end
end

function profile.print_report()
  local lines = { ("Profile of %d ticks"):format(clock.tick) }
  add_table(lines, "Behaviours", timings.behaviours, census())
  add_table(lines, "Subsystems", timings.subsystems, {})
  local stoppers = {}
  for key, count in pairs(aborts) do
    if count >= FEWEST_ABORTS then
      table.insert(stoppers, "  " .. key)
    end
  end
  if #stoppers > 0 then
    table.insert(lines, "Lines that stop compilation")
    tables.append(lines, stoppers)
  end
  io.output():write(table.concat(lines, "\n"), "\n")
end

---Measures from now on.
function profile.begin()
  timings.enabled = true
  rawget(jit, "attach")(on_trace, "trace")
end

return profile
