-- Checks a module of rules, and plays the first rule that matches.
--
--   return {
--     { when = { using = "key" }, run = { { take = "key" }, { hide = "door" } } },
--     { run = { { say = "It is locked." } } },
--   }
local component_name = require("_stock.component_name")
local conditions = require("_stock.story.conditions")
local reactions = require("_stock.story.reactions")
local rt = require("retrace")

local rules = {}

local RULE = { when = "table function", run = "table function" }
local CHOICE = { text = "string", when = RULE.when, run = RULE.run, again = "boolean" }
local ANY_STEP = { when = RULE.when, delay = "number" }
local CONDITION = {}
for name in pairs(conditions.tests) do
  CONDITION[name] = name == "using" and "string table boolean" or "string table"
end

---@param keyed table<string, any>
---@return string
local function listed(keyed)
  local names = {}
  for name in pairs(keyed) do
    names[#names + 1] = name
  end
  return table.concat(names, ", ")
end

---@param place string
---@param value any
---@param takes table<string, any> the Lua types that each key may have
---@param also? table<string, string>
local function check_keys(place, value, takes, also)
  if type(value) ~= "table" then
    error(("%s: expected a table, got %s"):format(place, tostring(value)), 0)
  end
  for key, item in pairs(value) do
    local kinds = takes[key] or (also and also[key])
    if not kinds then
      error(('%s: unknown key "%s"; expected one of %s'):format(place, key, listed(takes)), 0)
    elseif not kinds:find(type(item), 1, true) then
      local wanted = kinds:gsub(" ", " or ")
      error(("%s: %s must be a %s, not %s"):format(place, key, wanted, tostring(item)), 0)
    end
  end
  if type(value.when) == "table" then
    check_keys(place .. ", when", value.when, CONDITION)
  end
end

---The name of the reaction that a step is, or nil for one that only waits.
---@param step table
---@return string?
function rules.verb_of(step)
  for key in pairs(step) do
    if reactions[key] then
      return key
    end
  end
  return nil
end

---@param place string
---@param run any
local function check_run(place, run)
  if type(run) == "table" and next(run) ~= nil and run[1] == nil then
    error(place .. ": run must be a list, as in run = { { say = ... } }", 0)
  end
  for at, step in ipairs(type(run) == "table" and run or {}) do
    if type(step) ~= "function" then
      rules.check_step(("%s, reaction %d"):format(place, at), step)
    end
  end
end

---Raises if a reaction is malformed.
---@param place string for the message
---@param step any
function rules.check_step(place, step)
  local verb = type(step) == "table" and rules.verb_of(step)
  check_keys(place, step, verb and reactions[verb].takes or reactions, ANY_STEP)
  for at, choice in ipairs(step.choose or {}) do
    local choice_place = ("%s, choice %d"):format(place, at)
    check_keys(choice_place, choice, CHOICE)
    if not choice.text then
      error(choice_place .. ": it needs a text", 0)
    end
    check_run(choice_place, choice.run)
  end
end

---@param name string a module's
---@return string
function rules.file_of(name)
  return ("scripts/%s.lua"):format(name:gsub("%.", "/"))
end

---The module's rules as they are now. A mistake in them raises.
---@param name string
---@return table[]
function rules.load(name)
  local list = require(name)
  if type(list) ~= "table" or (next(list) ~= nil and list[1] == nil) then
    error(rules.file_of(name) .. " must return a list of { when = ..., run = ... }", 0)
  end
  for at, rule in ipairs(list) do
    local place = ("%s: rule %d"):format(rules.file_of(name), at)
    check_keys(place, rule, RULE)
    check_run(place, rule.run)
  end
  return list
end

---Starts the first rule that matches. The occasion's walker ignores clicks until it has ended.
---@param name string a module's
---@param occasion Occasion
---@return retrace.Object? sequence which lives until the rule has ended; nil if none matched
function rules.play(name, occasion)
  for at, rule in ipairs(rules.load(name)) do
    if conditions.hold(rule.when, occasion) then
      local sequence = component_name("story/sequence")
      local object = rt.spawn({ components = { [sequence] = { rules = name } } })
      object:get(sequence):begin(at, occasion)
      return object
    end
  end
  return nil
end

return rules
