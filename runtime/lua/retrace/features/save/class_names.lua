-- The names by which a save refers to what top levels made. One of these serves one save or load.
local Lookalikes = require("retrace.features.save.lookalikes")
local ScriptNames = require("retrace.features.save.script_names")
local classes = require("retrace.project.classes")
local log = require("retrace.base.log")
local makers = require("retrace.project.makers")
local modules = require("retrace.project.modules")
local named_by = require("retrace.project.naming")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---What a save holds beside a name, where that may not be enough.
---@class retrace.SavedTraits
---@field steps? table[] see features/save/script_names.lua
---@field made_by? string a script to load first
---@field text? number as in `retrace.Traits`
---@field fixed? number the same

---@class retrace.ClassNames
---@field private names? table<table, retrace.NamedTable>
---@field private traits table<table, retrace.SavedTraits|false>
---@field private all? retrace.Lookalikes
---@field private by_script table<string, retrace.ScriptNames>
local ClassNames = {}
ClassNames.__index = ClassNames

local GLOBALS = "_G"
local NOTHING = {}

local ROLLED_AGAIN = "the save has %s as its script's top level rolled it then, and this time that "
  .. "has other functions or class fields. Roll in `start`, and keep the result in `state`"

---@return retrace.ClassNames
function ClassNames.new()
  return setmetatable({ by_script = {}, traits = {} }, ClassNames)
end

---@param file string
---@return string
local function script_in(file)
  return file:match("^scripts/(.*)%.lua$") or file
end

---@param script string
---@return retrace.Module?
local function module_of(script)
  return modules.loaded[("scripts/%s.lua"):format(script)]
end

---What each loaded script has returned, and each behaviour that a spec has defined.
---@return table<string, any> by_script
---@return table<any, true> all
local function script_results()
  local by_script, all = {}, {}
  for file, module in pairs(modules.loaded) do
    by_script[script_in(file)] = module.value
  end
  for name, definition in pairs(registry.definitions) do
    by_script[name] = by_script[name] or definition.class
  end
  for _, result in pairs(by_script) do
    all[result] = true
  end
  return by_script, all
end

---@param script string
---@param results table<string, any>
---@param others table<any, true>
---@return retrace.Naming
local function naming_of(script, results, others)
  local module = module_of(script)
  local result = script == GLOBALS and tables.copy(_G) or results[script]
  return { script = script, result = result, others = others, defaults = module and module.defaults }
end

---@return table<table, retrace.NamedTable> # each table's nearest name
function ClassNames.nearest()
  local names, results, all = {}, script_results()
  for _, script in ipairs(tables.append(tables.keys(results), { GLOBALS })) do
    for _, found in ipairs(named_by(naming_of(script, results, all))) do
      local known = names[found.value]
      if not known or found.distance < known.distance then
        names[found.value] = found
      end
    end
  end
  for name, value in pairs(classes.of_runtime) do
    names[value] = { value = value, name = name, distance = 0 }
  end
  return names
end

---A script may put a class among the globals, or in another's registry. Loading the one in its name
---does not make it then.
---@param named retrace.NamedTable
---@return string?
local function other_maker(named)
  local own = module_of(named.name:match("^[^ ]*"))
  if own and makers.was_loading(own, named.value) then
    return nil
  end
  local file = makers.file_of(modules.loaded, named.value)
  return file and not (own and own.file == file) and script_in(file) or nil
end

---@param named retrace.NamedTable
---@return retrace.SavedTraits|false
local function traits_to_save(named)
  local own = classes.traits_of(named.value)
  local steps, maker = ScriptNames.loose_steps(named), other_maker(named)
  local is_needed = steps or maker or own.text
  return is_needed and { steps = steps, made_by = maker, text = own.text, fixed = own.fixed }
    or false
end

---@param value table
---@return string? name
---@return retrace.SavedTraits? traits to save with it
function ClassNames:name_of(value)
  self.names = self.names or ClassNames.nearest()
  local named = self.names[value]
  if not named then
    return nil
  elseif self.traits[value] == nil then
    self.traits[value] = traits_to_save(named)
  end
  return named.name, self.traits[value] or nil
end

---For a table that has lost its name to a reload: the one that its script has made in its place.
---@param value table
---@return table?
function ClassNames:successor_of(value)
  self.names = self.names or ClassNames.nearest()
  if not self.all then
    local candidates = {}
    for candidate in pairs(self.names) do
      candidates[#candidates + 1] = classes.is_module(candidate) and candidate or nil
    end
    self.all = Lookalikes.new(candidates)
  end
  return self.all:by_contents(classes.traits_of(value), nil, "key")
end

---@param script string
---@return boolean whether it had yet to be loaded
local function load_script(script)
  local file = modules.file_of(script)
  return file ~= nil and not modules.loaded[file] and modules.load(file, script) ~= nil
end

---@param script string
---@return retrace.ScriptNames
local function names_in(script)
  load_script(script)
  local naming = naming_of(script, script_results())
  naming.names_others = true -- a class may have been moved to a file of its own
  return ScriptNames.new(named_by(naming))
end

---The table that had this name. Scripts are loaded if need be.
---@param name any
---@param traits? any what was saved with the name
---@return table?
function ClassNames:find(name, traits)
  if type(name) ~= "string" then
    return nil
  elseif classes.of_runtime[name] then
    return classes.of_runtime[name]
  end
  traits = type(traits) == "table" and traits or NOTHING
  if type(traits.made_by) == "string" and load_script(traits.made_by) then
    self.by_script = {}
  end
  local script = name:match("^[^ ]*")
  self.by_script[script] = self.by_script[script] or names_in(script)
  local found = self.by_script[script]:find(name, traits.steps)
  local own = found and classes.traits_of(found) or NOTHING
  if own.text and own.text == traits.text and own.fixed ~= traits.fixed then
    log.warn(ROLLED_AGAIN:format(wording.show(name)))
  end
  return found
end

return ClassNames
