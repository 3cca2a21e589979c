-- Finds a script's strings and comments.
local literals = {}

---@param text string
---@param at integer where the opening quote is
---@return integer last
local function end_of_quoted(text, at)
  local quote = text:sub(at, at)
  local found = text:find("[\\" .. quote .. "]", at + 1)
  while found and text:sub(found, found) ~= quote do
    found = text:find("[\\" .. quote .. "]", found + 2)
  end
  return found or #text
end

---Where the string or comment that starts here ends; nil if none starts.
---@param text string
---@param at integer
---@return integer? last
local function end_of_literal(text, at)
  local level = text:match("^%[(=*)%[", at) or text:match("^%-%-%[(=*)%[", at)
  if level then
    return select(2, text:find("]" .. level .. "]", at, true)) or #text
  elseif text:find("^%-%-", at) then
    return text:find("[\r\n]", at) or #text
  end
  return text:find("^[\"']", at) and end_of_quoted(text, at) or nil
end

---@param text string
---@return fun(): integer?, integer? next the first and last byte of each, with its quotes or dashes
function literals.each(text)
  local done = 0
  return function()
    local first = text:find("[-[\"']", done + 1)
    while first do
      local last = end_of_literal(text, first)
      if last then
        done = last
        return first, last
      end
      first = text:find("[-[\"']", first + 1)
    end
    return nil
  end
end

return literals
