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
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local plain = require("retrace.core.schema.plain")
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

---What each script's top level was last told, by file and label. It is not on the tape, since a
---retrace may or may not run that top level again.
---@type table<string, {value: any}>
local told_to_top_levels = {}

---What the console, a spec or a tweak reads then is not read again when the tape is played.
local is_between_ticks = false

---@param label string
---@param read fun(): any
---@return any
local function read_afresh(label, read)
  local playback, value, is_known = Playback.current(), nil, false
  if playback then
    value, is_known = playback:reading(label)
  end
  if not is_known then
    value = read()
  end
  recorder.note_reading(label, value)
  return value
end

---@param label string
---@param read fun(): any
---@return any
local function read_for_top_level(label, read)
  local key = ("%s %s"):format(modules.loading_file(), label)
  if not effects.is_retracing then
    told_to_top_levels[key] = { value = read_afresh(label, read) }
  end
  return plain.copy((told_to_top_levels[key] or { value = read() }).value)
end

---@param label string
---@param read fun(): any
---@return any
local function read_again(label, read)
  local value, is_known = tape.reading(label)
  if is_known then
    return value
  end
  return read()
end

---What `effects.read` goes through. Answers are kept by their count, so only reads that will be
---made again may be counted: not those of frames, which come any number of times.
---@type retrace.Reader
function replay.read(label, read)
  if modules.is_loading() then
    return read_for_top_level(label, read)
  elseif phase.is_painting or (is_between_ticks and effects.is_retracing) then
    return read()
  elseif is_between_ticks then
    return read_afresh(label, read)
  end
  local value = (effects.is_retracing and read_again or read_afresh)(label, read)
  tape.note_reading(label, value)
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
  hooks.on("scene_starting", function()
    is_between_ticks = false
  end)
  hooks.on("scene_started", function()
    is_between_ticks = true
  end)
  hooks.on("tweaking", tweak_log.expect)
  hooks.on("tweaked", note_tweak)
  hooks.on("tweak_kept", note_tweak)
  hooks.on("tweaked_shared", note_preset)
  hooks.on("reloaded", tweak_log.follow_files)
  hooks.on("map_reloaded", tweak_log.follow_files)
  hooks.on("evaluated", keyframes.need_one)
  for _, notice in ipairs({ "reloaded", "map_reloaded", "edited" }) do
    hooks.on(notice, forget_keyframes)
  end
end

local function feed_tick()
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

function replay.before_tick()
  tape.take_first_keyframe()
  is_between_ticks = true -- tweaks are made again here
  feed_tick()
  is_between_ticks = false
end

---@param seconds number how long the tick took
function replay.after_tick(seconds)
  is_between_ticks = true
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
