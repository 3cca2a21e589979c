-- Makes a shader's file fit round the runtime's own declarations. Every line keeps its number.
local shader_source = {}

---@param source string
---@return string source with spaces in place of its comments
local function without_comments(source)
  local parts, at = {}, 1
  local start = source:find("/[/*]")
  while start do
    local is_block = source:sub(start + 1, start + 1) == "*"
    local _, stop = source:find(is_block and "*/" or "\n", start + 2, true)
    if is_block and not stop then
      break -- for the driver to report
    end
    stop = stop or #source
    parts[#parts + 1] = source:sub(at, start - 1) .. source:sub(start, stop):gsub("[^\n]", " ")
    at, start = stop + 1, source:find("/[/*]", stop + 1)
  end
  return table.concat(parts) .. source:sub(at)
end

---The code alone. The runtime supplies the version, and some drivers refuse all but ASCII.
---@param text string
---@return string source
function shader_source.clean(text)
  local source = text:gsub("\r\n?", "\n"):gsub("[%z\128-\255]", " ")
  return (without_comments(source):gsub("#[ \t]*version[^\n]*", ""))
end

---An #extension must come before the runtime's own declarations, with any #if that is round it.
---@param source string from `clean`
---@return string head up to the last of them
---@return string body
function shader_source.split(source)
  local depth, is_unfinished, line_count, head_lines, head_size = 0, false, 0, 0, 0
  for line, after in source:gmatch("([^\n]*)\n?()") do
    local directive = line:match("^%s*#%s*(%a+)") or ""
    depth = depth + (directive:find("^if") and 1 or directive == "endif" and -1 or 0)
    line_count, is_unfinished = line_count + 1, is_unfinished or directive == "extension"
    if is_unfinished and depth == 0 then
      is_unfinished, head_lines, head_size = false, line_count, after - 1
    end
  end
  local head, body = source:sub(1, head_size), source:sub(head_size + 1)
  return "#line 1\n" .. head .. "\n", ("#line %d\n"):format(head_lines + 1) .. body
end

return shader_source
