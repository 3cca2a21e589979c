-- Where the time of a tick goes, for the inspector's graph and for --profile.
local native = require("retrace.base.native")

native.include("platform/clock.h")

local timings = {}

---Measuring is off until someone wants the figures.
timings.enabled = false

---Seconds spent so far, by behaviour and by subsystem. The reader empties them as it likes.
---@type table<string, number>
timings.behaviours = {}
---@type table<string, number>
timings.subsystems = {}

---Real time in seconds, from some fixed moment.
---@type fun(): number
timings.now = native.C.clock_now

---Calls the function, and adds the time that it takes to `totals[name]`.
---@param totals table<string, number>
---@param name string
---@param work function
---@param ... any
function timings.measure(totals, name, work, ...)
  if not timings.enabled then
    work(...)
    return
  end
  local began = timings.now()
  work(...)
  totals[name] = (totals[name] or 0) + timings.now() - began
end

return timings
