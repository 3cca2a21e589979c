-- The C reader's parsed document, for the modules that decode, locate and edit JSON.
local ffi = require("ffi")
local layout = require("retrace.base.json.layout")
local native = require("retrace.base.native")

native.include("formats/json.h")
local C = native.C

---@alias JsonPath (string|integer)[] keys and 1-based indices, from the root down

local json_document = {}

local place = native.new("TextPlace")

---Parses a file's bytes. Pointers into the document are valid until `free`.
---@param bytes string
---@return any document a JsonDocument pointer, or nil
---@return string? message
---@return integer? line
---@return integer? column
function json_document.parse(bytes)
  local document = C.json_parse(bytes, #bytes, place, native.error)
  if document == nil then
    return nil, native.error_message(), place.line, place.column
  end
  return ffi.gc(document, C.json_free)
end

---Frees a document now: the collector cannot see how large it is.
---@param document any
function json_document.free(document)
  C.json_free(ffi.gc(document, nil))
end

---How new text is to be written in a document.
---@param document any
---@param text string its own, decoded
---@return JsonStyle
function json_document.style(document, text)
  local style = layout.style(text)
  style.ascii = document.encoding == C.TEXT_WINDOWS_1252
  return style
end

---@param text string
---@param encoding integer a document's
---@return string? bytes
---@return string? message
function json_document.encode(text, encoding)
  local bytes = native.new("Bytes")
  if not C.text_encode(text, #text, encoding, bytes, native.error) then
    return nil, native.error_message()
  end
  return native.take_string(bytes.data, bytes.size)
end

---Whether the root is an object with this key.
---@param document any
---@param key string
---@return boolean
function json_document.has(document, key)
  return C.json_get(document.root, key) ~= nil
end

---@param container any a JsonValue pointer
---@param step string|integer
---@return any item nil when there is none; of a repeated key, the last
local function child(container, step)
  local by_key = type(step) == "string"
  if container.type ~= (by_key and C.JSON_OBJECT or C.JSON_ARRAY) then
    return nil
  end
  local item, found = container + 1, nil
  for index = 1, container.size do
    if step == index then
      return item
    elseif by_key and step == ffi.string(item.key, item.key_size) then
      found = item
    end
    item = item + item.extent
  end
  return found
end

---Follows a path as far as it exists.
---@param document any
---@param path JsonPath
---@return any value the deepest value reached
---@return integer steps how many steps led there
---@return any parent the container of that value; nil for the root
function json_document.follow(document, path)
  local value, parent = document.root, nil
  for index, step in ipairs(path) do
    local item = child(value, step)
    if not item then
      return value, index - 1, parent
    end
    value, parent = item, value
  end
  return value, #path, parent
end

---@param document any
---@param value any
---@return integer line
---@return integer column
function json_document.place(document, value)
  C.json_place(document, value, place)
  return place.line, place.column
end

return json_document
