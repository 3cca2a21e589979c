-- math.random, replaced by streams that can be seeded, hashed and rewound.
local guard = require("retrace.base.guard")
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")

native.include("base/random.h")
local C = native.C

---@class retrace.RandomStream
---@field seed number
---@field drawn integer

local random = {}

random.state_table = state.new("random", { seed = 0, drawn = 0 }, {
  outlives_scenes = true,
  fields = { seed = 0, drawn = { type = "integer", min = 0, max = 2 ^ 52 } },
})

---@type retrace.RandomStream
local simulation = random.state_table.values

-- Drawing happens any number of times a tick, timeless objects go on through a rewind, and a file's
-- top level runs whenever it is first needed or saved, so none may take from the simulation's stream.
---@type retrace.RandomStream
local loading = { seed = 0.75, drawn = 0 }
---@type retrace.RandomStream
local painting = { seed = 0.25, drawn = 0 }
---@type retrace.RandomStream
random.timeless = { seed = 0.5, drawn = 0 }

-- A script that is first required in mid-play runs again when that past is played again.
random.loading = loading

local watch = guard.watch

---@return retrace.RandomStream
local function current_stream()
  if phase.is_painting then
    return painting
  elseif modules.is_loading() then
    modules.note_roll()
    return loading
  elseif store.has(watch.slot, C.OBJECT_IGNORES_REWIND) then
    return random.timeless
  end
  return simulation
end

---@param bound any
---@return number
local function whole(bound)
  local number = tonumber(bound)
  if not number then
    error("bad argument to 'random' (number expected)", 3)
  end
  return (math.floor(number))
end

local function script_random(low, high)
  local stream = current_stream()
  stream.drawn = stream.drawn + 1
  local unit = C.random_nth(stream.seed, stream.drawn)
  if low == nil then
    return unit
  elseif high == nil then
    low, high = 1, low
  end
  low, high = whole(low), whole(high)
  if low > high then
    error("bad argument to 'random' (interval is empty)", 2)
  end
  return low + math.floor(unit * (high - low + 1))
end

local function script_randomseed(seed)
  local number = tonumber(seed)
  if not number then
    error("bad argument #1 to 'randomseed' (number expected)", 2)
  end
  local stream = current_stream()
  stream.seed, stream.drawn = number, 0
end

---Has top levels roll what they did when the game began.
function random.restart_loading()
  loading.seed, loading.drawn = simulation.seed + 0.75, 0
end

---Starts every stream afresh.
---@param seed integer
function random.seed(seed)
  simulation.seed, simulation.drawn = seed, 0
  loading.seed, loading.drawn = seed + 0.75, 0
  painting.seed, painting.drawn = seed + 0.25, 0
  random.timeless.seed, random.timeless.drawn = seed + 0.5, 0
end

rawset(math, "random", script_random)
rawset(math, "randomseed", script_randomseed)

return random
