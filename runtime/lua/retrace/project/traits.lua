-- Works out what a table that a top level made can be known by in another process, or after an edit,
-- when its name may be another table's. Each digest is of the table as it was made.
--
-- A table is told from its siblings: the others in its list, or else in the first table that holds it.
local language = require("retrace.base.language")
local native = require("retrace.base.native")
local own_data = require("retrace.project.own_data")
local util = require("jit.util")

native.include("base/hash.h")

local next = language.interpret_this_file()

---@class retrace.Traits
---@field script? string the one that made it
---@field id? number a digest of its `name` or the like
---@field marks? number[] one for each other text or function in it that its siblings lack
---@field place? number one of its name, and of the length of its list if it is in one
---@field rank? integer in a list: how many of the entries had been made with it
---@field around? number in a list: a digest of its rank and of all the other entries
---@field likeness? number if it may be in several places: one of its data, and of the tables in it
---@field is_aliased? boolean whether it is in several places, of which any may hold another next time
---@field text? number if its script drew random numbers: a digest of that script
---@field serial? number and then one of its place among all that the script made, in order
---@field fixed? number and one of all that a load does not put back, such as its functions

---@class retrace.MadeTable
---@field value table
---@field number number its creation number
---@field is_class boolean
---@field names retrace.NamedTable[]
---@field traits retrace.Traits

local traits = {}

traits.MOST_MARKS = 12

local ID_KEYS = { "id", "key", "name", "title", "label" }
local MOST_FIELDS, LEVELS = 100, 3
local DIGESTS = 2 ^ 48

---@param text string
---@return number # 48 bits
local function digest_of(text)
  return tonumber(bit.rshift(native.C.hash_bytes(0, text, #text), 16)) --[[@as number]]
end

---The texts that a function has, which tell it from others and outlast most tuning.
---@param closure any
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

---A number comes last, since many a script numbers its entries by their places.
---@param source table
---@return string?
local function id_key_of(source)
  for _, key in ipairs(ID_KEYS) do
    if type(rawget(source, key)) == "string" then
      return key
    end
  end
  return type(rawget(source, "id")) == "number" and "id" or nil
end

---@param made retrace.MadeTable
---@param key string
---@param text string|number
---@return number
local function field_digest(made, key, text)
  return digest_of(key .. (made.is_class and ":" or "=") .. text) -- a class is never taken for data
end

---@param made retrace.MadeTable
---@return number[] all a digest for each named field that holds text or a function, but for its id
---@return number[] of_functions
local function field_digests(made)
  local all, of_functions, id_key = {}, {}, id_key_of(made.value)
  for key, item in pairs(made.value) do
    local is_function = type(item) == "function"
    if type(key) == "string" and key ~= id_key and (is_function or type(item) == "string") then
      local digest = field_digest(made, key, is_function and texts_in(item) or item)
      all[#all + 1], of_functions[#of_functions + 1] = digest, is_function and digest or nil
    end
    if #all == MOST_FIELDS then
      break
    end
  end
  return all, of_functions
end

---Those with the same id are numbered.
---@param siblings retrace.MadeTable[]
local function note_ids(siblings)
  local counts = {}
  for _, made in ipairs(siblings) do
    local key = id_key_of(made.value)
    if key then
      local digest = field_digest(made, key, rawget(made.value, key))
      counts[digest] = (counts[digest] or -1) + 1
      made.traits.id = digest + counts[digest]
    end
  end
end

---@param siblings retrace.MadeTable[]
local function note_marks(siblings)
  local digests, counts = {}, {}
  for at, made in ipairs(siblings) do
    local all, fixed = field_digests(made)
    digests[at] = all
    for _, digest in ipairs(all) do
      counts[digest] = (counts[digest] or 0) + 1
    end
    if made.traits.text then
      fixed[#fixed + 1] = made.is_class and own_data(made.value) or nil
      made.traits.fixed = fixed[1] and own_data(fixed)
    end
  end
  for at, made in ipairs(siblings) do
    local marks = {}
    for _, digest in ipairs(digests[at]) do
      marks[#marks + 1] = counts[digest] == 1 and #marks < traits.MOST_MARKS and digest or nil
    end
    made.traits.marks = marks[1] and marks
  end
end

---The one digest that best tells a table from its siblings.
---@param own retrace.Traits
---@return number?
function traits.first_mark(own)
  return own.id or own.marks and own.marks[1]
end

---@param entries retrace.MadeTable[] in the order in which they were made, which a shuffle keeps
local function note_order(entries)
  local total = 0
  for _, made in ipairs(entries) do
    total = (total + (traits.first_mark(made.traits) or 1)) % DIGESTS
  end
  for rank, made in ipairs(entries) do
    local mark = traits.first_mark(made.traits)
    made.traits.place = made.traits.place + #entries
    made.traits.rank, made.traits.around =
      rank, mark and own_data({ rank, (total - mark) % DIGESTS })
  end
end

---The name that goes through the table which has its siblings, if any table holds it.
---@param made retrace.MadeTable
---@return retrace.NamedTable?
local function home_of(made)
  local home
  for _, named in ipairs(made.names) do
    local is_better = not home or (type(named.key) == "number" and type(home.key) ~= "number")
    if named.holder and not rawequal(named.holder.value, made.value) and is_better then
      home = named
    end
  end
  return home
end

---@param a retrace.MadeTable
---@param b retrace.MadeTable
---@return boolean
local function is_older(a, b)
  return a.number < b.number
end

---@param list retrace.MadeTable[] in the order in which they were made
local function note_siblings(list)
  local lists, others = {}, {}
  for _, made in ipairs(list) do
    local named = home_of(made)
    local home, key = named and assert(named.holder).value or list, named and named.key
    local groups = type(key) == "number" and lists or others
    groups[home] = groups[home] or {}
    table.insert(groups[home], made)
    made.traits.place = field_digest(made, "", made.names[1].name)
  end
  for _, siblings in next, others do
    note_ids(siblings)
    note_marks(siblings)
  end
  for _, entries in next, lists do
    note_ids(entries)
    note_marks(entries)
    note_order(entries)
  end
end

---@param value any
---@param levels integer
---@param known table<table, number>[] by level
---@return any # for a table, a digest of its data and of the tables in it
local function likeness_of(value, levels, known)
  if type(value) ~= "table" or levels == 0 then
    return value
  end
  known[levels] = known[levels] or {}
  if not known[levels][value] then
    local flat = {}
    for key, item in next, value do
      flat[key] = likeness_of(item, levels - 1, known)
    end
    known[levels][value] = own_data(flat)
  end
  return known[levels][value]
end

---Fills in the traits of all that one script has made.
---@param list retrace.MadeTable[] it is sorted
---@param rolling_text? string its text, if it drew random numbers
function traits.note(list, rolling_text)
  local text, known = rolling_text and digest_of(rolling_text), {}
  table.sort(list, is_older)
  for at, made in ipairs(list) do
    -- A class is often both a local and a field, and its name is saved with each instance.
    made.traits.is_aliased = #made.names > 1 and (text ~= nil or not made.is_class) or nil
    made.traits.text, made.traits.serial = text, text and own_data({ text, #list, at })
    if not made.is_class and (text or made.traits.is_aliased) then
      made.traits.likeness = likeness_of(made.value, LEVELS, known)
    end
  end
  note_siblings(list)
end

return traits
