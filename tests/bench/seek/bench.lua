-- Seeking in a ten-minute run of 1,000 objects that never rest, and what its keyframes cost.
local bench = require("tests.bench.support.bench")

for _, kind in ipairs({ "bodies", "histories", "both", "tables", "churn", "tweens", "walkers" }) do
  local run = bench.compare("Ten minutes of 1,000 moving objects: " .. kind, {
    { "Retrace", bench.retrace("test", "tests/bench/seek/workloads.lua", "--filter", kind) },
    rounds = 1,
  })
  run:figure("median_seek_ms", "Retrace")
  run:figure("slowest_seek_ms", "Retrace", { at_most = 100 })
  run:figure("keyframes_percent", "Retrace", { at_most = 10 })
  run:figure("keyframes_megabytes", "Retrace", { at_most = 2 ^ 31 / 1e6 })
end
