-- Works out which objects of an edited scene are which objects of the running one.
--
-- Objects have no ids in the file. They are paired by name; among those of one name, by what is
-- written for them, and failing that by order.
local plain = require("retrace.core.schema.plain")
local tables = require("retrace.base.tables")

local matching = {}

-- Comparing each with each is left out beyond this many pairs.
local MOST_COMPARISONS = 250000

-- Stands for the name of an object that has none.
local NO_NAME = true

---@param a retrace.Description
---@param b retrace.Description
---@return boolean
local function is_unedited(a, b)
  a, b = a.written or a, b.written or b
  return a.prefab == b.prefab
    and plain.equal(a.fields, b.fields)
    and plain.equal(a.components, b.components)
end

---@param a retrace.Description
---@param b retrace.Description
---@return boolean
local function is_renamed(a, b)
  local renamed = tables.copy(a.fields)
  renamed.name = b.fields.name
  return plain.equal(renamed, b.fields) and plain.equal(a.components, b.components)
end

---@return true
local function always()
  return true
end

---@class retrace.Pool
---@field old retrace.Entry[] not paired yet
---@field new integer[] places in the new list that are not paired yet

---Pairs each new object with the first old one that passes the test, and leaves the rest in the pool.
---@param pool retrace.Pool
---@param bases retrace.Description[]
---@param paired table<integer, retrace.Entry>
---@param test fun(old: retrace.Description, new: retrace.Description): boolean
local function pair_where(pool, bases, paired, test)
  local taken, left = {}, { old = {}, new = {} }
  local first_free = 1
  local reach = math.max(2, MOST_COMPARISONS / math.max(1, #pool.new))
  for _, place in ipairs(pool.new) do
    for at = first_free, math.min(#pool.old, first_free + reach) do
      if not taken[at] and test(pool.old[at].base, bases[place]) then
        paired[place], taken[at] = pool.old[at], true
        if #pool.old > reach then
          first_free = at -- in a long list, the search moves along with its matches
        end
        break
      end
    end
    while taken[first_free] do
      first_free = first_free + 1
    end
    if not paired[place] then
      table.insert(left.new, place)
    end
  end
  for at, entry in ipairs(pool.old) do
    if not taken[at] then
      table.insert(left.old, entry)
    end
  end
  pool.old, pool.new = left.old, left.new
end

---@param entries retrace.Entry[]
---@param bases retrace.Description[]
---@return table<integer, retrace.Entry> paired the entry for each place in `bases` that has one
---@return retrace.Entry[] dropped
function matching.pair(entries, bases)
  ---@type table<any, retrace.Pool> by name
  local pools = {}
  local paired = {}
  local function pool_for(base)
    local name = base.fields.name or NO_NAME
    if not pools[name] then
      pools[name] = { old = {}, new = {} }
    end
    return pools[name]
  end
  for _, entry in ipairs(entries) do
    table.insert(pool_for(entry.base).old, entry)
  end
  for place, base in ipairs(bases) do
    table.insert(pool_for(base).new, place)
  end
  local rest = { old = {}, new = {} }
  for _, pool in pairs(pools) do
    pair_where(pool, bases, paired, is_unedited)
    pair_where(pool, bases, paired, always)
    tables.append(rest.old, pool.old)
    tables.append(rest.new, pool.new)
  end
  pair_where(rest, bases, paired, is_renamed)
  return paired, rest.old
end

return matching
