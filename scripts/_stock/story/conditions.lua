-- The `when` of a rule, a reaction or a choice: a function, or a table whose parts must all hold.
local story = require("_stock.story.memory")

---What set the rules off.
---@class Occasion
---@field walker retrace.Object?
---@field target retrace.Object?
---@field on string? the name of the object, or item, that was used
---@field using string? the item that it was used with

local conditions = {}

---@param names any a name, or a list of them
---@param test fun(name: string): any
---@param wanted boolean
---@return boolean
local function all(names, test, wanted)
  for _, name in ipairs(type(names) == "table" and names or { names }) do
    if (not test(name)) == wanted then
      return false
    end
  end
  return true
end

---Whether the value is the name, or one of the names.
---@param value string?
---@param names string|string[]
---@return boolean
local function is_among(value, names)
  return not all(names, function(name)
    return name == value
  end, false)
end

---@type table<string, fun(wanted: any, occasion: Occasion): boolean>
conditions.tests = {
  on = function(names, occasion)
    return is_among(occasion.on, names)
  end,
  using = function(items, occasion)
    if type(items) == "boolean" then
      return (occasion.using ~= nil) == items
    end
    return is_among(occasion.using, items)
  end,
  flag = function(names)
    return all(names, story.flag, true)
  end,
  unless = function(names)
    return all(names, story.flag, false)
  end,
  has = function(items)
    return all(items, story.has, true)
  end,
  lacks = function(items)
    return all(items, story.has, false)
  end,
}

---@param when table|function|nil
---@param occasion Occasion
---@return boolean
function conditions.hold(when, occasion)
  if type(when) == "function" then
    return when(occasion) and true or false
  end
  for key, wanted in pairs(when or {}) do
    if not conditions.tests[key](wanted, occasion) then
      return false
    end
  end
  return true
end

return conditions
