-- Any options file is passed over, or applied and saved again.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local project = require("retrace.project.project")
local rt = require("retrace")

fuzz.run(function(input)
  fuzz.write(project.data_folder() .. "/options/player.json", input)
  play.load({ objects = { { components = { options_menu = {} } } } })
  play.tap("escape")
  play.step(2)
  for _, action in ipairs(rt.input.actions()) do
    rt.input.player(2).label(action)
  end
end)
