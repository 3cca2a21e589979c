-- Changes the default of a property in its script's text, and no other byte.
local color = require("retrace.base.color")
local json = require("retrace.base.json")
local lua_source = require("retrace.tools.editing.lua_source")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

local script_defaults = {}

local literal

---@param value table
---@return string
local function table_literal(value)
  local items, is_list = {}, tables.is_list(value)
  for key, item in pairs(value) do
    local label = is_list and "" or ("[%s] = "):format(literal(key))
    table.insert(items, label .. literal(item))
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param value any checked
---@param old? string the text that it replaces, whose way of writing a vec or an angle it keeps
---@return string
function literal(value, old)
  old = old or ""
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\n", "n"))
  elseif type(value) == "number" then
    local degrees = ("%.10g"):format(math.deg(value))
    local is_exact = old:find("^math%.rad") and math.rad(tonumber(degrees) or 0) == value
    return is_exact and ("math.rad(%s)"):format(degrees) or json.encode(value)
  elseif vec.is(value) then
    local numbers = json.encode({ value.x, value.y, value.z ~= 0 and value.z or nil })
    numbers = numbers:sub(2, -2):gsub(",", ", ")
    local maker = old:match("^([%w_.]*vec)%f[^%w_]") or 'require("retrace").vec'
    return old:find("^{") and "{ " .. numbers .. " }" or ("%s(%s)"):format(maker, numbers)
  elseif color.is(value) then
    return literal(color.hex(value))
  elseif type(value) == "table" then
    return table_literal(value)
  end
  return rawequal(value, json.null) and "nil" or tostring(value)
end

---@param text string the script's
---@param field retrace.Field
---@param value any checked
---@return string? text
---@return string? problem
function script_defaults.set(text, field, value)
  local tokens = lua_source.tokens(text)
  local declared = lua_source.table_called(tokens, "properties")[field.name]
  if not declared then
    return nil, ('"%s" is not written out among its properties'):format(field.name)
  elseif store.is_object(value) then
    return nil, "it refers to an object that has no name of its own"
  end
  local long_form = lua_source.fields(tokens, declared.first)
  if not long_form.default and (long_form.type or long_form.options) then
    local last = tokens[long_form[#long_form].last].to
    local written = literal(value, field.type == "vec" and "{" or nil)
    return text:sub(1, last) .. ", default = " .. written .. text:sub(last + 1)
  end
  local span = long_form.default or declared
  local from, to = tokens[span.first].from, tokens[span.last].to
  return text:sub(1, from - 1) .. literal(value, text:sub(from, to)) .. text:sub(to + 1)
end

return script_defaults
