-- Retracing: plays the scene's input again under the code and values as they are now.
-- Seeking plays it as it was, from the keyframe before the tick to stop at.
local clock = require("retrace.core.sim.clock")
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local go_back = require("retrace.app.retrace.going_back")
local guard = require("retrace.base.guard")
local hooks = require("retrace.base.hooks")
local keyframes = require("retrace.app.keyframes")
local log = require("retrace.base.log")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local restart = require("retrace.app.retrace.restart")
local session = require("retrace.core.session")
local tape = require("retrace.app.replay.tape")
local tick = require("retrace.app.tick")
local timings = require("retrace.base.timings")
local tweak_log = require("retrace.app.replay.tweak_log")
local wording = require("retrace.base.wording")

local retrace = {}

---How long it may run before a frame is drawn: at first, and from then on. Without a window there is
---nothing to draw, and it runs to the end.
retrace.patience = { first = math.huge, later = math.huge }

---@class retrace.RetraceJob
---@field target integer the tick to stop at
---@field restarts boolean whether the past is rewritten, from the scene's start
---@field cuts? boolean whether the tape after the target is forgotten
---@field has_begun? boolean

---@type retrace.RetraceJob?
local job

---The first and last ticks on the tape.
---@return integer first
---@return integer last
function retrace.range()
  return tape.origin and tape.origin.tick or clock.tick, tape.last_tick
end

---How far the running retrace has got, from 0 to 1; nil if there is none.
---@return number?
function retrace.progress()
  local first = retrace.range()
  return job and math.min(1, (clock.tick - first) / math.max(1, job.target - first))
end

---Stops where it has got to. The rest of the tape is kept until play goes on from there.
function retrace.cancel()
  if job then
    job, effects.is_retracing = nil, false
    hooks.emit("retrace_finished")
  end
end

---Takes the world to where the job's ticks begin.
---@param running retrace.RetraceJob
local function go_to_first_tick(running)
  tape.leave_present()
  if running.restarts then
    keyframes.clear()
    tweak_log.clear()
    return restart()
  end
  local taken = keyframes.before(running.target)
  local must_go_back = running.target < clock.tick or faults.is_halted()
  if must_go_back or (taken and taken.tick > clock.tick) then
    go_back(taken)
  end
end

---@type table<retrace.Origin, true> the scenes in which the user has been told
local explained = setmetatable({}, { __mode = "k" })

---@param finished retrace.RetraceJob
local function explain_if_slow(finished)
  if keyframes.obstacle and not finished.restarts and not explained[tape.origin] then
    explained[tape.origin] = true
    log.warn("seeking is slow here, since " .. keyframes.obstacle)
  end
end

---@param running retrace.RetraceJob
local function advance(running)
  local patience = running.has_begun and retrace.patience.later or retrace.patience.first
  local deadline = timings.now() + patience
  local wanted_quit = tick.wants_quit
  if not running.has_begun then
    running.has_begun, effects.is_retracing = true, true
    keyframes.obstacle = nil
    hooks.emit("retrace_started", running.restarts)
    go_to_first_tick(running)
  end
  while clock.tick < running.target and not faults.is_halted() and timings.now() < deadline do
    tick.run()
  end
  tick.wants_quit = wanted_quit
  if running.cuts then
    tape.cut()
  end
  if clock.tick >= running.target or faults.is_halted() then
    explain_if_slow(running)
    retrace.cancel()
  end
end

---Does some or all of what has been asked for, unless a tick or a frame is under way.
function retrace.work()
  if job and not (tick.is_running or phase.is_painting) then
    -- When the console asks, the ticks are not part of its one call for the watchdog.
    local depth = guard.watch.depth
    guard.watch.depth = 0
    if job.restarts then
      advance(job)
    else
      tweak_log.as_at_start(advance, job)
    end
    guard.watch.depth = depth
    guard.watch.call_id = bit.tobit(guard.watch.call_id + 1)
  end
end

---@param target integer
---@param restarts boolean
---@param cuts? boolean
---@return boolean started
local function begin(target, restarts, cuts)
  -- A script that asked in the past must not ask again each time that the past is played.
  if not tape.origin or (effects.is_retracing and tick.is_running) then
    return false
  end
  job = { target = target, restarts = restarts, cuts = cuts }
  retrace.work()
  return true
end

---`rt.retrace`: from the scene's start to the present tick.
---@return boolean started
function retrace.request()
  return begin(job and job.target or clock.tick, true)
end

---Goes to any tick on the tape.
---@param target integer
---@return boolean started
function retrace.seek(target)
  local first, last = retrace.range()
  target = math.max(first, math.min(last, target))
  return begin(target, false)
end

---`rt.seek`. From the console it also holds the game, as the timeline does, until a seek past the end.
---@param target any
---@return boolean
function retrace.seek_for_script(target)
  if type(target) ~= "number" or (target % 1 ~= 0 and target ~= math.huge) then
    raise("seek: %s", wording.expected("a tick's number", target))
  elseif session.is_development and not tick.is_running then
    session.is_held = target <= tape.last_tick
  end
  return retrace.seek(target)
end

---Starts the scene again with its tweaks, and forgets its input.
---@return boolean started
function retrace.restart()
  return begin((retrace.range()), true, true)
end

return retrace
