-- The slowest ticks of Delve, as a player gets it, over a whole descent.
local bench = require("tests.bench.support.bench")
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

local recording = system.temporary_folder() .. "/descent.jsonl"
local recorder = bench.retrace("test", "tests/bench/delve/record.lua")
recorder.env.RECORDING = recording
process.output(recorder)

local function descent(...)
  -- stylua: ignore
  return bench.retrace(
    "run", "--project", "tests/bench/delve", "--release", "--headless", "--ticks", "30000",
    "--seed", "1", "--replay", recording, ...
  )
end

local run = bench.compare("A descent in Delve", {
  { "Retrace", descent() },
  { "--no-jit", descent("--no-jit") },
  rounds = 1,
})
run:same("ticks")
for _, figure in ipairs({ "ticks", "median_ms", "percentile_99_ms", "ticks_over_4_ms" }) do
  run:figures(figure)
end
for _, phase in ipairs({ "playing", "building", "changing" }) do
  run:figure("slowest_" .. phase .. "_ms", "Retrace", { at_most = 4 })
  run:figure("slowest_" .. phase .. "_ms", "--no-jit")
end
