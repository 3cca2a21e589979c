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

local function stand_still(rewind)
  play.load({ rewind = rewind, objects = { { velocity = { 10, 0 } } } })
  for index = 1, STILL_OBJECTS do
    rt.spawn({ position = { index, 0 }, components = { shape = { radius = 4 } } })
  end
  play.step(120)
  collectgarbage()
  local started = os.clock()
  play.step(MINUTE)
  print("tick_microseconds=" .. (os.clock() - started) / MINUTE * 1e6)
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

it("retrace", function()
  play.load("platforms")
  play_for_a_minute(150, 400)
  local hash, started = play.hash(), os.clock()
  assert.is_true(rt.retrace())
  print("seconds=" .. os.clock() - started)
  assert.equal(MINUTE, rt.tick())
  assert.equal(hash, play.hash())
end)
