-- Gives names to the tables that a script leads to.
--
-- A name is a script, and the way to the table from there: "items", "items Sword" for a field,
-- "items local Sword", "items default bag.1.(metatable)" or "_G Sword". Where one way leads to several
-- tables, "#2" and so on follow it.
local chunks = require("retrace.base.chunks")
local classes = require("retrace.project.classes")
local language = require("retrace.base.language")

local next = language.interpret_this_file()

---A table that can be named, and how far it is from its script. Fields are nearer than locals.
---@class retrace.NamedTable
---@field value table
---@field name string
---@field distance integer
---@field holder? retrace.NamedTable the table that this name goes through
---@field key? string|number its key there
---@field has_namesakes? boolean

---@class retrace.Naming
---@field script string
---@field result any what it returned
---@field is_wanted fun(value: table): boolean whether to name a table, and look into it
---@field defaults? table<string, table> those that it declared
---@field with_globals? boolean
---@field registries? retrace.NamedTable[] other scripts' tables to look into

---@class retrace.NamingWalk: retrace.Naming
---@field waiting table<integer, {taken: integer, [integer]: retrace.NamedTable}> by distance
---@field functions function[] those that have been reached, in order
---@field is_reached table<table|function, true>
---@field is_local table<string, table<table, true>> what each name of a local has been seen to hold
---@field table_count integer
local Walk = {}
Walk.__index = Walk

local naming = {}

naming.GLOBALS = "_G"

local MOST_TABLES, LONGEST_NAME, MOST_NAMES_EACH = 20000, 1000, 4

local LOCAL_DISTANCE = 100

local DEFAULT_DISTANCE = 200

-- A class library's closures have locals of the same names for each class.
local OTHERS_LOCAL_DISTANCE = 300

-- A name with a number depends on the order in which the tables are found.
local NUMBERED_DISTANCE = 400

-- A place in another script's list depends on the order in which scripts are loaded.
local REGISTRY_DISTANCE = 500

---Visits those that are tables or functions, and globals of its own, if the closure is the game's.
---@param closure function
---@param visit fun(value: table|function, name: string, chunk: string)
local function each_upvalue(closure, visit)
  local chunk = chunks.of(closure)
  if not chunks.is_games(chunk) then
    return
  elseif getfenv(closure) ~= _G then
    visit(getfenv(closure), "(globals)", chunk)
  end
  for at = 1, math.huge do
    local name, value = debug.getupvalue(closure, at)
    if not name then
      return
    elseif type(value) == "table" or type(value) == "function" then
      visit(value, name, chunk)
    end
  end
end

---@param key any
---@return boolean
local function is_name(key)
  return type(key) == "string" or type(key) == "number"
end

---Visits the classes in a script's defaults. The rest of those is only ever copied, and needs no name.
---@param defaults table<string, table>
---@param visit fun(class: table?, path: string)
local function each_class_in(defaults, visit)
  local queue, seen = { { value = defaults, prefix = "" } }, {}
  for _, holder in ipairs(queue) do
    for key, item in pairs(holder.value) do
      if is_name(key) and classes.is_scripts_own(item) and not seen[item] then
        local path, metatable = holder.prefix .. key, debug.getmetatable(item)
        seen[item] = true
        if classes.kind_by_contents(item) == "class" then
          visit(item, path)
        else
          queue[#queue + 1] = { value = item, prefix = path .. "." }
          visit(metatable, path .. ".(metatable)")
        end
      end
    end
  end
end

---Takes out the nearest table, or of several the first that was found.
---@param waiting table<integer, {taken: integer, [integer]: retrace.NamedTable}> by distance
---@return retrace.NamedTable?
local function take_nearest(waiting)
  local least = math.huge
  for distance in next, waiting do
    least = math.min(least, distance)
  end
  local queue = waiting[least]
  if not queue then
    return nil
  end
  queue.taken = queue.taken + 1
  waiting[least] = queue[queue.taken + 1] and queue
  return queue[queue.taken]
end

---Makes each name that of one table.
---@param named retrace.NamedTable[]
local function number_namesakes(named)
  local namesakes = {}
  for _, found in ipairs(named) do
    local numbers = namesakes[found.name] or { count = 0 }
    if not numbers[found.value] then
      numbers.count = numbers.count + 1
      namesakes[found.name], numbers[found.value] = numbers, numbers.count
    end
  end
  for _, found in ipairs(named) do
    local numbers = namesakes[found.name]
    if numbers.count > 1 then
      found.distance, found.has_namesakes = found.distance + NUMBERED_DISTANCE, true
      found.name = found.name .. (numbers[found.value] > 1 and "#" .. numbers[found.value] or "")
    end
  end
end

---The name comes in two parts, since most of what is reached needs none.
---@param value any
---@param prefix string
---@param key string|number
---@param distance integer
---@param holder? retrace.NamedTable
function Walk:reach(value, prefix, key, distance, holder)
  if type(value) == "function" then
    self.functions[#self.functions + 1] = not self.is_reached[value] and value or nil
    self.is_reached[value] = true
    return
  end
  local has_room = self.is_reached[value] or self.table_count < MOST_TABLES
  if has_room and classes.is_scripts_own(value) and self.is_wanted(value) then
    self.table_count = self.table_count + (self.is_reached[value] and 0 or 1)
    self.is_reached[value] = true
    local found = { value = value, name = prefix .. key, distance = distance }
    found.holder, found.key = holder, holder and key
    self.waiting[distance] = self.waiting[distance] or { taken = 0 }
    table.insert(self.waiting[distance], found)
  end
end

---@param closure function
function Walk:look_into_function(closure)
  each_upvalue(closure, function(value, name, chunk)
    local held = self.is_local[name] or {}
    if not held[value] then
      self.is_local[name], held[value] = held, true
      local is_own = chunk == ("@scripts/%s.lua"):format(self.script)
      local distance = is_own and LOCAL_DISTANCE or OTHERS_LOCAL_DISTANCE
      self:reach(value, self.script .. " local ", name, distance)
    end
  end)
end

---@param found retrace.NamedTable
---@param distance integer that of what it holds
function Walk:look_into(found, distance)
  local prefix = found.name .. (found.name:find(" ", 1, true) and "." or " ")
  for key, item in pairs(found.value) do
    if type(item) == "table" or type(item) == "function" then
      self:reach(item, prefix, is_name(key) and key or "(other key)", distance, found)
    end
  end
  self:reach(debug.getmetatable(found.value), prefix, "(metatable)", distance, found)
end

function Walk:reach_roots()
  self:reach(self.result, self.script, "", 0)
  each_class_in(self.defaults or {}, function(class, path)
    self:reach(class, self.script .. " default ", path, DEFAULT_DISTANCE)
  end)
  if self.with_globals then
    self:look_into({ value = _G, name = naming.GLOBALS, distance = 0 }, 1)
  end
  for _, registry in ipairs(self.registries or {}) do
    self:look_into(registry, REGISTRY_DISTANCE)
  end
end

---Goes nearest first, so that what a table holds is named after the best of its names.
---@param options retrace.Naming
---@return retrace.NamedTable[] named a table with several names is there with the first few,
---and with those of its locals
function naming.walk(options)
  local self = setmetatable(options --[[@as retrace.NamingWalk]], Walk)
  self.waiting, self.functions, self.is_reached, self.is_local, self.table_count = {}, {}, {}, {}, 0
  self:reach_roots()
  local named, name_counts, functions_done = {}, {}, 0
  while true do
    while functions_done < #self.functions do
      functions_done = functions_done + 1
      self:look_into_function(self.functions[functions_done])
    end
    local found = take_nearest(self.waiting)
    if not found then
      number_namesakes(named)
      return named
    end
    local count = (name_counts[found.value] or 0) + 1
    name_counts[found.value] = count
    if count <= MOST_NAMES_EACH or not found.holder then
      table.insert(named, found)
    end
    if count == 1 and #found.name < LONGEST_NAME then
      self:look_into(found, found.distance + 1)
    end
  end
end

---Each table's nearest name, or the first of several.
---@param named retrace.NamedTable[]
---@return table<table, retrace.NamedTable>
function naming.best_of(named)
  local best = {}
  for _, each in ipairs(named) do
    local known = best[each.value]
    best[each.value] = known and known.distance <= each.distance and known or each
  end
  return best
end

return naming
