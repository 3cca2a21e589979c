-- Any saved game is refused, or loads and plays.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local project = require("retrace.project.project")
local rt = require("retrace")

fuzz.write(
  "assets/scenes/small.json",
  '{ "objects": [{ "prefab": "player" }, { "name": "gone" }] }'
)

fuzz.write(
  "scripts/kinds.lua",
  [[
local Orc = { name = "orc", roll = math.random() }
Orc.__index = Orc
return { { name = "sword", use = print }, { name = "axe" }, Orc }
]]
)

-- A save gives a script back whatever it had put in its own state, even nil. So an edited one can make
-- a script fail at a line of its own, though never the runtime.
local SCRIPTS_OWN_ERROR = "^scripts/[%w_/]+%.lua:%d+: attempt to "

fuzz.run(function(input)
  fuzz.write(project.data_folder() .. "/saves/input.json", input)
  play.load("small")
  rt.save.list()
  assert(rt.save.load("input"))
  play.step(3)
end, SCRIPTS_OWN_ERROR)
