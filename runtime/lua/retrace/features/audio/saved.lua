-- Checks the playing sounds that a save has brought back, since the file may be anyone's.
local log = require("retrace.base.log")
local numbers = require("retrace.base.numbers")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local REQUIRED_NUMBERS = { "handle", "time", "volume", "fade", "pitch", "pan" }
local OPTIONAL_NUMBERS = { "loop_start", "loop_end", "near", "far", "seeks" }
local FLAGS = { "loop", "paused", "is_music", "is_stopping", "has_run_out" }
local LARGEST_HANDLE = 2 ^ 40

---@param sound any
---@return boolean
local function is_sound(sound)
  if type(sound) ~= "table" or type(sound.name) ~= "string" or type(sound.bus) ~= "string" then
    return false
  end
  for _, key in ipairs(REQUIRED_NUMBERS) do
    if not numbers.is_finite(sound[key]) then
      return false
    end
  end
  for _, key in ipairs(OPTIONAL_NUMBERS) do
    if sound[key] ~= nil and not numbers.is_finite(sound[key]) then
      return false
    end
  end
  for _, key in ipairs(FLAGS) do
    if type(sound[key] or false) ~= "boolean" then
      return false
    end
  end
  return (sound.position == nil or vec.is(sound.position))
    and (not sound.object or store.is_object(sound.object))
end

---@param list retrace.SoundList
return function(list)
  local playing = {}
  for _, sound in ipairs(list.playing) do
    if is_sound(sound) then
      table.insert(playing, sound)
    else
      log.warn("a sound in the save is damaged, and was left out")
    end
  end
  list.playing = playing
  if
    not (list.last_handle % 1 == 0 and list.last_handle > 0 and list.last_handle < LARGEST_HANDLE)
  then
    list.last_handle = 1
  end
  if not (vec.is(list.listener) or store.is_object(list.listener)) then
    list.listener = nil
  end
end
