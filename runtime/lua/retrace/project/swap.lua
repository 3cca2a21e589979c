-- Moves freshly loaded modules and classes into the tables that the running game already holds.
-- Living instances keep their metatables, and so get the new methods and stay of the same class.
local classes = require("retrace.project.classes")
local counterparts = require("retrace.project.counterparts")
local keys = require("retrace.base.keys")
local makers = require("retrace.project.makers")
local survey = require("retrace.project.survey")
local tables = require("retrace.base.tables")
local top_levels = require("retrace.project.top_levels")

---@class retrace.Swap
---@field private modules table<string, retrace.Module> as they were
---@field private survey retrace.Survey and what could be reached from them
---@field private newest_old number the creation number at which the reload began
local Swap = {}
Swap.__index = Swap

---When each module's file first finished loading, for those that have been loaded again.
---@type table<retrace.Module, number>
local first_loaded = setmetatable({}, { __mode = "k" })

---The order in which they were first loaded, which a script that uses another's globals relies on.
---@param modules table<string, retrace.Module>
---@return retrace.Module[]
function Swap.in_loading_order(modules)
  local list = {}
  for _, module in pairs(modules) do
    table.insert(list, module)
  end
  table.sort(list, function(a, b)
    return (first_loaded[a] or a.last_made) < (first_loaded[b] or b.last_made)
  end)
  return list
end

---Call it before any script runs again.
---@param modules table<string, retrace.Module> a copy of those that are loaded
---@return retrace.Swap
function Swap.begin(modules)
  local swap = { modules = modules, survey = survey.take(modules, math.huge) }
  swap.newest_old = keys.creation_number({})
  return setmetatable(swap, Swap)
end

---The other files that have a class with a copy of a method from a class in one of these.
---@param files table<string, any>
---@return table<string, retrace.Module>
function Swap:heirs_of(files)
  local inherited, others, heirs = {}, {}, {}
  for _, holder in ipairs(self.survey.holders) do
    local file = type(holder) == "table"
      and rawget(holder, "__index")
      and makers.file_of(self.modules, holder)
    if files[file] then
      for _, value in pairs(self.survey.links[holder]) do
        local source = type(value) == "function" and debug.getinfo(value, "S").source
        inherited[value] = source and files[source:sub(2)] ~= nil
      end
    elseif file then
      others[holder] = file
    end
  end
  for class, file in pairs(others) do
    for _, value in pairs(self.survey.links[class]) do
      if inherited[value] then
        heirs[file] = self.modules[file]
      end
    end
  end
  return heirs
end

---For a reload that is refused: takes what its scripts made back out of older tables.
function Swap:abandon()
  for _, holder in ipairs(self.survey.holders) do
    for key, old in pairs(type(holder) == "table" and self.survey.links[holder] or {}) do
      local now = rawget(holder --[[@as table]], key)
      if type(now) == type(old) and keys.creation_number(now) > self.newest_old then
        rawset(holder --[[@as table]], key, old)
      end
    end
  end
end

---@param holder table
---@param originals table<table, table>
local function redirect_contents(holder, originals)
  local moved = {}
  for key, value in next, holder do
    if originals[value] then
      rawset(holder, key, originals[value])
    end
    moved[#moved + 1] = originals[key] and key
  end
  for _, key in ipairs(moved) do
    rawset(holder, originals[key], rawget(holder, key))
    rawset(holder, key, nil)
  end
  local metatable = debug.getmetatable(holder)
  debug.setmetatable(holder, originals[metatable] or metatable)
end

---@param closure function
---@param originals table<table, table>
local function redirect_upvalues(closure, originals)
  for at = 1, debug.getinfo(closure, "u").nups do
    local _, value = debug.getupvalue(closure, at)
    if originals[value] then
      debug.setupvalue(closure, at, originals[value])
    end
  end
end

---Whether an old class had this from somewhere else than its own file, which has just run again.
---@private
---@param old table
---@param key any
---@param loaded table<string, retrace.Module>
---@return boolean
function Swap:was_added(old, key, loaded)
  local value = rawget(old, key)
  if key == "__index" then
    return rawequal(value, old) -- as many a `new` does
  elseif type(value) ~= "function" or keys.creation_number(value) < keys.creation_number(old) then
    return false
  end
  local file = makers.file_of(self.modules, value)
  return file ~= nil and loaded[file] == self.modules[file]
end

---@private
---@param old table
---@param new table
---@param loaded table<string, retrace.Module>
function Swap:refill(old, new, loaded)
  for key, value in pairs(old) do
    if rawequal(rawget(new, key), nil) and self:was_added(old, key, loaded) then
      rawset(new, key, value)
    end
  end
  tables.refill(old, new)
  debug.setmetatable(old, debug.getmetatable(new))
  classes.note_refill(old, new)
end

---The tables that each script returned, before and now, unless another script owns one.
---@private
---@param loaded table<string, retrace.Module>
---@return {new: table, old: table}[]
function Swap:results(loaded)
  local kept, results = {}, {}
  for file, module in pairs(loaded) do
    if type(module.value) == "table" and module == self.modules[file] then
      kept[module.value] = true
    end
  end
  for _, module in ipairs(Swap.in_loading_order(loaded)) do
    local new, old = module.value, (self.modules[module.file] or {}).value
    local are_tables = type(new) == "table" and self.survey.links[old] and type(old) == "table"
    if are_tables and not kept[old] and keys.creation_number(new) > self.newest_old then
      table.insert(results, { new = new, old = old })
    end
  end
  return results
end

---The defaults that each script declared, before and now.
---@private
---@param loaded table<string, retrace.Module>
---@return {new: table, old: table}[]
function Swap:defaults(loaded)
  local defaults = {}
  for file, module in pairs(loaded) do
    local old = self.modules[file]
    defaults[#defaults + 1] = old and { new = module.defaults, old = old.defaults }
  end
  return defaults
end

---Gives each module and class that was loaded before its old table back, holding the new contents.
---@param loaded table<string, retrace.Module> now
---@return table<table, table> originals the old tables, by the new ones
function Swap:commit(loaded)
  local after = survey.take(loaded, self.newest_old)
  local originals = counterparts.find({
    before = self.survey,
    after = after,
    is_new = function(value)
      return keys.creation_number(value) > self.newest_old
    end,
    is_replaced = function(value)
      local file = makers.file_of(self.modules, value)
      return file ~= nil and loaded[file] ~= self.modules[file]
    end,
  }, self:results(loaded), self:defaults(loaded))
  -- The new code refers to its own new tables (`local M = {}`), and there must be only one of each.
  for _, holder in ipairs(after.holders) do
    if type(holder) == "function" then
      redirect_upvalues(holder, originals)
    else
      redirect_contents(holder, originals)
    end
  end
  for new, old in pairs(originals) do
    self:refill(old, new, loaded)
    makers.note_refill(loaded, old, new)
  end
  for file, module in pairs(loaded) do
    local old = self.modules[file] or module
    module.value = originals[module.value] or module.value
    if module ~= self.modules[file] then
      top_levels.note_refills(module.made, originals)
    end
    first_loaded[module] = first_loaded[old] or old.last_made
  end
  return originals
end

return Swap
