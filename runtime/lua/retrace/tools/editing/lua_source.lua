-- Reads declarations out of a script's text, without running it: tables lose the order of their keys,
-- and a default has to be found again to be changed.

---@class retrace.Token
---@field text string
---@field from integer its first byte
---@field to integer its last

---One `name = value` in a table constructor.
---@class retrace.SourceField
---@field name string
---@field first integer the value's first token
---@field last integer

local lua_source = {}

-- Blocks nest as brackets do, since a comma inside a function does not end a field.
local DEPTHS = {}
for opener in ("{ ( [ function if do repeat"):gmatch("%S+") do
  DEPTHS[opener] = 1
end
for closer in ("} ) ] end until"):gmatch("%S+") do
  DEPTHS[closer] = -1
end

---@param text string
---@param at integer
---@return integer? last byte of the long bracket that opens here, if one does
local function long_bracket_end(text, at)
  local level = text:match("^%[(=*)%[", at)
  return level and (select(2, text:find("]" .. level .. "]", at, true)) or #text)
end

---@param text string
---@param at integer the opening quote
---@return integer
local function string_end(text, at)
  local stops = "[\\" .. text:sub(at, at) .. "]"
  local found = text:find(stops, at + 1)
  while found and text:sub(found, found) == "\\" do
    found = text:find(stops, found + 2)
  end
  return found or #text
end

---@param text string
---@return retrace.Token[] tokens without the comments
function lua_source.tokens(text)
  local tokens, at = {}, text:find("%S")
  while at do
    local is_comment = text:find("^%-%-", at)
    local to
    if is_comment then
      to = long_bracket_end(text, at + 2) or text:find("\n", at, true) or #text
    elseif text:find("^[\"']", at) then
      to = string_end(text, at)
    else
      to = long_bracket_end(text, at) or select(2, text:find("^[%w_]+", at)) or at
    end
    if not is_comment then
      tokens[#tokens + 1] = { text = text:sub(at, to), from = at, to = to }
    end
    at = text:find("%S", to + 1)
  end
  return tokens
end

---@param tokens retrace.Token[]
---@param at integer
---@return string?
local function text_at(tokens, at)
  return tokens[at] and tokens[at].text
end

---@param tokens retrace.Token[]
---@param first integer
---@param last integer
---@return retrace.SourceField? field nil for an item with no name
local function field_between(tokens, first, last)
  if text_at(tokens, first + 1) == "=" then
    return { name = tokens[first].text, first = first + 2, last = last }
  elseif text_at(tokens, first) == "[" and text_at(tokens, first + 3) == "=" then
    return { name = tokens[first + 1].text:sub(2, -2), first = first + 4, last = last }
  end
  return nil
end

---The named fields of a table constructor: a list in their order, which is also keyed by name.
---@param tokens retrace.Token[]
---@param open integer the token that should be its brace
---@return table<integer|string, retrace.SourceField>
function lua_source.fields(tokens, open)
  local fields, depth, first = {}, 0, open + 1
  for at = open, text_at(tokens, open) == "{" and #tokens or 0 do
    local text = tokens[at].text
    depth = depth + (DEPTHS[text] or 0)
    if depth == 0 or (depth == 1 and (text == "," or text == ";")) then
      local field = first < at and field_between(tokens, first, at - 1)
      if field and field.first <= field.last then
        fields[#fields + 1], fields[field.name] = field, field
      end
      first = at + 1
    end
    if depth == 0 then
      break
    end
  end
  return fields
end

---The fields of the first table that is given to a name, directly or through a variable.
---@param tokens retrace.Token[]
---@param name string such as "properties"
---@return table<integer|string, retrace.SourceField>
function lua_source.table_called(tokens, name)
  local variable
  for at = 1, #tokens - 2 do
    if tokens[at].text == name and tokens[at + 1].text == "=" then
      if tokens[at + 2].text == "{" then
        return lua_source.fields(tokens, at + 2)
      end
      variable = variable or tokens[at + 2].text
    end
  end
  for at = 1, variable and #tokens - 2 or 0 do
    if tokens[at].text == variable and tokens[at + 1].text == "=" then
      return lua_source.fields(tokens, at + 2)
    end
  end
  return {}
end

---What a script's behaviour is for: its `doc`, or else the first sentence of its opening comment.
---@param text string
---@return string?
function lua_source.summary(text)
  local start = select(2, text:find("behaviour%s*%(?%s*{"))
  local tokens = lua_source.tokens(start and text:sub(start) or "")
  local doc = lua_source.fields(tokens, 1).doc
  local quoted = doc and tokens[doc.first].text:match("^[\"'](.*)[\"']$")
  if quoted then
    return (quoted:gsub("\\(.)", "%1"))
  end
  local lines = {}
  for line in text:gmatch("[^\r\n]+") do
    local remark = line:match("^%-%-+%s*([^@%s].*)$")
    if not remark then
      break
    end
    table.insert(lines, remark)
  end
  local opening = table.concat(lines, " ") .. " "
  return lines[1] and (opening:match("^(.-)%. ") or opening:sub(1, -2))
end

return lua_source
