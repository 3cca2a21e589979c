-- `require("utf8")`: Lua 5.3's library, with the same results and errors.
local utf8 = {}

local LAST_CODE_POINT = 0x10FFFF
local SMALLEST = { 0, 0x80, 0x800, 0x10000 } -- by a character's size in bytes

---One character. Lua 5.1's patterns write a zero as `%z`.
utf8.charpattern = "[%z\1-\127\194-\244][\128-\191]*"

---Raises at the line that called the library.
local function bad_argument(position, name, problem, level)
  error(("bad argument #%d to '%s' (%s)"):format(position, name, problem), level or 3)
end

local function text_argument(value, name)
  if type(value) ~= "string" and type(value) ~= "number" then
    bad_argument(1, name, "string expected, got " .. type(value), 4)
  end
  return tostring(value)
end

local function integer_argument(value, position, name)
  local number = tonumber(value)
  if not number then
    bad_argument(position, name, "number expected, got " .. type(value), 4)
  elseif number % 1 ~= 0 then
    bad_argument(position, name, "number has no integer representation", 4)
  end
  return number
end

local function from_start(position, text)
  return position >= 0 and position or math.max(#text + position + 1, 0)
end

local function continues(text, at)
  local byte = text:byte(at)
  return byte ~= nil and byte >= 0x80 and byte < 0xC0
end

---@return integer? code nil if no valid character starts here
---@return integer size
local function decode(text, at)
  local first = text:byte(at)
  if first < 0x80 then
    return first, 1
  elseif first < 0xC0 or first >= 0xF8 then
    return nil, 1
  end
  local size = first >= 0xF0 and 4 or first >= 0xE0 and 3 or 2
  local code = first % 2 ^ (7 - size)
  for place = at + 1, at + size - 1 do
    if not continues(text, place) then
      return nil, 1
    end
    code = code * 64 + text:byte(place) % 64
  end
  return code >= SMALLEST[size] and code <= LAST_CODE_POINT and code or nil, size
end

local function encode(code)
  if code < 0x80 then
    return string.char(code)
  end
  local tail, room = "", 64
  repeat
    tail = string.char(0x80 + code % 64) .. tail
    code, room = math.floor(code / 64), room / 2
  until code < room
  return string.char(256 - 2 * room + code) .. tail
end

---@param ... integer code points
---@return string
function utf8.char(...)
  local codes, parts = { ... }, {}
  for position = 1, select("#", ...) do
    local code = integer_argument(codes[position], position, "char")
    if code < 0 or code > LAST_CODE_POINT then
      bad_argument(position, "char", "value out of range")
    end
    parts[position] = encode(code)
  end
  return table.concat(parts)
end

---The code points of the characters that start from byte i to byte j.
---@param text string
---@param i? integer 1 by default
---@param j? integer i by default
---@return integer ...
function utf8.codepoint(text, i, j)
  text = text_argument(text, "codepoint")
  local at = from_start(integer_argument(i or 1, 2, "codepoint"), text)
  local last = from_start(integer_argument(j or at, 3, "codepoint"), text)
  if at < 1 or last > #text then
    bad_argument(at < 1 and 2 or 3, "codepoint", "out of range")
  end
  local codes = {}
  while at <= last do
    local code, size = decode(text, at)
    codes[#codes + 1] = code or error("invalid UTF-8 code", 2)
    at = at + size
  end
  return unpack(codes)
end

---How many characters start from byte i to byte j; or nil, and where the text is not valid.
---@param text string
---@param i? integer
---@param j? integer
---@return integer? count
---@return integer? position
function utf8.len(text, i, j)
  text = text_argument(text, "len")
  local at = from_start(integer_argument(i or 1, 2, "len"), text)
  local last = from_start(integer_argument(j or -1, 3, "len"), text)
  if at < 1 or at > #text + 1 then
    bad_argument(2, "len", "initial position out of string")
  elseif last > #text then
    bad_argument(3, "len", "final position out of string")
  end
  local count = 0
  while at <= last do
    local code, size = decode(text, at)
    if not code then
      return nil, at
    end
    count, at = count + 1, at + size
  end
  return count
end

local function start_of_neighbour(text, at, step)
  repeat
    at = at + step
  until at == 1 or not continues(text, at)
  return at
end

---Where the nth character starts, counting from byte i. With 0, where the one that holds i does.
---@param text string
---@param n integer
---@param i? integer
---@return integer?
function utf8.offset(text, n, i)
  text, n = text_argument(text, "offset"), integer_argument(n, 2, "offset")
  local at = from_start(integer_argument(i or (n >= 0 and 1 or #text + 1), 3, "offset"), text)
  if at < 1 or at > #text + 1 then
    bad_argument(3, "offset", "position out of range")
  elseif n == 0 then
    return start_of_neighbour(text, at + 1, -1)
  elseif continues(text, at) then
    error("initial position is a continuation byte", 2)
  end
  local step, stop = n > 0 and 1 or -1, n > 0 and #text + 1 or 1
  for _ = 1, n > 0 and n - 1 or -n do
    if at == stop then
      return nil
    end
    at = start_of_neighbour(text, at, step)
  end
  return at
end

local function next_code(text, previous)
  local at = previous < 1 and 1 or start_of_neighbour(text, previous, 1)
  if at > #text then
    return nil
  end
  local code, size = decode(text, at)
  if not code or continues(text, at + size) then
    error("invalid UTF-8 code", 2)
  end
  return at, code
end

---For `for position, code in utf8.codes(text) do`.
---@param text string
---@return fun(text: string, previous: integer): integer?, integer?
---@return string
---@return integer
function utf8.codes(text)
  return next_code, text_argument(text, "codes"), 0
end

return utf8
