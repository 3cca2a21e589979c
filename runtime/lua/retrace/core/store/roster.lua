-- The objects that have one name or tag, in spawn order.
--
-- Those that have left stay listed until they are half of it. Those that join out of order wait in
-- a heap until the whole list is wanted. So no order of calls costs more than a logarithm each.
local apart = require("retrace.base.apart")
local new_table = require("table.new")
local store = require("retrace.core.store")

---@alias retrace.Membership fun(object: retrace.Object, key: string): boolean

---@class retrace.Roster
---@field objects retrace.Object[] in spawn order
---@field listed integer how many those are
---@field first integer nobody before this place is still a member
---@field members integer
---@field latecomers retrace.Object[]|false a binary heap, with the earliest on top

local roster = {}

local function is_earlier(a, b)
  return a.spawn_number < b.spawn_number
end

---@param heap retrace.Object[]
---@param object retrace.Object
local function push(heap, object)
  local at = #heap + 1
  while at > 1 and is_earlier(object, heap[bit.rshift(at, 1)]) do
    heap[at], at = heap[bit.rshift(at, 1)], bit.rshift(at, 1)
  end
  heap[at] = object
end

---@param heap retrace.Object[]
local function pop(heap)
  local last, at = table.remove(heap), 1
  while heap[2 * at] do
    local child = 2 * at
    if heap[child + 1] and is_earlier(heap[child + 1], heap[child]) then
      child = child + 1
    end
    if not is_earlier(heap[child], last) then
      break
    end
    heap[at], at = heap[child], child
  end
  if heap[1] then
    heap[at] = last
  end
end

---Merges from the back, so that the latecomers' places are free when they are wanted.
---@param objects retrace.Object[]
---@param latecomers retrace.Object[]
local function merge(objects, latecomers)
  table.sort(latecomers, is_earlier)
  local old = #objects
  table.move(latecomers, 1, #latecomers, old + 1, objects)
  for new = #latecomers, 1, -1 do
    while old > 0 and is_earlier(latecomers[new], objects[old]) do
      objects[old + new], old = objects[old], old - 1
    end
    objects[old + new] = latecomers[new]
  end
end

---Leaves just the members, each once.
---@param self retrace.Roster
---@param holds retrace.Membership
---@param key string
local function tidy(self, holds, key)
  local objects, kept = self.objects, 0
  if self.latecomers then
    merge(objects, self.latecomers)
  end
  for at = 1, #objects do
    local object = objects[at]
    objects[at] = nil
    -- Most that have left are gone for good, and take no call.
    local is_in_store = rawequal(store.objects[object.slot], object)
    if is_in_store and holds(object, key) and not rawequal(object, objects[kept]) then
      kept = kept + 1
      objects[kept] = object
    end
  end
  self.listed, self.first, self.latecomers = kept, 1, false
end

---@param object retrace.Object its first member
---@return retrace.Roster
function roster.new(object)
  return { objects = { object }, listed = 1, first = 1, members = 1, latecomers = false }
end

---@param self retrace.Roster
---@param object retrace.Object
---@param holds retrace.Membership
---@param key string
function roster.add(self, object, holds, key)
  local objects, listed = self.objects, self.listed
  if is_earlier(objects[listed], object) then
    objects[listed + 1], self.listed = object, listed + 1
  else
    self.latecomers = self.latecomers or {}
    push(self.latecomers, object)
  end
  self.members = self.members + 1
  if listed + (self.latecomers and #self.latecomers or 0) > 2 * self.members + 8 then
    apart(tidy, self, holds, key)
  end
end

---The earliest member.
---@param self retrace.Roster
---@param holds retrace.Membership
---@param key string
---@return retrace.Object
function roster.first(self, holds, key)
  local objects, latecomers = self.objects, self.latecomers
  -- The last is never passed, so that one who comes back always goes after it or into the heap.
  while self.first < self.listed and not holds(objects[self.first], key) do
    self.first = self.first + 1
  end
  local listed = objects[self.first]
  if not latecomers then
    return listed
  end
  while latecomers[1] and not holds(latecomers[1], key) do
    pop(latecomers)
  end
  local late = latecomers[1]
  return late and (is_earlier(late, listed) or not holds(listed, key)) and late or listed
end

---A fresh list of the members.
---@param self retrace.Roster
---@param holds retrace.Membership
---@param key string
---@return retrace.Object[]
function roster.all(self, holds, key)
  if self.latecomers or self.listed > self.members then
    tidy(self, holds, key)
  end
  return (table.move(self.objects, 1, self.members, 1, new_table(self.members, 0)))
end

return roster
