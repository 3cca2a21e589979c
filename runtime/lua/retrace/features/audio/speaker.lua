-- Gets sounds to the device, which is opened for the first of them. Nothing here tells a script
-- anything, so a game plays the same with sound and without.
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local library = require("retrace.features.audio.library")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local session = require("retrace.core.session")

native.include("platform/audio.h")
local C = native.C

---@class retrace.Music
---@field sound? retrace.SoundFile nil is silence
---@field volume number
---@field loop boolean
---@field fade number seconds

local speaker = {}

speaker.volumes = { master = 1, effects = 1, music = 1 }

---What should be playing. It reaches the device once a frame, so that retracing a long game does
---not start every piece on the way.
---@type retrace.Music
speaker.music = { volume = 1, loop = true, fade = 0 }

---@type any an `Audio *`
local audio
local has_tried_device = false
---@type string? the bytes of the music that the device has
local playing

---@return boolean
local function is_audible()
  if not has_tried_device and session.has_window and not session.options.ticks then
    has_tried_device = true
    local opened = C.audio_open(native.error)
    if opened == nil then -- a NULL pointer equals nil, but counts as true
      local message = "there is no sound device, so the game is silent (%s)"
      log.warn(message:format(native.error_message()))
    else
      audio = opened
    end
  end
  return audio ~= nil and not effects.muted()
end

local function apply_volumes()
  local volumes = speaker.volumes
  local music = volumes.music * speaker.music.volume
  C.audio_set_volumes(audio, volumes.master * volumes.effects, volumes.master * music)
end

---@param sound retrace.SoundFile
---@return any decoded false, after saying why, if it cannot be
local function decode(sound)
  local decoded = C.audio_load(audio, sound.bytes, #sound.bytes, native.error)
  if decoded == nil then
    faults.post(sound.file, sound.file .. ": " .. native.error_message())
    return false
  end
  return decoded
end

---@param sound retrace.SoundFile one that is whole
---@param options {volume: number, pitch: number, pan: number, loop: boolean}
function speaker.play(sound, options)
  if not is_audible() then
    return
  end
  if sound.decoded == nil then
    sound.decoded = decode(sound)
  end
  if sound.decoded then
    apply_volumes()
    C.audio_play(audio, sound.decoded, native.new("SoundOptions", options))
  end
end

---@param sound? retrace.SoundFile nil stops every effect
function speaker.stop(sound)
  if audio and (not sound or sound.decoded) then
    C.audio_stop(audio, sound and sound.decoded)
  end
end

---Gives the device the music that should be playing.
function speaker.follow_music()
  local music = speaker.music
  local sound = music.sound
  local bytes = sound and sound.bytes
  if not (audio or bytes) or not is_audible() then
    return
  end
  apply_volumes()
  if bytes == playing then
    return
  end
  playing = bytes
  if not (sound and bytes) then
    C.audio_stop_music(audio, music.fade)
  elseif not C.audio_play_music(audio, bytes, #bytes, music.loop, music.fade, native.error) then
    faults.post(sound.file, sound.file .. ": " .. native.error_message())
  end
end

---Takes a file's new contents, unless they are cut short or cannot be decoded.
---@param file string
function speaker.reload(file)
  local sound = library.by_file[file]
  if not sound then
    return
  end
  local fresh = library.read(file)
  if fresh.problem then
    return faults.post(file, fresh.problem)
  end
  if sound.decoded then
    fresh.decoded = decode(fresh)
    if not fresh.decoded then
      return
    end
    C.audio_replace(audio, sound.decoded, fresh.decoded)
  end
  faults.withdraw(file)
  sound.bytes, sound.seconds, sound.decoded = fresh.bytes, fresh.seconds, fresh.decoded
  sound.problem = nil
end

---A click that changes the scene rings on, but a hum belongs to the scene that started it.
function speaker.stop_loops()
  if audio then
    C.audio_stop_loops(audio)
  end
end

function speaker.close()
  C.audio_close(audio)
  audio = nil
end

return speaker
