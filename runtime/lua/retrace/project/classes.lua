-- The tables that scripts make as they load: their classes, modules and data.
--
-- A class is code, so state only refers to it: it is not hashed or rewound, and a save holds its name.
-- A module is any other table with a function in it. Like plain data, it is state if state refers to
-- it, and a save holds its name and all but its functions.
--
-- A name is a script, and the way to the table from there: "items", "items Sword" for a field,
-- "items local Sword", "items default bag.1.(metatable)" or "_G Sword". Where one way leads to several
-- tables, "#2" and so on follow it.
local chunks = require("retrace.base.chunks")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")
local own_data = require("retrace.project.own_data")
local traits = require("retrace.project.traits")

local next = language.interpret_this_file()

local classes = {}

---How many tables of one script are looked at.
local MOST_TABLES = 20000

---@type table<table, "class"|"module"|"data"|"state">
local kinds = setmetatable({}, { __mode = "k" })

---A table as its script's top level left it.
---@class retrace.AsMade
---@field digest? number see `first_digest`; a class has none
---@field traits retrace.Traits
---@field places table<retrace.AsMade|string, string|number> its key in each table, and the locals that held it

---@type table<table, retrace.AsMade>
local as_made = setmetatable({}, { __mode = "k" })

local NO_TRAITS = {}

---@param source table
---@return "class"|"module"|"data"
local function kind_by_contents(source)
  -- Many a `new` sets `__index` only when it is first called.
  local kind = type(rawget(source, "new")) == "function" and "class" or "data"
  for key, value in next, source do
    if type(key) == "string" and key:sub(1, 2) == "__" then
      return "class"
    elseif type(value) == "function" and kind == "data" then
      kind = "module"
    end
  end
  return kind
end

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

---Whether the table is the metatable of a kind of component.
---@param metatable any
---@return boolean
function classes.is_component_metatable(metatable)
  local definition = type(metatable) == "table" and rawget(metatable, "definition")
  return type(definition) == "table" and rawequal(rawget(definition, "metatable"), metatable)
end

---@param value any
---@return boolean
local function is_scripts_own(value)
  if type(value) == "function" then
    return true
  end
  return type(value) == "table"
    and not libraries[value]
    and kinds[value] ~= "state"
    and not classes.is_component_metatable(debug.getmetatable(value))
end

---Says that a table is state, however scripts hold it.
---@param holder table
function classes.exclude(holder)
  kinds[holder] = "state"
end

---@type table<string, table> by name
classes.of_runtime = {}

---Lets state, or a tween, refer to a table of the API. A save holds this name for it.
---@param value table
---@param name string
function classes.name_own(value, name)
  kinds[value], classes.of_runtime[name] = "class", value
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
      if type(item) == "table" and is_name(key) and is_scripts_own(item) and not seen[item] then
        local path, metatable = holder.prefix .. key, debug.getmetatable(item)
        seen[item] = true
        if kind_by_contents(item) == "class" then
          visit(item, path)
        else
          queue[#queue + 1] = { value = item, prefix = path .. "." }
          visit(metatable, path .. ".(metatable)")
        end
      end
    end
  end
end

---@param found any[] a script's tables and functions
---@param rolling_text? string
local function note_traits(found, rolling_text)
  local list = {}
  for _, value in ipairs(found) do
    local made = as_made[value]
    list[#list + 1] = made
      and {
        value = value,
        is_class = kinds[value] == "class",
        place_count = keys.count(made.places),
        traits = made.traits,
      }
  end
  traits.note(list, rolling_text)
end

---Notes what a script has made, once its top level has run.
---@param result any what it returned
---@param defaults table<string, table>
---@param rolling_text? string its text, if it drew random numbers
function classes.note(result, defaults, rolling_text)
  local queue, seen = {}, {}
  local function reach(value, key, holder)
    if is_scripts_own(value) and not (seen[value] or kinds[value]) and #queue < MOST_TABLES then
      queue[#queue + 1], seen[value] = value, { places = {}, traits = {} }
    end
    if seen[value] and is_name(key) then
      local places, place = seen[value].places, holder or key
      places[place] = places[place] or key
    end
  end
  local function reach_local(value, name)
    reach(value, name)
  end
  reach(result)
  each_class_in(defaults, function(class)
    reach(class)
  end)
  for _, value in pairs(_G) do
    reach(value)
  end
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      each_upvalue(value, reach_local)
    else
      local made = seen[value]
      kinds[value], as_made[value] = kind_by_contents(value), made
      made.digest = kinds[value] ~= "class" and own_data(value) or nil
      reach(debug.getmetatable(value))
      for key, item in pairs(value) do
        reach(item, key, made)
      end
    end
  end
  note_traits(queue, rolling_text)
end

---A reload has put the contents of a new table into an old one.
---@param old table
---@param new table
function classes.note_refill(old, new)
  kinds[old], as_made[old] = kinds[new] or kinds[old], as_made[new] or as_made[old]
end

---@param source table
---@return boolean
function classes.is_class(source)
  return kinds[source] == "class"
    or libraries[source] ~= nil
    or not rawequal(rawget(source, "__index"), nil)
end

---@param source any
---@return boolean
function classes.is_module(source)
  return kinds[source] == "module"
end

---For a module or data that a top level made: a digest that differs once the author has edited it.
---It is that of its own data as it was then. If that may have been rolled, only the script's text can
---show an edit.
---@param source table
---@return number?
function classes.first_digest(source)
  local made = as_made[source]
  return made and made.digest and (made.traits.text or made.digest)
end

---@param source table
---@return retrace.Traits # empty unless a top level made it
function classes.traits_of(source)
  local made = as_made[source]
  return made and made.traits or NO_TRAITS
end

-- Every walk over the state asks these.
jit.on(classes.is_class)
jit.on(classes.is_module)
jit.on(classes.first_digest)
jit.on(classes.is_component_metatable)

---A table that can be named, and how far it is from its script. Fields are nearer than locals.
---@class retrace.NamedTable
---@field value table
---@field name string
---@field distance integer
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
  local made = as_made[item]
  if not (made and as_made[holder]) then
    return key, 1
  end
  local first = made.places[as_made[holder]]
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

---Every class, module and table of data that can be reached from what one script returned.
---@param script string
---@param result any
---@param others table<any, any> what other scripts returned, which is theirs to name
---@param defaults? table<string, table> those that it declared
---@return retrace.NamedTable[] named a table with several names is there with each
function classes.named_by(script, result, others, defaults)
  local named, waiting, seen, functions = {}, {}, {}, {}
  local own_chunk = ("@scripts/%s.lua"):format(script)
  local local_prefix = script .. " local "
  -- The name comes in two parts, since most of what is reached needs none.
  local function reach(value, prefix, step, distance)
    if (others[value] and not rawequal(value, result)) or not is_scripts_own(value) then
      return
    elseif type(value) == "function" then
      functions[#functions + 1] = not seen[value] and value or nil
      seen[value] = true
    elseif kinds[value] or kind_by_contents(value) ~= "data" then
      waiting[distance] = waiting[distance] or { taken = 0 }
      table.insert(waiting[distance], { value = value, name = prefix .. step, distance = distance })
    end
  end
  local function reach_local(value, name, chunk)
    local made = as_made[value]
    local is_alias = made and not made.places[name]
    local distance = chunk == own_chunk and LOCAL_DISTANCE or OTHERS_LOCAL_DISTANCE
    reach(value, local_prefix, name, is_alias and ALIAS_DISTANCE or distance)
  end
  local function look_into(found)
    local prefix = found.name .. (found.name == script and " " or ".")
    for key, item in pairs(found.value) do
      if is_name(key) and is_scripts_own(item) then
        local step, distance = step_to(found.value, key, item)
        reach(item, prefix, step, found.distance + distance)
      end
    end
    reach(debug.getmetatable(found.value), prefix, "(metatable)", found.distance + 1)
  end

  -- Nearest first, so that what a table holds is named after the best of its names.
  reach(result, script, "", 0)
  each_class_in(defaults or {}, function(class, path)
    reach(class, script .. " default ", path, DEFAULT_DISTANCE)
  end)
  local functions_done = 0
  repeat
    while functions_done < #functions do
      functions_done = functions_done + 1
      each_upvalue(functions[functions_done], reach_local)
    end
    local found = take_nearest(waiting)
    named[#named + 1] = found
    if found and not seen[found.value] and #named <= MOST_TABLES then
      seen[found.value] = true
      look_into(found)
    end
  until not found
  number_namesakes(named)
  return named
end

return classes
