-- Any map, with any Tiled project after a line of "----", is refused or can be checked and played.
local checks = require("retrace.features.tilemap.checks")
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")

local FILE = "assets/maps/input.tmx"

fuzz.run(function(input)
  local map, tiled_project = input:match("^(.-)\n%-%-%-%-\n(.*)$")
  fuzz.write("game.tiled-project", tiled_project or "{}")
  checks.file(FILE, fuzz.write(FILE, map or input), function(problem)
    error(problem, 0)
  end)
  play.load({ objects = { { components = { tilemap = { map = "maps/input.tmx" } } } } })
  play.step(2)
end)
