-- Any Connect stage is refused, or can be played.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local stage_file = require("connect.stage_file")

fuzz.run(function(input)
  fuzz.write("input.json", input)
  if stage_file.read("input.json") then
    play.load("connect", { ["game.connect/game.stage"] = "input.json" })
    play.step(2)
  end
end)
