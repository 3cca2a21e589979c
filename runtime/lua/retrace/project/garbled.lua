-- Warns of text that keeps its bytes because their encoding is not known, and so would be drawn as
-- question marks. It is no error, since a script may want the bytes themselves.
local literals = require("retrace.project.literals")
local log = require("retrace.base.log")
local native = require("retrace.base.native")

native.include("base/text.h")
local C = native.C

local garbled = {}

local place = native.new("TextPlace")

---@param text string
---@return integer? offset of the first byte that is not UTF-8, from 0
local function first_bad_byte(text)
  local valid = tonumber(C.text_valid_size(text, #text))
  return valid < #text and valid or nil
end

---@param file string
---@param text string
---@param offset integer
local function warn(file, text, offset)
  C.text_place(text, #text, offset, place)
  local message = "%s:%d:%d: this text is not UTF-8, so it will be garbled; save the file as UTF-8"
  log.warn(message:format(file, place.line, place.column))
end

---A file with a zero byte in it is not text.
---@param file string
---@param text string as `files.read_text` gives it
function garbled.check_text(file, text)
  local offset = first_bad_byte(text)
  if offset and not text:find("\0", 1, true) then
    warn(file, text, offset)
  end
end

---Only a script's strings matter.
---@param file string
---@param text string as `files.read_text` gives it
function garbled.check_script(file, text)
  if not first_bad_byte(text) then
    return
  end
  for first, last in literals.each(text) do
    local offset = text:sub(first, first) ~= "-" and first_bad_byte(text:sub(first, last))
    if offset then
      return warn(file, text, first - 1 + offset)
    end
  end
end

return garbled
