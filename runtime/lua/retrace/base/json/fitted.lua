-- JSON as a person lays it out: whatever fits on one line stays on one.
local json = require("retrace.base.json")
local json_tables = require("retrace.base.json.tables")
local tables = require("retrace.base.tables")

local WIDTH = 100

---@param object table
---@return string[]
local function keys_of(object)
  local keys, first = {}, tables.copy(json_tables.order(object) or {})
  for _, key in ipairs(tables.append(first, tables.keys(object))) do
    if object[key] ~= nil and not tables.index_of(keys, key) then
      table.insert(keys, key)
    end
  end
  return keys
end

---@param value any
---@param style {indent: string, line_end: string, ascii: boolean?}
---@param margin string the indentation of the line that it starts on
---@param taken? integer how much more of that line comes before it
---@return string
local function fitted(value, style, margin, taken)
  local options = { spaced = true, ascii = style.ascii }
  local line = json.encode(value, options)
  if type(value) ~= "table" or next(value) == nil or #margin + (taken or 0) + #line < WIDTH then
    return line
  end
  local is_array, inner, items = json.is_array(value), margin .. style.indent, {}
  for at, key in ipairs(keys_of(value)) do
    local label = is_array and "" or json.encode(key, options) .. ": "
    items[at] = style.line_end .. inner .. label .. fitted(value[key], style, inner, #label)
  end
  local form = is_array and "[%s%s]" or "{%s%s}"
  return form:format(table.concat(items, ","), style.line_end .. margin)
end

return fitted
