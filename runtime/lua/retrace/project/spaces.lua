-- Turns Unicode's other spaces in a script's code into plain ones. LuaJIT takes them for letters, so
-- a line that a Japanese input method has indented with U+3000 would set another variable.
local literals = require("retrace.project.literals")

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

---Strings and comments are left as they are.
---@param text string a script, in UTF-8
---@return string
function spaces.plain(text)
  if not text:find("[\194\226\227\239]") or with_plain_spaces(text) == text then
    return text
  end
  local parts, done = {}, 0
  for first, last in literals.each(text) do
    parts[#parts + 1] = with_plain_spaces(text:sub(done + 1, first - 1)) .. text:sub(first, last)
    done = last
  end
  return table.concat(parts) .. with_plain_spaces(text:sub(done + 1))
end

return spaces
