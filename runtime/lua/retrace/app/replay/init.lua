-- The way in for all that the game gets from outside: input events, and what it reads.
--
-- Each goes on the tape and into any recording that is being written. In a retrace they come from the
-- tape instead, and in a replay from the recording.
local Playback = require("retrace.app.replay.playback")
local catch_up = require("retrace.app.replay.present")
local clock = require("retrace.core.sim.clock")
local effects = require("retrace.core.sim.effects")
local hooks = require("retrace.base.hooks")
local input = require("retrace.core.input")
local keyframes = require("retrace.app.keyframes")
local native = require("retrace.base.native")
local recorder = require("retrace.app.replay.recorder")
local tape = require("retrace.app.replay.tape")
local tweak_log = require("retrace.app.replay.tweak_log")

---@alias retrace.Send fun(kind: integer, parts: table)

local replay = {}

---Gives the game an event, which it sees in the next tick.
---@param event any an `InputEvent`
function replay.feed(event)
  if tape.note_event(event) then
    if not effects.is_retracing then
      recorder.note_event(event)
    end
    native.C.input_feed(input.state, event)
  end
end

---Feeds an event, from its parts.
---@param kind integer
---@param parts table as `input.event` takes them
function replay.send(kind, parts)
  replay.feed(input.event(kind, parts))
end

---Whether the player's own input must wait, because a recording is being played.
---@return boolean
function replay.has_control()
  local playback = Playback.current()
  return playback ~= nil and not playback:is_over()
end

---While a recording has control, this `Input` follows the real devices.
---@type any
local waiting

---@param event any an `InputEvent` from the player's own devices
function replay.feed_from_device(event)
  if replay.has_control() then
    waiting = waiting or native.new("Input")
    native.C.input_feed(waiting, event)
    native.C.input_begin_tick(waiting) -- keeps what is held, and forgets taps
  elseif waiting then
    native.C.input_feed(waiting, event)
  else
    replay.feed(event)
  end
end

---@param label string
---@return any value
---@return boolean is_known
local function earlier_reading(label)
  local playback = Playback.current()
  if effects.is_retracing then
    return tape.reading(label)
  elseif playback then
    return playback:reading(label)
  end
  return nil, false
end

---What `effects.read` goes through.
---@type retrace.Reader
function replay.read(label, read)
  local value, is_known = earlier_reading(label)
  if not is_known then
    value = read()
  end
  tape.note_reading(label, value)
  if not effects.is_retracing then
    recorder.note_reading(label, value)
  end
  return value
end

---@param path string
---@param preset retrace.Preset a tweak of shared state
local function note_preset(path, preset)
  tape.note_preset(preset, replay.send)
  if not effects.is_retracing then
    recorder.note_preset(path, preset)
  end
end

---@param tweak retrace.Tweak
local function note_tweak(tweak)
  if tape.origin and not effects.is_editing then -- the editor's scene has no past to keep
    tweak_log.add(tweak)
    keyframes.cut(clock.tick)
  end
end

---Keyframes hold the code and the objects of their time, which must not come back.
local function forget_keyframes()
  keyframes.clear()
  keyframes.need_one()
end

---Listens for what a designer does between ticks.
function replay.listen()
  hooks.on("tweaking", tweak_log.expect)
  hooks.on("tweaked", note_tweak)
  hooks.on("tweaked_shared", note_preset)
  hooks.on("reloaded", tweak_log.follow_files)
  hooks.on("map_reloaded", tweak_log.follow_files)
  hooks.on("evaluated", keyframes.need_one)
  for _, notice in ipairs({ "reloaded", "map_reloaded", "edited" }) do
    hooks.on(notice, forget_keyframes)
  end
end

function replay.before_tick()
  tape.take_first_keyframe()
  if effects.is_retracing then
    return tape.feed()
  end
  tape.extend(replay.send)
  if waiting and not replay.has_control() then
    catch_up(waiting, replay.send)
    waiting = nil
  end
  local playback = Playback.current()
  if playback then
    playback:feed(replay.feed)
  end
  recorder.flush()
end

---@param seconds number how long the tick took
function replay.after_tick(seconds)
  if tape.origin then
    keyframes.after_tick(seconds)
  end
  if effects.is_retracing then
    return
  end
  recorder.end_tick()
  local playback = Playback.current()
  if playback then
    playback:check(replay.feed)
  end
end

return replay
