-- Plain data to JSON and back, with nothing lost.
--
-- What JSON lacks is an object with one key that starts with `$`: {"$vec": [1, 2, 0]},
-- {"$color": [...]}, {"$object": KEY}, {"$number": "inf"}, and {"$pairs": [[key, value], ...]} for a
-- table that is neither a list nor keyed by ordinary text.
local color = require("retrace.base.color")
local json = require("retrace.base.json")
local numbers = require("retrace.base.numbers")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

local codec = {}

-- A level of `$pairs` takes three in the file, and the JSON reader stops at 200.
local MAX_DEPTH = 60
local UNUSUAL_NUMBERS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 }

---@param value table
---@return boolean
local function has_ordinary_keys(value)
  for key in next, value do
    if type(key) ~= "string" or key:sub(1, 1) == "$" then
      return false
    end
  end
  return true
end

---@param value table
---@param keys table<retrace.Object, string>
---@param depth integer
---@return table
local function encode_table(value, keys, depth)
  if depth > MAX_DEPTH then
    raise("save: a table contains itself, or is more than %d levels deep", MAX_DEPTH)
  end
  local is_simple, result = tables.is_list(value) or has_ordinary_keys(value), {}
  for key, item in pairs(value) do
    if is_simple then
      result[key] = codec.encode(item, keys, depth + 1)
    else
      result[#result + 1] =
        { codec.encode(key, keys, depth + 1), codec.encode(item, keys, depth + 1) }
    end
  end
  return is_simple and result or { ["$pairs"] = result }
end

---What is not plain data, such as a function, becomes null; so does an object that has no key.
---@param value any
---@param keys table<retrace.Object, string>
---@param depth? integer
---@return any
function codec.encode(value, keys, depth)
  local kind = type(value)
  if kind == "number" and not numbers.is_finite(value) then
    return { ["$number"] = tostring(value) }
  elseif kind == "number" or kind == "string" or kind == "boolean" then
    return value
  elseif vec.is(value) then
    return { ["$vec"] = encode_table({ value:unpack() }, keys, 0) }
  elseif color.is(value) then
    return { ["$color"] = { unpack(value) } }
  elseif store.is_object(value) then
    return keys[value] and { ["$object"] = keys[value] } or json.null
  elseif plain.is_table(value) then
    return encode_table(value, keys, depth or 1)
  end
  return json.null
end

---@param list any
---@param objects table<string, retrace.Object>
---@return table
local function decode_pairs(list, objects)
  local result = {}
  for _, pair in ipairs(type(list) == "table" and list or {}) do
    if type(pair) == "table" then
      local key = codec.decode(pair[1], objects)
      if key ~= nil and key == key then -- neither nil nor NaN can be a key
        result[key] = codec.decode(pair[2], objects)
      end
    end
  end
  return result
end

---It takes any JSON at all: what makes no sense becomes nil.
---@param value any
---@param objects table<string, retrace.Object>
---@return any
function codec.decode(value, objects)
  if rawequal(value, json.null) then
    return nil
  elseif type(value) ~= "table" then
    return value
  elseif value["$number"] then
    return UNUSUAL_NUMBERS[value["$number"]]
  elseif value["$vec"] then
    return vec.convert(codec.decode(value["$vec"], objects))
  elseif value["$color"] then
    return color.convert(value["$color"])
  elseif value["$object"] then
    return objects[value["$object"]]
  elseif value["$pairs"] then
    return decode_pairs(value["$pairs"], objects)
  end
  local result = {}
  for key, item in next, value do
    result[key] = codec.decode(item, objects)
  end
  return result
end

return codec
