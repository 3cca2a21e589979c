-- Writes Lua values as JSON. The same value always gives the same text.
local buffer = require("string.buffer")
local ffi = require("ffi")
local json_tables = require("retrace.base.json.tables")
local native = require("retrace.base.native")

native.include("formats/json.h")
local C = native.C

---@class JsonOptions
---@field indent? boolean|string true for two spaces, or the text of one level
---@field spaced? boolean without `indent`: one line, spaced as in `{ "a": [1, 2] }`
---@field ascii? boolean write every other character as an escape
---@field convert? fun(value: any): any a replacement for a table or cdata, or nil to leave it

---@class JsonWriter
---@field out any a string buffer
---@field indent string?
---@field spaced boolean?
---@field comma string
---@field colon string
---@field ascii boolean?
---@field convert (fun(value: any): any)?
---@field open table<any, boolean> the tables being written
---@field path (string|integer)[] the keys that lead to the value being written

local SHORT_ARRAY_WIDTH = 72
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
for code = 0, 31 do
  local character = string.char(code)
  ESCAPES[character] = ESCAPES[character] or ("\\u%04x"):format(code)
end

local digits = ffi.new("char[?]", C.NUMBER_TEXT_SIZE)
local offset = ffi.new("size_t[1]") --[[@as any]]
local Refusal = {}

---@param writer JsonWriter
---@param depth integer
---@param what string
local function refuse(writer, depth, what)
  local steps = {}
  for level = 1, math.min(depth, 12) do
    local step = writer.path[level]
    steps[level] = type(step) == "number" and ("[%s]"):format(step) or "." .. step
  end
  local place = depth > 0 and (" (at %s)"):format((table.concat(steps):gsub("^%.", ""))) or ""
  error(setmetatable({ message = ("JSON cannot hold %s%s"):format(what, place) }, Refusal))
end

---Escapes a run of bytes above ASCII. One that is not UTF-8 becomes a lone low surrogate, which
---the reader turns back: written raw, it would make the whole file look like Windows-1252.
---@param run string
---@param ascii boolean?
---@return string
local function escape_wide(run, ascii)
  local parts = {}
  offset[0] = 0
  while offset[0] < #run do
    local first = tonumber(offset[0]) + 1
    local code = C.text_next(run, #run, offset)
    local character = run:sub(first, tonumber(offset[0]))
    if #character == 1 then
      character = ("\\udc%02x"):format(character:byte())
    elseif ascii and code > 0xffff then
      local high, low = math.floor((code - 0x10000) / 0x400), code % 0x400
      character = ("\\u%04x\\u%04x"):format(0xd800 + high, 0xdc00 + low)
    elseif ascii then
      character = ("\\u%04x"):format(code)
    end
    parts[#parts + 1] = character
  end
  return table.concat(parts)
end

---@param writer JsonWriter
---@param text string
local function write_string(writer, text)
  if text:find('[%z\1-\31"\\\128-\255]') then
    text = text:gsub('[%z\1-\31"\\]', ESCAPES)
    if writer.ascii or C.text_valid_size(text, #text) < #text then
      text = text:gsub("[\128-\255]+", function(run)
        return escape_wide(run, writer.ascii)
      end)
    end
  end
  writer.out:put('"', text, '"')
end

---@param writer JsonWriter
---@param value any
---@return any
local function converted(writer, value)
  local kind = type(value)
  if writer.convert and (kind == "table" or kind == "cdata") then
    local replacement = writer.convert(value)
    if type(replacement) ~= "nil" then
      return replacement
    end
  end
  return value
end

---@param writer JsonWriter
---@param depth integer
local function break_line(writer, depth)
  if writer.indent then
    writer.out:put("\n", writer.indent:rep(depth))
  end
end

---@type fun(writer: JsonWriter, value: any, depth: integer)
local write_value

---Whether the items are scalars that read well on one line. A vec or colour always does.
---@param items any[]
---@return boolean
local function is_short(items)
  local width = 0
  for _, item in ipairs(items) do
    if type(item) == "table" or width > SHORT_ARRAY_WIDTH then
      return false
    end
    width = width + #tostring(item) + 2
  end
  return width <= SHORT_ARRAY_WIDTH or (#items <= 4 and type(items[1]) == "number")
end

---@param writer JsonWriter
---@param array any[]
---@param depth integer
local function write_array(writer, array, depth)
  local items = {}
  for index = 1, #array do
    items[index] = converted(writer, array[index])
  end
  local one_line = not writer.indent or is_short(items)
  writer.out:put("[")
  for index = 1, #items do
    if index > 1 then
      writer.out:put(one_line and writer.comma or ",")
    end
    if not one_line then
      break_line(writer, depth + 1)
    end
    writer.path[depth + 1] = index
    write_value(writer, items[index], depth + 1)
  end
  if not one_line then
    break_line(writer, depth)
  end
  writer.out:put("]")
end

---@param key string|number
---@return string
local function key_text(key)
  return type(key) == "string" and key or ffi.string(digits, C.number_format(key, digits))
end

---Numbers come before strings.
---@param a any
---@param b any
---@return boolean
local function key_before(a, b)
  if type(a) ~= type(b) then
    return type(a) == "number"
  end
  return a < b
end

---The keys in their remembered order, and then the rest, sorted.
---@param writer JsonWriter
---@param object table
---@param depth integer
---@return (string|number)[]
local function keys_of(writer, object, depth)
  local keys, listed, rest = {}, {}, {}
  for _, key in ipairs(json_tables.order(object) or rest) do
    if type(rawget(object, key)) ~= "nil" and not listed[key] then
      keys[#keys + 1], listed[key] = key, true
    end
  end
  for key in next, object do
    if type(key) ~= "string" and type(key) ~= "number" then
      refuse(writer, depth, ("a %s as a key"):format(type(key)))
    elseif type(key) == "number" and type(rawget(object, key_text(key))) ~= "nil" then
      refuse(writer, depth, ('both %s and "%s" as keys'):format(key, key))
    elseif not listed[key] then
      rest[#rest + 1] = key
    end
  end
  table.sort(rest, key_before)
  return table.move(rest, 1, #rest, #keys + 1, keys)
end

---@param writer JsonWriter
---@param object table
---@param depth integer
local function write_object(writer, object, depth)
  local keys = keys_of(writer, object, depth)
  local padding = writer.spaced and #keys > 0 and " " or ""
  writer.out:put("{", padding)
  for index, key in ipairs(keys) do
    if index > 1 then
      writer.out:put(writer.indent and "," or writer.comma)
    end
    break_line(writer, depth + 1)
    write_string(writer, key_text(key))
    writer.out:put(writer.colon)
    writer.path[depth + 1] = key
    write_value(writer, converted(writer, object[key]), depth + 1)
  end
  if #keys > 0 then
    break_line(writer, depth)
  end
  writer.out:put(padding, "}")
end

---@param writer JsonWriter
---@param value table
---@param depth integer
local function write_table(writer, value, depth)
  if writer.open[value] then
    refuse(writer, depth, "a table that contains itself")
  elseif depth >= C.JSON_DEPTH_LIMIT then
    refuse(writer, depth, ("tables nested more than %d deep"):format(C.JSON_DEPTH_LIMIT))
  end
  writer.open[value] = true
  if json_tables.is_array(value) then
    write_array(writer, value, depth)
  else
    write_object(writer, value, depth)
  end
  writer.open[value] = nil
end

function write_value(writer, value, depth)
  local kind = type(value)
  if kind == "number" then
    if value ~= value or math.abs(value) == math.huge then
      refuse(writer, depth, value ~= value and "NaN" or "an infinite number")
    end
    writer.out:putcdata(digits, tonumber(C.number_format(value, digits)))
  elseif kind == "string" then
    write_string(writer, value)
  elseif kind == "table" then
    write_table(writer, value, depth)
  elseif kind == "boolean" then
    writer.out:put(value and "true" or "false")
  elseif kind == "nil" or rawequal(value, json_tables.null) then
    writer.out:put("null")
  else
    refuse(writer, depth, "a " .. kind)
  end
end

---The value as JSON, with no line end after it. Raises at the caller for what JSON cannot hold.
---@param value any
---@param options JsonOptions?
---@return string
local function encode(value, options)
  options = options or {}
  local spaced = options.indent or options.spaced
  ---@type JsonWriter
  local writer = {
    out = buffer.new(),
    indent = options.indent == true and "  " or options.indent --[[@as string]] or nil,
    spaced = options.spaced and not options.indent,
    comma = spaced and ", " or ",",
    colon = spaced and ": " or ":",
    ascii = options.ascii,
    convert = options.convert,
    open = {},
    path = {},
  }
  local written, failure = pcall(write_value, writer, converted(writer, value), 0)
  if written then
    return writer.out:tostring()
  elseif getmetatable(failure) == Refusal then
    error(failure --[[@as table]].message, 2)
  end
  error(failure, 0)
end

return encode
