-- Small things to do with tables.
local apart = require("retrace.base.apart")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")

local next = language.interpret_this_file()

local tables = {}

---A shallow copy, with the entries of `over` on top.
---@generic T: table
---@param source T
---@param over? table
---@return T
function tables.copy(source, over)
  local copy = {}
  for key, value in next, source do
    copy[key] = value
  end
  if over then
    for key, value in next, over do
      copy[key] = value
    end
  end
  return copy
end

---Makes `target` hold just what `source` holds, and stay the same table.
---@param target table
---@param source table
function tables.refill(target, source)
  for key in next, target do
    if rawget(source, key) == nil then
      rawset(target, key, nil)
    end
  end
  for key, value in next, source do
    rawset(target, key, value)
  end
end

---The keys, in the fixed order of `pairs`.
---@generic K
---@param source table<K, any>
---@return K[]
function tables.keys(source)
  local list = {}
  for key in pairs(source) do
    list[#list + 1] = key
  end
  return list
end

---Adds the items of `more` to the end of a list.
---@generic T
---@param list T[]
---@param more T[]
---@return T[] list
function tables.append(list, more)
  return (table.move(more, 1, #more, #list + 1, list))
end

---Calls a function with each item of a long list, and further arguments. The loop stays interpreted and
---the function is compiled by itself: the compiler would try again and again to unroll a long body.
---@param list any[]
---@param visit fun(item: any, a: any, b: any)
---@param a? any
---@param b? any
function tables.each(list, visit, a, b)
  for at = 1, #list do
    apart(visit, list[at], a, b)
  end
end

---The words of a text, as keys.
---@param text string
---@return table<string, true>
function tables.set_of_words(text)
  local set = {}
  for word in text:gmatch("%S+") do
    set[word] = true
  end
  return set
end

---@param list any[]
---@param value any
---@return integer?
function tables.index_of(list, value)
  for index = 1, #list do
    if list[index] == value then
      return index
    end
  end
  return nil
end

---Whether the value is a table whose keys are just 1 to its length.
---@param value any
---@return boolean
function tables.is_list(value)
  return type(value) == "table" and keys.count(value) == #value
end

-- These use no `next`, and compiled code calls them.
jit.on(tables.index_of)
jit.on(tables.is_list)

return tables
