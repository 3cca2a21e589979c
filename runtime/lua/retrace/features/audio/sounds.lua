-- The sounds that are playing, as the simulation sees them: plain data, moved on by ticks and never
-- by the device. So a handle tells a script the same with sound and without.
local buses = require("retrace.features.audio.buses")
local clock = require("retrace.core.sim.clock")
local guard = require("retrace.base.guard")
local library = require("retrace.features.audio.library")
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local repair_saved = require("retrace.features.audio.saved")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")

---@class retrace.PlayingSound
---@field handle integer
---@field name string
---@field bus string
---@field time number seconds into the file
---@field volume number where any fade will end
---@field fade number seconds of it that are left
---@field pitch number
---@field pan number
---@field loop boolean
---@field loop_start? number
---@field loop_end? number
---@field paused? boolean
---@field position? retrace.Vec
---@field object? retrace.Object whose position it takes
---@field near? number
---@field far? number
---@field seeks? integer how often a script has set the time
---@field is_music? boolean
---@field is_stopping? boolean it ends with its fade
---@field has_run_out? boolean it reached the file's end, and was not stopped

---@class retrace.SoundList
---@field playing retrace.PlayingSound[] oldest first
---@field last_handle integer
---@field listener? retrace.Object|retrace.Vec

local MOST_IN_A_LIST = 64

local sounds = {}

---The hash leaves sounds out, so that a recording outlasts the editing of one. Whatever a script does
---with what it learns is hashed.
local function unhashed()
  return true
end

sounds.state_table = state.new(
  "sounds",
  { playing = {}, last_handle = 1 },
  { outlives_scenes = true, hashed = unhashed, repair = repair_saved }
)

---Music, and the sounds of whatever goes on through a rewind.
sounds.timeless_state_table = state.new(
  "timeless_sounds",
  { playing = {}, last_handle = 2 },
  { outlives_scenes = true, hashed = unhashed, is_saved = false, is_timeless = true }
)

---@type retrace.SoundList
local ordinary = sounds.state_table.values
---@type retrace.SoundList
local timeless = sounds.timeless_state_table.values
---Drawing and the top level of a file run any number of times, and must not use up the others' handles.
---@type retrace.SoundList
local outside = { playing = {}, last_handle = 3 }

---Their handles take turns, so no two are the same.
local LISTS = { ordinary, timeless, outside }
sounds.lists = LISTS

---@param sound retrace.PlayingSound
---@return retrace.SoundList
local function list_for(sound)
  if phase.is_painting or modules.is_loading() then
    return outside
  end
  local ignores_rewind = store.has(guard.watch.slot, native.C.OBJECT_IGNORES_REWIND)
  if sound.is_music or ignores_rewind or clock.is_rewinding or clock.wants_rewind then
    return timeless
  end
  return ordinary
end

---@param playing retrace.PlayingSound[]
---@return integer
local function most_expendable(playing)
  local oldest_loop
  for at, sound in ipairs(playing) do
    if sound.is_stopping or not (sound.loop or sound.is_music) then
      return at
    end
    oldest_loop = oldest_loop or (not sound.is_music and at)
  end
  return oldest_loop or 1
end

---Gives the sound its handle.
---@param sound retrace.PlayingSound
function sounds.add(sound)
  local list = list_for(sound)
  if #list.playing >= MOST_IN_A_LIST then
    table.remove(list.playing, most_expendable(list.playing))
  end
  list.last_handle = list.last_handle + #LISTS
  sound.handle = list.last_handle
  table.insert(list.playing, sound)
end

---@param key string
---@param value any
---@return retrace.PlayingSound? sound the first that has this value
function sounds.find(key, value)
  for _, list in ipairs(LISTS) do
    for _, sound in ipairs(list.playing) do
      if sound[key] == value then
        return sound
      end
    end
  end
  return nil
end

---@param is_chosen fun(sound: retrace.PlayingSound): boolean?
---@param fade number seconds
function sounds.stop(is_chosen, fade)
  for _, list in ipairs(LISTS) do
    for at = #list.playing, 1, -1 do
      local sound = list.playing[at]
      if is_chosen(sound) and (fade == 0 or sounds.is_paused(sound)) then
        table.remove(list.playing, at)
      elseif is_chosen(sound) and not sound.is_stopping then
        sound.volume, sound.fade, sound.is_stopping, sound.is_music = 0, fade, true, nil
      end
    end
  end
end

---@param sound retrace.PlayingSound
---@return boolean
function sounds.is_paused(sound)
  local _, is_bus_paused = buses.effect_of(sound.bus)
  return sound.paused or is_bus_paused
end

---The part that repeats, in seconds.
---@param sound retrace.PlayingSound
---@param file retrace.SoundFile one that is whole
---@return number start
---@return number end
function sounds.loop_of(sound, file)
  local seconds = assert(file.seconds)
  local last = math.min(sound.loop_end or file.loop_end or seconds, seconds)
  local first = sound.loop_start or file.loop_start or 0
  if first >= last then
    return 0, seconds
  end
  return first, last
end

---@param listener retrace.Object|retrace.Vec|nil
function sounds.set_listener(listener)
  ordinary.listener = listener
end

---@return retrace.Vec? position nil for the camera's
function sounds.listener_position()
  local listener = ordinary.listener
  if store.is_object(listener) then
    ---@cast listener retrace.Object
    return store.is_alive(listener) and listener.world_position or nil
  end
  return listener --[[@as retrace.Vec?]]
end

---@param sound retrace.PlayingSound
---@return boolean goes_on a loop ends with its object
local function follow_object(sound)
  if sound.object and store.is_alive(sound.object) then
    sound.position = sound.object.world_position
  elseif sound.object then
    sound.object = nil
    return not sound.loop
  end
  return true
end

---@param sound retrace.PlayingSound
---@param seconds number
---@return boolean goes_on
local function advance(sound, seconds)
  local file = library.get(sound.name)
  if file.problem or sounds.is_paused(sound) then
    return not sound.is_stopping
  end
  sound.time = sound.time + seconds * sound.pitch
  sound.fade = sound.fade - seconds > 1e-9 and sound.fade - seconds or 0
  if sound.loop then
    local first, last = sounds.loop_of(sound, file)
    if sound.time >= last then
      sound.time = first + (sound.time - first) % (last - first)
    end
  elseif sound.time >= file.seconds - 1e-9 then
    sound.has_run_out = true
    return false
  end
  return not (sound.is_stopping and sound.fade == 0)
end

---Moves every sound on by a tick.
---@param seconds number how long a tick lasts for the player
function sounds.step(seconds)
  for _, list in ipairs(LISTS) do
    local is_being_rewound = list == ordinary and clock.is_rewinding
    for at = is_being_rewound and 0 or #list.playing, 1, -1 do
      local sound = list.playing[at]
      if not (follow_object(sound) and advance(sound, seconds)) then
        table.remove(list.playing, at)
      end
    end
  end
end

---@param sound retrace.PlayingSound
---@return boolean
local function belongs_to_scene(sound)
  return not (sound.is_music or sound.is_stopping) and (sound.loop or sounds.is_paused(sound))
end

---A click that changes the scene rings on, but a hum belongs to the scene that started it.
function sounds.end_scene()
  sounds.stop(belongs_to_scene, 0)
  ordinary.listener = nil
  for _, list in ipairs(LISTS) do
    for _, sound in ipairs(list.playing) do
      sound.object = nil
    end
  end
end

return sounds
