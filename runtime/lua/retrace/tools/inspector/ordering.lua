-- A component's fields in the order in which they were declared: properties, and then state.
-- A schema sorts them by name, so the order is read from the source's text.
local embedded = require("retrace.embedded")
local lua_source = require("retrace.tools.editing.lua_source")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

---@type table<retrace.Schema, retrace.Field[]>
local known = setmetatable({}, { __mode = "k" })

---@param definition retrace.Definition
---@return string
local function source_of(definition)
  if not definition.core then
    return sources.accepted[definition.file] and sources.accepted[definition.file].text or ""
  end
  local ending = "/components/" .. definition.core.name .. ".lua"
  for path, text in next, embedded do
    if path:sub(-#ending) == ending then
      return text
    end
  end
  return ""
end

---@param definition retrace.Definition
---@return retrace.Field[]
local function in_order(definition)
  local tokens, described, list = lua_source.tokens(source_of(definition)), definition.schema, {}
  for _, section in ipairs({ "properties", "state" }) do
    local written = {}
    for at, declared in ipairs(lua_source.table_called(tokens, section)) do
      written[at] = described.by_name[declared.name] or false
    end
    -- Any that the text does not show, such as those of a shared table, follow by name.
    for _, field in ipairs(tables.append(written, described.fields)) do
      if field and field.is_state == (section == "state") and not tables.index_of(list, field) then
        table.insert(list, field)
      end
    end
  end
  return list
end

---@param definition retrace.Definition
---@return retrace.Field[]
return function(definition)
  known[definition.schema] = known[definition.schema] or in_order(definition)
  return known[definition.schema]
end
