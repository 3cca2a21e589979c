-- Notes the tables that a script's top level has made, and names them by where it put them. Play may
-- move them or drop them afterwards, and they keep those names.
local classes = require("retrace.project.classes")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local naming = require("retrace.project.naming")
local traits = require("retrace.project.traits")

local next = language.interpret_this_file()

---What one top level made.
---@class retrace.TopLevel
---@field script string
---@field named retrace.NamedTable[] nearest first; a table with several names is there with each
---@field best table<table, retrace.NamedTable> the name that a save gives each

---What is known of a top level that has just run.
---@class retrace.Loading
---@field script string
---@field result any what it returned
---@field began number the creation number after which tables are its own
---@field defaults? table<string, table> those that it declared
---@field rolling_text? string its text, if it drew random numbers
---@field required? retrace.TopLevel[] of the scripts that it required
---@field others? retrace.TopLevel[] of all that have been loaded

local top_levels = {}

---Of the behaviours that specs have defined, by name.
---@type table<string, retrace.TopLevel>
top_levels.defined = {}

---How many of a script's nearest tables may be registries, which other scripts put their own in.
local MOST_REGISTRIES = 32

local NOTHING = {}

---Older tables that a script may have added to: the nearest of those it required, and the globals.
---@param loading retrace.Loading
---@return retrace.NamedTable[]
local function possible_registries(loading)
  local found = {}
  for _, made in ipairs(loading.required or NOTHING) do
    table.move(made.named, 1, math.min(#made.named, MOST_REGISTRIES), #found + 1, found)
  end
  for _, value in pairs(_G) do
    for _, made in ipairs(classes.is_noted(value) and loading.others or NOTHING) do
      found[#found + 1] = made.best[value]
    end
  end
  return found
end

---@param loading retrace.Loading
---@param is_own fun(value: table): boolean
---@return retrace.NamedTable[]
local function registries_added_to(loading, is_own)
  local found, seen = {}, {}
  for _, registry in ipairs(possible_registries(loading)) do
    for _, item in next, not seen[registry.value] and registry.value or NOTHING do
      if type(item) == "table" and is_own(item) then
        table.insert(found, registry)
        break
      end
    end
    seen[registry.value] = true
  end
  return found
end

---@param named retrace.NamedTable[]
---@return retrace.MadeTable[] each table once
local function note_kinds(named)
  local list, by_value = {}, {}
  for _, each in ipairs(named) do
    local made = by_value[each.value]
    if not made then
      made = { value = each.value, names = {}, traits = classes.note(each.value) }
      made.number, made.is_class = keys.creation_number(each.value), classes.is_class(each.value)
      list[#list + 1], by_value[each.value] = made, made
    end
    table.insert(made.names, each)
  end
  return list
end

---@param loading retrace.Loading
---@return retrace.TopLevel
function top_levels.note(loading)
  local function is_own(value)
    return not classes.is_noted(value) and keys.creation_number(value) > loading.began
  end
  local named = naming.walk({
    script = loading.script,
    result = loading.result,
    defaults = loading.defaults,
    with_globals = true,
    registries = registries_added_to(loading, is_own),
    is_wanted = is_own,
  })
  local list = note_kinds(named)
  traits.note(list, loading.rolling_text)
  for _, made in ipairs(list) do
    made.traits.script = loading.script
    classes.note_digest(made.value)
  end
  return { script = loading.script, named = named, best = naming.best_of(named) }
end

---A reload has put the contents of some new tables into old ones, which so take their names.
---@param made retrace.TopLevel
---@param originals table<table, table> old tables by new ones
function top_levels.note_refills(made, originals)
  for _, each in ipairs(made.named) do
    each.value = originals[each.value] or each.value
  end
  made.best = naming.best_of(made.named)
end

return top_levels
