-- Makes the device play what features/audio/sounds.lua lists, once a frame and between ticks. So a
-- rewind, a retrace or a loaded game sounds right with no more said. It tells scripts nothing.
local buses = require("retrace.features.audio.buses")
local camera = require("retrace.features.display.camera")
local clock = require("retrace.core.sim.clock")
local effects = require("retrace.core.sim.effects")
local library = require("retrace.features.audio.library")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local session = require("retrace.core.session")
local sounds = require("retrace.features.audio.sounds")

native.include("platform/audio.h")
local C = native.C

---One of the mixer's voices.
---@class retrace.Voice
---@field sound retrace.PlayingSound
---@field file retrace.SoundFile the version that it plays
---@field command any the last `MixerCommand` that it was sent
---@field seeks? integer
---@field frame integer the last in which its sound was listed

-- A sound that is wholly in one ear is tiring on headphones.
local WIDEST_PAN = 0.8

local speaker = {}

---@type any an `Audio *`
local audio
local has_tried_device = false
local frame, last_voice = 0, 0

---@type table<integer, retrace.Voice> by handle
local voices = {}

---What has begun since the last frame, with its starting time. It may have run out already.
---@type table<retrace.PlayingSound, number>
local begun = {}

---@return boolean
local function wants_sound()
  local has_no_device = has_tried_device and not audio
  return session.has_window and not (session.options.ticks or has_no_device or effects.muted())
end

local function open_device()
  has_tried_device = true
  local opened = C.audio_open(native.error)
  if opened == nil then -- a NULL pointer equals nil, but counts as true
    log.warn(
      ("there is no sound device, so the game is silent (%s)"):format(native.error_message())
    )
  else
    audio = opened
  end
end

---What a sound's place in the world does to it.
---@param sound retrace.PlayingSound
---@return number gain
---@return number pan
local function placement(sound)
  if not sound.position then
    return 1, 0
  end
  local x, y = camera.centre()
  local listener = sounds.listener_position()
  if listener then
    x, y = listener.x, listener.y
  end
  local dx, dy, angle = sound.position.x - x, sound.position.y - y, camera.values.angle
  local half_view = camera.view_size() / 2 / camera.values.zoom
  local near = sound.near or math.min(half_view, sound.far or math.huge) / 2
  local far = sound.far or near + 2.5 * half_view
  local share = (math.sqrt(dx * dx + dy * dy) - near) / math.max(far - near, 1e-6)
  local across = (dx * math.cos(angle) + dy * math.sin(angle)) / half_view
  return (1 - numbers.clamp(share, 0, 1)) ^ 2, WIDEST_PAN * numbers.clamp(across, -1, 1)
end

---Brings a command up to date with its sound.
---@param command any
---@param sound retrace.PlayingSound
---@return boolean has_changed
local function describe(command, sound)
  local bus_gain, is_bus_paused = buses.effect_of(sound.bus)
  local gain, pan = placement(sound)
  gain, pan = gain * bus_gain, numbers.clamp(pan + sound.pan, -1, 1)
  local is_paused = sound.paused or is_bus_paused
  local has_changed = command.volume ~= sound.volume
    or command.gain ~= gain
    or command.pan ~= pan
    or command.pitch ~= sound.pitch
    or command.is_paused ~= is_paused
  command.volume, command.fade, command.gain = sound.volume, sound.fade, gain
  command.pan, command.pitch, command.is_paused = pan, sound.pitch, is_paused
  return has_changed
end

---@param handle integer
---@param fade number
local function stop(handle, fade)
  local voice = voices[handle]
  if voice then
    voice.command.action, voice.command.fade = C.MIXER_STOP, fade
    C.audio_send(audio, voice.command)
  end
end

---@param sound retrace.PlayingSound
---@param from number seconds
local function start(sound, from)
  stop(sound.handle, 0)
  voices[sound.handle] = nil
  local file = library.get(sound.name)
  if file.problem then
    return
  end
  last_voice = last_voice + 1
  local command = native.new("MixerCommand")
  command.action, command.voice = C.MIXER_PLAY, last_voice
  command.sound, command.from = file.data, from
  if sound.loop then
    command.loop_start, command.loop_end = sounds.loop_of(sound, file)
  end
  describe(command, sound)
  C.audio_send(audio, command)
  command.action, command.sound = C.MIXER_SET, nil
  voices[sound.handle] =
    { sound = sound, file = file, command = command, seeks = sound.seeks, frame = 0 }
end

---Whether the voice is the one to go on with. A retrace makes the same sound again as a new table.
---@param voice retrace.Voice?
---@param sound retrace.PlayingSound
---@return boolean
local function fits(voice, sound)
  return voice ~= nil
    and voice.sound.name == sound.name
    and voice.sound.loop == sound.loop
    and voice.seeks == sound.seeks
    and (sound.is_stopping or voice.command.action ~= C.MIXER_STOP)
    and (voice.file == library.get(sound.name) or not (sound.loop or sound.is_music))
end

---Going back through time would otherwise set off the tail of every effect on the way.
---@param sound retrace.PlayingSound
---@return boolean
local function may_join_late(sound)
  local is_scrubbing = clock.is_rewinding or session.is_held
  return not sound.is_stopping and (sound.loop or sound.is_music or not is_scrubbing)
end

---@param sound retrace.PlayingSound
local function follow(sound)
  if not fits(voices[sound.handle], sound) then
    if not may_join_late(sound) then
      return
    end
    start(sound, sound.time)
  end
  local voice = voices[sound.handle]
  if not voice then
    return
  end
  voice.sound, voice.frame = sound, frame
  if sound.is_stopping and voice.command.action ~= C.MIXER_STOP then
    stop(sound.handle, sound.fade)
  elseif not sound.is_stopping and describe(voice.command, sound) then
    C.audio_send(audio, voice.command)
  end
end

local function start_new_sounds()
  for sound, from in next, begun do
    local is_listed = sounds.find("handle", sound.handle) == sound
    if (is_listed or sound.has_run_out) and not sound.is_stopping then
      start(sound, sound.seeks and sound.time or from)
    end
    begun[sound] = nil
  end
end

---The device is a little behind the ticks, so a sound that has run out is left to finish.
local function drop_unlisted_voices()
  for handle, voice in next, voices do
    if voice.frame ~= frame then
      if not voice.sound.has_run_out then
        stop(handle, 0)
      end
      voices[handle] = nil
    end
  end
end

---@param sound retrace.PlayingSound one that a script has just started
function speaker.note_start(sound)
  if wants_sound() then
    begun[sound] = sound.time
  end
end

function speaker.update()
  if not wants_sound() then
    return
  elseif not audio and (next(begun) or sounds.find("loop", true)) then
    open_device()
  end
  if not audio then
    return
  end
  frame = frame + 1
  start_new_sounds()
  for _, list in ipairs(sounds.lists) do
    for _, sound in ipairs(list.playing) do
      follow(sound)
    end
  end
  drop_unlisted_voices()
  C.audio_flush(audio)
end

function speaker.close()
  C.audio_close(audio)
  audio = nil
end

return speaker
