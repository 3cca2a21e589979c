-- The options that bound what scripts may take, which `run`, `test`, `list` and `check` share.
local native = require("retrace.base.native")
local options = require("retrace.tools.cli.options")

native.include("script/heap.h")
native.include("script/watchdog.h")

local limits = {}

local DEFAULT_SECONDS, DEFAULT_MEGABYTES = 1.5, 2048

---@type retrace.Option
limits.watchdog = {
  name = "watchdog",
  value = "SECONDS",
  doc = ("how long one callback may run (default %s; 0 for no limit)"):format(DEFAULT_SECONDS),
  read = options.number("a number of seconds", function(seconds)
    return seconds >= 0
  end),
}

---@type retrace.Option
limits.memory = {
  name = "memory",
  value = "MB",
  doc = ("how much memory scripts may hold (default %d)"):format(DEFAULT_MEGABYTES),
  read = options.number("a number of megabytes from 32 to 1000000", function(megabytes)
    return megabytes >= 32 and megabytes <= 1e6
  end),
}

---@param values table<string, any> a command's options
function limits.apply(values)
  native.C.heap_set_cap(values.memory or DEFAULT_MEGABYTES)
  if not values.release then
    local seconds = values.watchdog or DEFAULT_SECONDS
    native.C.watchdog_start(seconds > 0 and seconds or math.huge)
  end
end

return limits
