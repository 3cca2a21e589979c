-- JSON to and from plain Lua data. The reader is C's; see formats/json.h for the dialect.
local ffi = require("ffi")
local json_document = require("retrace.base.json.document")
local json_tables = require("retrace.base.json.tables")
local native = require("retrace.base.native")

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

---Takes the bytes, null, the table of kinds, and a key to leave out of a digest if one is wanted.
---@type fun(...): any, string?, integer?, integer?
local read = require("json_read")
package.loaded.json_read = nil

---Reads JSON in any encoding. A valid file may hold `false`, so compare the result with nil.
---@param bytes string
---@return any value nil on failure
---@return string? message without the place
---@return integer? line
---@return integer? column
function json.decode(bytes)
  return read(bytes, json.null, json_tables.kinds)
end

---The same, with a digest of the values that their layout does not change.
---@param bytes string
---@param left_out string a key of the root that the digest passes over
---@return any value nil on failure
---@return string? digest 16 hexadecimal digits, or else the message
---@return integer? line
---@return integer? column
function json.decode_digested(bytes, left_out)
  return read(bytes, json.null, json_tables.kinds, left_out)
end

---Whether a key of the root holds the digest of the rest. It is quicker than decoding.
---@param bytes string
---@param key string
---@return boolean
function json.has_own_digest(bytes, key)
  local document = json_document.parse(bytes)
  if not document then
    return false
  end
  local member = C.json_get(document.root, key)
  local is_right = member ~= nil
    and member.type == C.JSON_STRING
    and ffi.string(member.string, member.size)
      == bit.tohex(C.json_digest(document.root, member), 16)
  json_document.free(document)
  return is_right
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
