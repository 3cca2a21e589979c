-- Loops over short lists and small records, for code that must compile into one straight line.
--
-- A real loop ends the trace of whatever calls it, and then all that the caller has made is really
-- allocated, and every later step is looked up again. These take the first few items with no loop.
local keys = require("retrace.base.keys")
local new_table = require("table.new")

local unrolled = {}

-- This is loaded afresh for each use, so that each has its own traces, and so can have no upvalues.
local function make_walks(visit, sorted_keys)
  local function walk_list(list, a, b, c)
    local count = #list
    local result = count >= 1 and visit(list[1], 1, a, b, c)
      or count >= 2 and visit(list[2], 2, a, b, c)
      or count >= 3 and visit(list[3], 3, a, b, c)
      or count >= 4 and visit(list[4], 4, a, b, c)
    for at = 5, count do
      result = result or visit(list[at], at, a, b, c)
    end
    return result or nil
  end

  local function walk_record(record, a, b, c)
    local names = sorted_keys(record)
    local count = #names
    local result = count >= 1 and visit(names[1], record[names[1]], a, b, c)
      or count >= 2 and visit(names[2], record[names[2]], a, b, c)
      or count >= 3 and visit(names[3], record[names[3]], a, b, c)
      or count >= 4 and visit(names[4], record[names[4]], a, b, c)
      or count >= 5 and visit(names[5], record[names[5]], a, b, c)
      or count >= 6 and visit(names[6], record[names[6]], a, b, c)
    for at = 7, count do
      result = result or visit(names[at], record[names[at]], a, b, c)
    end
    return result or nil
  end

  return walk_list, walk_record
end

local WALKS_CODE = string.dump(make_walks)

---A function that calls `visit` with each item of a list, its place, and its own further arguments.
---It stops at the first result that is neither nil nor false, and returns it.
---@param visit fun(item: any, at: integer, a: any, b: any, c: any): any
---@return fun(list: any[], a?: any, b?: any, c?: any): any
function unrolled.list(visit)
  return (assert(loadstring(WALKS_CODE))(visit))
end

---The same for each key of a table and its value, in the order of `pairs`.
---@param visit fun(key: any, value: any, a: any, b: any, c: any): any
---@return fun(record: table, a?: any, b?: any, c?: any): any
function unrolled.record(visit)
  return (select(2, assert(loadstring(WALKS_CODE))(visit, keys.sorted)))
end

local copy_into = unrolled.record(function(key, value, copy)
  copy[key] = value
end)

---The same as `tables.copy`, for small records.
---@generic T: table
---@param source T
---@param over? table
---@return T
function unrolled.copy(source, over)
  local copy = new_table(0, keys.count(source) + (over and keys.count(over) or 0))
  copy_into(source, copy)
  if over then
    copy_into(over, copy)
  end
  return copy
end

return unrolled
