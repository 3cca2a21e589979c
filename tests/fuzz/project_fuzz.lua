-- Any project.json is refused, or gives actions that can be played with and named.
local fuzz, play = require("tests.fuzz.support"), require("retrace.testing")
local manifest = require("retrace.core.manifest")
local rt = require("retrace")

fuzz.run(function(input)
  fuzz.write(manifest.FILE, input)
  assert(manifest.load())
  play.load({ objects = {} })
  play.step(1)
  for _, action in ipairs(rt.input.actions()) do
    rt.input.label(action)
  end
end)
