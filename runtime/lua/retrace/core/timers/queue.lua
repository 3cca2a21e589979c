-- Finds the timers or coroutines of a schedule that have something to do, without touching the rest.
--
-- The schedule is the state, and one that only waits is never written to. The queue is a copy of it
-- in columns, which one compiled loop reads in each tick: `enabled` is a plain field, so it has to be
-- looked at. Every change gives the schedule a new `version`. When a rewind, a seek or a new scene
-- puts other contents there, the version is not the queue's, and the columns are made again.
-- A rewind is told of each write, and so need not compare every timer in every tick.
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local dispatch = require("retrace.core.objects.dispatch")
local native = require("retrace.base.native")
local new_table = require("table.new")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local values = require("retrace.core.schema.values")

---@class retrace.Waiting
---@field id integer
---@field owner retrace.Behaviour
---@field due integer on its schedule's clock
---@field held_at? integer while its owner does not run, the last time at which it did

---@class retrace.Schedule
---@field now integer counts the ticks in which its timers have run
---@field last_id integer
---@field active table<integer, any> by id; change it only through its queue
---@field version? table|false empty, and only its identity counts

---@class retrace.Queue
---@field schedule retrace.Schedule
---@field claims? retrace.Claims
---@field is_yet_to_run boolean whether this tick's `advance` is still to come
---@field is_rewound boolean
---@field borrowed table<integer, table> by id, the tables that hold what scripts may change
---@field private version table|false
---@field private rows table<integer, integer> by id
---@field private gaps integer how many rows are empty
---@field private entries any[] false in an empty row
---@field private owners retrace.Behaviour[]
---@field private slots integer[]
---@field private lists retrace.Components[] the owner's object's, which is replaced if it changes
---@field private wakes number[] when there is something to do, or HELD
---@field private last_due any[] the entries that were due in the last tick, in running order
---@field private was_due boolean[] whether the row's entry is among those
local Queue = {}
Queue.__index = Queue

local HELD = math.huge
local NONE = {}
local ALIVE = native.C.OBJECT_ALIVE

---@param schedule retrace.Schedule
---@param options? {claims: retrace.Claims?, is_rewound: boolean?}
---@return retrace.Queue
function Queue.new(schedule, options)
  return setmetatable(tables.copy({ schedule = schedule }, options), Queue)
end

---Every change to an entry, or to a table in it, goes through here.
---@param holder table
---@param key any
---@param value any
function Queue:write(holder, key, value)
  if self.is_rewound and store.journal then
    store.journal:writing(holder, key)
  end
  holder[key] = value
end

---@param schedule retrace.Schedule
---@param entry retrace.Waiting
---@return integer
function Queue.ticks_left(schedule, entry)
  return entry.due - (entry.held_at or schedule.now)
end

---Whether the behaviour's timers and coroutines go forwards in this tick.
---@param owner retrace.Behaviour
---@return boolean
local function runs(owner)
  local required = dispatch.required_flags(components.definition_of(owner))
  return owner.enabled and store.has(owner.object.slot, required)
end

---The order in which things that are due together run: as their owners update, then oldest first.
---@param a retrace.Waiting
---@param b retrace.Waiting
---@return boolean
local function runs_before(a, b)
  local first, second = components.definition_of(a.owner), components.definition_of(b.owner)
  if first ~= second then
    return dispatch.runs_before(first, second)
  elseif not rawequal(a.owner, b.owner) then
    return a.owner.object.spawn_number < b.owner.object.spawn_number
  end
  return math.abs(a.id) < math.abs(b.id)
end

---Joins two lists that are each in running order. It may return one of them.
---@generic T: retrace.Waiting
---@param a T[]
---@param b T[]
---@return T[]
function Queue.merge(a, b)
  if not (a[1] and b[1]) then
    return a[1] and a or b
  end
  local merged, in_a, in_b = new_table(#a + #b, 0), 1, 1
  for at = 1, #a + #b do
    if not a[in_a] or (b[in_b] and runs_before(b[in_b], a[in_a])) then
      merged[at], in_b = b[in_b], in_b + 1
    else
      merged[at], in_a = a[in_a], in_a + 1
    end
  end
  return merged
end

---@param entries retrace.Waiting[]
---@return boolean
local function is_in_order(entries)
  for at = 2, #entries do
    if runs_before(entries[at], entries[at - 1]) then
      return false
    end
  end
  return true
end

---A merge sort, which is compiled where `table.sort` is not, and is quick on what is in order.
---@param entries retrace.Waiting[]
---@return retrace.Waiting[]
local function sorted(entries)
  if is_in_order(entries) then
    return entries
  end
  local lists, list = {}, NONE
  for at, entry in ipairs(entries) do
    if at == 1 or runs_before(entry, entries[at - 1]) then
      list = {}
      lists[#lists + 1] = list
    end
    list[#list + 1] = entry
  end
  local first = 1
  while lists[first + 1] do
    lists[#lists + 1] = Queue.merge(lists[first], lists[first + 1])
    first = first + 2
  end
  return lists[first]
end

---@param entry any
---@return number
local function wake_of(entry)
  if entry.held_at then
    return HELD
  end
  return entry.tween and 0 or math.min(entry.due, 2 ^ 53)
end

---A timer's arguments, or its tween's box, if a table is in there.
---@param entry any
---@return table?
local function borrowed_by(entry)
  if entry.tween then
    return values.has_contents(entry.tween.target.value) and entry.tween.target or nil
  end
  for at = 1, entry.method and entry.arguments.n or 0 do
    if values.has_contents(entry.arguments[at]) then
      return entry.arguments
    end
  end
  return nil
end

---@private
---@param entry retrace.Waiting
function Queue:append(entry)
  local row, owner = #self.entries + 1, entry.owner
  local slot = owner.object.slot
  self.entries[row], self.owners[row], self.slots[row] = entry, owner, slot
  self.lists[row] = components.is_attached(owner) and store.components[slot] or NONE
  self.wakes[row], self.was_due[row], self.rows[entry.id] = wake_of(entry), false, row
  self.borrowed[entry.id] = borrowed_by(entry)
end

---@private
---@param entries any[]
function Queue:lay_out(entries)
  self.entries, self.owners, self.slots, self.lists, self.wakes = {}, {}, {}, {}, {}
  self.rows, self.borrowed, self.gaps, self.last_due, self.was_due = {}, {}, 0, NONE, {}
  for _, entry in ipairs(entries) do
    if entry then
      self:append(entry)
    end
  end
end

---Makes the columns and the claims again, if the schedule has been changed from outside.
function Queue:refresh()
  if self.version and self.version == self.schedule.version then
    return
  end
  local entries = {}
  if self.claims then
    self.claims:clear()
  end
  for _, entry in pairs(self.schedule.active) do
    entries[#entries + 1] = entry
    if entry.tween then
      self.claims:add(entry, entry.tween)
    end
  end
  self:lay_out(entries)
  self.version = self.schedule.version or {}
  self.schedule.version = self.version
end

---@private
function Queue:note_change()
  self.schedule.version = false -- which is what a rewind puts back
  self.version = {}
  self:write(self.schedule, "version", self.version)
end

---@return integer
function Queue:count()
  self:refresh()
  return #self.entries - self.gaps
end

---The time at which something that is begun now, and lasts this many ticks, is due.
---@param ticks integer
---@param owner retrace.Behaviour
---@return integer
function Queue:due_in(ticks, owner)
  -- One begun in `ui` or a click must not count the tick that it began in.
  return self.schedule.now + ticks + (self.is_yet_to_run and runs(owner) and 1 or 0)
end

---@param entry any with its id, owner and `due`
function Queue:add(entry)
  self:remove(entry.id)
  self:write(self.schedule.active, entry.id, entry)
  self:append(entry)
  if entry.tween then
    self.claims:add(entry, entry.tween)
  end
  self:note_change()
end

---@param id integer one that is not there is fine
function Queue:remove(id)
  self:refresh()
  local row = self.rows[id]
  if not row then
    return
  end
  local tween = self.entries[row].tween
  if tween then
    self.claims:remove(tween)
  end
  self:write(self.schedule.active, id, nil)
  self.rows[id], self.borrowed[id] = nil, nil
  self.entries[row], self.gaps = false, self.gaps + 1
  self:note_change()
end

---@param owners table<retrace.Behaviour, true>
function Queue:remove_all_of(owners)
  for id, entry in pairs(self.schedule.active) do
    if owners[entry.owner] then
      self:remove(id)
    end
  end
end

---@param entry retrace.Waiting one that has been removed is fine
---@param due integer
function Queue:postpone(entry, due)
  self:refresh()
  local row = self.rows[entry.id]
  if row then
    self:write(entry, "due", due)
    self.wakes[row] = wake_of(entry)
    self:note_change()
  end
end

---Drops, holds or releases an entry whose owner may have changed.
---@private
---@param row integer
function Queue:review(row)
  local entry, before = self.entries[row], self.schedule.now - 1
  if not components.is_attached(entry.owner) then
    self:remove(entry.id)
    return
  end
  local is_running = runs(entry.owner)
  if is_running and entry.held_at then
    self:write(entry, "due", entry.due + before - entry.held_at)
    self:write(entry, "held_at", nil)
    self:note_change()
  elseif not is_running and not entry.held_at then
    self:write(entry, "held_at", before)
    self:note_change()
  end
  self.lists[row], self.wakes[row] = store.components[self.slots[row]], wake_of(entry)
end

---@private
---@return integer[] rows those with something to do in this tick, and not in the last
function Queue:newly_due_rows()
  local entries, owners, slots, lists = self.entries, self.owners, self.slots, self.lists
  local wakes, was_due, now, due = self.wakes, self.was_due, self.schedule.now, NONE
  local all_flags, all_lists = store.flags, store.components
  local required, is_rewinding = clock.required, clock.is_rewinding
  for row = 1, #entries do
    if entries[row] then
      local slot = slots[row]
      local flags = all_flags[slot]
      local is_stopped = bit.band(flags, required) ~= required or not owners[row].enabled
      local is_as_before = is_stopped == (wakes[row] == HELD)
        and all_lists[slot] == lists[row]
        and bit.band(flags, ALIVE) ~= 0
      -- In a rewind, some behaviours are excused from the flags.
      if is_rewinding or not is_as_before then
        self:review(row)
      end
      if wakes[row] <= now and not was_due[row] and entries[row] then
        due = due == NONE and {} or due
        due[#due + 1] = row
      end
    end
  end
  return due
end

---@private
---@return any[] entries those with something to do in the last tick and in this, in the last's order
function Queue:still_due()
  local rows, wakes, was_due, now = self.rows, self.wakes, self.was_due, self.schedule.now
  local due = new_table(#self.last_due, 0)
  for _, entry in ipairs(self.last_due) do
    local row = rows[entry.id]
    if row and wakes[row] > now then
      was_due[row] = false
    elseif row and was_due[row] then
      due[#due + 1] = entry
    end
  end
  return due
end

---Moves the clock on by a tick.
---@return any[] entries those with something to do, in running order; for reading only
function Queue:advance()
  self:refresh()
  if self.gaps * 2 > #self.entries then
    self:lay_out(self.entries)
  end
  self.schedule.now, self.is_yet_to_run = self.schedule.now + 1, false
  local rows = self:newly_due_rows()
  if rows == NONE and not self.last_due[1] then
    return NONE
  end
  -- Tweens are due in every tick. Kept apart from the rest, they are nearly always in order already.
  local again, fresh = self:still_due(), {}
  for at, row in ipairs(rows) do
    fresh[at], self.was_due[row] = self.entries[row], true
  end
  self.last_due = Queue.merge(sorted(again), sorted(fresh))
  return self.last_due
end

return Queue
