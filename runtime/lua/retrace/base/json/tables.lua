-- What JSON has and Lua's tables lack: null, the kind of an empty table, and an order for keys.
-- It is all kept in weak tables, so that the data itself stays plain.
local json_tables = {}

---The reader makes an "empty object", which is an object while it is empty; after that its keys decide.
---@type table<table, "array"|"object"|"empty object">
local kinds = setmetatable({}, { __mode = "k" })
---@type table<table, string[]>
local orders = setmetatable({}, { __mode = "k" })

---For the reader and the writer.
json_tables.kinds, json_tables.orders = kinds, orders

---JSON's null, which unlike nil can sit in a table.
json_tables.null = newproxy(true)
getmetatable(json_tables.null).__tostring = function()
  return "null"
end

---Marks a table as an array.
---@generic T: table
---@param value T
---@return T
function json_tables.array(value)
  kinds[value] = "array"
  return value
end

---Marks a table as an object, whatever its keys.
---@generic T: table
---@param value T
---@return T
function json_tables.object(value)
  kinds[value] = "object"
  return value
end

---Makes a table an object that is encoded with these keys first, and any others after them.
---@generic T: table
---@param value T
---@param keys string[] may name keys that the table lacks, and may be shared
---@return T
function json_tables.ordered(value, keys)
  orders[value] = keys
  return value
end

---@param value table
---@return string[]?
function json_tables.order(value)
  return orders[value]
end

---Whether a value is a table with just the keys 1 to n, and no mark of an object.
---An empty table with no mark counts as an array.
---@param value any
---@return boolean
function json_tables.is_array(value)
  if type(value) ~= "table" then
    return false
  end
  local length, count = #value, 0
  for key in next, value do
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then
      return false
    end
    count = count + 1
  end
  local kind = kinds[value]
  if kind == "object" or orders[value] or (count == 0 and kind == "empty object") then
    return false
  end
  return count == length
end

return json_tables
