-- The part of lua-system that busted uses, for the self-contained builds.
local native = require("retrace.base.native")

native.include("platform/clock.h")
local C = native.C

local started = os.time() - C.clock_now()

return {
  gettime = function()
    return started + C.clock_now()
  end,
  monotime = function()
    return C.clock_now()
  end,
  sleep = function(seconds)
    C.clock_sleep(seconds)
  end,
}
