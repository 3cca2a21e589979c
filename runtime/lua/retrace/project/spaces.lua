-- Turns Unicode's other spaces in a script's code into plain ones. LuaJIT takes them for letters, so
-- a line that a Japanese input method has indented with U+3000 would set another variable.
local spaces = {}

-- U+3000, the no-break U+00A0, U+2000 to U+200B, U+202F, U+205F, U+2060 and a stray byte order mark.
local ODD_SPACES = {
  "\227\128\128",
  "\194\160",
  "\226\128[\128-\139\175]",
  "\226\129[\159\160]",
  "\239\187\191",
}

---@param code string
---@return string
local function with_plain_spaces(code)
  for _, pattern in ipairs(ODD_SPACES) do
    code = code:gsub(pattern, " ")
  end
  return code
end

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

---Strings and comments are left as they are.
---@param text string a script, in UTF-8
---@return string
function spaces.plain(text)
  if not text:find("[\194\226\227\239]") or with_plain_spaces(text) == text then
    return text
  end
  local parts, done, at = {}, 0, text:find("[-[\"']")
  while at do
    local last = end_of_literal(text, at)
    if last then
      parts[#parts + 1] = with_plain_spaces(text:sub(done + 1, at - 1)) .. text:sub(at, last)
      done = last
    end
    at = text:find("[-[\"']", (last or at) + 1)
  end
  return table.concat(parts) .. with_plain_spaces(text:sub(done + 1))
end

return spaces
