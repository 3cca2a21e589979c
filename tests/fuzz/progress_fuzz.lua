-- Any progress file gives a value or else the default, and never raises.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local project = require("retrace.project.project")
local rt = require("retrace")

play.load({ objects = {} })

fuzz.run(function(input)
  fuzz.write(project.data_folder() .. "/progress/input.json", input)
  local ok, value = pcall(rt.save.get, "input", false)
  fuzz.require(ok and not rawequal(value, nil), tostring(value))
end)
