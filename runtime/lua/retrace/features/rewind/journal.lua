-- The past of one scene: records each change as it is told of it or finds it, and undoes them.
--
-- Frame n of the log takes the world from time n back to n - 1. What changes between ticks or in a
-- pause joins the open frame. A record is pushed with its kind last, so that it is popped first.
local Codec = require("retrace.features.rewind.codec")
local Graveyard = require("retrace.features.rewind.graveyard")
local Scanner = require("retrace.features.rewind.scanner")
local apart = require("retrace.base.apart")
local clock = require("retrace.core.sim.clock")
local color = require("retrace.base.color")
local dispatch = require("retrace.core.objects.dispatch")
local fields = require("retrace.core.objects.fields")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local records = require("retrace.features.rewind.records")
local store = require("retrace.core.store")

native.include("rewind/motion.h")
local C = native.C
local object_of, is_timeless = records.object_of, records.is_timeless

---@class retrace.Journal
---@field log any the `RewindLog *`
---@field motion any the `RewindMotion *`
---@field codec retrace.Codec
---@field scanner retrace.Scanner
---@field series table the log's series for each field: by definition and name, by number, and their count
---@field graveyard retrace.Graveyard
---@field report retrace.ScanReport
---@field is_recording boolean false while changes are being undone, or are a designer's
---@field known_spawns number an object with a higher spawn number is new in the open frame
---@field crowd? retrace.Crowd the record that further spawns in the open frame join
---@field tweaks table<any, table<any, {tick: integer, value: any}>> by holder and key
---@field shifts table<retrace.Object, retrace.Vec> moves by hand that the running `go_back` has passed
local Journal = {}
Journal.__index = Journal

-- About what Lua takes for a table, an entry in one, and an object with its slot in the store.
local TABLE_BYTES, ENTRY_BYTES, OBJECT_BYTES = 64, 32, 512

local FORGET_EVERY = 64

-- A frame's further spawns share one record, which takes a look at every object to undo.
local MOST_SINGLE_SPAWNS = 128

local function ignore() end

---@type retrace.ScanReport
local SILENCE = { changed = ignore, dropped = ignore, column = ignore }

---@param self retrace.Journal
---@return retrace.ScanReport
local function recording_report(self)
  return {
    changed = function(holder, key, old, is_declared)
      self:push_change(holder, key, old, is_declared or type(key) == "cdata")
    end,
    column = function(definition, key, column)
      self:push_column(definition, key, column)
    end,
    dropped = function(values)
      local bytes = TABLE_BYTES
      for _, value in next, values do
        bytes = bytes + ENTRY_BYTES + (type(value) == "string" and #value or 0)
      end
      C.rewind_log_charge(self.log, bytes)
    end,
  }
end

---Starts from the world as it is now.
---@param log any an empty `RewindLog *`
---@param motion any a `RewindMotion *`
---@return retrace.Journal
function Journal.new(log, motion)
  C.rewind_motion_restart(motion)
  local self = setmetatable({
    log = log,
    motion = motion,
    codec = Codec.new(log, clock.world.ticks + 1),
    scanner = Scanner.new(log),
    series = { count = C.REWIND_MOTION_SERIES },
    graveyard = Graveyard.new(),
    is_recording = true,
    tweaks = setmetatable({}, { __mode = "k" }),
    shifts = {},
  }, Journal)
  self.report = recording_report(self)
  self:accept()
  return self
end

function Journal:close()
  self.graveyard:release_before(math.huge)
  C.rewind_log_clear(self.log)
end

---@param seconds number
---@param megabytes number
function Journal:set_limits(seconds, megabytes)
  C.rewind_log_set_limits(self.log, math.floor(seconds * clock.RATE + 1e-6), megabytes * 1e6)
end

---@return integer ticks that the world can go back
function Journal:length()
  return C.rewind_log_frame_count(self.log)
end

---@return integer
function Journal:bytes()
  return tonumber(C.rewind_log_bytes(self.log)) --[[@as integer]]
end

---Whether a change to this object must be recorded. Nothing about a new one need be: it will vanish.
---@param object retrace.Object
---@return boolean
function Journal:follows(object)
  return self.is_recording and object.spawn_number <= self.known_spawns and not is_timeless(object)
end

---@param kind integer
---@param subject any
function Journal:push_event(kind, subject)
  self.codec:push_reference(subject)
  C.rewind_log_push_count(self.log, kind)
end

---@param holder any
---@param key any
---@param old any
---@param is_key_kept boolean whether the key goes by reference, as a name that comes often does
function Journal:push_change(holder, key, old, is_key_kept)
  self.codec:push(old)
  if is_key_kept then
    self.codec:push_reference(key)
  else
    self.codec:push(key)
  end
  self:push_event(records.CHANGED, holder)
end

---@param definition retrace.Definition
---@param key string
---@param column any a `RewindColumn *` of old numbers
function Journal:push_column(definition, key, column)
  local series = self.series
  series[definition] = series[definition] or {}
  if not series[definition][key] then
    series[definition][key] = series.count
    series[series.count] = { name = definition.name, key = key }
    series.count = series.count + 1
  end
  C.rewind_log_push_column(self.log, series[definition][key], column)
  C.rewind_log_push_count(self.log, series[definition][key])
  C.rewind_log_push_number(self.log, tonumber(store.world.spawn_count))
  C.rewind_log_push_count(self.log, records.NUMBERS)
end

---A field of an object or of a core component is changing.
---@param holder retrace.Object|retrace.Component
---@param key string
---@param old any
function Journal:changing(holder, key, old)
  local object = object_of(holder)
  if not (object and self:follows(object)) then
    return
  elseif color.is(old) then
    self.codec:push_color(old)
    self.codec:push_reference(key)
    self:push_event(records.CHANGED, holder)
  else
    self:push_change(holder, key, old, true)
    if plain.is_table(old) then
      apart(self.report.dropped, old)
    end
  end
end

---A key is changing in a table that the scanner does not compare.
---@param holder table
---@param key any
function Journal:writing(holder, key)
  if self.is_recording then
    local old = rawget(holder, key)
    self:push_change(holder, key, old, type(key) == "string")
    if type(old) == "table" then
      apart(self.report.dropped, old)
    end
  end
end

---@param object retrace.Object
function Journal:spawned(object)
  if not self.is_recording then
    return
  end
  local number = object.spawn_number
  if number - self.known_spawns <= MOST_SINGLE_SPAWNS then
    self:push_event(records.SPAWNED, object)
  elseif self.crowd then
    self.crowd.last = number
  else
    self.crowd = { first = number, last = number }
    self:push_event(records.SPAWNED_CROWD, self.crowd)
  end
end

---@param object retrace.Object
---@return boolean is_kept whether it may come back, and so must keep its slot
function Journal:destroyed(object)
  if not self.is_recording or is_timeless(object) then
    return false
  end
  self.graveyard:add(object, self.codec.tick)
  self:push_event(records.DESTROYED, object)
  C.rewind_log_charge(self.log, OBJECT_BYTES + #store.components[object.slot] * 4 * TABLE_BYTES)
  return true
end

---@param component retrace.Component
function Journal:attached(component)
  if self:follows(component.object) then
    self:push_event(records.ATTACHED, component)
  end
end

---@param component retrace.Component
function Journal:detached(component)
  if self:follows(component.object) then
    -- This is undone after what the scan finds, so it must have the value from before the tick.
    self:push_change(component, "enabled", self.scanner:last_seen(component, "enabled"), true)
    self:push_event(records.DETACHED, component)
  end
end

---A designer has set a value, which the changes before it must not take away.
---@param holder any
---@param key any
---@param value any
function Journal:authored(holder, key, value)
  self.tweaks[holder] = self.tweaks[holder] or {}
  self.tweaks[holder][key] = { tick = self.codec.tick, value = value }
end

---A designer has moved an object, and so its whole past with it.
---@param object retrace.Object
---@param shift retrace.Vec
function Journal:shifted(object, shift)
  if not (self.is_recording or is_timeless(object)) and store.is_alive(object) then
    self.codec:push(shift)
    self:push_event(records.SHIFTED, object)
  end
end

---A script has declared a key of shared state, which has in effect always had its default.
---@param holder table
---@param key any
function Journal:declared(holder, key)
  self.scanner:take_for_granted(holder, key)
end

---Call it before the world's previous placements are overwritten.
function Journal:notice_motion()
  C.rewind_motion_notice(self.motion)
end

---Records the changes that nobody has told of.
function Journal:capture()
  self.scanner:scan(self.report)
  local mask = C.rewind_motion_push(self.motion, self.log)
  if mask ~= 0 then
    C.rewind_log_push_count(self.log, mask)
    C.rewind_log_push_count(self.log, records.MOVED)
  end
end

---Every object that there is now is no longer new in the open frame.
function Journal:close_spawns()
  self.known_spawns = tonumber(store.world.spawn_count) --[[@as number]]
  self.crowd = nil
end

---Takes the world as it is for granted.
function Journal:accept()
  dispatch.settle()
  self.scanner:scan(SILENCE)
  C.rewind_motion_accept(self.motion)
  self:close_spawns()
end

---Ends the frame of a tick in which time went forwards.
function Journal:commit()
  self:capture()
  C.rewind_log_commit(self.log)
  local now = clock.world.ticks
  self.codec.tick = now + 1
  self:close_spawns()
  local oldest = now - self:length() + 1
  self.graveyard:release_before(oldest)
  if now % FORGET_EVERY == 0 then
    self.codec:forget_before(oldest)
  end
end

---Runs a change without recording it.
---@param change function
function Journal:unrecorded(change)
  if not self.is_recording then
    return change()
  end
  lifecycle.finish_destruction()
  self:capture()
  self.is_recording = false
  local ok, thrown = xpcall(change, debug.traceback)
  lifecycle.finish_destruction()
  self.is_recording = true
  self:accept()
  if not ok then
    error(thrown, 0)
  end
end

function Journal:undo_open_frame()
  while not C.rewind_log_is_open_frame_empty(self.log) do
    records.undo[C.rewind_log_pop_count(self.log)](self)
  end
  -- Freed slots must be out of the instance pools before the objects of an earlier frame come back.
  dispatch.settle()
end

---Makes the moves by hand again that undoing has taken out.
function Journal:shift_again()
  for object, shift in pairs(self.shifts) do
    if store.is_alive(object) then
      fields.set.position(object.slot, object.position + shift)
      self:shifted(object, shift)
    end
  end
  self.shifts = {}
end

---Takes the world back, as far as the log allows.
---@param ticks integer
---@return integer ticks gone back
function Journal:go_back(ticks)
  local gone = 0
  self:unrecorded(function()
    self:undo_open_frame()
    while gone < ticks and C.rewind_log_reopen(self.log) do
      gone = gone + 1
      self.codec.tick = self.codec.tick - 1
      self:undo_open_frame()
    end
    self:shift_again()
  end)
  for _, keys in next, self.tweaks do
    for _, tweak in next, keys do
      tweak.tick = math.min(tweak.tick, self.codec.tick)
    end
  end
  return gone
end

return Journal
