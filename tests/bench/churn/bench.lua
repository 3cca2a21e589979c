-- Spawns and destroys 1,000 scripted objects a tick, for ten minutes of game time (BENCH_MINUTES).
local bench = require("tests.bench.support.bench")

local minutes = os.getenv("BENCH_MINUTES") or "10"

-- stylua: ignore
local command = bench.retrace(
  "run", "--project", "tests/bench/churn/game", "--headless", "--release", "--ticks", 1000000,
  "--set", "fountain.fountain.minutes=" .. minutes
)
local title = ("1,000 objects in and out each tick, for %s minutes"):format(minutes)
local results = bench.compare(title, {
  rounds = 1,
  { "Retrace", command },
  { "fixed work", bench.luajit("tests/bench/churn/steady.lua") },
})
results:figure("alive_at_the_end", "Retrace")
results:figures("median_tick_ms")
results:figure("p99_over_median_ms", "fixed work")
results:figure("p99_over_median_ms", "Retrace", { at_most = 2 })
results:figure("longest_tick_ms", "Retrace")
results:figure("megabytes", "Retrace")
results:figure("memory_second_half_over_first", "Retrace", { at_most = 1.05 })
