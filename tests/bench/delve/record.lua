-- Has the specs' pilot play a whole descent, and writes its input to the file in RECORDING.
-- luacheck: std +busted
local pilot = require("tests.spec.delve.pilot")
local play = require("retrace.testing")
local rt = require("retrace")

it("records a descent", function()
  local file = assert(io.open(assert(os.getenv("RECORDING")), "w"))
  local function write(event)
    event.tick = rt.tick() + 1
    file:write(rt.json.encode(event), "\n")
  end
  local tap, tilt = play.tap, play.tilt
  function play.tap(button)
    write({ press = button })
    write({ release = button })
    tap(button)
  end
  function play.tilt(pad, axis, value)
    write({ axis = { axis, value, pad } })
    tilt(pad, axis, value)
  end
  play.load("delve", nil, 1)
  play.step(120)
  play.tap("pad1_a")
  repeat
    pilot.wait_for_the_floor()
    pilot.play_the_floor()
  until pilot.floor().phase ~= "leaving"
  write({ press = "f12" }) -- so that the recording lasts until the stopwatch has seen the end
  file:close()
  assert.equal("won", pilot.floor().phase)
end)
