-- The public API as definition files for lua-language-server: annotations, with no code.
local annotations = require("retrace.tools.reference.annotations")

---@param lines string[]
---@param text string prose, perhaps of several lines
local function add_prose(lines, text)
  for line in text:gmatch("[^\n]+") do
    lines[#lines + 1] = "---" .. line
  end
end

---@param lines string[]
---@param named retrace.NamedType
local function add_class(lines, named)
  local variable = named.name:gsub("%.", "_")
  lines[#lines + 1] = "---@class " .. named.name .. (named.parents and ": " .. named.parents or "")
  for _, field in ipairs(named.fields) do
    lines[#lines + 1] = ("---@field %s %s %s"):format(field.name, field.type, field.doc)
  end
  for _, extra in ipairs(named.extras) do
    lines[#lines + 1] = "---@" .. extra
  end
  if #named.functions > 0 then
    lines[#lines + 1] = ("local %s = {}"):format(variable)
  end
  for _, found in ipairs(named.functions) do
    lines[#lines + 1] = ""
    add_prose(lines, table.concat(found.comment.text, "\n"))
    for _, tag in ipairs(found.comment.tags) do
      lines[#lines + 1] = ("---@%s %s"):format(tag.name, tag.rest)
    end
    local full_name = variable .. (found.is_method and ":" or ".") .. found.name
    lines[#lines + 1] = ("function %s(%s) end"):format(full_name, found.parameters)
  end
end

---@return table<string, string> texts by path
return function()
  local all, texts, taken = annotations.read(), {}, {}
  for _, module in ipairs(annotations.modules()) do
    local roots = { module }
    if module == "retrace" then
      roots = { module, "retrace.Behaviour", unpack(annotations.component_classes(all)) }
    end
    local lines = { "---@meta " .. module }
    for _, named in ipairs(annotations.reachable(all, roots, taken)) do
      lines[#lines + 1] = ""
      add_prose(lines, named.doc)
      if named.alias then
        lines[#lines + 1] = ("---@alias %s %s"):format(named.name, named.alias)
      else
        add_class(lines, named)
      end
    end
    lines[#lines + 1] = ("\nreturn %s\n"):format((module:gsub("%.", "_")))
    texts[module:gsub("%.", "/") .. ".lua"] = table.concat(lines, "\n")
  end
  return texts
end
