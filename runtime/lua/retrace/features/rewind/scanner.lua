-- Finds what scripts have changed in declared state, by comparing it with shadow copies.
--
-- Every table that can be reached from declared state has a shallow shadow of its own. So a
-- change deep in a table is one small record, and going back keeps each table's identity, and with
-- it any aliases and cycles.
local dispatch = require("retrace.core.objects.dispatch")
local native = require("retrace.base.native")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local state_values = require("retrace.core.schema.values")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

local C = native.C

---@class retrace.Shadow
---@field values table
---@field fields? retrace.Field[] for a behaviour's instance, the only keys that count
---@field metatable? table
---@field seen integer the last scan that reached it

---@class retrace.ScanReport
---@field changed fun(holder: table, key: any, old: any, is_declared: boolean)
---@field dropped fun(values: table) a table or instance can no longer be reached

---@class retrace.Scanner
---@field shadows table<table, retrace.Shadow>
---@field count integer how many shadows there are
---@field reached integer how many this scan has reached
---@field scans integer
---@field queue table[]
---@field report retrace.ScanReport
local Scanner = {}
Scanner.__index = Scanner

---The key under which a change of a table's metatable is reported.
Scanner.METATABLE = function() end

---@return retrace.Scanner
function Scanner.new()
  return setmetatable({ shadows = {}, count = 0, reached = 0, scans = 0, queue = {} }, Scanner)
end

---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  if rawequal(a, b) then
    return true
  elseif type(a) == "number" then
    return a ~= a and b ~= b
  end
  return vec.is(a) and a == b
end

---@param holder table
---@param shadow retrace.Shadow
---@param key any
---@param value any
function Scanner:compare(holder, shadow, key, value)
  local old = shadow.values[key]
  if not is_same(value, old) then
    self.report.changed(holder, key, old, shadow.fields ~= nil)
    shadow.values[key] = value
  end
  if type(value) == "table" and state_values.has_contents(value) then
    self.queue[#self.queue + 1] = value
  end
end

---@param holder table
---@param shadow retrace.Shadow
function Scanner:compare_all(holder, shadow)
  local fields = shadow.fields
  if fields then
    for at = 1, #fields do
      self:compare(holder, shadow, fields[at].name, rawget(holder, fields[at].name))
    end
    return
  end
  local metatable = debug.getmetatable(holder)
  if not rawequal(metatable, shadow.metatable) then
    self.report.changed(holder, Scanner.METATABLE, shadow.metatable, true)
    shadow.metatable = metatable
  end
  for key, value in next, holder do
    self:compare(holder, shadow, key, value)
    if type(key) == "table" and state_values.has_contents(key) then
      self.queue[#self.queue + 1] = key
    end
  end
  for key in next, shadow.values do
    if rawequal(rawget(holder, key), nil) then
      self:compare(holder, shadow, key, nil)
    end
  end
end

---@param holder table
---@return retrace.Shadow
function Scanner:shadow_of(holder)
  local shadow = self.shadows[holder]
  if not shadow then
    shadow = { values = tables.copy(holder), metatable = debug.getmetatable(holder), seen = 0 }
    self.shadows[holder] = shadow
    self.count = self.count + 1
  end
  return shadow
end

---@param holder table
---@param fields retrace.Field[]?
function Scanner:reach(holder, fields)
  local shadow = self:shadow_of(holder)
  if shadow.seen ~= self.scans then
    shadow.seen = self.scans
    shadow.fields = fields
    self.reached = self.reached + 1
    self:compare_all(holder, shadow)
  end
end

function Scanner:reach_behaviours()
  for _, pool in ipairs(dispatch.pools()) do
    local fields, slots = pool.definition.schema.fields, pool.slots
    if not pool.definition.during_rewind then
      for at = 1, #slots do
        if not store.has(slots[at], C.OBJECT_IGNORES_REWIND) then
          self:reach(pool.instances[at], fields)
        end
      end
    end
  end
end

---What was dropped since the last scan may have been changed first, so it gets one more look.
function Scanner:drop_unreached()
  for holder, shadow in next, self.shadows do
    if shadow.seen ~= self.scans then
      self:compare_all(holder, shadow)
      self.report.dropped(shadow.values)
      self.shadows[holder] = nil
      self.count = self.count - 1
    end
  end
  self.queue = {}
end

---Reports every difference from the last scan. The dispatcher's pools must be settled.
---@param report retrace.ScanReport
function Scanner:scan(report)
  self.report = report
  self.scans = self.scans + 1
  self.reached = 0
  self:reach_behaviours()
  for _, declared in next, state.tables do
    if declared.compared then
      local fields, others = declared.compared(declared.values)
      self:reach(declared.values, fields)
      for _, other in next, others do
        self:reach(other)
      end
    elseif not declared.is_timeless then
      self:reach(declared.values)
    end
  end
  for _, declared in next, shared.tables do
    self:reach(declared.values)
  end
  while self.queue[1] do
    self:reach(table.remove(self.queue))
  end
  if self.reached < self.count then
    self:drop_unreached()
  end
end

---Says that a key has had this value all along, for a default that a script has just declared.
---@param holder table
---@param key any
function Scanner:take_for_granted(holder, key)
  self:shadow_of(holder).values[key] = state_values.clone(holder[key])
end

return Scanner
