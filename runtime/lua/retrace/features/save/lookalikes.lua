-- Picks, from some tables that top levels made, the one that has a saved table's traits.
local classes = require("retrace.project.classes")
local traits = require("retrace.project.traits")

---@class retrace.Lookalikes
---@field private by_trait table<number, table[]> the first few that have each digest or rank
local Lookalikes = {}
Lookalikes.__index = Lookalikes

local NOTHING = {}
local MOST_WITH_ONE_TRAIT = 8

-- An id counts for two marks. A rank or a likeness only settles a tie.
local ID_POINTS, MARK_POINTS, TIE_POINTS = 4, 2, 1

---@param given table traits, or any other JSON
---@return any[]
local function marks_of(given)
  local marks = type(given.marks) == "table" and given.marks or NOTHING
  return table.move(marks, 1, math.min(#marks, traits.MOST_MARKS), 1, {})
end

---@param given table
---@return any[]
local function all_traits_of(given)
  local all = marks_of(given)
  for _, name in ipairs({ "id", "place", "likeness", "serial", "around", "rank" }) do
    all[#all + 1] = given[name]
  end
  return all
end

---@param candidates table[]
---@return retrace.Lookalikes
function Lookalikes.new(candidates)
  local by_trait = {}
  for _, candidate in ipairs(candidates) do
    for _, trait in ipairs(all_traits_of(classes.traits_of(candidate))) do
      local holders = by_trait[trait] or {}
      holders[#holders + 1] = #holders < MOST_WITH_ONE_TRAIT and candidate or nil
      by_trait[trait] = holders
    end
  end
  return setmetatable({ by_trait = by_trait }, Lookalikes)
end

---@param own retrace.Traits
---@param saved table
---@param name string
---@return boolean
local function shares(own, saved, name)
  return own[name] ~= nil and own[name] == saved[name]
end

---Half of the marks must be the same. Against another id one is not enough: it may be a `kind`.
---@param own retrace.Traits
---@param saved table
---@return integer
local function points_for_contents(own, saved)
  local marks, is_own, count = marks_of(saved), {}, 0
  for _, mark in ipairs(own.marks or NOTHING) do
    is_own[mark] = true
  end
  for _, mark in ipairs(marks) do
    count = count + (is_own[mark] and 1 or 0)
  end
  if shares(own, saved, "id") then
    return ID_POINTS + count * MARK_POINTS
  end
  local needed = math.max(#marks / 2, saved.id and 2 or 1)
  return count >= needed and count * MARK_POINTS or 0
end

---@private
---@param saved table
---@param named table? the one that has its name now, which wins a tie
---@param points_for fun(own: retrace.Traits): integer
---@return table? # nil if none has any points
function Lookalikes:best(saved, named, points_for)
  local best, most = nil, 0
  local function consider(candidate)
    local points = points_for(classes.traits_of(candidate))
    if points > most then
      best, most = candidate, points
    end
  end
  if named then
    consider(named)
  end
  for _, trait in ipairs(all_traits_of(saved)) do
    for _, candidate in ipairs(self.by_trait[trait] or NOTHING) do
      consider(candidate)
    end
  end
  return best
end

---The one with the most of its texts and functions, or else with just its data.
---@param saved table
---@param named table?
---@param tie_breaker "likeness"|"place"
---@return table?
function Lookalikes:by_contents(saved, named, tie_breaker)
  return self:best(saved, named, function(own)
    return points_for_contents(own, saved)
      + (shares(own, saved, "serial") and MARK_POINTS or 0)
      + (shares(own, saved, tie_breaker) and TIE_POINTS or 0)
  end)
end

---The same among the entries of one list. Only one with no texts of its own, or with rolled ones, goes
---by its rank alone: any other may have been deleted.
---@param saved table
---@param named table?
---@return table?
function Lookalikes:in_list(saved, named)
  local is_plain = not (saved.id or saved.marks)
  return self:best(saved, named, function(own)
    local points = points_for_contents(own, saved)
    local rank_counts = points > 0 or is_plain or shares(own, saved, "text")
    return points + (rank_counts and shares(own, saved, "rank") and TIE_POINTS or 0)
  end)
end

---The entry that has taken its place, in a list whose other entries are the same.
---@param saved table
---@return table?
function Lookalikes:in_its_place(saved)
  return self:best(saved, nil, function(own)
    return shares(own, saved, "around") and TIE_POINTS or 0
  end)
end

return Lookalikes
