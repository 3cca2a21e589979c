-- What has gone wrong and has not been put right yet.
--
-- A fault is an error in a running script: it halts the world until the next good save. A notice
-- is about a file that could not be loaded: the old version runs on, and nothing halts.
local log = require("retrace.base.log")

---@class retrace.Fault
---@field message string
---@field place? string "file:line"
---@field source_line? string
---@field context? string the object and callback
---@field traceback? string

local faults = {}

---@type retrace.Fault[]
faults.list = {}

---@type table<string, string> messages by file
faults.notices = {}

---Specs raise faults rather than print them.
faults.are_printed = true

local MOST_FAULTS = 20
local known = {}

---Whether an error from this place has been reported since the world last ran well.
---@param place string
---@return boolean
function faults.is_known(place)
  return known[place] or #faults.list >= MOST_FAULTS
end

---@param fault retrace.Fault
---@return string
function faults.describe(fault)
  local lines = { fault.message }
  if fault.source_line then
    table.insert(lines, "    " .. fault.source_line)
  end
  if fault.context then
    table.insert(lines, "  in " .. fault.context)
  end
  if fault.traceback then
    table.insert(lines, fault.traceback)
  end
  return table.concat(lines, "\n")
end

---Halts the world at the end of the tick. The same mistake in many objects is reported once.
---@param fault retrace.Fault
function faults.report(fault)
  local place = fault.place or fault.message
  if faults.is_known(place) then
    return
  end
  known[place] = true
  faults.list[#faults.list + 1] = fault
  if faults.are_printed then
    log.error(faults.describe(fault))
  end
end

---@return boolean
function faults.is_halted()
  return faults.list[1] ~= nil
end

---The functions that the watchdog has stopped. They are not called again until `clear`, or a
---thousand objects with one endless loop would each have their turn.
---@type table<function, true>
faults.stuck = {}

function faults.clear()
  faults.list, faults.stuck, known = {}, {}, {}
end

---Raises the first fault, if there is one, and forgets them all.
function faults.raise()
  local fault = faults.list[1]
  if fault then
    faults.clear()
    error(faults.describe(fault), 0)
  end
end

---Shows a problem with a file until it is withdrawn.
---@param file string
---@param message string
function faults.post(file, message)
  if faults.notices[file] ~= message then
    faults.notices[file] = message
    log.error(message)
  end
end

---@param file string
function faults.withdraw(file)
  faults.notices[file] = nil
end

return faults
