-- Gives names to the tables that a script made as it loaded.
--
-- A name is a script, and the way to the table from there: "items", "items Sword" for a field,
-- "items local Sword", "items default bag.1.(metatable)" or "_G Sword". Where one way leads to several
-- tables, "#2" and so on follow it.
local classes = require("retrace.project.classes")
local language = require("retrace.base.language")

local next = language.interpret_this_file()

local is_name, is_scripts_own = classes.is_name, classes.is_scripts_own

---A table that can be named, and how far it is from its script. Fields are nearer than locals.
---@class retrace.NamedTable
---@field value table
---@field name string
---@field distance integer
---@field holder? retrace.NamedTable the table that this name goes through
---@field is_entry? boolean whether its key there is a number
---@field is_moved? boolean whether the top level did not put it there
---@field has_namesakes? boolean

local LOCAL_DISTANCE = 100

local DEFAULT_DISTANCE = 200

-- A class library's closures have locals of the same names for each class.
local OTHERS_LOCAL_DISTANCE = 300

-- A name with a number depends on the order in which the tables are found.
local NUMBERED_DISTANCE = 400

-- A place where the top level did not put a table, such as `current`, may hold another next time.
local ALIAS_DISTANCE = 1000

---What to call the step from a table to another in it. An item that play has moved within its list
---keeps its first index.
---@param holder table
---@param key string|number
---@param item any
---@return string|number key
---@return integer distance
local function step_to(holder, key, item)
  local made, holder_made = classes.as_made(item), classes.as_made(holder)
  if not (made and holder_made) then
    return key, 1
  end
  local first = made.places[holder_made]
  if first == key or (type(key) == "number" and type(first) == "number") then
    return first, 1
  end
  return key, ALIAS_DISTANCE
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

---@class retrace.Naming
---@field script string
---@field result any what it returned
---@field defaults? table<string, table> those that it declared
---@field others table<any, any> what other scripts returned, which is theirs to name
---@field names_others? boolean whether those get names here too, though not what they hold

---Every class, module and table of data that can be reached from what one script returned.
---@param naming retrace.Naming
---@return retrace.NamedTable[] named nearest first; a table with several names is there with each
return function(naming)
  local script, result, others = naming.script, naming.result, naming.others
  local named, waiting, seen, functions = {}, {}, {}, {}
  local own_chunk, local_prefix = ("@scripts/%s.lua"):format(script), script .. " local "
  local function is_others(value)
    return others[value] and not rawequal(value, result)
  end
  -- The name comes in two parts, since most of what is reached needs none.
  local function reach(value, prefix, step, distance, holder)
    if (is_others(value) and not naming.names_others) or not is_scripts_own(value) then
      return
    elseif type(value) == "function" then
      functions[#functions + 1] = not (seen[value] or is_others(value)) and value or nil
      seen[value] = true
    elseif classes.is_nameable(value) then
      local found = { value = value, name = prefix .. step, distance = distance, holder = holder }
      found.is_entry = type(step) == "number"
      found.is_moved = distance - (holder and holder.distance or 0) >= ALIAS_DISTANCE
      waiting[distance] = waiting[distance] or { taken = 0 }
      table.insert(waiting[distance], found)
    end
  end
  local function reach_local(value, name, chunk)
    local made = classes.as_made(value)
    local is_alias = made and not made.places[name]
    local distance = chunk == own_chunk and LOCAL_DISTANCE or OTHERS_LOCAL_DISTANCE
    reach(value, local_prefix, name, is_alias and ALIAS_DISTANCE or distance)
  end
  local function look_into(found)
    local prefix = found.name .. (found.name == script and " " or ".")
    for key, item in pairs(found.value) do
      if is_name(key) and is_scripts_own(item) then
        local step, distance = step_to(found.value, key, item)
        reach(item, prefix, step, found.distance + distance, found)
      end
    end
    reach(debug.getmetatable(found.value), prefix, "(metatable)", found.distance + 1, found)
  end

  -- Nearest first, so that what a table holds is named after the best of its names.
  reach(result, script, "", 0)
  classes.each_class_in(naming.defaults or {}, function(class, path)
    reach(class, script .. " default ", path, DEFAULT_DISTANCE)
  end)
  local functions_done = 0
  repeat
    while functions_done < #functions do
      functions_done = functions_done + 1
      classes.each_upvalue(functions[functions_done], reach_local)
    end
    local found = take_nearest(waiting)
    named[#named + 1] = found
    if
      found
      and not (seen[found.value] or is_others(found.value))
      and #named <= classes.MOST_TABLES
    then
      seen[found.value] = true
      look_into(found)
    end
  until not found
  number_namesakes(named)
  return named
end
