-- Any saved game is refused, or loads and plays.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local project = require("retrace.project.project")
local rt = require("retrace")

fuzz.write(
  "assets/scenes/small.json",
  '{ "objects": [{ "prefab": "player" }, { "name": "gone" }] }'
)

fuzz.run(function(input)
  fuzz.write(project.data_folder() .. "/saves/input.json", input)
  play.load("small")
  rt.save.list()
  assert(rt.save.load("input"))
  play.step(3)
end)
