-- A JSON file cut up at the items of one array, so that many of those can be edited without parsing
-- the whole file for each. An edit is made in a window: a small array of the item and its neighbours,
-- laid out just as they are in the file.
local ffi = require("ffi")
local json_document = require("retrace.base.json.document")
local layout = require("retrace.base.json.layout")
local native = require("retrace.base.native")

local C = native.C

---@class JsonLongList
---@field path JsonPath the array's
---@field style JsonStyle the whole file's
---@field encoding integer
---@field head string up to and with the opening bracket
---@field pieces string[] each item with the gap before it; and then the rest, to the closing bracket
---@field tail string
local LongList = {}
LongList.__index = LongList

---@class JsonWindow
---@field text string
---@field path JsonPath where it has what was asked for
---@field first integer its first piece
---@field last integer

-- Text of up to this many bytes is quick enough to parse for each edit.
local SHORT = 4096

---@param text string
---@param array any a JsonValue pointer
---@return string[] pieces
local function cut(text, array)
  local pieces, item, from = {}, array + 1, array.start + 1
  for index = 1, array.size do
    pieces[index], from = text:sub(from + 1, item["end"]), item["end"]
    item = item + item.extent
  end
  table.insert(pieces, text:sub(from + 1, array["end"]))
  return pieces
end

---The outermost array in which a path leads to a short item, or to a new one.
---@param document any
---@param path JsonPath
---@return JsonPath? array_path
---@return any array
local function array_on(document, path)
  for depth = 1, #path do
    local item, steps, parent = json_document.follow(document, { unpack(path, 1, depth) })
    local array = steps == depth and parent or item
    local is_short = steps < depth or item["end"] - item.start <= SHORT
    if steps >= depth - 1 and array.type == C.JSON_ARRAY and is_short then
      return { unpack(path, 1, depth - 1) }, array
    end
  end
  return nil
end

---@param bytes string the whole file
---@param path JsonPath what is to be edited first
---@return JsonLongList? list nil if there is nothing to gain
function LongList.open(bytes, path)
  local document = #bytes > SHORT and json_document.parse(bytes)
  if not document then
    return nil
  end
  local array_path, array = array_on(document, path)
  local list
  if array_path then
    local text = ffi.string(document.text.data, document.text.size)
    list = setmetatable({
      path = array_path,
      style = json_document.style(document, text),
      encoding = document.encoding,
      head = text:sub(1, array.start + 1),
      pieces = cut(text, array),
      tail = text:sub(array["end"] + 1),
    }, LongList)
  end
  json_document.free(document)
  return list
end

---The indent of the line on which a piece begins.
---@private
---@param index integer
---@return string
function LongList:indent_at(index)
  local from = index - 1
  while from > 0 and not self.pieces[from]:find("[\r\n]") do
    from = from - 1
  end
  local text = self.pieces[from] or self.head
  return layout.indent_at(text, #text)
end

---@param path JsonPath in the whole file
---@return JsonWindow? window nil unless the path leads to a short item of this array, or a new one
function LongList:window(path)
  local depth = #self.path + 1
  for at, step in ipairs(self.path) do
    if path[at] ~= step then
      return nil
    end
  end
  local index = path[depth] --[[@as integer]]
  if not self.pieces[index] or #self.pieces[index] > SHORT then
    return nil
  end
  local first, last = math.max(1, index - 1), math.min(#self.pieces, index + 1)
  -- A 0 takes the place of the items that are left out at either end.
  local skipped = first > 1 and 1 or 0
  local prefix = self:indent_at(first) .. "[" .. ("0"):rep(skipped)
  local suffix = last < #self.pieces and ",0]" or ""
  return {
    text = prefix .. table.concat(self.pieces, "", first, last) .. suffix,
    path = { skipped + index - first + 1, unpack(path, depth + 1) },
    first = first,
    last = last,
  }
end

---Takes in what an edit has made of the latest window, with at most one item more or less.
---@param window JsonWindow
---@param text string
function LongList:replace(window, text)
  local document = assert(json_document.parse(text))
  local pieces = cut(text, document.root)
  json_document.free(document)
  -- Without the pieces that only stand for others.
  local from = window.first > 1 and 2 or 1
  local to = window.last < #self.pieces and #pieces - 2 or #pieces
  local old_count, count = window.last - window.first + 1, to - from + 1
  if count > old_count then
    table.insert(self.pieces, window.last, "")
  elseif count < old_count then
    table.remove(self.pieces, window.last)
  end
  table.move(pieces, from, to, window.first, self.pieces)
end

---The whole file, in its own encoding.
---@return string? bytes
---@return string? message
function LongList:bytes()
  return json_document.encode(self.head .. table.concat(self.pieces) .. self.tail, self.encoding)
end

return LongList
