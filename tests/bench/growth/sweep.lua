-- Times the cases of cases.lua. It is a spec for the sake of `play`. GROWTH_CASE picks some by a pattern.
-- luacheck: std +busted
local cases = dofile("tests/bench/growth/cases.lua")
local ffi = require("ffi")
local play = require("retrace.testing")
local rt = require("retrace")

-- Or a keyframe would come due in the large world alone, and be counted against the call.
require("retrace.app.keyframes").spacing = math.huge

local SMALL = 1500
local SPACING, COLUMNS = 20, 150

-- `os.clock` moves only in steps of some milliseconds in a spec.
ffi.cdef("int clock_gettime(int clock, int64_t *time);")
local THREAD_TIME, time = 3, ffi.new("int64_t[2]")

local function processor_seconds()
  ffi.C.clock_gettime(THREAD_TIME, time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

-- Or the small world would start in the processor's caches, and the large one would not.
local BALLAST_BYTES = 64 * 2 ^ 20
local ballast = ffi.new("uint8_t[?]", BALLAST_BYTES)

local function empty_caches()
  for at = 0, BALLAST_BYTES - 1, 64 do
    ballast[at] = ballast[at] + 1
  end
end

local ORDERS = {
  forwards = function(at)
    return at
  end,
  backwards = function(at, count)
    return count + 1 - at
  end,
  scattered = function(at, count)
    return at * 7919 % count + 1
  end,
}

local Idle = rt.behaviour({ properties = { target = { type = "object" } }, state = { heard = 0 } })

function Idle:hear()
  self.heard = self.heard + 1
end

local function populate(case, count)
  play.load({ gravity = { 0, 0 }, rewind = case.rewind, objects = {} })
  play.define("idle", Idle)
  local world =
    { root = rt.spawn({ name = "root" }), objects = {}, count = count, columns = COLUMNS }
  world.width, world.height = COLUMNS * SPACING, count / COLUMNS * SPACING
  for at = 1, count do
    local description = case.each and case.each(at, world) or {}
    description.position = { at % COLUMNS * SPACING, math.floor(at / COLUMNS) * SPACING }
    world.objects[at] = rt.spawn(description)
  end
  if case.prepare then
    case.prepare(world)
  end
  play.step(2)
  return world
end

local function seconds_for(case, count, order)
  local world = populate(case, count)
  collectgarbage()
  empty_caches()
  local began = processor_seconds()
  for at = 1, count do
    local place = order(at, count)
    case.call(world.objects[place], place, world)
  end
  play.step(2) -- for work that was put off
  if case.finish then
    case.finish(world)
  end
  return processor_seconds() - began
end

for name, case in pairs(cases) do
  if name:find(os.getenv("GROWTH_CASE") or "") then
    it(name, function()
      local count, worst = case.small or SMALL, 0
      seconds_for(case, count, ORDERS.scattered) -- compiles it
      for _, order in pairs(ORDERS) do
        local small = (seconds_for(case, count, order) + seconds_for(case, count, order)) / 2
        worst = math.max(worst, seconds_for(case, 10 * count, order) / small)
      end
      print(("\n%s=%.1f"):format(name, worst))
    end)
  end
end
