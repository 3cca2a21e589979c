-- The names by which a save refers to what top levels made. One of these serves one save or load.
local Lookalikes = require("retrace.features.save.lookalikes")
local classes = require("retrace.project.classes")
local makers = require("retrace.project.makers")
local modules = require("retrace.project.modules")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")

---@class retrace.ScriptNames
---@field by_name table<string, table>
---@field is_named table<table, true>
---@field lookalikes retrace.Lookalikes

---@class retrace.ClassNames
---@field private names? table<table, retrace.NamedTable>
---@field private traits table<table, retrace.Traits|false>
---@field private by_script table<string, retrace.ScriptNames>
local ClassNames = {}
ClassNames.__index = ClassNames

local GLOBALS = "_G"
local NONE_TAKEN = {}

---How many fields at the end of a name are followed, when a script no longer gives that name.
local MOST_STEPS = 8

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
---@param all table<any, true>
---@return retrace.NamedTable[]
local function named_by(script, results, all)
  if script ~= GLOBALS then
    local module = module_of(script)
    return classes.named_by(script, results[script], all, module and module.defaults)
  end
  return classes.named_by(GLOBALS, tables.copy(_G), all)
end

---@return table<table, retrace.NamedTable> # each table's nearest name
function ClassNames.nearest()
  local names, results, all = {}, script_results()
  for _, script in ipairs(tables.append(tables.keys(results), { GLOBALS })) do
    for _, found in ipairs(named_by(script, results, all)) do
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
---@return table?
local function traits_for(named)
  local traits, own = Lookalikes.traits_to_save(named), module_of(named.name:match("^[^ ]*"))
  if own and makers.was_loading(own, named.value) then
    return traits
  end
  local file = makers.file_of(modules.loaded, named.value)
  if not file or (own and own.file == file) then
    return traits
  end
  return tables.copy(traits or {}, { made_by = script_in(file) })
end

---@param value table
---@return string? name
---@return retrace.Traits? traits to save with it
function ClassNames:name_of(value)
  self.names = self.names or ClassNames.nearest()
  local named = self.names[value]
  if not named then
    return nil
  elseif self.traits[value] == nil then
    self.traits[value] = traits_for(named) or false
  end
  return named.name, self.traits[value] or nil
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
  local names = { by_name = {}, is_named = {}, lookalikes = Lookalikes.new() }
  for _, found in ipairs(named_by(script, script_results())) do
    if not names.is_named[found.value] then
      names.lookalikes:add(found.value)
    end
    names.by_name[found.name], names.is_named[found.value] = found.value, true
  end
  return names
end

---What a table holds is listed under its nearest name alone, and an edit may have given it a nearer.
---@param names retrace.ScriptNames
---@param name string
---@param steps_left integer
---@return table?
local function look_up(names, name, steps_left)
  local holder_name, key = name:match("^(.*)%.([^.]*)$")
  if names.by_name[name] or not holder_name or steps_left == 0 then
    return names.by_name[name]
  end
  local holder = look_up(names, holder_name, steps_left - 1)
  local item = holder
    and (key == "(metatable)" and debug.getmetatable(holder) or rawget(holder, key))
  return names.is_named[item] and item or nil
end

---The table that had this name. Scripts are loaded if need be.
---@param name any
---@param traits? any what was saved with the name
---@param is_taken? table<table, true> those that other names have been found to mean
---@return table?
function ClassNames:find(name, traits, is_taken)
  if type(name) ~= "string" then
    return nil
  elseif classes.of_runtime[name] then
    return classes.of_runtime[name]
  end
  local maker = type(traits) == "table" and traits.made_by
  if type(maker) == "string" and load_script(maker) then
    self.by_script = {}
  end
  local script = name:match("^[^ ]*")
  self.by_script[script] = self.by_script[script] or names_in(script)
  local names = self.by_script[script]
  local named = look_up(names, name, MOST_STEPS)
  if type(traits) ~= "table" then
    return named
  end
  return names.lookalikes:find(name, traits, named, is_taken or NONE_TAKEN)
end

return ClassNames
