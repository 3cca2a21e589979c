-- The workloads of bench.lua. Each is a spec, for the sake of `play`, and runs in its own process.
-- luacheck: std +busted
local keyframes = require("retrace.app.keyframes")
local now = require("retrace.base.timings").now
local rt, play = require("retrace"), require("retrace.testing")

local COUNT, TICKS, SEEKS = 1000, 36000, 60

local Rover = rt.behaviour({ state = { age = 0, bumps = 0 } })

function Rover:update(dt)
  self.age = self.age + dt
  local object = self.object
  object.velocity = rt.vec.from_angle(self.age + object.spawn_number) * 80
end

function Rover:on_contact()
  self.bumps = self.bumps + 1
end

local function measure(components)
  local objects = {}
  for at = 1, COUNT do
    objects[at] = { position = { at % 40 * 32, math.floor(at / 40) * 32 }, components = components }
  end
  play.define("rover", Rover)
  play.load({ objects = objects })

  local hashes, playing = {}, 0
  for _ = 1, SEEKS do
    local began = now()
    play.step(TICKS / SEEKS)
    playing, hashes[rt.tick()] = playing + now() - began, play.hash()
  end
  print("keyframes_percent=" .. 100 * keyframes.seconds / (playing - keyframes.seconds))
  print("keyframes_megabytes=" .. select(2, keyframes.bytes()) / 1e6)

  local times = {}
  for at = 1, SEEKS do
    local tick, began = (at * 37 % SEEKS + 1) * TICKS / SEEKS, now()
    rt.seek(tick)
    times[at] = now() - began
    assert.equal(hashes[tick], play.hash())
  end
  table.sort(times)
  print("median_seek_ms=" .. times[SEEKS / 2] * 1000)
  print("slowest_seek_ms=" .. times[SEEKS] * 1000)
end

it("bodies", function()
  measure({ rover = {}, shape = { radius = 8 }, body = {} })
end)

it("scripts", function()
  measure({ rover = {}, shape = { radius = 8 }, history = {} })
end)
