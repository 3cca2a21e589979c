-- 10,000 beams of up to 64 casts among random mirrors, on one thread.
local bench = require("tests.bench.support.bench")

local CASES = {
  { mirrors = 1000, over_embree = { at_least = 1 } },
  { mirrors = 10000, over_embree = { at_least = 1.5 }, over_love = { at_least = 10 } },
}

for _, case in ipairs(CASES) do
  local count = case.mirrors
  local scalar = bench.program("laser_retrace", count)
  scalar.env.RETRACE_KERNEL = "0"
  local script = bench.retrace(
    "run",
    "main",
    "--project",
    "tests/bench/laser",
    "--ticks",
    1,
    "--release",
    "--set",
    "bench.entrant.mirrors=" .. count
  )
  local results = bench.compare(("Rays among %d mirrors"):format(count), {
    { "Retrace", bench.program("laser_retrace", count) },
    { "Embree", bench.program("laser_embree", count) },
    { "Retrace without SIMD", scalar },
    { "Chipmunk", bench.program("laser_chipmunk", count) },
    { "Retrace from Lua", script },
    { "LÖVE", bench.love("tests/bench/laser/love", count) },
  })
  results:same("checksum", 1e-3)
  results:figures("rays_per_second")
  results:ratio("rays_per_second", "Retrace", "Embree", case.over_embree)
  results:ratio("rays_per_second", "Retrace", "Chipmunk")
  results:ratio("rays_per_second", "Retrace from Lua", "LÖVE", case.over_love)
  results:figure("share_of_tick_moving", "Retrace from Lua", { at_most = 0.1 })
end
