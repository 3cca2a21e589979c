-- Any recording is refused, or plays.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local rt = require("retrace")

local MOST_TICKS = 20

fuzz.write("assets/scenes/small.json", '{ "objects": [{ "prefab": "player" }], "rewind": {} }')

local step = play.step
function play.step(count)
  assert(rt.tick() < MOST_TICKS, "the recording is long, which is no fault")
  step(count)
end

fuzz.run(function(input)
  play.replay(fuzz.write("input.jsonl", input))
end)
