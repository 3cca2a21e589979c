-- The names by which a save refers to what top levels made. One of these serves one save or load.
--
-- Nearly all are those that the tables got as their scripts loaded. A class that was made later, or
-- that an edit has moved to another script, is looked for where it is now.
local Lookalikes = require("retrace.features.save.lookalikes")
local ScriptNames = require("retrace.features.save.script_names")
local classes = require("retrace.project.classes")
local log = require("retrace.base.log")
local makers = require("retrace.project.makers")
local modules = require("retrace.project.modules")
local naming = require("retrace.project.naming")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")
local top_levels = require("retrace.project.top_levels")
local wording = require("retrace.base.wording")

---What a save holds beside a name, where that may not be enough.
---@class retrace.SavedTraits
---@field steps? table[] see features/save/script_names.lua
---@field made_by? string the script that makes it, if the name begins with another
---@field is_late? boolean whether the name says where it was when it was saved
---@field text? number as in `retrace.Traits`
---@field fixed? number the same

---@alias retrace.GivenName {name: string, traits: retrace.SavedTraits?, is_successors: boolean?}

---@class retrace.ClassNames
---@field private made table<string, retrace.TopLevel> by script
---@field private is_tried table<string, true> the scripts that names have called for
---@field private given table<table, retrace.GivenName>
---@field private late? table<table, retrace.NamedTable>
---@field private with_code table<retrace.TopLevel, retrace.Lookalikes>
---@field private as_made table<string, retrace.ScriptNames> by script
---@field private as_now table<string, retrace.ScriptNames> the same
local ClassNames = {}
ClassNames.__index = ClassNames

local NOTHING = {}

local ROLLED_AGAIN = "the save has %s as its script's top level rolled it then, and this time that "
  .. "has other functions or class fields. Roll in `start`, and keep the result in `state`"

---What each loaded script has made, and each behaviour that a spec has defined.
---@return table<string, retrace.TopLevel>
local function all_made()
  local by_script = {}
  for name, made in pairs(top_levels.defined) do
    by_script[name] = registry.definitions[name] and made
  end
  for _, module in pairs(modules.loaded) do
    by_script[module.made.script] = module.made
  end
  return by_script
end

---@return retrace.ClassNames
function ClassNames.new()
  local self = { made = all_made(), is_tried = {}, given = {}, with_code = {} }
  self.as_made, self.as_now = {}, {}
  return setmetatable(self, ClassNames)
end

---@param value table
---@return boolean
local function has_code(value)
  return classes.is_module(value) or classes.is_class(value)
end

---@param name string
---@return string
local function script_of(name)
  return name:match("^[^ ]*")
end

---@param script string
---@return any
local function result_of(script)
  local module, definition = modules.loaded[modules.file_of(script)], registry.definitions[script]
  return module and module.value or definition and definition.class
end

---Names what a script leads to at present.
---@param script string
---@param is_left_out table<any, true>
---@return retrace.NamedTable[]
local function named_now(script, is_left_out)
  local result = result_of(script)
  return naming.walk({
    script = script,
    result = result,
    with_globals = script == naming.GLOBALS,
    is_wanted = function(value)
      local is_plain = not classes.is_noted(value) and classes.kind_by_contents(value) == "data"
      return not is_plain and (rawequal(value, result) or not is_left_out[value])
    end,
  })
end

---@param made table<string, retrace.TopLevel>
---@return table<table, retrace.NamedTable> # the nearest name of all that scripts lead to at present
local function all_named_now(made)
  local scripts, is_result, named = { naming.GLOBALS }, {}, {}
  for script in pairs(made) do
    scripts[#scripts + 1], is_result[result_of(script) or false] = script, true
  end
  for _, script in ipairs(scripts) do
    tables.append(named, named_now(script, is_result))
  end
  return naming.best_of(named)
end

---@param named retrace.NamedTable
---@param made retrace.TopLevel? of its script, unless the name is a late one
---@return retrace.GivenName
local function describe(named, made)
  local file = not made and makers.file_of(modules.loaded, named.value)
  local maker = made and made.script or file and modules.script_in(file)
  local own = classes.traits_of(named.value)
  local traits = { text = own.text, fixed = own.fixed, is_late = not made or nil }
  traits.made_by = maker ~= script_of(named.name) and maker or nil
  traits.steps = ScriptNames.loose_steps(named, function(value)
    return not made or made.best[value]
  end)
  return { name = named.name, traits = next(traits) and traits }
end

---@private
---@param value table
---@return retrace.GivenName?
function ClassNames:own_name(value)
  for name, own in pairs(classes.of_runtime) do
    if rawequal(own, value) then
      return { name = name }
    end
  end
  for _, made in pairs(classes.is_noted(value) and self.made or NOTHING) do
    if made.best[value] then
      return describe(made.best[value], made)
    end
  end
  return nil
end

---For a table with code that a reload has replaced: the name of the one that has taken its place.
---@private
---@param value table
---@return retrace.GivenName?
function ClassNames:successors_name(value)
  local own = classes.traits_of(value)
  local made = has_code(value) and self.made[own.script]
  if not made then
    return nil
  elseif not self.with_code[made] then
    local candidates = {}
    for candidate in pairs(made.best) do
      candidates[#candidates + 1] = has_code(candidate) and candidate or nil
    end
    self.with_code[made] = Lookalikes.new(candidates)
  end
  local successor = self.with_code[made]:by_contents(own, nil, "place")
  local given = successor and self:own_name(successor)
  return given and { name = given.name, traits = given.traits, is_successors = true }
end

---@private
---@param value table
---@return retrace.GivenName?
function ClassNames:late_name(value)
  self.late = self.late or all_named_now(self.made)
  return self.late[value] and describe(self.late[value], nil)
end

---@param value table
---@return string? name
---@return retrace.SavedTraits? traits to save with it
---@return boolean? is_successors whether a reload has replaced the table with the one of this name
function ClassNames:name_of(value)
  self.given[value] = self.given[value]
    or self:own_name(value)
    or self:successors_name(value)
    or self:late_name(value)
    or NOTHING
  local given = self.given[value]
  return given.name, given.traits, given.is_successors
end

---@private
---@param script string
function ClassNames:load(script)
  local file = not (self.made[script] or self.is_tried[script]) and modules.file_of(script)
  self.is_tried[script] = true
  if file and not modules.loaded[file] and modules.load(file, script) then
    self.made, self.as_now = all_made(), {}
  end
end

---@private
---@param name string
---@param traits table
---@return table?
function ClassNames:look_up(name, traits)
  local script = script_of(name)
  local maker = type(traits.made_by) == "string" and traits.made_by or script
  self:load(maker)
  local made = not traits.is_late and self.made[maker]
  if made then
    self.as_made[maker] = self.as_made[maker] or ScriptNames.new(made.named)
    local found = self.as_made[maker]:find(name, traits.steps)
    if found then
      return found
    end
  end
  self:load(script)
  self.as_now[script] = self.as_now[script] or ScriptNames.new(named_now(script, NOTHING))
  local found = self.as_now[script]:find(name, traits.steps)
  -- One of the script's own that is there now has been put there by play.
  return not (made and made.best[found]) and found or nil
end

---The table that had this name. Scripts are loaded if need be.
---@param name any
---@param traits? any what was saved with the name
---@return table?
function ClassNames:find(name, traits)
  if type(name) ~= "string" then
    return nil
  end
  traits = type(traits) == "table" and traits or NOTHING
  local found = classes.of_runtime[name] or self:look_up(name, traits)
  local own = found and classes.traits_of(found) or NOTHING
  if own.text and own.text == traits.text and own.fixed ~= traits.fixed then
    log.warn(ROLLED_AGAIN:format(wording.show(name)))
  end
  return found
end

return ClassNames
