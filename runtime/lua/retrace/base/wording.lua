-- The parts that error messages share.
local wording = {}

local LONGEST_QUOTE = 60
local MOST_ITEMS_SHOWN = 6

-- A shorter word is part of too many names to say anything about which was meant.
local SHORTEST_PART = 3

---@param text string
---@return string
local function show_text(text)
  if #text > LONGEST_QUOTE then
    -- The cut may fall inside a UTF-8 character, so the last one goes.
    text = text:sub(1, LONGEST_QUOTE):gsub("[\192-\255][\128-\191]*$", "") .. "..."
  end
  return '"' .. text:gsub("%c", " ") .. '"'
end

---@param list table
---@return string
local function show_list(list)
  local parts = {}
  for index = 1, math.min(#list, MOST_ITEMS_SHOWN) do
    local item = list[index]
    parts[index] = type(item) == "table" and "..." or wording.show(item)
  end
  if #list > MOST_ITEMS_SHOWN then
    table.insert(parts, "...")
  end
  return "[" .. table.concat(parts, ", ") .. "]"
end

---A value as a message shows it: short, and with text in quotes.
---@param value any
---@return string
function wording.show(value)
  if type(value) == "string" then
    return show_text(value)
  elseif type(value) == "function" then
    return "a function"
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif #value == 0 and next(value) ~= nil then
    return "a table"
  end
  return show_list(value)
end

---How many letters must be added, dropped, changed or swapped to turn one word into the other.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local before, above = {}, {}
  for j = 0, #b do
    above[j] = j
  end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], before[j - 2] + 1)
      end
    end
    before, above = above, row
  end
  return above[#b]
end

---@param names table a list of names, or a table keyed by them
---@return string[]
local function sorted_names(names)
  local list = {}
  for key, value in next, names do
    local name = type(key) == "number" and value or key
    if type(name) == "string" then
      list[#list + 1] = name
    end
  end
  table.sort(list)
  return list
end

---The likeliest to have been meant: a name that is one slip away, or else the closest that contains
---the word ("shift" for "left_shift"), or else the closest of all.
---@param name any
---@param names table a list of names, or a table keyed by them
---@return string?
function wording.nearest(name, names)
  local wanted = tostring(name):sub(1, LONGEST_QUOTE):lower()
  local closest, closest_distance = nil, math.huge
  local containing, containing_distance = nil, math.huge
  for _, candidate in ipairs(sorted_names(names)) do
    local text = candidate:sub(1, LONGEST_QUOTE):lower()
    local slips = distance(wanted, text)
    if slips < closest_distance then
      closest, closest_distance = candidate, slips
    end
    if slips < containing_distance and #wanted >= SHORTEST_PART and text:find(wanted, 1, true) then
      containing, containing_distance = candidate, slips
    end
  end
  if closest_distance <= 1 then
    return closest
  end
  return containing or closest
end

---`unknown property "sped"; did you mean "speed"?`
---@param what string
---@param name any
---@param names table the valid names, as a list or as keys
---@return string
function wording.unknown(what, name, names)
  local message = ("unknown %s %s"):format(what, wording.show(name))
  local nearest = wording.nearest(name, names)
  if not nearest then
    return message
  end
  return ('%s; did you mean "%s"?'):format(message, nearest)
end

---`expected a number, got "fast"`
---@param what string
---@param value any
---@return string
function wording.expected(what, value)
  return ("expected %s, got %s"):format(what, wording.show(value))
end

---Whether a message starts with a place, such as `scripts/door.lua:12:`.
---@param message string
---@return boolean
function wording.has_place(message)
  return message:find("^[^\n]-:%d+:") ~= nil
end

---The message without a place in the runtime's own files, which means nothing to a game's author.
---@param message string
---@return string
function wording.without_runtime_place(message)
  return (message:gsub("^retrace/[^:]*:%d+: ", ""))
end

return wording
