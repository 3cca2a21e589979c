-- JSON to and from plain Lua data. The reader is C's; see formats/json.h for the dialect.
local ffi = require("ffi")
local json_document = require("retrace.base.json.document")
local json_tables = require("retrace.base.json.tables")
local native = require("retrace.base.native")
local new_table = require("table.new")

native.include("formats/json.h")
local C = native.C

local json = {
  null = json_tables.null,
  array = json_tables.array,
  object = json_tables.object,
  ordered = json_tables.ordered,
  is_array = json_tables.is_array,
  encode = require("retrace.base.json.encode"),
}

local NUMBER, STRING, ARRAY, OBJECT = C.JSON_NUMBER, C.JSON_STRING, C.JSON_ARRAY, C.JSON_OBJECT

---One C value in Lua; a container comes back empty.
---@param value any
---@return any
local function shallow(value)
  local kind = tonumber(value.type)
  if kind == NUMBER then
    return value.number
  elseif kind == STRING then
    return ffi.string(value.string, value.size)
  elseif kind == ARRAY then
    return value.size == 0 and json.array({}) or new_table(value.size, 0)
  elseif kind == OBJECT then
    return value.size == 0 and json_tables.empty_object() or new_table(0, value.size)
  elseif kind == C.JSON_NULL then
    return json.null
  end
  return kind == C.JSON_TRUE
end

---One flat loop with a stack of its own, because the JIT compiles that and not recursion.
---@param values any the document's values, the root first
---@return any
local function build(values)
  local root = shallow(values[0])
  local containers, ends, depth = { root }, { values[0].extent }, 1
  for index = 1, values[0].extent - 1 do
    while index == ends[depth] do
      depth = depth - 1
    end
    local value, container = values[index], containers[depth]
    local item = shallow(value)
    if value.key_start == value.start then
      container[#container + 1] = item
    else
      container[ffi.string(value.key, value.key_size)] = item
    end
    if value.extent > 1 then
      depth = depth + 1
      containers[depth], ends[depth] = item, index + value.extent
    end
  end
  return root
end

---Reads JSON in any encoding. A valid file may hold `false`, so compare the result with nil.
---@param bytes string
---@return any value nil on failure
---@return string? message without the place
---@return integer? line
---@return integer? column
function json.decode(bytes)
  local document, message, line, column = json_document.parse(bytes)
  if not document then
    return nil, message, line, column
  end
  local value = build(document.root)
  json_document.free(document)
  return value
end

---A digest of the values in a file, whatever its layout, but for one key of its root.
---@param bytes string
---@param left_out string
---@return string? digest 16 hexadecimal digits; nil if the file is not JSON
---@return any value what that key has, unless it is an array or object
function json.digest(bytes, left_out)
  local document = json_document.parse(bytes)
  if not document then
    return nil
  end
  local member = C.json_get(document.root, left_out)
  local digest, value = C.json_digest(document.root, member), member ~= nil and shallow(member)
  json_document.free(document)
  return bit.tohex(digest, 16), value or nil
end

---Where the deepest existing part of a path is written: at its key, if it has one.
---@param bytes string
---@param path JsonPath
---@return integer line
---@return integer column
function json.locate(bytes, path)
  local document, _, line, column = json_document.parse(bytes)
  if document then
    line, column = json_document.place(document, (json_document.follow(document, path)))
    json_document.free(document)
  end
  return line or 1, column or 1
end

---The shortest decimal that reads back as the same float32.
---@param number number
---@return number
function json.float32(number)
  return C.number_shorten_float(number)
end

return json
