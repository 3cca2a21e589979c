-- Any scene is refused, or plays.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")

fuzz.run(function(input)
  play.load(fuzz.write("assets/scenes/input.json", input))
  play.step(3)
  play.hash()
end)
