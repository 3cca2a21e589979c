-- The declared fields of one behaviour's instances, as they were at the last scan: a column for each.
--
-- A number that has changed is logged with the rest of its column, which packs them far smaller.
local Watched = require("retrace.features.rewind.watched")
local ffi = require("ffi")
local native = require("retrace.base.native")
local store = require("retrace.core.store")

native.include("rewind/log.h")
local C = native.C

---@class retrace.Columns
---@field private definition retrace.Definition
---@field private instances retrace.Behaviour[] in spawn order, without the timeless
---@field private slots integer[]
---@field private by_name table<string, any[]>
---@field private schema retrace.Schema
local Columns = {}
Columns.__index = Columns

local TIMELESS = C.OBJECT_IGNORES_REWIND

-- This is loaded afresh for each field, and so can have no upvalues: a loop that is shared by fields
-- of several types compiles to a chain of side traces.
local function compare_column(instances, slots, column, name, changed_slots, old_numbers, others)
  local count = 0
  for row = 1, #instances do
    local value, old = rawget(instances[row], name), column[row]
    if not rawequal(value, old) then
      if type(value) == "number" and type(old) == "number" then
        changed_slots[count], old_numbers[count], count = slots[row], old, count + 1
        column[row] = value
      else
        others[#others + 1] = row
      end
    end
  end
  return count
end

local LOOP_CODE = string.dump(compare_column)

---@type table<retrace.Field, function>
local loops = setmetatable({}, { __mode = "k" })

-- Fewer instances than this do not repay a trace of their own.
local LEAST_COMPILED_ROWS = 16
jit.off(compare_column)

---@param field retrace.Field
---@param rows integer
---@return function
local function loop_for(field, rows)
  if rows < LEAST_COMPILED_ROWS then
    return compare_column
  end
  loops[field] = loops[field] or setfenv(assert(loadstring(LOOP_CODE)), getfenv())
  return loops[field]
end

---@param definition retrace.Definition
---@return retrace.Columns
function Columns.new(definition)
  return setmetatable(
    { definition = definition, instances = {}, slots = {}, by_name = {} },
    Columns
  )
end

---@private
---@param pool retrace.InstancePool
---@return boolean
function Columns:has_same_rows(pool)
  local own, instances, slots, flags, row =
    self.instances, pool.instances, pool.slots, store.flags, 0
  for at = 1, #slots do
    if bit.band(flags[slots[at]], TIMELESS) == 0 then
      row = row + 1
      if not rawequal(own[row], instances[at]) then
        return false
      end
    end
  end
  return row == #own
end

---Reports a change that is not from one number to another.
---@private
---@param row integer
---@param name string
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:take_change(row, name, watched, report)
  local instance, column = self.instances[row], self.by_name[name]
  local value, old = rawget(instance, name), column[row]
  if not Watched.is_same(value, old) then
    report.changed(instance, name, old, true)
    watched:note_loss(old)
    watched:add(value)
  end
  column[row] = value
end

---An instance that has gone may have been changed first, so it gets one more look.
---@private
---@param row integer
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:let_go(row, watched, report)
  for _, field in ipairs(self.schema.fields) do
    self:take_change(row, field.name, watched, report)
    watched:note_loss(self.by_name[field.name][row])
  end
  report.dropped(self.instances[row])
end

---@private
---@param pool retrace.InstancePool
---@param watched retrace.Watched
---@param report retrace.ScanReport
---@return integer[] old_rows of each instance that there is now; 0 for a new one
function Columns:take_rows(pool, watched, report)
  local own, instances, slots, old_rows, row = self.instances, {}, {}, {}, 1
  for at, instance in ipairs(pool.instances) do
    if bit.band(store.flags[pool.slots[at]], TIMELESS) == 0 then
      local number = instance.object.spawn_number
      while
        own[row]
        and not rawequal(own[row], instance)
        and own[row].object.spawn_number <= number
      do
        self:let_go(row, watched, report)
        row = row + 1
      end
      local is_known = rawequal(own[row], instance)
      instances[#instances + 1], slots[#slots + 1] = instance, pool.slots[at]
      old_rows[#old_rows + 1], row = is_known and row or 0, is_known and row + 1 or row
    end
  end
  for last = row, #own do
    self:let_go(last, watched, report)
  end
  self.instances, self.slots = instances, slots
  return old_rows
end

---Follows instances that have come and gone, and fields that a reload has added or taken away.
---@private
---@param pool retrace.InstancePool
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:rearrange(pool, watched, report)
  local old_rows, by_name = self:take_rows(pool, watched, report), {}
  self.schema = self.definition.schema
  for _, field in ipairs(self.schema.fields) do
    local old, column = self.by_name[field.name], {}
    for row, instance in ipairs(self.instances) do
      if old and old_rows[row] > 0 then
        column[row] = old[old_rows[row]]
      else
        column[row] = rawget(instance, field.name)
        watched:add(column[row])
      end
    end
    by_name[field.name] = column
  end
  self.by_name = by_name
end

local others = {}

---Reports every difference from the last scan.
---@param pool retrace.InstancePool
---@param log any the `RewindLog *`, for its room to gather a column in
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:scan(pool, log, watched, report)
  if self.schema ~= self.definition.schema or not self:has_same_rows(pool) then
    self:rearrange(pool, watched, report)
  end
  if not self.instances[1] then
    return
  end
  local gathered = C.rewind_log_column(log, #self.instances)
  local slots, numbers = gathered.slots, ffi.cast("double *", gathered.values)
  for _, field in ipairs(self.schema.fields) do
    local name, loop = field.name, loop_for(field, #self.instances)
    local count = loop(self.instances, self.slots, self.by_name[name], name, slots, numbers, others)
    if count > 0 then
      gathered.count = count
      report.column(self.definition, name, gathered)
    end
    for at = 1, #others do
      self:take_change(others[at], name, watched, report)
      others[at] = nil
    end
  end
end

-- It calls another loop for each field, and so would compile to a chain with a side trace for each.
jit.off(Columns.scan)

---Adds the tables that the fields hold to a list.
---@param list table[]
function Columns:list_tables(list)
  for _, column in pairs(self.by_name) do
    for row = 1, #self.instances do
      list[#list + 1] = type(column[row]) == "table" and column[row] or nil
    end
  end
end

return Columns
