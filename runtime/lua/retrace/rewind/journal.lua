-- The past of one scene: records each change as it is told of it or finds it, and undoes them.
--
-- Frame n of the log takes the world from time n back to n - 1. What changes between ticks or in a
-- pause joins the open frame. A record is pushed with its kind last, so that it is popped first.
local Codec = require("retrace.rewind.codec")
local Graveyard = require("retrace.rewind.graveyard")
local Scanner = require("retrace.rewind.scanner")
local clock = require("retrace.sim.clock")
local components = require("retrace.world.components")
local core_component = require("retrace.world.core_component")
local dispatch = require("retrace.sim.dispatch")
local fields = require("retrace.world.fields")
local lifecycle = require("retrace.world.lifecycle")
local native = require("retrace.native")
local plain = require("retrace.schema.plain")
local store = require("retrace.world.store")

native.include("rewind/motion.h")
local C, world = native.C, store.world

---@class retrace.Journal
---@field log any the `RewindLog *`
---@field motion any the `RewindMotion *`
---@field codec retrace.Codec
---@field scanner retrace.Scanner
---@field graveyard retrace.Graveyard
---@field report retrace.ScanReport
---@field is_recording boolean false while changes are being undone, or are a designer's
---@field known_spawns number an object with a higher spawn number is new in the open frame
---@field tweaks table<any, table<any, {tick: integer, value: any}>> by holder and key
---@field shifts table<retrace.Object, retrace.Vec> moves by hand that the running `go_back` has passed
local Journal = {}
Journal.__index = Journal

local CHANGED, MOVED, SPAWNED, DESTROYED, ATTACHED, DETACHED, SHIFTED = 1, 2, 3, 4, 5, 6, 7

-- About what Lua takes for a table, an entry in one, and an object with its slot in the store.
local TABLE_BYTES, ENTRY_BYTES, OBJECT_BYTES = 64, 32, 512

local FORGET_EVERY = 64

local function ignore() end

---@type retrace.ScanReport
local SILENCE = { changed = ignore, dropped = ignore }

---@param holder any
---@return retrace.Object? object that it is, or is a component of
local function object_of(holder)
  if store.is_object(holder) then
    return holder
  end
  return not plain.is_table(holder) and holder.object or nil
end

---@param object retrace.Object
---@return boolean
local function is_timeless(object)
  return store.has(object.slot, C.OBJECT_IGNORES_REWIND)
end

---@param self retrace.Journal
---@return retrace.ScanReport
local function recording_report(self)
  return {
    changed = function(holder, key, old, is_declared)
      self:push_change(holder, key, old, is_declared or type(key) == "cdata")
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
---@return retrace.Journal
function Journal.new()
  local log = C.rewind_log_create()
  local self = setmetatable({
    log = log,
    motion = C.rewind_motion_create(world),
    codec = Codec.new(log, clock.world.ticks + 1),
    scanner = Scanner.new(),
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
  C.rewind_motion_destroy(self.motion)
  C.rewind_log_destroy(self.log)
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
  self:push_event(CHANGED, holder)
end

---A field of an object or of a core component is changing.
---@param holder retrace.Object|retrace.Component
---@param key string
---@param old any
function Journal:changing(holder, key, old)
  if
    self:follows(object_of(holder) --[[@as retrace.Object]])
  then
    self:push_change(holder, key, old, true)
    if plain.is_table(old) then
      self.report.dropped(old)
    end
  end
end

---@param object retrace.Object
function Journal:spawned(object)
  if self.is_recording then
    self:push_event(SPAWNED, object)
  end
end

---@param object retrace.Object
---@return boolean is_kept whether it may come back, and so must keep its slot
function Journal:destroyed(object)
  if not self.is_recording or is_timeless(object) then
    return false
  end
  self.graveyard:add(object, self.codec.tick)
  self:push_event(DESTROYED, object)
  C.rewind_log_charge(self.log, OBJECT_BYTES + #store.components[object.slot] * 4 * TABLE_BYTES)
  return true
end

---@param component retrace.Component
function Journal:attached(component)
  if self:follows(component.object) then
    self:push_event(ATTACHED, component)
  end
end

---@param component retrace.Component
function Journal:detached(component)
  if self:follows(component.object) then
    self:push_change(component, "enabled", component.enabled, true)
    self:push_event(DETACHED, component)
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
    self:push_event(SHIFTED, object)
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
  local count = C.rewind_motion_push(self.motion, self.log)
  if count > 0 then
    C.rewind_log_push_count(self.log, count)
    C.rewind_log_push_count(self.log, MOVED)
  end
end

---Takes the world as it is for granted.
function Journal:accept()
  dispatch.settle()
  self.scanner:scan(SILENCE)
  C.rewind_motion_accept(self.motion)
  self.known_spawns = tonumber(world.spawn_count) --[[@as number]]
end

---Ends the frame of a tick in which time went forwards.
function Journal:commit()
  self:capture()
  C.rewind_log_commit(self.log)
  local now = clock.world.ticks
  self.codec.tick, self.known_spawns = now + 1, tonumber(world.spawn_count) --[[@as number]]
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

---@type table<integer, fun(self: retrace.Journal)>
local undo = {}

---@param object retrace.Object
---@param key string
---@param old any
local function restore_field(object, key, old)
  if key ~= "parent" then
    fields.set[key](object.slot, old)
  elseif not old or store.is_alive(old) then
    C.world_set_parent(world, object.slot, old and old.slot or 0)
  end
end

undo[CHANGED] = function(self)
  local holder = self.codec:pop()
  local key = self.codec:pop()
  local old = self.codec:pop()
  local object = object_of(holder)
  local tweak = self.tweaks[holder] and self.tweaks[holder][key]
  if tweak and self.codec.tick <= tweak.tick then
    old = tweak.value
  end
  if not object then
    rawset(holder, key, old)
  elseif store.objects[object.slot] ~= object or is_timeless(object) then
    return
  elseif rawequal(holder, object) then
    restore_field(object, key, old)
  elseif components.definition_of(holder).core then
    core_component.write(holder, key, old)
  else
    rawset(holder, key, old)
  end
end

undo[MOVED] = function(self)
  C.rewind_motion_pop(self.motion, self.log, C.rewind_log_pop_count(self.log))
end

-- Earlier records are of the old track, so the move is taken out here and made again in `go_back`.
undo[SHIFTED] = function(self)
  local object, shift = self.codec:pop(), self.codec:pop()
  if store.is_alive(object) and not is_timeless(object) then
    fields.set.position(object.slot, object.position - shift)
    self.shifts[object] = self.shifts[object] and self.shifts[object] + shift or shift
  end
end

undo[SPAWNED] = function(self)
  local object = self.codec:pop()
  if store.is_alive(object) and is_timeless(object) then
    return
  elseif store.is_alive(object) then
    lifecycle.unspawn(object)
  end
  -- The counter cannot go back past the number of an object that stays.
  if world.spawn_count == object.spawn_number then
    world.spawn_count = object.spawn_number - 1
  end
end

undo[DESTROYED] = function(self)
  self.graveyard:raise(self.codec:pop())
end

undo[ATTACHED] = function(self)
  local component = self.codec:pop()
  if components.is_attached(component) then
    components.extract(component)
  end
end

undo[DETACHED] = function(self)
  local component = self.codec:pop()
  local object, name = component.object, components.definition_of(component).name
  if store.is_alive(object) and not store.components[object.slot][name] then
    components.insert(component)
  end
end

function Journal:undo_open_frame()
  while not C.rewind_log_is_open_frame_empty(self.log) do
    undo[C.rewind_log_pop_count(self.log)](self)
  end
  -- Freed slots must be off the rolls before the objects of an earlier frame come back.
  dispatch.settle()
end

---Takes the world back, as far as the log allows.
---@param ticks integer
---@return integer ticks gone back
function Journal:go_back(ticks)
  local gone = 0
  self:unrecorded(function()
    self:undo_open_frame()
    while gone < ticks and C.rewind_log_reopen(self.log) do
      gone, self.codec.tick = gone + 1, self.codec.tick - 1
      self:undo_open_frame()
    end
    for object, shift in pairs(self.shifts) do
      if store.is_alive(object) then
        fields.set.position(object.slot, object.position + shift)
        self:shifted(object, shift)
      end
    end
    self.shifts = {}
  end)
  for _, keys in next, self.tweaks do
    for _, tweak in next, keys do
      tweak.tick = math.min(tweak.tick, self.codec.tick)
    end
  end
  return gone
end

return Journal
