-- Finds the few instances of a behaviour that have changed, in one pass over them all. Comparing a
-- column at a time fetches every instance from memory once for each field.
local native = require("retrace.base.native")
local store = require("retrace.core.store")

---Takes the pool, the known instances, their columns by name, a list to fill with rows, and a limit.
---Returns how many rows, or nil if they are over the limit or the instances are not the known ones.
---@alias retrace.RowFinder fun(pool: table, known: table, columns: table, rows: table, most: number): integer?

local SOURCE = [=[
local store, TIMELESS, band, rawget, rawequal = ...
return function(pool, known, columns, rows, most)
  local instances, slots, flags, row, count = pool.instances, pool.slots, store.flags, 0, 0
  %s
  for at = 1, #slots do
    if band(flags[slots[at]], TIMELESS) == 0 then
      local instance = instances[at]
      row = row + 1
      if not rawequal(instance, known[row]) or count > most then
        return nil
      elseif not (%s) then
        count = count + 1
        rows[count] = row
      end
    end
  end
  return row == #known and count or nil
end]=]

-- A trace has room for about so many fields.
local MOST_FIELDS = 40

local function give_up()
  return nil
end

---@param described retrace.Schema
---@return retrace.RowFinder
return function(described)
  if #described.fields > MOST_FIELDS then
    return give_up
  end
  local locals, tests = {}, {}
  for at, field in ipairs(described.fields) do
    locals[at] = ("local column%d = columns[%q]"):format(at, field.name)
    tests[at] = ("rawequal(rawget(instance, %q), column%d[row])"):format(field.name, at)
  end
  local source = SOURCE:format(table.concat(locals, "\n"), table.concat(tests, " and "))
  local chunk = assert(loadstring(source, "@retrace/changed_rows"))
  return chunk(store, native.C.OBJECT_IGNORES_REWIND, bit.band, rawget, rawequal)
end
