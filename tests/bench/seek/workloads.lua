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

local Mood = {}
Mood.__index = Mood

function Mood:wear(dt)
  self.energy = (self.energy - dt) % 10
end

-- Each has an instance of a class, and a short list of tables of which one is new every second.
local Diarist = rt.behaviour({ state = { mind = {}, visits = {} } })

function Diarist:start()
  self.mind.mood = setmetatable({ energy = math.random() * 10 }, Mood)
end

function Diarist:update(dt)
  self.mind.mood:wear(dt)
  local object = self.object
  if (rt.tick() + object.spawn_number) % 60 == 0 then
    table.insert(self.visits, 1, { x = object.x, y = object.y, tick = rt.tick() })
    self.visits[6] = nil
  end
end

local Hopper = rt.behaviour({ state = { hops = 0 } })

function Hopper:start()
  self:every(0.5 + math.random(), "hop")
end

function Hopper:hop()
  self.hops = self.hops + 1
  self:tween(self.object, { x = math.random() * 1280, y = math.random() * 800 }, 1)
end

local Stroller = rt.behaviour({})

function Stroller:update()
  if (rt.tick() + self.object.spawn_number) % 300 == 0 then
    self.object:get("walker"):walk_to({ math.random() * 1200, math.random() * 800 })
  end
end

-- It replaces ten of the objects in every tick.
local Breeder = rt.behaviour({ state = { brood = {}, born = 0 } })

function Breeder:update()
  for _ = 1, 10 do
    local at = self.born % COUNT + 1
    if self.brood[at] then
      self.brood[at]:destroy()
    end
    self.born, self.brood[at] =
      self.born + 1, rt.spawn({
        position = { at % 40 * 32, math.floor(at / 40) * 32 },
        components = { rover = {}, shape = { radius = 8 }, body = {} },
      })
  end
end

local function crowd(components)
  local objects = {}
  for at = 1, COUNT do
    objects[at] = { position = { at % 40 * 32, math.floor(at / 40) * 32 }, components = components }
  end
  return objects
end

local function measure(objects)
  play.define("breeder", Breeder)
  play.define("diarist", Diarist)
  play.define("hopper", Hopper)
  play.define("rover", Rover)
  play.define("stroller", Stroller)
  play.load({ objects = objects })

  local hashes, playing = {}, 0
  for _ = 1, SEEKS do
    local began = now()
    play.step(TICKS / SEEKS)
    playing, hashes[rt.tick()] = playing + now() - began, play.hash()
  end
  print("keyframes_percent=" .. 100 * keyframes.seconds / (playing - keyframes.seconds))
  print("keyframes_megabytes=" .. keyframes.bytes() / 1e6)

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
  measure(crowd({ rover = {}, shape = { radius = 8 }, body = {} }))
end)

it("histories", function()
  measure(crowd({ rover = {}, shape = { radius = 8 }, history = {} }))
end)

it("both", function()
  measure(crowd({ rover = {}, shape = { radius = 8 }, body = {}, history = {} }))
end)

it("tables", function()
  measure(crowd({ rover = {}, diarist = {}, shape = { radius = 8 } }))
end)

it("churn", function()
  measure({ { components = { breeder = {} } } })
end)

it("tweens", function()
  measure(crowd({ hopper = {}, shape = { radius = 8 } }))
end)

it("walkers", function()
  local objects = crowd({ stroller = {}, walker = { clicks = false, radius = 8 } })
  local ground = { shape = { size = { 1400, 1000 } }, walkable = {} }
  table.insert(objects, { position = { 640, 400 }, components = ground })
  measure(objects)
end)
