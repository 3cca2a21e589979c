-- Makes docs/images/delve.png. It needs ImageMagick, and is not part of the test suite:
--
--   build/retrace test tests/pictures/delve.lua
--
-- luacheck: std +busted
local e2e = require("tests.e2e.support.harness")
local pilot = require("tests.spec.delve.pilot")
local play = require("retrace.testing")
local relics = require("delve.relics")
local rt = require("retrace")

it("shows two heroes and the Warden, as one Recalls its bullets", function()
  play.load("delve/floor", { ["shared.delve.depth"] = 4, ["shared.delve.gems"] = 57 }, 3)
  pilot.wait_for_the_floor()
  for _, name in ipairs({ "locket", "quiver", "bell" }) do
    relics.take(name)
  end
  play.plug(1)
  play.tap("pad2_a")
  play.step(200)
  local middle = rt.find("stairs").position
  for _, enemy in ipairs(rt.tagged("enemy")) do
    enemy:get("delve/enemy").speed = 0
  end
  rt.find("warden"):get("delve/enemy").attacks = { "storm" }
  rt.find("hero_1"):teleport(middle + rt.vec(-92, 20, 2))
  rt.find("hero_2"):teleport(middle + rt.vec(104, -14, 2))
  for _ = 1, 600 do
    rt.shared("delve").hearts = 6
    play.step(#rt.tagged("bullet") < 76 and 1 or 0)
  end
  for _ = 1, 3 do
    play.tap("pad2_x")
    play.step(11)
  end
  play.step(12)
  play.tap("k")
  play.step(5)
  -- Nobody is to be caught in the blink of a wound.
  rt.find("warden"):get("sprite").animation = "0-3"
  rt.find("hero_2"):get("sprite").color = "#ffffff"
  local path = e2e.root .. "/docs/images/delve.png"
  play.screenshot(path)
  e2e.output({ "convert", path, "-sample", "300%", path })
end)
