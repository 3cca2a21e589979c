-- 10,000 beams of up to 64 casts among random mirrors, spread evenly or in clusters, on one thread.
local bench = require("tests.bench.support.bench")

local CASES = {
  { mirrors = 1000, over_embree = { at_least = 1 } },
  { mirrors = 10000, over_embree = { at_least = 1.5 }, over_love = { at_least = 10 } },
  { mirrors = 10000, layout = "clustered", over_embree = { at_least = 1 } },
}

for _, case in ipairs(CASES) do
  local count, layout = case.mirrors, case.layout or "uniform"
  local scalar = bench.program("laser_retrace", count, layout)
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
    "bench.entrant.mirrors=" .. count,
    "--set",
    "bench.entrant.layout=" .. layout
  )
  local results = bench.compare(("Rays among %d mirrors, %s"):format(count, layout), {
    { "Retrace", bench.program("laser_retrace", count, layout) },
    { "Embree", bench.program("laser_embree", count, layout) },
    { "Retrace without SIMD", scalar },
    { "Chipmunk", bench.program("laser_chipmunk", count, layout) },
    { "Retrace from Lua", script },
    { "LÖVE", bench.love("tests/bench/laser/love", count, layout) },
  })
  results:same("checksum", 1e-3)
  results:figures("rays_per_second")
  results:ratio("rays_per_second", "Retrace", "Embree", case.over_embree)
  results:ratio("rays_per_second", "Retrace", "Chipmunk")
  results:ratio("rays_per_second", "Retrace from Lua", "LÖVE", case.over_love)
  results:figure("share_of_tick_moving", "Retrace from Lua", { at_most = 0.1 })
end
