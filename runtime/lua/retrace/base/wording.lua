-- The parts that error messages share.
local wording = {}

local LONGEST_QUOTE = 60

---A value as a message shows it: short, and with text in quotes.
---@param value any
---@return string
function wording.show(value)
  if type(value) == "string" then
    local text = value
    if #text > LONGEST_QUOTE then
      text = text:sub(1, LONGEST_QUOTE):gsub("[\192-\255][\128-\191]*$", "") .. "..."
    end
    return '"' .. text:gsub("%c", " ") .. '"'
  elseif type(value) == "function" then
    return "a function"
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  for index = 1, math.min(#value, 6) do
    local item = value[index]
    parts[index] = type(item) == "table" and "..." or wording.show(item)
  end
  if #parts == 0 and next(value) ~= nil then
    return "a table"
  end
  return "[" .. table.concat(parts, ", ") .. (#value > #parts and ", ...]" or "]")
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

---@param name any
---@param names table a list of names, or a table keyed by them
---@return string?
function wording.nearest(name, names)
  local wanted = tostring(name):sub(1, LONGEST_QUOTE):lower()
  local best, best_distance = nil, math.huge
  for _, candidate in ipairs(sorted_names(names)) do
    local candidate_distance = distance(wanted, candidate:sub(1, LONGEST_QUOTE):lower())
    if candidate_distance < best_distance then
      best, best_distance = candidate, candidate_distance
    end
  end
  return best
end

---`unknown property "sped"; did you mean "speed"?`
---@param what string
---@param name any
---@param names table the valid names, as a list or as keys
---@return string
function wording.unknown(what, name, names)
  local message = ("unknown %s %s"):format(what, wording.show(name))
  local nearest = wording.nearest(name, names)
  return nearest and ('%s; did you mean "%s"?'):format(message, nearest) or message
end

---`expected a number, got "fast"`
---@param what string
---@param value any
---@return string
function wording.expected(what, value)
  return ("expected %s, got %s"):format(what, wording.show(value))
end

return wording
