-- The input since the scene began, and what the scene began with: all that it takes to play it again.
--
-- The world may be at a tick before the tape's end, after a seek. The rest of the tape is kept until
-- a tick runs for real from there.
local Readings = require("retrace.app.replay.readings")
local capture_origin = require("retrace.app.replay.origin")
local catch_up = require("retrace.app.replay.present")
local clock = require("retrace.core.sim.clock")
local effects = require("retrace.core.sim.effects")
local events = require("retrace.app.replay.events")
local ffi = require("ffi")
local input = require("retrace.core.input")
local keyframes = require("retrace.app.keyframes")
local native = require("retrace.base.native")
local shared = require("retrace.core.sim.shared")
local tables = require("retrace.base.tables")
local tweak_log = require("retrace.app.replay.tweak_log")

local C = native.C

local tape = {}

---A release keeps nothing.
tape.is_kept = true

---@type retrace.Origin?
tape.origin = nil

---The last tick on the tape.
tape.last_tick = 0

---@type retrace.Line[]
local lines = {}
local next_line = 1
local readings = Readings.new()

---While the game's input is that of the past, this `Input` follows the real devices.
---@type any
local present

---How often each label has been read. It stays the same table, for keyframes to keep.
local read_counts = {}

---@type retrace.Memory
tape.memory = { flat = { read_counts } }

local function begin_readings()
  tables.refill(read_counts, {})
  readings = Readings.new()
  readings.counts = read_counts
end

---Has the real devices followed apart from the game's input, which is about to be that of the past.
function tape.leave_present()
  present = present or native.new("Input", input.state)
end

---Finds its place again, after the world has jumped to another tick.
function tape.follow_clock()
  next_line = #lines + 1
  while next_line > 1 and lines[next_line - 1].tick > clock.tick do
    next_line = next_line - 1
  end
end

---Goes back to where the scene began.
function tape.go_to_start()
  clock.tick, next_line = assert(tape.origin).tick, 1
  tables.refill(read_counts, {})
end

---Takes the scene's first keyframe just before its first tick, so that it has whatever a spec or the
---console has set up since `start`. The input for that tick is on the tape, and is left out of it.
function tape.take_first_keyframe()
  local origin = tape.origin
  if origin and clock.tick == origin.tick then
    local size, waiting = ffi.sizeof("Input"), native.new("Input", input.state)
    ffi.copy(input.state, origin.input, size --[[@as integer]])
    keyframes.take()
    ffi.copy(input.state, waiting, size --[[@as integer]])
  end
end

---@param event any
local function feed_past_event(event)
  C.input_feed(input.state, event)
end

---Gives the game all that came before the next tick, when that was first played.
function tape.feed()
  while lines[next_line] and lines[next_line].tick <= clock.tick + 1 do
    local line = lines[next_line]
    next_line = next_line + 1
    events.each(line, feed_past_event)
    if line.preset then
      shared.set(line.preset)
    end
  end
  tweak_log.feed()
end

---Forgets what comes after this tick.
function tape.cut()
  while lines[1] and lines[#lines].tick > clock.tick do
    lines[#lines] = nil
  end
  tape.last_tick = clock.tick
  keyframes.cut(clock.tick)
  tweak_log.bring_forward()
end

---Makes the game's input agree with the real devices again, by events that go on the tape.
---@param send retrace.Send
local function return_to_present(send)
  local devices = present
  present = nil
  tape.cut()
  catch_up(devices, send)
end

function tape.begin_game()
  tape.origin, present, lines = nil, nil, {}
end

---Begins a new tape, unless this is its own scene starting again.
---@param scene retrace.Document
function tape.begin_scene(scene)
  local is_same_scene = tape.origin and tape.origin.scene == scene
  if is_same_scene or not tape.is_kept then
    return
  end
  if effects.is_retracing then
    -- New code may leave the scene part way through the tape, whose rest then plays in the next one.
    lines = table.move(lines, next_line, #lines, 1, {})
  else
    lines = {}
    tape.last_tick = clock.tick
  end
  next_line = 1
  tape.origin = capture_origin(scene, tape.origin == nil)
  begin_readings()
  keyframes.clear()
  tweak_log.clear()
end

---Makes the tape end with the tick that is about to run for real.
---@param send retrace.Send
function tape.extend(send)
  if present then
    return_to_present(send)
  end
  tape.last_tick = clock.tick + 1
end

---Keeps an event for the next tick.
---@param event any an `InputEvent`
---@return boolean is_for_game false while the game's input is that of the past
function tape.note_event(event)
  if present then
    C.input_feed(present, event)
    return false
  elseif tape.origin then
    events.append(lines, event, clock.tick + 1)
  end
  return true
end

---@param preset retrace.Preset a tweak of shared state
---@param send retrace.Send
function tape.note_preset(preset, send)
  if tape.origin then
    if present then
      return_to_present(send)
    end
    lines[#lines + 1] = { tick = clock.tick + 1, preset = preset }
  end
end

---What the next read of this label gave when it was first made.
---@param label string
---@return any value
---@return boolean is_known
function tape.reading(label)
  return readings:answer(label, (readings.counts[label] or 0) + 1)
end

---@param label string
---@param value any
function tape.note_reading(label, value)
  local nth = readings:count(label)
  if tape.origin and not effects.is_retracing then
    readings:note(label, nth, value)
  end
end

return tape
