-- Plain data: booleans, numbers, text, vecs, colours, objects, and tables of these.
-- It is what files and tweaks can say, and is copied and compared by value. Anything else is kept by
-- reference.
local apart = require("retrace.base.apart")
local color = require("retrace.base.color")
local json = require("retrace.base.json")
local keys = require("retrace.base.keys")
local numbers = require("retrace.base.numbers")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")
local values = require("retrace.core.schema.values")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local plain = {}

plain.MAX_DEPTH = 64

-- A table of up to this many values, none of them a table, is dealt with in compiled code.
local MOST_IN_FLAT = 6

local holds_reference = unrolled.record(function(_, item)
  local kind = type(item)
  return kind ~= "number" and kind ~= "string" and kind ~= "boolean" and not vec.is(item)
end)

local copy_flat = unrolled.record(function(key, item, copy)
  copy[key] = item
end)

---@param value table
---@return boolean
local function is_small_and_flat(value)
  return keys.count(value) <= MOST_IN_FLAT and not holds_reference(value)
end

---Whether the value is a table whose contents are data, rather than an opaque reference.
---@param value any
---@return boolean
function plain.is_table(value)
  return type(value) == "table" and (getmetatable(value) == nil or color.is(value))
end

---Why the value cannot be a property or an argument that is kept, or nil if it can.
---@param value any
---@param depth? integer
---@return string?
function plain.problem(value, depth)
  local kind = type(value)
  if kind == "nil" or kind == "boolean" or kind == "number" or kind == "string" then
    return nil
  elseif vec.is(value) or store.is_object(value) or value == json.null then
    return nil
  elseif kind == "table" and not plain.is_table(value) then
    return nil -- an instance, a class or a component, which is kept by reference
  elseif kind ~= "table" then
    return "expected plain data (numbers, text, booleans, vecs, objects and tables of them), got "
      .. wording.show(value)
  elseif (depth or 0) >= plain.MAX_DEPTH then
    return ("the table contains itself, or is more than %d levels deep"):format(plain.MAX_DEPTH)
  elseif is_small_and_flat(value) then
    return nil
  end
  for _, item in next, value do
    local problem = plain.problem(item, (depth or 0) + 1)
    if problem then
      return problem
    end
  end
  return nil
end

---A deep copy. A table that holds other tables is copied once, however often it appears, so a cycle
---stays one. Any other is copied each time. `values.clone` keeps all that is shared.
---@generic T
---@param value T
---@param copies? table
---@return T
function plain.copy(value, copies)
  if not plain.is_table(value) then
    return value
  elseif color.is(value) then
    return color.new(value[1], value[2], value[3], value[4])
  elseif copies and copies[value] then
    return copies[value]
  end
  local copy = {}
  if is_small_and_flat(value) then
    copy_flat(value, copy)
    return copy
  end
  for key, item in next, value do
    if type(item) == "table" then
      copies = copies or {}
      copies[value] = copy
      copy[key] = plain.copy(item, copies)
    else
      copy[key] = item
    end
  end
  return copy
end

---Whether two values are equal, or nil if that depends on what two tables hold.
---@param a any
---@param b any
---@return boolean?
local function equal_at_a_glance(a, b)
  if rawequal(a, b) then
    return true
  elseif type(a) ~= type(b) then
    return false
  elseif not (plain.is_table(a) and plain.is_table(b)) then
    return a == b or (a ~= a and b ~= b)
  elseif color.is(a) and color.is(b) then
    return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
  end
  return nil
end

---@param a table
---@param b table
---@param compared? table
---@return boolean
local function hold_the_same(a, b, compared)
  if compared and compared[a] == b then
    return true
  end
  for key, item in next, a do
    local is_equal = equal_at_a_glance(item, rawget(b, key))
    if is_equal == nil then
      compared = compared or {}
      compared[a] = b
      is_equal = hold_the_same(item, rawget(b, key), compared)
    end
    if not is_equal then
      return false
    end
  end
  for key in next, b do
    if rawequal(rawget(a, key), nil) then
      return false
    end
  end
  return true
end

---Deep equality, in which NaN equals itself.
---@param a any
---@param b any
---@return boolean
function plain.equal(a, b)
  local is_equal = equal_at_a_glance(a, b)
  if is_equal == nil then
    -- A walk cannot be compiled, and would in the end keep every caller from being compiled too.
    return (apart(hold_the_same, a, b))
  end
  return is_equal
end

---@param number number
---@return any
local function number_to_json(number)
  if numbers.is_finite(number) then
    return number
  end
  return json.null
end

---@param object retrace.Object
---@return string|false name false if it has none, or has been destroyed
local function living_name(object)
  return store.is_alive(object) and store.names[object.slot]
end

---@param key any
---@param place integer among the keys of its table
---@return string
local function key_to_json(key, place)
  if store.is_object(key) then
    return living_name(key) or ("#%d"):format(key.spawn_number)
  elseif type(key) == "table" or type(key) == "function" then
    return ("%s %d"):format(type(key), place) -- its address differs from one run to the next
  end
  return tostring(key)
end

---@class retrace.JsonWalk
---@field inside table<table, true?> the tables that are being converted
---@field has_cycle boolean

---@param source table
---@param walk retrace.JsonWalk
---@param depth integer
---@return any
local function table_to_json(source, walk, depth)
  if walk.inside[source] or depth >= plain.MAX_DEPTH then
    walk.has_cycle = true
    return json.null
  end
  walk.inside[source] = true
  local is_list = tables.is_list(source) and (#source > 0 or json.is_array(source))
  local result = is_list and {} or json.object({})
  local place = 0
  for key, item in pairs(source) do
    place = place + 1
    local json_key = is_list and key or key_to_json(key, place)
    if values.has_contents(item) then
      result[json_key] = table_to_json(item, walk, depth + 1)
    else
      result[json_key] = plain.to_json(item)
    end
  end
  -- Once there is a cycle each table is shown only once, or a graph would be shown by every route.
  if not walk.has_cycle then
    walk.inside[source] = nil
  end
  return result
end

---The value as JSON output shows it: a vec as [x, y, z], an object as its name, and what JSON cannot
---hold as null.
---@param value any
---@return any
function plain.to_json(value)
  local kind = type(value)
  if kind == "number" then
    return number_to_json(value)
  elseif kind == "string" or kind == "boolean" then
    return value
  elseif vec.is(value) then
    return { number_to_json(value.x), number_to_json(value.y), number_to_json(value.z) }
  elseif store.is_object(value) then
    return living_name(value) or json.null
  elseif values.has_contents(value) then
    return table_to_json(value, { inside = {}, has_cycle = false }, 0)
  end
  return json.null
end

return plain
