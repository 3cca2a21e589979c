-- The names by which a save refers to what top levels made. One of these serves one save or load.
local classes = require("retrace.project.classes")
local modules = require("retrace.project.modules")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")

---@class retrace.ScriptNames
---@field by_name table<string, table>
---@field is_named table<table, true>
---@field alike table<number, table[]> those that were rolled, by their likeness

---@class retrace.ClassNames
---@field private names? table<table, retrace.NamedTable>
---@field private by_script table<string, retrace.ScriptNames>
local ClassNames = {}
ClassNames.__index = ClassNames

local GLOBALS = "_G"

---How many fields at the end of a name are followed, when a script no longer gives that name.
local MOST_STEPS = 8

---@return retrace.ClassNames
function ClassNames.new()
  return setmetatable({ by_script = {} }, ClassNames)
end

---What each loaded script has returned, and each behaviour that a spec has defined.
---@return table<string, any> by_script
---@return table<any, true> all
local function script_results()
  local by_script, all = {}, {}
  for file, module in pairs(modules.loaded) do
    by_script[file:match("^scripts/(.*)%.lua$") or file] = module.value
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
    local module = modules.loaded[("scripts/%s.lua"):format(script)]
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

---@param value table
---@return string?
function ClassNames:name_of(value)
  self.names = self.names or ClassNames.nearest()
  return self.names[value] and self.names[value].name
end

---Loads the script if need be.
---@param script string
---@return retrace.ScriptNames
local function names_in(script)
  local file = modules.file_of(script)
  if file then
    modules.load(file, script)
  end
  local names = { by_name = {}, is_named = {}, alike = {} }
  for _, found in ipairs(named_by(script, script_results())) do
    local likeness = not names.is_named[found.value] and classes.likeness(found.value)
    if likeness then
      names.alike[likeness] = names.alike[likeness] or {}
      table.insert(names.alike[likeness], found.value)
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

---The table of this name. Its script is loaded if need be.
---@param name any
---@return table?
function ClassNames:find(name)
  if type(name) ~= "string" then
    return nil
  elseif classes.of_runtime[name] then
    return classes.of_runtime[name]
  end
  local script = name:match("^[^ ]*")
  self.by_script[script] = self.by_script[script] or names_in(script)
  return look_up(self.by_script[script], name, MOST_STEPS)
end

---The same for a table of a script that drew random numbers, which may have put it elsewhere this time.
---@param name any
---@param likeness any the table's, when it was saved
---@param is_taken table<table, true>
---@return table?
function ClassNames:find_rolled(name, likeness, is_taken)
  local named = self:find(name)
  if named and classes.likeness(named) == likeness and not is_taken[named] then
    return named
  end
  local names = type(name) == "string" and self.by_script[name:match("^[^ ]*")]
  for _, other in ipairs(names and names.alike[likeness] or {}) do
    if not is_taken[other] then
      return other
    end
  end
  return named and not classes.may_be_picked(named) and named or nil
end

return ClassNames
