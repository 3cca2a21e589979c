-- The names that could finish a line of the console. Nothing that is typed is called to find them.
local components = require("retrace.core.objects.components")
local fields = require("retrace.core.objects.fields")
local index = require("retrace.core.store.index")
local registry = require("retrace.core.objects.registry")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

local completion = {}

-- The calls that only look something up, and so can be followed.
local LOOKUPS = { find = true, get = true }

---@param value any
---@return table<string, any>
local function members_of(value)
  if store.is_object(value) then
    return tables.copy(fields.get, store.methods)
  elseif vec.is(value) then
    return { x = true, y = true, z = true }
  elseif type(value) ~= "table" then
    return {}
  end
  local metatable = type(getmetatable(value)) == "table" and getmetatable(value) or {}
  local definition = rawget(metatable, "definition") and components.definition_of(value)
  if definition then
    return tables.copy(definition.schema.by_name, definition.class or definition.core.methods)
  end
  return tables.copy(value, type(metatable.__index) == "table" and metatable.__index or nil)
end

---@param scope table
---@param chain string such as `rt.find("lift"):get("body")`
---@return any
local function follow(scope, chain)
  ---@type any
  local value = scope
  for name, call in chain:gmatch("([%a_][%w_]*)(%(?[^.:]*)") do
    local argument = call:match("^%([\"'](.*)[\"']%)$")
    if call == "" then
      value = value[name]
    elseif LOOKUPS[name] and argument then
      value = store.is_object(value) and value:get(argument) or index.names:first(argument)
    else
      return nil
    end
  end
  return value
end

---@param line string
---@param scope table
---@return table<string, any> names
---@return string begun
local function candidates(line, scope)
  local call, quoted = line:match("([%w_]+)%(?%s*[\"']([^\"']*)$")
  if call == "find" then
    return index.names.rosters, quoted
  elseif call == "get" or call == "add" or call == "remove" then
    return registry.definitions, quoted
  end
  local chain, begun = line:match("([%a_][%w_.:\"'/()]*)[.:]([%w_]*)$")
  if not chain then
    return members_of(scope), line:match("[%w_]*$")
  end
  -- In `print(it.x`, the chain begins after the bracket that is still open.
  local open = chain
    :gsub("%b()", function(call_text)
      return (" "):rep(#call_text)
    end)
    :match(".*%(()")
  local ok, value = pcall(follow, scope, chain:sub(open or 1))
  return ok and members_of(value) or {}, begun
end

---@param line string
---@param scope table what its globals are
---@return string[] names sorted
---@return string line with as much added as they all have in common
function completion.complete(line, scope)
  local all, begun = candidates(line, scope)
  local names = {}
  for name in next, all do
    if type(name) == "string" and name:sub(1, #begun) == begun then
      table.insert(names, name)
    end
  end
  table.sort(names)
  local common = names[1] or begun
  while names[1] and names[#names]:sub(1, #common) ~= common do
    common = common:sub(1, -2)
  end
  return names, line .. common:sub(#begun + 1)
end

return completion
