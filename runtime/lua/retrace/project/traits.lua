-- Works out what a table that a top level made can be known by in another process, or after an edit,
-- when its name may be another table's. Each digest is of the table as it was made.
local language = require("retrace.base.language")
local native = require("retrace.base.native")
local own_data = require("retrace.project.own_data")
local util = require("jit.util")

native.include("base/hash.h")

local next = language.interpret_this_file()

---@class retrace.Traits
---@field marks? number[] a digest for each text or function in it that the script's other tables lack
---@field among? integer the length of the list that it is in, or that what holds it is in
---@field text? number a digest of its script. Only one that drew random numbers has this and the rest.
---@field likeness? number of its data, and of the tables in it for a few levels
---@field fixed? number of all that a load does not put back: its functions, and a class's fields
---@field is_picked? boolean whether it, or what holds it, was put in several places

---@class retrace.MadeTable
---@field value table
---@field is_class boolean
---@field place_count integer how many fields and locals hold it
---@field traits retrace.Traits

local traits = {}

traits.MOST_MARKS = 12

local MOST_FIELDS, LEVELS = 100, 3

---@param text string
---@return number # 48 bits
local function digest_of(text)
  return tonumber(bit.rshift(native.C.hash_bytes(0, text, #text), 16)) --[[@as number]]
end

---The texts that a function has, which tell it from others and outlast most tuning.
---@param closure function
---@return string
local function texts_in(closure)
  local info, texts = util.funcinfo(closure), {}
  for at = 1, info.gcconsts or 0 do
    local constant = util.funck(closure, -at)
    texts[#texts + 1] = type(constant) == "string" and constant or nil
  end
  for at = 1, info.upvalues do
    local _, value = debug.getupvalue(closure, at)
    texts[#texts + 1] = type(value) == "string" and value or nil
  end
  return table.concat(texts, "\0")
end

---@param made retrace.MadeTable
---@return number[] all a digest for each named field that holds text or a function
---@return number[] of_functions
local function field_digests(made)
  local all, of_functions = {}, {}
  local sign = made.is_class and ":" or "=" -- so that a class is never taken for data
  for key, item in pairs(made.value) do
    local is_function = type(item) == "function"
    if type(key) == "string" and (is_function or type(item) == "string") then
      local digest = digest_of(key .. sign .. (is_function and texts_in(item) or item))
      all[#all + 1], of_functions[#of_functions + 1] = digest, is_function and digest or nil
    end
    if #all == MOST_FIELDS then
      break
    end
  end
  return all, of_functions
end

---@param list retrace.MadeTable[]
---@param has_rolled boolean
local function note_fields(list, has_rolled)
  local digests, counts = {}, {}
  for at, made in ipairs(list) do
    local all, fixed = field_digests(made)
    digests[at], fixed[#fixed + 1] = all, made.is_class and own_data(made.value) or nil
    made.traits.fixed = has_rolled and fixed[1] and own_data(fixed) or nil
    for _, digest in ipairs(all) do
      counts[digest] = (counts[digest] or 0) + 1
    end
  end
  for at, made in ipairs(list) do
    local marks = {}
    for _, digest in ipairs(digests[at]) do
      marks[#marks + 1] = counts[digest] == 1 and #marks < traits.MOST_MARKS and digest or nil
    end
    made.traits.marks = marks[1] and marks
  end
end

---@param list retrace.MadeTable[]
---@param has_rolled boolean
local function note_places(list, has_rolled)
  local waiting = {}
  for _, made in ipairs(list) do
    waiting[made.value] = made.traits
    made.traits.is_picked = has_rolled and made.place_count > 1 or nil
  end
  for _, made in ipairs(list) do
    waiting[made.value] = nil
    for key, item in next, made.value do
      local inner = waiting[item]
      if inner then
        inner.among = type(key) == "number" and #made.value or inner.among or made.traits.among
        inner.is_picked = inner.is_picked or made.traits.is_picked
      end
    end
  end
end

---@param list retrace.MadeTable[]
local function note_likenesses(list)
  local digests = {}
  for _ = 1, LEVELS do
    local deeper = {}
    for _, made in ipairs(list) do
      local flat = {}
      for key, item in next, made.value do
        flat[key] = type(item) == "table" and digests[item] or item
      end
      deeper[made.value] = not made.is_class and own_data(flat) or nil
    end
    digests = deeper
  end
  for _, made in ipairs(list) do
    made.traits.likeness = digests[made.value]
  end
end

---Fills in the traits of all that one script has made.
---@param list retrace.MadeTable[] nearest to the script first
---@param rolling_text? string its text, if it drew random numbers
function traits.note(list, rolling_text)
  note_fields(list, rolling_text ~= nil)
  note_places(list, rolling_text ~= nil)
  if rolling_text then
    local text = digest_of(rolling_text)
    for _, made in ipairs(list) do
      made.traits.text = text
    end
    note_likenesses(list)
  end
end

return traits
