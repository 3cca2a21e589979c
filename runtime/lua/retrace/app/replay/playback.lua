-- Plays a recording into the game, and checks the state against its hashes.
local clock = require("retrace.core.sim.clock")
local effects = require("retrace.core.sim.effects")
local events = require("retrace.app.replay.events")
local log = require("retrace.base.log")
local state_hash = require("retrace.core.hash")
local store = require("retrace.core.store")
local tweaks = require("retrace.scene.tweaks")

---@class retrace.Playback
---@field recording retrace.Recording
---@field next_cause integer the next line to take input and tweaks from
---@field next_check integer the next line to take a hash from
---@field is_exact boolean
---@field matched_at integer the last tick whose hash was right
---@field problem? string why it cannot go on
local Playback = {}
Playback.__index = Playback

---@type retrace.Playback?
local current

---Begins before the scene is loaded, since scripts may read saves as they load.
---@param recording retrace.Recording
---@return retrace.Playback
function Playback.begin(recording)
  current = setmetatable(
    { recording = recording, next_cause = 1, next_check = 1, is_exact = true, matched_at = 0 },
    Playback
  )
  effects.is_replaying = true
  if recording.is_foreign then
    current.is_exact = false
    local message = "%s was recorded by another version of the simulation: "
      .. "its input is played, and its hashes are not checked"
    log.note(message:format(recording.name))
  end
  return current
end

---@param line retrace.Line
---@param message string
function Playback:fail(line, message)
  local text = ("%s:%d: %s"):format(self.recording.name, line.number, message)
  if self.is_exact then
    self.problem = self.problem or text
  else
    log.warn(text)
  end
end

---@param line retrace.Line
---@return true?
---@return string? problem
local function apply_tweak(line)
  if line.set then
    return tweaks.set_path(line.set, line.value, line.typed)
  end
  for _, object in ipairs(store.all()) do
    if object.spawn_number == line.spawn then
      if line.place then
        return tweaks.move(object, line.value, line.place)
      elseif line.value == nil then
        return tweaks.clear(object, line.component, line.tweak)
      end
      return tweaks.set(object, line.component, line.tweak, line.value)
    end
  end
  return nil, "the object that was tweaked is not there"
end

---@param line retrace.Line
---@param deliver fun(event: any)
function Playback:play_line(line, deliver)
  if line.inexact and self.is_exact then
    self.is_exact = false
    local name = self.recording.name
    log.warn(("%s is inexact from tick %d: %s"):format(name, line.tick, line.inexact))
  end
  events.each(line, deliver)
  if line.set or line.tweak then
    local _, problem = apply_tweak(line)
    if problem then
      self:fail(line, ("the replay diverged at tick %d: %s"):format(line.tick, problem))
    end
  end
end

---Gives the game all that came before the next tick.
---@param deliver fun(event: any) is given each `InputEvent`
function Playback:feed(deliver)
  local lines = self.recording.lines
  while lines[self.next_cause] and lines[self.next_cause].tick <= clock.tick + 1 do
    local line = lines[self.next_cause]
    self.next_cause = self.next_cause + 1
    self:play_line(line, deliver)
  end
end

---Compares the state with the hashes of the ticks that have run.
---@param deliver fun(event: any)
function Playback:check(deliver)
  local lines = self.recording.lines
  while lines[self.next_check] and lines[self.next_check].tick <= clock.tick do
    local line = lines[self.next_check]
    self.next_check = self.next_check + 1
    if line.hash and self.is_exact and line.hash ~= state_hash() then
      local message = "the replay diverged: the state differs at tick %d%s; "
        .. "unless its scripts or assets have changed since, the game is not deterministic: "
        .. "run it with --verify to find the field"
      local since = ""
      if self.matched_at > 0 then
        since = (", and last matched at tick %d"):format(self.matched_at)
      end
      self:fail(line, message:format(line.tick, since))
    elseif line.hash then
      self.matched_at = line.tick
    end
  end
  -- Tweaks made after the last tick belong to the state that the recording ended in.
  if self:is_over() and not self.problem then
    self:feed(deliver)
  end
end

---@return boolean
function Playback:is_over()
  return clock.tick >= self.recording.last_tick
end

---Hands the game back to its player.
function Playback:finish()
  if current == self then
    current, effects.is_replaying = nil, false
  end
end

---The recording that is being played, if there is one.
---@return retrace.Playback?
function Playback.current()
  return current
end

---What the next read of this label gave when it was recorded.
---@param label string
---@return any value
---@return boolean is_known
function Playback:reading(label)
  local readings = self.recording.readings
  return readings:answer(label, readings:count(label))
end

return Playback
