-- rt.audio: sound effects and music.
local Options = require("retrace.core.schema.options")
local library = require("retrace.features.audio.library")
local log = require("retrace.base.log")
local numbers = require("retrace.base.numbers")
local raise = require("retrace.base.raise")
local speaker = require("retrace.features.audio.speaker")
local wording = require("retrace.base.wording")

---Sounds are WAV or OGG files, named from `assets/`. Volumes run from 0 to 1, and a number out of
---its range is taken as the nearest within it. A headless run is silent.
---@class retrace.audio
local api = {}

---@class retrace.SoundOptions
---@field volume? number 1 by default
---@field pitch? number a factor on the speed, from 0.25 to 4
---@field pan? number from -1 (left) to 1 (right)
---@field loop? boolean repeat until it is stopped, or the scene ends

---@class retrace.MusicOptions
---@field volume? number 1 by default
---@field loop? boolean true by default
---@field fade? number seconds to fade in, or out when stopping

-- An effect is decoded whole, at 10 MB a minute.
local LONGEST_EFFECT_SECONDS = 300

local SOUND_OPTIONS = Options.new({ volume = 1, pitch = 1, pan = 0, loop = false })
local MUSIC_OPTIONS = Options.new({ volume = 1, loop = true, fade = 0 })
local RANGES = { volume = { 0, 1 }, pitch = { 0.25, 4 }, pan = { -1, 1 }, fade = { 0, 600 } }

---@param described retrace.Options
---@param options any
---@return table
local function options_in_range(described, options)
  local values = described:read("audio", options)
  for name, range in next, RANGES do
    if values[name] then
      values[name] = numbers.clamp(values[name], range[1], range[2])
    end
  end
  return values
end

---@param name any
---@return retrace.SoundFile
local function sound_named(name)
  if type(name) ~= "string" then
    raise(wording.expected('a file\'s name, such as "sounds/jump.wav"', name))
  end
  return library.get(name)
end

---@param name any
---@return retrace.SoundFile?
local function optional_sound(name)
  if name == nil then
    return nil
  end
  return sound_named(name)
end

---@param problem string?
---@return true?
---@return string? problem
local function outcome(problem)
  if problem then
    log.warn(problem)
    return nil, problem
  end
  return true
end

---Plays an effect, over any that are playing. A file that is missing or broken is warned of once.
---@param name string
---@param options? retrace.SoundOptions
---@return true?
---@return string? problem
function api.play(name, options)
  local sound, values = sound_named(name), options_in_range(SOUND_OPTIONS, options)
  if sound.problem then
    return outcome(sound.problem)
  elseif sound.seconds > LONGEST_EFFECT_SECONDS then
    local message = "%s is longer than the %d seconds that an effect may last; use rt.audio.music"
    return outcome(message:format(sound.file, LONGEST_EFFECT_SECONDS))
  end
  speaker.play(sound, values)
  return true
end

---Stops an effect wherever it is playing or, with no name, every effect.
---@param name? string
function api.stop(name)
  speaker.stop(optional_sound(name))
end

---Replaces the music or, with no name, stops it. Music goes on from scene to scene, and naming the
---piece that is already on changes only its volume.
---@param name? string
---@param options? retrace.MusicOptions
---@return true?
---@return string? problem
function api.music(name, options)
  local sound = optional_sound(name)
  local music = options_in_range(MUSIC_OPTIONS, options)
  music.sound = sound
  speaker.music = music
  return outcome(sound and sound.problem)
end

---Returns one of the three overall volumes, after setting it if a value is given.
---@param which "master"|"effects"|"music"
---@param volume? number
---@return number
function api.volume(which, volume)
  if not speaker.volumes[which] then
    raise(wording.expected('"master", "effects" or "music"', which))
  elseif volume ~= nil then
    speaker.volumes[which] = options_in_range(MUSIC_OPTIONS, { volume = volume }).volume
  end
  return speaker.volumes[which]
end

return api
