-- Both entrants call this as they draw. The second call means that the first frame has been shown.
local ffi = require("ffi")

ffi.cdef([[int stopwatch_time(int clock, long *time) __asm__("clock_gettime");]])

local CLOCK_REALTIME = 0
local frames = 0

-- Returns true once it has printed the time since the launch.
return function()
  frames = frames + 1
  if frames == 2 then
    local time = ffi.new("long[2]")
    ffi.C.stopwatch_time(CLOCK_REALTIME, time)
    local now = tonumber(time[0]) + tonumber(time[1]) * 1e-9
    print("first_frame_ms=" .. (now - tonumber(os.getenv("LAUNCHED"))) * 1000)
  end
  return frames >= 2
end
