-- How a JSON text is laid out between its values: line ends, indents, commas and comments.
-- Offsets count from 0, as the reader's spans do, and the text is known to be valid.
local json_layout = {}

local SPACE, TAB, LF, CR = 32, 9, 10, 13

---The offset where the spaces and tabs before an offset begin.
---@param text string
---@param offset integer
---@return integer
function json_layout.spaces_before(text, offset)
  while text:byte(offset) == SPACE or text:byte(offset) == TAB do
    offset = offset - 1
  end
  return offset
end

---@param text string
---@param offset integer
---@return integer
function json_layout.spaces_after(text, offset)
  return text:match("^[ \t]*()", offset + 1) - 1
end

---If only an indent comes before the offset on its line: where the line end before that starts.
---@param text string
---@param offset integer
---@return integer?
function json_layout.break_before(text, offset)
  local start = json_layout.spaces_before(text, offset)
  local last = text:byte(start)
  if last == LF and text:byte(start - 1) == CR then
    return start - 2
  end
  return (last == LF or last == CR) and start - 1 or nil
end

---@param text string
---@param offset integer
---@return boolean
function json_layout.ends_line(text, offset)
  return text:find("^[ \t]*[\r\n]", offset + 1) ~= nil
end

---The indent of the line that holds the offset.
---@param text string
---@param offset integer
---@return string
function json_layout.indent_at(text, offset)
  while offset > 0 and text:byte(offset) ~= LF and text:byte(offset) ~= CR do
    offset = offset - 1
  end
  return text:match("^[ \t]*", offset + 1)
end

---The offset past the comments that follow, or the same offset when none does.
---@param text string
---@param offset integer
---@param blanks string a pattern for what may come before each comment
---@return integer
local function skip_comments(text, offset, blanks)
  while true do
    local after = text:match(blanks .. "//[^\r\n]*()", offset + 1)
      or text:match(blanks .. "/%*.-%*/()", offset + 1)
    if not after then
      return offset
    end
    offset = after - 1
  end
end

---The offset past the comments on the rest of this line, which belong to what precedes them.
---@param text string
---@param offset integer
---@return integer
function json_layout.after_remarks(text, offset)
  return skip_comments(text, offset, "^[ \t]*")
end

---The offset of the comma after a value that ends here, if it has one.
---@param text string
---@param offset integer
---@return integer?
function json_layout.comma_after(text, offset)
  local comma = text:match("^%s*(),", skip_comments(text, offset, "^%s*") + 1)
  return comma and comma - 1
end

---@class JsonStyle
---@field line_end string
---@field indent string one level
---@field compact boolean whether the file does without spaces and line breaks
---@field ascii? boolean whether other characters are to be escaped

---@param text string
---@return JsonStyle
function json_layout.style(text)
  return {
    line_end = text:match("\r?\n") or text:match("\r") or "\n",
    indent = text:match('[\r\n]([ \t]+)["{%[]') or "  ",
    compact = not text:find('":%s') and text:find('":%S') ~= nil and not text:find("[\r\n]%s*%S"),
  }
end

return json_layout
