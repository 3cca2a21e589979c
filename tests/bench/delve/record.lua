-- Has the specs' pilot play a whole descent, with all that a player might do on the way, and writes
-- its input to the file in RECORDING.
-- luacheck: std +busted
local events = require("retrace.app.replay.events")
local pilot = require("tests.spec.delve.pilot")
local play = require("retrace.testing")
local replay = require("retrace.app.replay")
local rt = require("retrace")
local widgets = require("retrace.testing.widgets")

local function tap(button)
  play.tap(button)
  play.step(10)
end

local function fight_until(bullets)
  pilot.play_the_floor(function()
    return #rt.tagged("bullet") >= bullets
  end)
end

local function rewind()
  play.press("left_shift")
  play.step(45)
  play.release("left_shift")
  play.step()
end

local function save_and_continue()
  tap("escape")
  widgets.click("Save and leave")
  play.step(60)
  widgets.click("Continue")
  play.step(10)
  widgets.click("Resume")
end

local function change_to_japanese()
  tap("escape")
  for _, label in ipairs({ "Options", "Window", "Controls", "Language", "日本語" }) do
    widgets.click(label)
  end
  widgets.click("Controls")
  tap("escape")
  tap("escape")
end

it("records a descent", function()
  local lines, feed = {}, replay.feed
  function replay.feed(event)
    events.append(lines, event, rt.tick() + 1)
    feed(event)
  end
  play.load("delve", nil, 1)
  play.step(120)
  play.tap("pad1_a")
  pilot.wait_for_the_floor()
  for _, interlude in ipairs({ rewind, save_and_continue, change_to_japanese, rewind }) do
    fight_until(12)
    rewind()
    interlude()
    pilot.play_the_floor()
    if pilot.floor().phase == "leaving" then
      pilot.shop()
    end
  end
  assert.equal("won", pilot.floor().phase)
  play.step(400)
  play.tap("f12") -- so that the recording lasts until the tally is over
  local file = assert(io.open(assert(os.getenv("RECORDING")), "w"))
  for _, line in ipairs(lines) do
    file:write(rt.json.encode(line), "\n")
  end
  file:close()
end)
