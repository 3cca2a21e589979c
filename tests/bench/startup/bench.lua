-- From launching the program until a window has shown a circle and some text. This is time on the
-- clock, so it needs a quiet machine.
local bench = require("tests.bench.support.bench")
local screen = require("tests.e2e.support.screen").new()

local GAME = "tests/bench/startup/game"

-- Runs the command through a shell that notes the time first.
local function launched(command)
  for index, word in ipairs({ "sh", "-c", 'LAUNCHED=$(date +%s.%N) exec "$@"', "sh" }) do
    table.insert(command, index, word)
  end
  command.env.DISPLAY, command.env.ALSOFT_DRIVERS = screen.display, "null"
  return command
end

local results = bench.compare("Start to first frame", {
  { "Retrace", launched(bench.retrace("run", "hello", "--project", GAME, "--release")) },
  { "Retrace in development", launched(bench.retrace("run", "hello", "--project", GAME)) },
  { "LÖVE", launched(bench.love("tests/bench/startup/love")) },
  rounds = 15,
})
results:figures("first_frame_ms")
results:ratio("first_frame_ms", "Retrace", "LÖVE", { at_most = 1 })
results:ratio("first_frame_ms", "Retrace in development", "LÖVE")
results:ratio("process_cpu_seconds", "Retrace", "LÖVE")
