-- A map of the tables and functions that can be reached from scripts' modules and globals, with the
-- name of each link. A reload makes one before it runs any file and one after, and compares them.
local classes = require("retrace.project.classes")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")

local next = language.interpret_this_file()

---@class retrace.Survey
---@field holders (table|function)[] nearest first
---@field links table<table|function, table<any, table|function>> by key, or by an upvalue's name

local survey = {}

---The label of the link from a table to its metatable.
survey.METATABLE = {}

-- A table that is longer than this, and begins with data of one type, is not searched for classes.
local SAMPLE = 64

---@param value any
---@return boolean
local function is_holder(value)
  return type(value) == "table" or type(value) == "function"
end

---Whether a table looks like a class or a part of one: it has metamethods, or methods that take
---`self`, or nothing but functions.
---@param value any
---@return boolean
function survey.is_class(value)
  if type(value) ~= "table" then
    return false
  end
  local has_functions, has_others = false, false
  for key, item in next, value do
    if type(key) == "string" and key:sub(1, 2) == "__" then
      return true
    elseif type(item) ~= "function" then
      has_others = true
    elseif debug.getlocal(item, 1) == "self" then
      return true
    else
      has_functions = true
    end
  end
  return has_functions and not has_others
end

---@param holder table
---@return boolean
local function is_bulk_data(holder)
  local seen, first_type = 0, nil
  for key, value in next, holder do
    seen, first_type = seen + 1, first_type or type(value)
    if seen > SAMPLE then
      return true
    elseif type(value) ~= first_type or first_type == "function" then
      return false
    elseif type(key) == "table" and survey.is_class(key) then
      return false
    elseif first_type == "table" and survey.is_class(value) then
      return false
    end
  end
  return false
end

---Whether the value is the runtime's, and so leads to nothing of a script's that matters.
---@param value table|function
---@return boolean
local function is_runtime(value)
  if type(value) == "function" then
    local source = debug.getinfo(value, "S").source
    return source == "=[C]" or source:sub(1, 9) == "@retrace/"
  end
  return classes.is_component_metatable(debug.getmetatable(value))
end

---@param closure function
---@return table<string, table|function>
local function links_of_function(closure)
  local links = {}
  for at = 1, debug.getinfo(closure, "u").nups do
    local name, value = debug.getupvalue(closure, at)
    if is_holder(value) then
      links[name] = value
    end
  end
  return links
end

---@param holder table
---@return table<any, table|function>
local function links_of_table(holder)
  local links = { [survey.METATABLE] = debug.getmetatable(holder) }
  for key, value in next, holder do
    if is_holder(value) then
      links[key] = value
    end
  end
  return links
end

---@param loaded table<string, retrace.Module>
---@param newest_old number whatever has a greater creation number is searched in full
---@return retrace.Survey
function survey.take(loaded, newest_old)
  ---@type any[]
  local holders = { _G }
  local links, seen = {}, { [_G] = true }
  for _, library in next, package.loaded do
    seen[library] = true
  end
  local function reach(value, is_wanted)
    if is_holder(value) and not seen[value] then
      seen[value] = true
      local is_new = keys.creation_number(value) > newest_old
      local is_skipped = not (is_wanted or is_new)
        and type(value) == "table"
        and is_bulk_data(value)
      if not is_skipped and not is_runtime(value) then
        holders[#holders + 1] = value
      end
    end
  end
  for _, module in pairs(loaded) do
    reach(module.value, true)
    reach(module.defaults, true)
  end
  for _, holder in ipairs(holders) do
    links[holder] = type(holder) == "table" and links_of_table(holder) or links_of_function(holder)
    for _, value in pairs(links[holder]) do
      reach(value)
    end
    if type(holder) == "table" and keys.creation_number(holder) > newest_old then
      for key in next, holder do
        reach(key)
      end
    end
  end
  return { holders = holders, links = links }
end

return survey
