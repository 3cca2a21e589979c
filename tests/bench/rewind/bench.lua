-- What world rewind costs in memory and time, and how fast a scene retraces.
local bench = require("tests.bench.support.bench")

local function workload(name)
  return bench.retrace("test", "tests/bench/rewind/workloads.lua", "--filter", name)
end

local minute = bench.compare("A minute of running and jumping in the rewind scene", {
  { "Retrace", workload("minute") },
  rounds = 1,
})
minute:figure("rewind_megabytes", "Retrace", { at_most = 0.6 })

local still =
  bench.compare("100,000 still objects with no scripts, and one that moves, for a minute", {
    { "with rewind", workload("recorded") },
    { "without", workload("plain") },
  })
still:figures("tick_microseconds")
still:figures("resident_megabytes")
still:figure("tick_microseconds", "with rewind", { at_most = 100 })
still:ratio("resident_megabytes", "with rewind", "without", { at_most = 1.1 })
still:figure("rewind_megabytes", "with rewind")

local scripted = bench.compare("The same with a script on each, for three seconds", {
  { "with rewind", workload("sentries rewinding") },
  { "without", workload("sentries alone") },
})
scripted:figures("tick_microseconds")
scripted:ratio("tick_microseconds", "with rewind", "without")
scripted:ratio("resident_megabytes", "with rewind", "without")

local retraced = bench.compare("Retracing a minute of the platforms scene", {
  { "Retrace", workload("retrace") },
})
retraced:figure("seconds", "Retrace", { at_most = 0.5 })
