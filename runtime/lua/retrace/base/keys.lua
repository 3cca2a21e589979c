-- A table's keys in a fixed order, at a price that compiled code can pay.
--
-- C takes a fingerprint of the table's set of keys on every call, and the sorted list is kept under
-- that. So tables with the same keys share one list, and nothing is remembered about any table.
local ffi = require("ffi")
local handles = require("retrace.base.handles")
local key_order = require("key_order")
local native = require("retrace.base.native")

native.include("script/table_keys.h")
local C = native.C
local UNKNOWN, SEQUENCE = C.TABLE_KEYS_UNKNOWN, C.TABLE_KEYS_SEQUENCE

-- A game may have a script of this name.
package.loaded.key_order = nil

local Object = handles.Object
key_order.describe_objects(Object(), tonumber(Object), ffi.offsetof(Object, "spawn_number"))

local keys = {}

local rawget, rawequal, type, raw_next = rawget, rawequal, type, next

-- C finds the table to look at in tray[1]. The compiler does not know that, and would drop the
-- store if another came before the next branch. So each answer from C is tested at once.
local tray = setmetatable(key_order.tray, { __mode = "v" })

local WEAK_VALUES = { __mode = "v" }

---By fingerprint. An iterator keeps its keys alive, so no other value can take their addresses.
---@type table<number, function>
local iterators = setmetatable({}, WEAK_VALUES)

---A number that is greater for a table, function or coroutine that was made later. Only the order
---means anything: the numbers differ from run to run.
---@type fun(value: table|function|thread): number
keys.creation_number = key_order.creation_number

---Has a table, function or coroutine count as if it had been made just now.
---@param value table|function|thread
function keys.renumber(value)
  key_order.renumber(value)
  if raw_next(iterators) then
    iterators = setmetatable({}, WEAK_VALUES)
  end
end

---@param source table
---@return integer
local function count_by_walking(source)
  local count = 0
  for _ in raw_next, source do
    count = count + 1
  end
  return count
end

---How many keys a table has. Unlike a loop over `next`, it lets its caller be compiled.
---@param source table
---@return integer
function keys.count(source)
  if type(source) ~= "table" then
    error("a table was expected", 2)
  end
  tray[1] = source
  local count = C.table_keys_count()
  if count == UNKNOWN then
    return (count_by_walking(source))
  end
  return count
end

---@param source table
---@param index integer?
local function next_in_sequence(source, index)
  index = (index or 0) + 1
  local value = rawget(source, index)
  if not rawequal(value, nil) then
    return index, value
  end
  -- This is the end, unless the loop has deleted something ahead of itself.
  tray[1] = source
  local later = C.table_keys_next_index(index)
  if later > 0 then
    return later, rawget(source, later)
  end
  return nil
end

---@param list any[]
---@return table<any, integer>
local function positions_in(list)
  local positions = {}
  for at = 1, #list do
    positions[list[at]] = at
  end
  return positions
end

---A function like `next` for any table with these keys. Any number of loops may share it.
---@param list any[]
---@return function
local function new_iterator(list)
  -- Where the last key that was given out is. It is only a guess at where the caller has got to.
  local last, positions = 1, nil

  local function iterator(source, key)
    local at = last
    if rawequal(key, nil) then
      at = 0
    elseif not rawequal(key, list[at]) then
      positions = positions or positions_in(list)
      at = positions[key] or error("invalid key to 'next'", 2)
    end
    key = list[at + 1]
    if rawequal(key, nil) then
      return nil
    end
    last = at + 1
    local value = rawget(source, key)
    if rawequal(value, nil) then
      return iterator(source, key) -- it has been deleted
    end
    return key, value
  end

  return iterator
end

---@param key any
---@return number?
local function spawn_number_of(key)
  return handles.is_object(key) and key.spawn_number or nil
end

---While keys are being sorted, the collector may take some out of a weak table.
---@param source table
---@param fingerprint number
---@return boolean
local function is_still(source, fingerprint)
  if fingerprint == UNKNOWN then
    return false
  end
  tray[1] = source
  return not debug.getmetatable(source) or C.table_keys_fingerprint() == fingerprint
end

---Lua's `pairs` in the order of docs/behaviours.md. LuaJIT's own differs from one process to the
---next, which would break replays.
---@generic T: table, K, V
---@param source T
---@return fun(source: table<K, V>, key?: K): K, V
---@return T
---@return nil
function keys.pairs(source)
  if type(source) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(source)), 2)
  end
  tray[1] = source
  local fingerprint = C.table_keys_fingerprint()
  if fingerprint == SEQUENCE then
    return next_in_sequence, source, nil
  end
  local iterator = iterators[fingerprint]
  if not iterator then
    -- C calls `new_iterator`. Making a closure here would keep this function from being compiled.
    iterator = key_order.sort(source, spawn_number_of, new_iterator)
    if is_still(source, fingerprint) then
      iterators[fingerprint] = iterator
    end
  end
  return iterator, source, nil
end

---By fingerprint, as the iterators are.
---@type table<number, any[]>
local lists = setmetatable({}, WEAK_VALUES)
local SHORT_SEQUENCES = { [0] = {}, { 1 }, { 1, 2 }, { 1, 2, 3 }, { 1, 2, 3, 4 } }

-- Lists of names are kept for longer: each that came back would cost compiled code another trace.
local kept_lists = {}
local MOST_KEPT_LISTS = 4096

---@param list any[]
---@return any[] list
local function keep_names(list)
  for at = 1, #list do
    if type(list[at]) ~= "string" then
      return list
    end
  end
  kept_lists = #kept_lists < MOST_KEPT_LISTS and kept_lists or {}
  kept_lists[#kept_lists + 1] = list
  return list
end

---The keys of a record, in the order of `pairs`. The list is shared, and must not be changed.
---@param source table
---@return any[]
function keys.sorted(source)
  tray[1] = source
  local fingerprint = C.table_keys_fingerprint()
  if fingerprint == SEQUENCE then
    return SHORT_SEQUENCES[#source] or key_order.sort(source, spawn_number_of, keep_names)
  end
  local list = lists[fingerprint]
  if not list then
    list = key_order.sort(source, spawn_number_of, keep_names)
    if is_still(source, fingerprint) then
      lists[fingerprint] = list
    end
  end
  return list
end

---Whether the keys are just 1 to n, or there are none.
---@param source table
---@return boolean
function keys.is_sequence(source)
  tray[1] = source
  local fingerprint = C.table_keys_fingerprint()
  if fingerprint ~= UNKNOWN then
    return fingerprint == SEQUENCE
  end
  for at = 1, count_by_walking(source) do
    if rawequal(rawget(source, at), nil) then
      return false
    end
  end
  return true
end

---A number that is the same for tables that hold the same, at every depth. It means something only
---while both tables last unchanged.
---@param source table
---@return number? # nil for a table that is large or deep
function keys.contents(source)
  tray[1] = source
  local fingerprint = C.table_keys_contents()
  return fingerprint ~= UNKNOWN and fingerprint or nil
end

---A number that is the same for tables with the same keys, to some depth. It means something only
---while those keys last.
---@param source table
---@param depth integer 1 for just its own
---@return number?
function keys.layout(source, depth)
  tray[1] = source
  local fingerprint = C.table_keys_layout(depth)
  return fingerprint ~= UNKNOWN and fingerprint or nil
end

jit.off(keys.renumber)
jit.off(count_by_walking)
jit.off(new_iterator)

---Finds which of many tables may have changed since the last call, far quicker than by walking them.
---@param list table[]
---@param prints any a `uint64_t[]` with an item for each, from 1, which the calls keep up to date
---@param changed any a `uint32_t[]` as long, which gets their places in the list
---@return integer count
function keys.find_changed(list, prints, changed)
  tray[1] = list
  return C.table_keys_find_changed(prints, #list, changed)
end

jit.off(keys.find_changed)

return keys
