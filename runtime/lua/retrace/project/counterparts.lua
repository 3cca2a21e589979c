-- Finds the class that each class of a reloaded script takes the place of.
--
-- The two surveys are walked side by side, so a class is paired with the one that was reached in the
-- same way: by the same field, global, local or metatable. That knows nothing of any class library.
-- But a variable such as `current` may hold another class than it began with, and a parent may have
-- been changed. So names that look like a class's are trusted first, and then the likest pairs.
local classes = require("retrace.project.classes")
local survey = require("retrace.project.survey")
local tables = require("retrace.base.tables")
local traits = require("retrace.project.traits")

---@class retrace.Candidate
---@field new table
---@field old table
---@field rank number[] the least is taken first

---@class retrace.Versions
---@field before retrace.Survey
---@field after retrace.Survey
---@field is_new fun(value: table|function): boolean whether this reload made it
---@field is_replaced fun(value: table): boolean whether a file that has run again had made it

---@class retrace.Matching: retrace.Versions
---@field originals table<table, table> old tables by new ones
---@field taken table<table, true> the old ones among those
---@field candidates retrace.Candidate[]
---@field walked table<any, true>
---@field pending {[1]: table, [2]: table}[] pairs of sets of links, new and old

local counterparts = {}

---@param class table
---@return integer line that of its first function, or 0
local function first_line(class)
  local first = math.huge
  for _, value in pairs(class) do
    if type(value) == "function" then
      first = math.min(first, debug.getinfo(value, "S").linedefined)
    end
  end
  return first < math.huge and first or 0
end

---How many keys just one of the two has, or has other text under.
---@param new table
---@param old table
---@return integer
local function differences(new, old)
  local count = 0
  for key, value in pairs(new) do
    local other = rawget(old, key)
    local is_same = type(value) == type(other) and (type(value) ~= "string" or value == other)
    count = count + (is_same and 0 or 1)
  end
  for key in pairs(old) do
    count = count + (rawequal(rawget(new, key), nil) and 1 or 0)
  end
  return count
end

---@param label any
---@return integer
local function doubt_in(label)
  if type(label) ~= "string" then
    return 2
  end
  local is_telling = label:find("^_*%u") or (label:find("^__") and label ~= "__index")
  return is_telling and 0 or 1
end

---@param matching retrace.Matching
---@param new any
---@param old any
local function walk_into(matching, new, old)
  local new_links, old_links = matching.after.links[new], matching.before.links[old]
  if new_links and old_links then
    table.insert(matching.pending, { new_links, old_links })
  end
end

---@param matching retrace.Matching
---@param new any
---@param old any
---@param label any
local function compare(matching, new, old, label)
  if type(new) ~= type(old) or not matching.is_new(new) or matching.originals[new] then
    return
  end
  local is_class = label == survey.METATABLE or survey.is_class(new) or survey.is_class(old)
  if is_class and not matching.taken[old] and matching.is_replaced(old) then
    local moved = math.abs(first_line(new) - first_line(old))
    local rank = { doubt_in(label), differences(new, old), moved, #matching.candidates }
    table.insert(matching.candidates, { new = new, old = old, rank = rank })
  elseif not is_class and not matching.walked[new] then
    matching.walked[new] = true
    walk_into(matching, new, old)
  end
end

---@param value any
---@return number?
local function mark_of(value)
  return traits.first_mark(classes.traits_of(value))
end

---An entry may have moved within its list.
---@param matching retrace.Matching
---@param new_links table
---@param old_links table
local function compare_entries(matching, new_links, old_links)
  local old_by_mark = {}
  for _, old in ipairs(old_links) do
    local mark = mark_of(old)
    if mark then
      old_by_mark[mark] = old
    end
  end
  for at, new in ipairs(new_links) do
    compare(matching, new, old_by_mark[mark_of(new)], at)
  end
end

---@param matching retrace.Matching
local function walk(matching)
  for _, pair in ipairs(matching.pending) do
    compare_entries(matching, pair[1], pair[2])
    for label, new in pairs(pair[1]) do
      compare(matching, new, pair[2][label], label)
    end
  end
  matching.pending = {}
end

---@param matching retrace.Matching
---@param new table
---@param old table
local function pair_up(matching, new, old)
  if not matching.originals[new] and not matching.taken[old] then
    matching.originals[new], matching.taken[old] = old, true
    walk_into(matching, new, old)
  end
end

---@param a retrace.Candidate
---@param b retrace.Candidate
---@return boolean
local function is_likelier(a, b)
  for at = 1, #a.rank do
    if a.rank[at] ~= b.rank[at] then
      return a.rank[at] < b.rank[at]
    end
  end
  return false
end

---Pairs the candidates that are least in doubt. What they lead to is seen before the rest are.
---@param matching retrace.Matching
local function take_likeliest(matching)
  local candidates = matching.candidates
  table.sort(candidates, is_likelier)
  matching.candidates = {}
  for _, candidate in ipairs(candidates) do
    if candidate.rank[1] == candidates[1].rank[1] then
      pair_up(matching, candidate.new, candidate.old)
    else
      candidate.rank[4] = #matching.candidates
      table.insert(matching.candidates, candidate)
    end
  end
end

---The locals that each script's functions use, whichever functions those are. A name that means
---two things is left out.
---@param taken retrace.Survey
---@param is_wanted fun(closure: function): boolean
---@return table<string, table<string, any>> by chunk name, and then by the local's
local function locals_by_script(taken, is_wanted)
  local scripts = {}
  for _, holder in ipairs(taken.holders) do
    if type(holder) == "function" and is_wanted(holder) then
      local source = debug.getinfo(holder, "S").source
      local locals = scripts[source] or {}
      scripts[source] = locals
      for name, value in pairs(taken.links[holder]) do
        locals[name] = (locals[name] == nil or rawequal(locals[name], value)) and value
      end
    end
  end
  return scripts
end

---@param matching retrace.Matching
local function walk_into_locals(matching)
  local old = locals_by_script(matching.before, function()
    return true
  end)
  for source, locals in pairs(locals_by_script(matching.after, matching.is_new)) do
    for name, value in pairs(locals) do
      if value then
        compare(matching, value, old[source] and old[source][name], name)
      end
    end
  end
end

---@param versions retrace.Versions
---@param results {new: table, old: table}[] what scripts return, which are paired whatever they are
---@param defaults {new: table, old: table}[] each script's, which are only looked into
---@return table<table, table> originals old tables by the new ones that take their places
function counterparts.find(versions, results, defaults)
  local empty = { originals = {}, taken = {}, walked = {}, candidates = {}, pending = {} }
  local matching = tables.copy(empty, versions) --[[@as retrace.Matching]]
  for _, result in ipairs(results) do
    pair_up(matching, result.new, result.old)
  end
  for _, pair in ipairs(defaults) do
    walk_into(matching, pair.new, pair.old)
  end
  -- The globals, and any registry in a script that has not run again.
  for _, holder in ipairs(matching.after.holders) do
    walk_into(matching, holder, holder)
  end
  walk(matching)
  walk_into_locals(matching)
  repeat
    walk(matching)
    take_likeliest(matching)
  until not (matching.candidates[1] or matching.pending[1])
  return matching.originals
end

return counterparts
