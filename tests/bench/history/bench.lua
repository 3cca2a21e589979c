-- What history costs: memory for each kind of motion, and recording time against a Lua ring.
local bench = require("tests.bench.support.bench")

local OBJECTS, TICKS = 10000, 1200

-- Simulating 10,000 bodies takes minutes, and a sample's size does not depend on how many there are.
local BODIES = os.getenv("RETRACE_LONG") and OBJECTS or 1000

local function workload(settings)
  local command = bench.retrace("run", "workload", "--project", "tests/bench/history/game")
  for _, argument in ipairs({ "--release", "--headless", "--ticks", 100000 }) do
    table.insert(command, argument)
  end
  for name, value in pairs(settings) do
    table.insert(command, "--set")
    table.insert(command, ("bench.workload.%s=%s"):format(name, value))
  end
  return command
end

local recording = bench.compare("Recording 10,000 objects for 20 seconds", {
  { "Retrace", bench.program("history_record", OBJECTS, TICKS) },
  { "Lua ring", bench.luajit("tests/bench/history/ring.lua", OBJECTS, TICKS) },
  rounds = 3,
})
recording:same("checksum", 1e-6)
recording:figures("bytes_per_sample")
recording:figures("ns_per_sample")
recording:ratio("ns_per_sample", "Lua ring", "Retrace", { at_least = 2 })
recording:figure("slowest_tick_over_mean", "Retrace", { at_most = 1.5 })

local MOTIONS = {
  { "straight line", 2.5, { motion = "line" } },
  { "oscillating", 5, { motion = "oscillating" } },
  { "homing", 5, { motion = "homing" } },
  { "oscillating bodies", 11, { motion = "oscillating", bodies = true, objects = BODIES } },
  { "homing bodies", 11, { motion = "homing", bodies = true, objects = BODIES } },
  { "tumbling pile", 18, { motion = "pile", objects = BODIES } },
}

-- The sizes are the same in every run.
local entrants = { rounds = 1 }
for index, motion in ipairs(MOTIONS) do
  entrants[index] = { motion[1], workload(motion[3]) }
end
local title = "20 seconds of history (28 bytes raw): %d objects, or %d bodies"
local sizes = bench.compare(title:format(OBJECTS, BODIES), entrants)
for _, motion in ipairs(MOTIONS) do
  sizes:figure("bytes_per_sample", motion[1], { at_most = motion[2] })
end
