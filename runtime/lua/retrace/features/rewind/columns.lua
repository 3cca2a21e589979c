-- The declared fields of one behaviour's instances, as they were at the last scan: a column for each.
--
-- A number that has changed is logged with the rest of its column, which packs them far smaller.
local RowMoves = require("retrace.features.rewind.row_moves")
local Watched = require("retrace.features.rewind.watched")
local ffi = require("ffi")
local native = require("retrace.base.native")
local new_row_finder = require("retrace.features.rewind.changed_rows")
local store = require("retrace.core.store")

native.include("rewind/log.h")
local C = native.C

---@class retrace.Columns
---@field private definition retrace.Definition
---@field private instances retrace.Behaviour[] in spawn order, without the timeless
---@field private slots integer[]
---@field private by_name table<string, any[]>
---@field private schema retrace.Schema
---@field private is_busy? boolean whether the last scan found many changes, or other instances
local Columns = {}
Columns.__index = Columns

local TIMELESS = C.OBJECT_IGNORES_REWIND

-- With more than this share of the instances changing, it is quicker to compare them all.
local BUSY_SHARE = 1 / 8

-- This is loaded afresh for each field, and so can have no upvalues: a loop that is shared by fields
-- of several types compiles to a chain of side traces.
-- It looks at the first `row_count` of `rows`, or without those at every row.
local function compare_column(self, name, rows, row_count, changed_slots, old_numbers, others)
  local instances, slots, column, count = self.instances, self.slots, self.by_name[name], 0
  for at = 1, row_count do
    local row = rows and rows[at] or at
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

---Passes over the instances that are in their rows, and the timeless, which have none.
---@param own retrace.Behaviour[] by row
---@param pool retrace.InstancePool
---@param first integer a place in the pool
---@param row integer
---@return integer at the place of the first other, or else past the end
---@return integer row
local function skip_known(own, pool, first, row)
  local instances, slots, flags = pool.instances, pool.slots, store.flags
  for at = first, #slots do
    if bit.band(flags[slots[at]], TIMELESS) == 0 then
      if not rawequal(own[row], instances[at]) then
        return at, row
      end
      row = row + 1
    end
  end
  return #slots + 1, row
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

---An instance that has no row yet.
---@alias retrace.Newcomer {row: integer, instance: retrace.Behaviour, slot: integer}

---Lets go of the instances that have gone, and works out the rows of the rest.
---@private
---@param pool retrace.InstancePool
---@param watched retrace.Watched
---@param report retrace.ScanReport
---@return retrace.RowMoves
---@return retrace.Newcomer[]
function Columns:plan_rows(pool, watched, report)
  local own, instances, slots = self.instances, pool.instances, pool.slots
  local moves, newcomers, at, row = RowMoves.new(#own), {}, 1, 1
  while true do
    local first = row
    at, row = skip_known(own, pool, at, row)
    moves:keep(first, row - first)
    local old, new = own[row], instances[at]
    if old and (not new or old.object.spawn_number <= new.object.spawn_number) then
      self:let_go(row, watched, report)
      row = row + 1
    elseif new then
      newcomers[#newcomers + 1] = { row = moves:add(), instance = new, slot = slots[at] }
      at = at + 1
    else
      return moves, newcomers
    end
  end
end

---Follows fields that a reload has added or taken away.
---@private
---@param watched retrace.Watched
function Columns:take_schema(watched)
  local by_name = {}
  self.schema = self.definition.schema
  for _, field in ipairs(self.schema.fields) do
    local column = self.by_name[field.name]
    if not column then
      column = {}
      for row, instance in ipairs(self.instances) do
        column[row] = rawget(instance, field.name)
        watched:add(column[row])
      end
    end
    by_name[field.name] = column
  end
  self.by_name = by_name
end

---Follows instances that have come and gone.
---@private
---@param pool retrace.InstancePool
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:rearrange(pool, watched, report)
  local moves, newcomers = self:plan_rows(pool, watched, report)
  moves:apply(self.instances)
  moves:apply(self.slots)
  for _, new in ipairs(newcomers) do
    self.instances[new.row], self.slots[new.row] = new.instance, new.slot
  end
  for name, column in pairs(self.by_name) do
    moves:apply(column)
    for _, new in ipairs(newcomers) do
      column[new.row] = rawget(new.instance, name)
      watched:add(column[new.row])
    end
  end
end

local others, changed_rows = {}, {}

---@type table<retrace.Schema, retrace.RowFinder>
local row_finders = setmetatable({}, { __mode = "k" })

---Brings the rows up to date, and says which of them are to be compared.
---@private
---@param pool retrace.InstancePool
---@param watched retrace.Watched
---@param report retrace.ScanReport
---@return integer[]|false rows false for all
---@return integer count
function Columns:choose_rows(pool, watched, report)
  local described = self.definition.schema
  if self.schema == described and #self.instances >= LEAST_COMPILED_ROWS and not self.is_busy then
    row_finders[described] = row_finders[described] or new_row_finder(described)
    local most = #self.instances * BUSY_SHARE
    local count = row_finders[described](pool, self.instances, self.by_name, changed_rows, most)
    if count then
      return changed_rows, count
    end
  end
  local at, row = skip_known(self.instances, pool, 1, 1)
  self.is_busy = at <= #pool.slots or row <= #self.instances
  if self.is_busy then
    self:rearrange(pool, watched, report)
  end
  if self.schema ~= described then
    self:take_schema(watched)
  end
  return false, #self.instances
end

---Reports the rows in `others`, and empties it. The loop in `scan` itself would not be compiled.
---@private
---@param name string
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:take_others(name, watched, report)
  for at = 1, #others do
    self:take_change(others[at], name, watched, report)
    others[at] = nil
  end
end

---Reports every difference from the last scan.
---@param pool retrace.InstancePool
---@param log any the `RewindLog *`, for its room to gather a column in
---@param watched retrace.Watched
---@param report retrace.ScanReport
function Columns:scan(pool, log, watched, report)
  local rows, row_count = self:choose_rows(pool, watched, report)
  if row_count == 0 then
    return
  end
  local gathered = C.rewind_log_column(log, row_count)
  local slots, numbers = gathered.slots, ffi.cast("double *", gathered.values)
  for _, field in ipairs(self.schema.fields) do
    local name, loop = field.name, loop_for(field, row_count)
    local count = loop(self, name, rows, row_count, slots, numbers, others)
    self.is_busy = self.is_busy or count + #others > #self.instances * BUSY_SHARE
    if count > 0 then
      gathered.count = count
      report.column(self.definition, name, gathered)
    end
    self:take_others(name, watched, report)
  end
end

-- These call another loop for each field or schema, and so would compile to a chain with a side trace for each.
jit.off(Columns.scan)
jit.off(Columns.choose_rows)

---An instance's field as the last scan found it, or as it is now if the instance has no row.
---@param instance retrace.Component
---@param name string
---@return any
function Columns:last_seen(instance, name)
  local instances, number = self.instances, instance.object.spawn_number
  local low, high = 1, #instances
  while low < high do
    local middle = math.floor((low + high) / 2)
    if instances[middle].object.spawn_number < number then
      low = middle + 1
    else
      high = middle
    end
  end
  if rawequal(instances[low], instance) then
    return self.by_name[name][low]
  end
  return instance[name]
end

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
