-- The two clocks: ticks, which always run forwards, and world time, which pauses and rewinds.
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local raise = require("retrace.base.raise")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local wording = require("retrace.base.wording")

local C = native.C

local clock = {}

clock.RATE = C.WORLD_TICKS_PER_SECOND
clock.DT = 1 / clock.RATE

clock.SLOWEST, clock.FASTEST = 0.05, 4

clock.tick = 0

---The hash leaves world time out, so a world in which nothing happens keeps its hash.
clock.state_table = state.new("time", { ticks = 0 }, {
  outlives_scenes = true,
  fields = { ticks = { type = "integer", min = 0, max = 2 ^ 40 } },
  hashed = function()
    return true
  end,
})

---`ticks` is world time.
clock.world = clock.state_table.values

---What scripts have asked for. It takes effect when the next tick begins, so no tick is half paused.
clock.wants_pause = false
clock.wants_rewind = false

-- These three hold for the whole of the running tick.
clock.is_paused = false
clock.is_rewinding = false
---The ObjectFlag bits that an object must have to run.
clock.required = C.OBJECT_IN_PLAY

---How fast ticks come, as the game has asked. Each is still DT long, so slow motion changes no result.
clock.pace_state_table = state.new(
  "pace",
  { speed = 1 },
  { fields = { speed = { default = 1, min = clock.SLOWEST, max = clock.FASTEST } } }
)

---A pause runs at full speed, for its menu's sake.
---@return number
function clock.pace()
  if clock.wants_pause then
    return 1
  end
  return (numbers.clamp(clock.pace_state_table.values.speed, clock.SLOWEST, clock.FASTEST))
end

function clock.begin_tick()
  clock.tick = clock.tick + 1
  clock.is_paused, clock.is_rewinding = clock.wants_pause, clock.wants_rewind
  clock.required = bit.bor(
    C.OBJECT_IN_PLAY,
    clock.is_paused and C.OBJECT_IGNORES_PAUSE or 0,
    clock.is_rewinding and C.OBJECT_IGNORES_REWIND or 0
  )
  if clock.is_running() then
    clock.world.ticks = clock.world.ticks + 1
  end
end

---Whether world time goes forwards in this tick.
---@return boolean
function clock.is_running()
  return not (clock.is_paused or clock.is_rewinding)
end

---Whether the object in this slot runs in this tick.
---@param slot integer
---@return boolean
function clock.runs(slot)
  return store.has(slot, clock.required)
end

---World time in seconds.
---@return number
function clock.time()
  return clock.world.ticks / clock.RATE
end

---How many ticks a timer, wait, tween or cooldown lasts. Anything but a duration raises.
---@param seconds number
---@return integer
function clock.ticks_in(seconds)
  if not numbers.is_finite(seconds) then
    raise(wording.expected("a finite number of seconds", seconds))
  end
  return (math.max(1, math.ceil(clock.RATE * seconds - 1e-6)))
end

---A new scene starts unpaused.
function clock.release()
  clock.wants_pause, clock.wants_rewind = false, false
  clock.is_paused, clock.is_rewinding = false, false
  clock.required = C.OBJECT_IN_PLAY
end

return clock
