-- The slowest ticks of Delve over a whole descent: its menus, new floors, rewinds, a save and its
-- load, a change of language, the Warden and the ending.
local bench = require("tests.bench.support.bench")
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

-- Playing is all the rest: menus, new floors and changes of scene too.
local KINDS = { "playing", "saving", "loading" }

local recording = system.temporary_folder() .. "/descent.jsonl"
local recorder = bench.retrace("test", "tests/bench/delve/record.lua")
recorder.env.RECORDING = recording
process.output(recorder)

local function descent(...)
  -- stylua: ignore
  local command = bench.retrace(
    "run", "--project", "tests/bench/delve", "--headless", "--seed", "1", "--ticks", "99999", ...
  )
  command.env.RECORDING = recording
  return command
end

local function ticks_in(figures)
  local times = {}
  for name, time in pairs(figures) do
    times[#times + 1] = name:find("_%d+$") and time or nil
  end
  table.sort(times)
  return times
end

---A tick that is slow in every round is slow by our doing, and not by a pause of the machine's.
local function slowest_in_every(rounds, kind)
  local slowest = 0
  for name, time in pairs(rounds[1]) do
    if name:match("^(%a+)_%d+$") == kind then
      for _, figures in ipairs(rounds) do
        time = math.min(time, figures[name])
      end
      slowest = math.max(slowest, time)
    end
  end
  return slowest
end

local function summarize(rounds)
  for _, figures in ipairs(rounds) do
    local times = ticks_in(figures)
    figures.ticks, figures.ticks_over_4_ms = #times, 0
    for _, time in ipairs(times) do
      figures.ticks_over_4_ms = figures.ticks_over_4_ms + (time > 4 and 1 or 0)
    end
    figures.median_ms = times[math.ceil(#times * 0.5)]
    figures.percentile_99_ms = times[math.ceil(#times * 0.99)]
    figures.slowest_ms = times[#times]
    for _, kind in ipairs(KINDS) do
      figures[kind .. "_at_best_ms"] = slowest_in_every(rounds, kind)
    end
  end
end

local run = bench.compare("A descent in Delve", {
  { "release", descent("--release") },
  { "development", descent() },
  rounds = 3,
})
run:same("score")
for _, entrant in ipairs(run.names) do
  summarize(run.rounds[entrant])
  for _, figure in ipairs({ "ticks", "median_ms", "percentile_99_ms", "ticks_over_4_ms" }) do
    run:figure(figure, entrant)
  end
  run:figure("slowest_ms", entrant, { at_most = 4 })
  for _, kind in ipairs(KINDS) do
    run:figure(kind .. "_at_best_ms", entrant, { at_most = 4 })
  end
end
