-- The stock oscillator and homing, recording history and facing their motion, beside LÖVE moving
-- plain tables along the same paths and recording nothing.
local bench = require("tests.bench.support.bench")

local GAME = "tests/bench/movers/game"

local results = bench.compare("100,000 stock oscillators and homers with history", {
  {
    "Retrace",
    bench.retrace("run", "--project", GAME, "--release", "--headless", "--ticks", 1000),
  },
  { "LÖVE", bench.love("tests/bench/objects/love", "plain", 100000, 200) },
})
results:same("checksum", 1e-5)
results:figures("ns_an_object")
results:figure("ms_a_tick", "Retrace")
results:ratio("ns_an_object", "Retrace", "LÖVE", { at_most = 3 })
