-- Finds a table again when its name may be another's by now: an entry of a list that has been edited,
-- one of several locals of one name, or what a top level has picked or shuffled.
local classes = require("retrace.project.classes")
local log = require("retrace.base.log")
local traits = require("retrace.project.traits")
local wording = require("retrace.base.wording")

---The tables that one script leads to.
---@class retrace.Lookalikes
---@field private by_mark table<number, table>
---@field private by_likeness table<number, table[]>
local Lookalikes = {}
Lookalikes.__index = Lookalikes

local NOTHING = {}

local ROLLED_AGAIN = "the save has %s as its script's top level rolled it then, and this time that "
  .. "has other functions or class fields. Roll in `start`, and keep the result in `state`"

---@param name string
---@return boolean
local function goes_through_list(name)
  return (name .. "."):find("[ .]%d+[.#]") ~= nil
end

---What a save is to hold beside a table's name, if the name is not enough.
---@param named retrace.NamedTable
---@return retrace.Traits?
function Lookalikes.traits_to_save(named)
  local own = classes.traits_of(named.value)
  local is_loose = own.is_picked or named.has_namesakes or goes_through_list(named.name)
  if is_loose and (own.marks or own.likeness) then
    local marks, among, likeness = own.marks, own.among, own.likeness
    return { marks = marks, among = among, likeness = likeness, text = own.text, fixed = own.fixed }
  end
  return own.fixed and { text = own.text, fixed = own.fixed }
end

---@return retrace.Lookalikes
function Lookalikes.new()
  return setmetatable({ by_mark = {}, by_likeness = {} }, Lookalikes)
end

---@param value table
function Lookalikes:add(value)
  local own = classes.traits_of(value)
  for _, mark in ipairs(own.marks or NOTHING) do
    self.by_mark[mark] = self.by_mark[mark] or value
  end
  if own.likeness then
    self.by_likeness[own.likeness] = self.by_likeness[own.likeness] or {}
    table.insert(self.by_likeness[own.likeness], value)
  end
end

---@param candidate table
---@param is_saved_mark table<any, true>
---@param likeness any
---@return integer
local function traits_in_common(candidate, is_saved_mark, likeness)
  local own = classes.traits_of(candidate)
  local count = own.likeness and own.likeness == likeness and 1 or 0
  for _, mark in ipairs(own.marks or NOTHING) do
    count = count + (is_saved_mark[mark] and 1 or 0)
  end
  return count
end

---The table with the most in common with the saved one, if any has anything.
---@private
---@param saved table
---@param named table? it wins a tie
---@param is_taken table<table, true>
---@return table?
function Lookalikes:likest(saved, named, is_taken)
  local marks = type(saved.marks) == "table" and saved.marks or NOTHING
  local candidates, is_saved_mark = { named }, {}
  for at = 1, math.min(#marks, traits.MOST_MARKS) do
    candidates[#candidates + 1], is_saved_mark[marks[at]] = self.by_mark[marks[at]], true
  end
  local alike = self.by_likeness[saved.likeness] or NOTHING
  while alike[1] and is_taken[alike[#alike]] do
    table.remove(alike)
  end
  candidates[#candidates + 1] = alike[#alike]

  local best, most = nil, 0
  for _, candidate in ipairs(candidates) do
    local count = traits_in_common(candidate, is_saved_mark, saved.likeness)
    if count > most and not is_taken[candidate] then
      best, most = candidate, count
    end
  end
  return best
end

---With nothing else to go by: whether the author has taken the entry out of its list, and another
---has moved up.
---@param name string
---@param saved table
---@param named table
---@return boolean
local function is_another_entry(name, saved, named)
  local own = classes.traits_of(named)
  local is_edited = not own.text or own.text ~= saved.text
  return saved.marks ~= nil and goes_through_list(name) and is_edited and own.among ~= saved.among
end

---@param name string
---@param saved table what `traits_to_save` gave, or any other JSON
---@param named table? the one that has the name now
---@param is_taken table<table, true> those that other records have been matched with; it only grows
---@return table?
function Lookalikes:find(name, saved, named, is_taken)
  local found = self:likest(saved, named, is_taken)
  if not found and named and not is_another_entry(name, saved, named) then
    found = named
  end
  local own = found and classes.traits_of(found) or NOTHING
  if own.text and own.text == saved.text and own.fixed ~= saved.fixed then
    log.warn(ROLLED_AGAIN:format(wording.show(name)))
  end
  return found
end

return Lookalikes
