-- `run --verify`: checks, as the game plays, that its past plays the same again and that its saves
-- load as the world that was saved.
--
-- About once a second it saves the world, loads that save and compares. Then it goes back to a
-- keyframe and plays to the present again, comparing each tick, and so leaves the game where it was.
local capture = require("retrace.features.save.capture")
local clock = require("retrace.core.sim.clock")
local document = require("retrace.scene.document")
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local go_back = require("retrace.app.retrace.going_back")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local keyframes = require("retrace.app.keyframes")
local loading = require("retrace.scene.loading")
local log = require("retrace.base.log")
local loop = require("retrace.app.loop")
local saves = require("retrace.features.save.pending")
local scenes = require("retrace.app.scenes")
local tape = require("retrace.app.replay.tape")
local tick = require("retrace.app.tick")
local trace = require("retrace.core.trace")
local tweak_log = require("retrace.app.replay.tweak_log")

local verify = {}

local FEWEST_TICKS = clock.RATE
local MOST_KEPT_NUMBERS = 16e6

---A day, an hour, a minute and a second.
local CLOCK_SHIFT = 90061

local REPLAY_CAUSES = "Look for the wall clock, `next`, or a file that is read other than with "
  .. "rt.files; or for a change that drawing makes"
local SAVE_CAUSES = "Look for state that depends on what a save does not hold, such as an undeclared "
  .. "field or a file's local, or for a `start` that changes it. If there is none, the fault may be "
  .. "Retrace's"

---The state after each tick that has yet to be checked. Beyond a limit, only its digest is kept.
---@type table<integer, {digest: string, trace: retrace.Trace?}>
local played = {}
local kept_numbers = 0

---The last tick that has been checked, and the first that there is any use in going back to.
local checked, earliest = 0, -math.huge

local ticks_checked, saves_checked, has_failed = 0, 0, false

local function start_afresh()
  played, kept_numbers, checked = {}, 0, clock.tick
end

---@return string? problem
local function check_save()
  local contents, unsavable =
    capture({ objects = true, version = 1, info = {} }, saves.first_random)
  if not contents then
    return log.warn("--verify cannot try saves: " .. unsavable)
  end
  local present = played[clock.tick].trace --[[@as retrace.Trace]]
  local scene, now = assert(document.current), clock.tick
  contents.format = saves.FORMAT
  local own_save = saves.set(scene, json.decode(json.encode(contents)))
  scenes.unload(false)
  scenes.start_trial(scene)
  saves.set(scene, own_save)
  saves_checked = saves_checked + 1

  local difference = trace.difference(present)
  if faults.is_halted() then
    return ("a save made at tick %d cannot be loaded"):format(now)
  elseif difference then
    local message = "a save made at tick %d loads as another world: %s %s. %s"
    return message:format(now, trace.place(difference), trace.change(difference), SAVE_CAUSES)
  end
  return nil
end

---@param first? integer the tick at which the digests first differed
---@return integer? first
---@return string? problem
local function compare(first)
  local was = played[clock.tick]
  if not (was and (first or was.digest ~= trace.digest(trace.take()))) then
    return nil
  end
  local difference = was.trace and trace.difference(was.trace)
  if not difference then
    return not was.trace and (first or clock.tick) or nil
  end
  local since = first and (" (something has differed since tick %d)"):format(first) or ""
  local message = "tick %d differs when it is played again%s: %s %s. %s"
  local place, change = trace.place(difference), trace.change(difference)
  return first, message:format(clock.tick, since, place, change, REPLAY_CAUSES)
end

---@param target integer
---@param taken retrace.Keyframe?
---@return string? problem
local function check_replay(target, taken)
  local first, problem
  local function inspect()
    first, problem = compare(first)
  end
  go_back(taken)
  if faults.is_halted() then
    return "the scene fails when it is started again, as it would in a retrace"
  end
  while clock.tick < target and not (problem or faults.is_halted()) do
    if clock.tick + 1 < target then
      tick.run(inspect)
    else
      tick.simulate()
      inspect()
    end
  end
  if faults.is_halted() then
    return ("tick %d fails when it is played again. %s"):format(clock.tick, REPLAY_CAUSES)
  end
  return problem
end

---A scene's first check has none, so that what `start` and top levels do is checked too.
---@return retrace.Keyframe?
local function keyframe_to_check_from()
  return checked > tape.origin.tick and keyframes.before(checked) or nil
end

---Leaves the world at the end of the present tick, before any change of scene.
local function check()
  local target, taken = clock.tick, keyframe_to_check_from()
  if (taken and taken.tick or tape.origin.tick) < earliest then
    return start_afresh()
  end
  played[target].trace = played[target].trace or trace.take()
  local wanted_quit = tick.wants_quit
  effects.is_retracing, effects.is_verifying = true, true
  local save_problem = check_save()
  local problem = tweak_log.as_at_start(check_replay, target, taken) or save_problem
  effects.is_retracing, effects.is_verifying = false, false
  tick.wants_quit = wanted_quit
  ticks_checked = ticks_checked + target - checked
  start_afresh()
  keyframes.need_one()
  if problem then
    has_failed = true
    loop.fail("--verify: " .. problem)
  end
end

---With no recent keyframe, as while a coroutine runs, checks grow rarer as they grow longer.
---@return boolean
local function is_due()
  local taken = keyframes.before(checked)
  local replayed_before = checked - (taken and taken.tick or tape.origin.tick)
  return clock.tick - checked >= math.max(FEWEST_TICKS, replayed_before / 2)
end

local function after_tick()
  if faults.is_halted() or has_failed then
    return
  end
  local taken = trace.take()
  local has_room = kept_numbers < MOST_KEPT_NUMBERS or clock.tick % clock.RATE == 0
  played[clock.tick] = { digest = trace.digest(taken), trace = has_room and taken or nil }
  kept_numbers = kept_numbers + (has_room and taken.count or 0)
  if is_due() or loading.is_requested() then
    check()
  end
end

---What is done by hand is not on the tape, so the past before it cannot be played again.
local function note_disturbance()
  start_afresh()
  checked, earliest = clock.tick + 1, clock.tick + 1
end

local function note_scene()
  if not effects.is_verifying then
    start_afresh()
    earliest = -math.huge
  end
end

---A check comes within a second of play, when `os.time` would mostly give the same answer again.
local function shift_wall_clock()
  local time = os.time
  rawset(os, "time", function(date)
    if date == nil and effects.is_verifying then
      return time() + CLOCK_SHIFT
    end
    return time(date)
  end)
end

---Call it before the game begins.
function verify.begin()
  loop.inspect = after_tick
  shift_wall_clock()
  local print = rawget(_G, "print")
  rawset(_G, "print", function(...)
    if not effects.is_verifying then
      print(...)
    end
  end)
  hooks.on("scene_started", note_scene)
  for _, notice in ipairs({ "reloaded", "map_reloaded", "edited", "evaluated" }) do
    hooks.on(notice, note_disturbance)
  end
  hooks.on("retrace_finished", start_afresh)
end

---Checks the last ticks, and says what has been checked.
function verify.finish()
  if played[clock.tick] and not (faults.is_halted() or has_failed) then
    check()
    tick.is_running = false
  end
  if not (faults.is_halted() or has_failed) then
    local message =
      "--verify: %d ticks played the same again, and %d saves loaded as they were saved"
    log.note(message:format(ticks_checked, saves_checked))
  end
end

return verify
