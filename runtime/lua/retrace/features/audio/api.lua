-- rt.audio: sound effects and music.
local Options = require("retrace.core.schema.options")
local buses = require("retrace.features.audio.buses")
local library = require("retrace.features.audio.library")
local log = require("retrace.base.log")
local numbers = require("retrace.base.numbers")
local raise = require("retrace.base.raise")
local sounds = require("retrace.features.audio.sounds")
local speaker = require("retrace.features.audio.speaker")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---Sounds are WAV or OGG files, named from `assets/`. Volumes run from 0 to 1, times are in seconds,
---and a number out of its range is taken as the nearest within it. A headless run is silent.
---
---A handle is a whole number. Calls do nothing with one whose sound has ended.
---@class retrace.audio
local api = {}

---@class retrace.SoundOptions
---@field volume? number 1 by default
---@field pitch? number a factor on the speed, from 0.25 to 4
---@field pan? number from -1 (left) to 1 (right)
---@field loop? boolean repeat until it is stopped, or the scene ends
---@field loop_start? number where each repeat begins; by default, where the file says
---@field loop_end? number where each repeat ends
---@field time? number how far into the file to begin
---@field fade? number seconds to fade in
---@field paused? boolean
---@field bus? string "effects" by default
---@field at? retrace.Object|retrace.Vec where it is in the world; it follows an object
---@field near? number with `at`: up to this distance it is at full volume
---@field far? number with `at`: from this distance it is silent

---@class retrace.MusicOptions
---@field volume? number 1 by default
---@field loop? boolean true by default
---@field fade? number seconds in which the old piece fades out and the new one in
---@field loop_start? number
---@field loop_end? number
---@field time? number how far into the file to begin
---@field bus? string "music" by default

---@class retrace.SoundChanges
---@field volume? number
---@field fade? number seconds in which the volume gets there
---@field pitch? number
---@field pan? number
---@field paused? boolean
---@field time? number
---@field at? retrace.Object|retrace.Vec

---@class retrace.SoundStatus
---@field name string
---@field time number how far into the file it is, counted in ticks
---@field volume number where any fade will end
---@field pitch number
---@field pan number
---@field paused boolean by itself or by a bus
---@field bus string

---@type retrace.OptionTest
local function bus_problem(name)
  if buses.declared[name] then
    return nil
  elseif type(name) == "string" then
    return wording.unknown("bus", name, buses.declared) .. " (rt.audio.add_bus makes one)"
  end
  return wording.expected('"master", "effects" or "music"', name)
end

---@type retrace.OptionTest
local function place_problem(place)
  local point = not store.is_object(place) and vec.convert(place)
  if store.is_object(place) or (point and numbers.is_finite(point.x + point.y)) then
    return nil
  end
  return wording.expected("an object or a vec", place)
end

local MUSIC = { volume = 1, loop = true, fade = 0, loop_start = 0, loop_end = 0, time = 0 }
local CHANGES = { volume = 1, fade = 0, pitch = 1, pan = 0, paused = false, time = 0 }
MUSIC.bus, CHANGES.at = bus_problem, place_problem

local MUSIC_OPTIONS = Options.new(MUSIC)
local CHANGE_OPTIONS = Options.new(CHANGES)
local SOUND_OPTIONS = Options.new(tables.copy(tables.copy(MUSIC, CHANGES), { near = 0, far = 0 }))
local STOP_OPTIONS = Options.new({ fade = 0 })
local BUS_OPTIONS = Options.new({ parent = bus_problem })

local RANGES = { volume = { 0, 1 }, pitch = { 0.25, 4 }, pan = { -1, 1 }, fade = { 0, 600 } }
local NOT_NEGATIVE = { 0, math.huge }
local NO_OPTIONS = {}

---@param name string
---@param value any
---@return any
local function in_range(name, value)
  if type(value) ~= "number" then
    return value
  end
  local range = RANGES[name] or NOT_NEGATIVE
  return (numbers.clamp(value, range[1], range[2]))
end

---@param sound table
---@param options table? that have been checked
local function take_options(sound, options)
  for name, value in next, options or NO_OPTIONS do
    if name ~= "at" then
      sound[name] = in_range(name, value)
    elseif store.is_object(value) then
      sound.object = value
      local is_readable = store.objects[value.slot] == value -- as it is in its `on_destroy`
      sound.position = is_readable and value.world_position or sound.position
    else
      sound.object, sound.position = nil, vec.convert(value)
    end
  end
end

---@param name any
---@return retrace.SoundFile
local function file_named(name)
  if type(name) ~= "string" then
    raise(wording.expected('a file\'s name, such as "sounds/jump.wav"', name))
  end
  return library.get(name)
end

---@param handle any
---@return retrace.PlayingSound?
local function sound_with(handle)
  if handle and type(handle) ~= "number" then
    raise(wording.expected("a handle from rt.audio.start", handle))
  end
  return handle and sounds.find("handle", handle) or nil
end

---@param name any
local function require_bus(name)
  local problem = bus_problem(name)
  if problem then
    raise("%s", problem)
  end
end

---@param problem string
---@return nil
---@return string problem
local function failure(problem)
  log.warn(problem)
  return nil, problem
end

---@param sound table
local function warn_of_empty_loop(sound)
  local file = library.get(sound.name)
  if not (sound.loop and file.seconds) then
    return
  end
  local first, last = sounds.loop_of(sound, file)
  if (sound.loop_start or first) ~= first or (sound.loop_end or last) < last then
    local message = "%s: the loop ends before it starts, so all of it repeats; give loop_start and "
      .. "loop_end in seconds, within its %.2f"
    log.warn(message:format(sound.name, file.seconds))
  end
end

---@param name string
---@param options table? that have been checked
---@param is_music true?
---@return integer handle
local function begin(name, options, is_music)
  local sound = { name = name, time = 0, volume = 1, fade = 0, pitch = 1, pan = 0 }
  sound.is_music, sound.loop, sound.bus =
    is_music, is_music or false, is_music and "music" or "effects"
  take_options(sound, options)
  warn_of_empty_loop(sound)
  sounds.add(sound)
  speaker.note_start(sound)
  return sound.handle
end

---Plays an effect, over any that are playing, and returns a handle to it.
---@param name string
---@param options? retrace.SoundOptions
---@return integer? handle
---@return string? problem
function api.start(name, options)
  local file = file_named(name)
  SOUND_OPTIONS:check("audio", options)
  if file.problem then
    return failure(file.problem)
  end
  return begin(name, options)
end

---As `start`, for an effect that needs no handle. A file that is missing or broken is warned of once.
---@param name string
---@param options? retrace.SoundOptions
---@return true?
---@return string? problem
function api.play(name, options)
  local handle, problem = api.start(name, options)
  if not handle then
    return nil, problem
  end
  return true
end

---Changes a playing sound.
---@param handle integer?
---@param changes retrace.SoundChanges
function api.set(handle, changes)
  local sound = sound_with(handle)
  CHANGE_OPTIONS:check("audio", changes)
  if sound and changes and not sound.is_stopping then
    sound.fade = changes.volume and 0 or sound.fade
    sound.seeks = changes.time and (sound.seeks or 0) + 1 or sound.seeks
    take_options(sound, changes)
  end
end

---How a sound stands, or nil once it has ended. It is the same in every run, with sound or without.
---@param handle integer?
---@return retrace.SoundStatus?
function api.status(handle)
  local sound = sound_with(handle)
  return sound
    and {
      name = sound.name,
      time = sound.time,
      volume = sound.volume,
      pitch = sound.pitch,
      pan = sound.pan,
      paused = sounds.is_paused(sound),
      bus = sound.bus,
    }
end

---Stops one sound by its handle, or an effect by name wherever it is playing. With nil it stops every
---effect, so test a handle that may be nil first.
---@param which? integer|string
---@param options? {fade: number?}
function api.stop(which, options)
  local file = which ~= nil and type(which) ~= "number" and file_named(which).file
  local fade = in_range("fade", STOP_OPTIONS:read("audio", options).fade)
  sounds.stop(function(sound)
    if type(which) == "number" then
      return sound.handle == which
    end
    return not sound.is_music and (not file or library.get(sound.name).file == file)
  end, fade)
end

---Replaces the music or, with no name, stops it. Music goes on from scene to scene, and naming the
---piece that is already on changes only its volume.
---@param name? string
---@param options? retrace.MusicOptions
---@return true?
---@return string? problem
function api.music(name, options)
  local file = name ~= nil and file_named(name) or nil
  local given = MUSIC_OPTIONS:read("audio", options)
  local old = sounds.find("is_music", true)
  if old and library.get(old.name) == file then
    api.set(old.handle, { volume = given.volume, fade = given.fade })
  else
    api.stop(old and old.handle or 0, { fade = given.fade })
    if name then
      begin(name, options, true) -- a broken file too, which plays as soon as it is mended
    end
  end
  if file and file.problem then
    return failure(file.problem)
  end
  return true
end

---The handle of the music that is on.
---@return integer?
function api.current_music()
  local music = sounds.find("is_music", true)
  return music and music.handle
end

---How long a file plays. This reads it, so calling it early spares its first play that wait.
---@param name string
---@return number? seconds
---@return string? problem
function api.duration(name)
  local file = file_named(name)
  return file.seconds, file.problem
end

---Makes a bus, unless it is there already. "master", "effects" and "music" always are.
---@param name string
---@param options? {parent: string?} the bus that it feeds; "effects" by default
function api.add_bus(name, options)
  if type(name) ~= "string" then
    raise(wording.expected("a name for the bus", name))
  end
  BUS_OPTIONS:check("audio", options)
  buses.declared[name] = buses.declared[name]
    or { parent = options and options.parent or "effects", volume = 1, is_paused = false }
end

---Returns a bus's volume, after setting it if a value is given.
---@param which "master"|"effects"|"music"|string
---@param volume? number
---@return number
function api.volume(which, volume)
  require_bus(which)
  if volume ~= nil then
    CHANGE_OPTIONS:check("audio", { volume = volume })
    buses.set(which, "volume", in_range("volume", volume))
  end
  return buses.get(which, "volume")
end

---Returns whether a bus is paused, after setting that if a value is given.
---@param which string
---@param paused? boolean
---@return boolean
function api.paused(which, paused)
  require_bus(which)
  if paused ~= nil then
    CHANGE_OPTIONS:check("audio", { paused = paused })
    buses.set(which, "is_paused", paused)
  end
  return buses.get(which, "is_paused")
end

---Says where sounds with a place are heard from, until the scene ends. With nil it is the camera.
---@param listener retrace.Object|retrace.Vec|nil
function api.listener(listener)
  CHANGE_OPTIONS:check("audio", { at = listener })
  sounds.set_listener(store.is_object(listener) and listener or listener and vec.convert(listener))
end

return api
