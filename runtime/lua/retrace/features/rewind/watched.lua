-- The tables that can be reached from declared state, each with a shallow shadow copy.
--
-- A change deep in a table is one small record, and going back keeps each table's identity, and with
-- it any aliases and cycles. C says which tables may have changed, and only those are compared. Tables
-- that can no longer be reached are let go now and then, by a walk from the roots.
local apart = require("retrace.base.apart")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local native = require("retrace.base.native")
local new_table = require("table.new")
local values = require("retrace.core.schema.values")
local vec = require("retrace.base.vec")

local next = language.interpret_this_file()

---@class retrace.ScanReport
---@field changed fun(holder: table, key: any, old: any, is_declared: boolean)
---@field dropped fun(values: table) a table or instance can no longer be reached
---@field column fun(definition: retrace.Definition, key: string, column: any) old numbers of a field

---@class retrace.Watched
---@field private list table[]
---@field private shadows table<table, table>
---@field private capacity integer
---@field private prints any
---@field private changed any
---@field private size integer how many entries the shadows had after the last sweep
---@field private growth integer how many have been added since
---@field private scans_since_loss integer|false since a reference to a table was overwritten
local Watched = {}
Watched.__index = Watched

---The key under which a table's metatable is shadowed, and a change of it reported.
Watched.METATABLE = function() end

local METATABLE = Watched.METATABLE

-- A sweep takes about as long as one scan for every this many entries.
local ENTRIES_A_SCAN = 50

---@return retrace.Watched
function Watched.new()
  local self =
    { list = {}, shadows = {}, capacity = 0, size = 0, growth = 0, scans_since_loss = false }
  return setmetatable(self, Watched)
end

---@param a any
---@param b any
---@return boolean
function Watched.is_same(a, b)
  if rawequal(a, b) then
    return true
  elseif type(a) == "number" then
    return a ~= a and b ~= b
  end
  return vec.is(a) and a == b
end

---Makes the list again, with room to spare. Each table in it is compared in the next scan.
---@private
---@param list table[]
function Watched:lay_out(list)
  self.capacity = 2 * #list + 16
  self.list = table.move(list, 1, #list, 1, new_table(self.capacity, 0))
  self.prints = native.new("uint64_t[?]", self.capacity + 1)
  self.changed = native.new("uint32_t[?]", self.capacity + 1)
end

---Watches a value from now on, if it is a table, with all that it holds.
---@param value any
function Watched:add(value)
  if type(value) == "table" and not self.shadows[value] then
    apart(self.add_new, self, value)
  end
end

---@private
---@param value table
function Watched:add_new(value)
  local queue = { value }
  for _, holder in ipairs(queue) do
    if not self.shadows[holder] and values.has_contents(holder) then
      local shadow = { [METATABLE] = debug.getmetatable(holder) }
      for key, item in next, holder do
        shadow[key], self.growth = item, self.growth + 1
        queue[#queue + 1] = type(key) == "table" and key or nil
        queue[#queue + 1] = type(item) == "table" and item or nil
      end
      if #self.list == self.capacity then
        self:lay_out(self.list)
      end
      self.list[#self.list + 1], self.shadows[holder] = holder, shadow
      self.growth = self.growth + 1
    end
  end
end

---Says that something no longer refers to this value.
---@param old any
function Watched:note_loss(old)
  if type(old) == "table" then
    self.scans_since_loss = self.scans_since_loss or 0
  end
end

---@private
---@param holder table
---@param key any
---@param value any
---@param report retrace.ScanReport
function Watched:take_change(holder, key, value, report)
  local shadow = self.shadows[holder]
  local old = shadow[key]
  if not Watched.is_same(value, old) then
    report.changed(holder, key, old, rawequal(key, METATABLE))
    self:note_loss(old)
    self:note_loss(rawequal(value, nil) and key)
    self:add(key)
    self:add(not rawequal(key, METATABLE) and value)
  end
  -- Even an equal vec: a print has its address, which must not pass to another.
  shadow[key] = value
end

-- Differences are found by the interpreter, for the sake of `next`, and then logged by compiled code,
-- whose calls to C are many times quicker. These hold them in between.
local found_holders, found_keys = {}, {}

---@private
---@param holder table
---@param count integer how many have been found so far
---@return integer count
function Watched:find_differences(holder, count)
  local shadow = self.shadows[holder]
  for key, value in next, holder do
    if not rawequal(value, shadow[key]) then
      count = count + 1
      found_holders[count], found_keys[count] = holder, key
    end
  end
  for key in next, shadow do
    if rawequal(rawget(holder, key), nil) and not rawequal(key, METATABLE) then
      count = count + 1
      found_holders[count], found_keys[count] = holder, key
    end
  end
  if not rawequal(debug.getmetatable(holder), shadow[METATABLE]) then
    count = count + 1
    found_holders[count], found_keys[count] = holder, METATABLE
  end
  return count
end

---@private
---@param count integer
---@param report retrace.ScanReport
function Watched:take_differences(count, report)
  for at = 1, count do
    local holder, key = found_holders[at], found_keys[at]
    found_holders[at], found_keys[at] = nil, nil
    if rawequal(key, METATABLE) then
      self:take_change(holder, key, debug.getmetatable(holder), report)
    else
      self:take_change(holder, key, rawget(holder, key), report)
    end
  end
end

---Reports every difference from the last scan.
---@param report retrace.ScanReport
function Watched:scan(report)
  local list, changed, found = self.list, self.changed, 0
  local count = list[1] and keys.find_changed(list, self.prints, changed) or 0
  for at = 0, count - 1 do
    found = self:find_differences(list[changed[at]], found)
  end
  self:take_differences(found, report)
  self.scans_since_loss = self.scans_since_loss and self.scans_since_loss + 1
end

---Whether enough may have been lost for a sweep to be worth its time.
---@return boolean
function Watched:wants_sweep()
  local scans = self.scans_since_loss
  return scans and (self.growth * 4 > self.size or scans * ENTRIES_A_SCAN > self.size)
end

---Lets go of the tables that these do not lead to. Call it after a scan.
---@param queue table[] the roots
---@param report retrace.ScanReport
function Watched:sweep(queue, report)
  local kept, list, size = {}, {}, 0
  for _, holder in ipairs(queue) do
    local shadow = not kept[holder] and self.shadows[holder]
    if shadow then
      kept[holder], list[#list + 1] = shadow, holder
      for key, item in next, shadow do
        queue[#queue + 1] = type(key) == "table" and key or nil
        queue[#queue + 1] = type(item) == "table" and item or nil
        size = size + 1
      end
    end
  end
  for _, holder in ipairs(self.list) do
    if not kept[holder] then
      report.dropped(self.shadows[holder])
    end
  end
  self.shadows, self.size, self.growth, self.scans_since_loss = kept, size + #list, 0, false
  self:lay_out(list)
end

---Says that a key has had this value all along.
---@param holder table
---@param key any
---@param value any
function Watched:take_for_granted(holder, key, value)
  self:add(holder)
  self:add(value)
  self.shadows[holder][key] = value
end

-- These run for every change, and do not use `next`.
jit.on(Watched.is_same)
jit.on(Watched.add)
jit.on(Watched.note_loss)
jit.on(Watched.take_change)
jit.on(Watched.take_differences)

return Watched
