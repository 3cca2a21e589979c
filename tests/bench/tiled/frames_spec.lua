-- Loads the map that MAP names, and then draws it through the usual view.
local display, play = require("retrace.features.display.window"), require("retrace.testing")
local rt = require("retrace")

local FRAMES = 30

it("loads and draws", function()
  local start = os.clock()
  play.load({ objects = { { components = { tilemap = { map = os.getenv("MAP") } } } } })
  play.step()
  print(("load_seconds=%f\nbodies=%d"):format(os.clock() - start, #rt.tagged("map_solid")))
  assert(display.capture())
  start = os.clock()
  for _ = 1, FRAMES do
    assert(display.capture())
  end
  print(("frame_ms=%f"):format((os.clock() - start) / FRAMES * 1000))
end)
