-- The workloads of bench.lua. Each is a spec, for the sake of `play`, and runs in its own process.
-- luacheck: std +busted
local play = require("retrace.testing")
local resident_bytes = dofile("tests/bench/support/resident.lua")
local rt = require("retrace")

local MINUTE, STILL_OBJECTS = 3600, 100000

-- Runs to and fro and jumps without a break, on the safe ground between two places.
local function play_for_a_minute(left, right)
  local player, heading = rt.find("player"), "right"
  for tick = 1, MINUTE do
    play.release(heading)
    heading = player.x < left and "right" or player.x > right and "left" or heading
    play.press(heading)
    play[tick % 70 < 20 and "press" or "release"]("space")
    play.step()
  end
  assert.equal(0, player:get("lives").lost)
end

-- A guard that watches and never has cause to move.
local Sentry = rt.behaviour({ properties = { reach = 5 }, state = { alerts = 0 } })

function Sentry:update()
  if self.object.y > self.reach then
    self.alerts = self.alerts + 1
  end
end

local function stand_still(rewind, has_scripts)
  play.load({ rewind = rewind, objects = { { velocity = { 10, 0 } } } })
  play.define("sentry", Sentry)
  local components = { shape = { radius = 4 }, sentry = has_scripts and {} or nil }
  local ticks = has_scripts and MINUTE / 20 or MINUTE
  for index = 1, STILL_OBJECTS do
    rt.spawn({ position = { index, 0 }, components = components })
  end
  play.step(120)
  collectgarbage()
  local started = os.clock()
  play.step(ticks)
  print("tick_microseconds=" .. (os.clock() - started) / ticks * 1e6)
  print("resident_megabytes=" .. resident_bytes() / 2 ^ 20)
  print("rewind_megabytes=" .. rt.stats().rewind_bytes / 1e6)
end

it("minute", function()
  play.load("rewind")
  play_for_a_minute(60, 130)
  assert.equal(60, rt.rewind.available())
  print("rewind_megabytes=" .. rt.stats().rewind_bytes / 1e6)
end)

it("recorded", function()
  stand_still({ seconds = 60 })
end)

it("plain", function()
  stand_still(nil)
end)

it("sentries rewinding", function()
  stand_still({ seconds = 60 }, true)
end)

it("sentries alone", function()
  stand_still(nil, true)
end)

it("retrace", function()
  play.load("platforms")
  play_for_a_minute(150, 400)
  local hash, started = play.hash(), os.clock()
  assert.is_true(rt.retrace())
  print("seconds=" .. os.clock() - started)
  assert.equal(MINUTE, rt.tick())
  assert.equal(hash, play.hash())
end)
