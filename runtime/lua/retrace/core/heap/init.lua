-- Copies the part of Lua's heap that scripts can reach, and puts it back in place. Everything keeps its
-- identity, so aliases and closures hold.
--
-- A tracker remembers the holders that it has met, and C tells it which have changed. So an image costs
-- little more than what has changed since the last, and shares the rest with it.
local copies = require("retrace.core.heap.copies")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local native = require("retrace.base.native")
local new_table = require("table.new")
local reach = require("retrace.core.heap.reach")

local next = language.interpret_this_file()

---@class retrace.HeapRoots
---@field flat? table[] copied, but not looked into
---@field deep? any[]
---@field modules? table[] the runtime's own, whose fields and locals are to be copied too
---@field follows? fun(source: string): boolean which chunks' functions to look into, if not all

---@class retrace.HeapImage
---@field holders any[] shared with later images, which add to its end
---@field copies retrace.Copy[] one for each holder that this image has
---@field bytes integer about what is not shared with the image before
---@field has_coroutine boolean one that has yet to end was reached, and cannot be put back

---@class retrace.HeapTracker
---@field holders any[]
---@field copies retrace.Copy[] of each holder, as it was when its print was taken
---@field places table<any, integer|false> in those lists; false for what is not copied
---@field prints any a `uint64_t[]`, from 1
---@field changed any a `uint32_t[]` as long
---@field reached integer how many holders the last walk from the roots found
---@field has_coroutine boolean
local Tracker = {}
Tracker.__index = Tracker

---One capture's work.
---@class retrace.HeapWalk
---@field is_flat table<any, true>
---@field follows fun(closure: function): boolean
---@field known table<any, retrace.Copy> from before the tracker forgot its holders, and still true
---@field unread retrace.Copy[] whose contents have yet to be visited
---@field bytes integer

local heap = {}

local COPY_BYTES, SLOT_BYTES = 128, 8
local MAY_HOLD = { table = true, ["function"] = true, thread = true, cdata = true, userdata = true }

local type, has_contents = type, reach.has_contents

---@param list any[]
---@param count integer
---@return any[]
local function first_of(list, count)
  return table.move(list, 1, count, 1, new_table(count + 1, 0))
end

---@private
function Tracker:take_prints()
  self.prints = native.new("uint64_t[?]", #self.holders + 1)
  self.changed = native.new("uint32_t[?]", #self.holders + 1)
  keys.find_changed(self.holders, self.prints, self.changed)
end

---The places of the holders that no longer match their copies. The caller must make them match.
---@private
---@return integer[]
function Tracker:find_changed()
  local found, holders, latest = {}, self.holders, self.copies
  for at = 0, keys.find_changed(holders, self.prints, self.changed) - 1 do
    local place = self.changed[at]
    if not copies.matches(holders[place], latest[place]) then
      found[#found + 1] = place
    end
  end
  return found
end

---Drops every holder, so that those which are out of reach can go.
---@private
---@return table<any, retrace.Copy> # the copies that are still true
function Tracker:forget()
  local known = new_table(0, #self.holders)
  for place, holder in ipairs(self.holders) do
    known[holder] = self.copies[place]
  end
  for _, place in ipairs(self:find_changed()) do
    known[self.holders[place]] = nil
  end
  self.places = new_table(0, #self.holders)
  self.holders, self.copies, self.has_coroutine = {}, {}, false
  return known
end

---@private
---@param place integer
---@param walk retrace.HeapWalk
function Tracker:copy(place, walk)
  local holder = self.holders[place]
  local copy = walk.known[holder]
  if not copy then
    copy = copies.take(holder)
    walk.bytes = walk.bytes + COPY_BYTES + copy.size * SLOT_BYTES + #(copy.bytes or "")
  end
  self.copies[place] = copy
  if not walk.is_flat[holder] then
    walk.unread[#walk.unread + 1] = copy
  end
end

---@private
---@param holder any
---@param walk retrace.HeapWalk
function Tracker:visit(holder, walk)
  if self.places[holder] ~= nil then
    return
  end
  local kind = type(holder)
  if kind == "thread" or (kind == "function" and not walk.follows(holder)) then
    self.has_coroutine = self.has_coroutine or reach.is_waiting_coroutine(holder)
    self.places[holder] = false
    return
  end
  local place = #self.holders + 1
  self.holders[place], self.places[holder] = holder, place
  walk.bytes = walk.bytes + SLOT_BYTES
  self:copy(place, walk)
end

---@private
---@param list any[]
---@param count integer
---@param walk retrace.HeapWalk
function Tracker:visit_all(list, count, walk)
  local places = self.places
  for at = 1, count do
    local value = list[at]
    if MAY_HOLD[type(value)] and places[value] == nil and has_contents(value) then
      self:visit(value, walk)
    end
  end
end

---@private
---@param roots retrace.HeapRoots
---@param walk retrace.HeapWalk
function Tracker:visit_roots(roots, walk)
  for _, holder in ipairs(roots.flat or {}) do
    self:visit(holder, walk)
  end
  for _, module in ipairs(roots.modules or {}) do
    self:visit(module, walk)
  end
  for _, root in ipairs(roots.deep or {}) do
    if has_contents(root) or rawequal(root, _G) then
      self:visit(root, walk)
    end
  end
end

---@param roots retrace.HeapRoots
---@return retrace.HeapWalk
local function new_walk(roots)
  local is_flat = {}
  for _, holder in ipairs(roots.flat or {}) do
    is_flat[holder] = true
  end
  local follows = reach.function_test(roots)
  return { is_flat = is_flat, follows = follows, known = {}, unread = {}, bytes = 0 }
end

---An image may also have some holders that have gone out of reach, which does no harm.
---@param roots retrace.HeapRoots
---@return retrace.HeapImage
function Tracker:capture(roots)
  local walk = new_walk(roots)
  -- Only a walk from the roots can tell that a coroutine has gone out of reach.
  local starts_over = self.has_coroutine or #self.holders >= 2 * self.reached
  if starts_over then
    walk.known = self:forget()
  end
  local count_before = #self.holders
  for _, place in ipairs(self:find_changed()) do
    self:copy(place, walk)
  end
  self:visit_roots(roots, walk)
  for _, copy in ipairs(walk.unread) do
    self:visit_all(copy, copy.size, walk)
  end
  local count = #self.holders
  self.reached = starts_over and count or self.reached
  if count > count_before then
    self:take_prints()
  end
  return {
    holders = self.holders,
    copies = first_of(self.copies, count),
    bytes = walk.bytes + count * SLOT_BYTES,
    has_coroutine = self.has_coroutine,
  }
end

---The holders that are not as the image has them.
---@param image retrace.HeapImage
---@return table<any, retrace.Copy> # each with its copy in the image
function Tracker:differences(image)
  local is_changed = {}
  for _, place in ipairs(self:find_changed()) do
    is_changed[place], self.prints[place] = true, 0 -- so that it is found again
  end
  local found, places, latest = {}, self.places, self.copies
  for at, copy in ipairs(image.copies) do
    local holder = image.holders[at]
    local place = places[holder]
    local is_known_to_match = place and latest[place] == copy and not is_changed[place]
    if not (is_known_to_match or copies.matches(holder, copy)) then
      found[holder] = copy
    end
  end
  return found
end

---@param image retrace.HeapImage
function Tracker:restore(image)
  for holder, copy in next, self:differences(image) do
    copies.put_back(holder, copy)
  end
  local count = #image.copies
  if self.holders ~= image.holders or #self.holders ~= count then
    self.holders, self.places = first_of(image.holders, count), new_table(0, count)
    for place, holder in ipairs(self.holders) do
      self.places[holder] = place
    end
  end
  self.copies, self.has_coroutine = first_of(image.copies, count), image.has_coroutine
  self:take_prints()
end

---@return retrace.HeapTracker
function heap.tracker()
  local tracker = { holders = {}, copies = {}, places = {}, reached = 0, has_coroutine = false }
  return setmetatable(tracker, Tracker)
end

return heap
