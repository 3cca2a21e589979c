-- Which form of a message a count takes. The forms have the names that Unicode's CLDR gives them.
local tables = require("retrace.base.tables")

local plurals = {}

plurals.FORMS = tables.set_of_words("zero one two few many other")

local function is_between(number, low, high)
  return number >= low and number <= high
end

local function ends_in_two_to_four(count)
  return is_between(count % 10, 2, 4) and not is_between(count % 100, 12, 14)
end

local function ends_in_one(count)
  return count % 10 == 1 and count % 100 ~= 11
end

---The rules for whole numbers, by the languages that share them.
---@type table<string, fun(count: integer): string?>
local RULES = {
  ["id ja ko ms my th vi zh"] = function()
    return nil
  end,
  ["am bn fa fr gu hi hy kn pa pt zu"] = function(count)
    return count <= 1 and "one" or nil
  end,
  ["be ru uk"] = function(count)
    return ends_in_one(count) and "one" or ends_in_two_to_four(count) and "few" or "many"
  end,
  ["bs hr sr"] = function(count)
    return ends_in_one(count) and "one" or ends_in_two_to_four(count) and "few" or nil
  end,
  ["cs sk"] = function(count)
    return count == 1 and "one" or is_between(count, 2, 4) and "few" or nil
  end,
  ["is mk"] = function(count)
    return ends_in_one(count) and "one" or nil
  end,
  pl = function(count)
    return count == 1 and "one" or ends_in_two_to_four(count) and "few" or "many"
  end,
  lt = function(count)
    if count % 10 == 0 or is_between(count % 100, 11, 19) then
      return nil
    end
    return count % 10 == 1 and "one" or "few"
  end,
  ro = function(count)
    return count == 1 and "one" or (count == 0 or is_between(count % 100, 1, 19)) and "few" or nil
  end,
  sl = function(count)
    return ({ "one", "two", "few", "few" })[count % 100]
  end,
  he = function(count)
    return ({ "one", "two" })[count]
  end,
  ar = function(count)
    if count <= 2 then
      return ({ "zero", "one", "two" })[count + 1]
    end
    return is_between(count % 100, 3, 10) and "few" or count % 100 >= 11 and "many" or nil
  end,
}

local function as_in_english(count)
  return count == 1 and "one" or nil
end

local by_language = { ["pt-pt"] = as_in_english }
for languages, rule in next, RULES do
  for language in languages:gmatch("%S+") do
    by_language[language] = rule
  end
end

---@param forms table<string, string>
---@param code string such as "pt-BR"
---@param count any
---@return string
function plurals.choose(forms, code, count)
  if type(count) ~= "number" or count % 1 ~= 0 then
    return forms.other
  end
  local tag = code:lower():gsub("_", "-")
  local rule = by_language[tag] or by_language[tag:match("^%a*")] or as_in_english
  return count == 0 and forms.zero or forms[rule(math.abs(count))] or forms.other
end

return plurals
