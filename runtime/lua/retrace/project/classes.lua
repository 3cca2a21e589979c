-- The tables that scripts make as they load: their classes, and their constants.
--
-- A class is code, so state only refers to it: it is not hashed or rewound, and a save holds its name.
-- A name is a script, and the way to the table from there: "items", "items Sword" for a field,
-- "items local Sword" or "_G Sword".
local guard = require("retrace.base.guard")
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")

local next = language.interpret_this_file()

local classes = {}

---How many tables of one script are looked at.
local MOST_TABLES = 20000

---@type table<table, "class"|"constant"|"state">
local kinds = setmetatable({}, { __mode = "k" })

---@param source table
---@return boolean
local function holds_code(source)
  for key, value in next, source do
    if type(value) == "function" or (type(key) == "string" and key:sub(1, 2) == "__") then
      return true
    end
  end
  return false
end

---@param closure function
---@param visit fun(value: any, name: string)
local function each_upvalue(closure, visit)
  local info = debug.getinfo(closure, "Su")
  if info.what ~= "C" and not guard.is_library(info.source) then
    for at = 1, info.nups do
      local name, value = debug.getupvalue(closure, at)
      visit(value, name)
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

---Notes what a script has made, once its top level has run.
---@param result any what it returned
function classes.note(result)
  local queue, seen = {}, {}
  local function reach(value)
    if is_scripts_own(value) and not (seen[value] or kinds[value]) and #queue < MOST_TABLES then
      queue[#queue + 1], seen[value] = value, true
    end
  end
  reach(result)
  for _, value in next, _G do
    reach(value)
  end
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      each_upvalue(value, reach)
    else
      kinds[value] = holds_code(value) and "class" or "constant"
      reach(debug.getmetatable(value))
      for _, item in next, value do
        reach(item)
      end
    end
  end
end

---@param source table
---@return boolean
function classes.is_class(source)
  return kinds[source] == "class"
    or libraries[source] ~= nil
    or not rawequal(rawget(source, "__index"), nil)
end

---Whether a top level made the table, and it holds no code.
---@param source table
---@return boolean
function classes.is_constant(source)
  return kinds[source] == "constant"
end

-- Every walk over the state asks these.
jit.on(classes.is_class)
jit.on(classes.is_constant)
jit.on(classes.is_component_metatable)

---A table that can be named, and how far it is from its script. Fields are nearer than locals.
---@alias retrace.NamedTable {value: table, name: string, distance: integer}

local LOCAL_DISTANCE = 100

---Every class and constant that can be reached from what one script returned.
---@param script string
---@param result any
---@param others table<any, any> what other scripts returned, which is theirs to name
---@return retrace.NamedTable[] named a table with several names is there with each, nearest first
function classes.named_by(script, result, others)
  local named, seen, functions = {}, {}, {}
  local function reach(value, name, distance)
    if not is_scripts_own(value) or (others[value] and not rawequal(value, result)) then
      return
    elseif type(value) == "function" then
      functions[#functions + 1] = not seen[value] and value or nil
      seen[value] = true
    elseif kinds[value] or holds_code(value) then
      named[#named + 1] = { value = value, name = name, distance = distance }
    end
  end
  local function reach_local(value, name)
    reach(value, script .. " local " .. name, LOCAL_DISTANCE)
  end
  local function look_into(found)
    local prefix = found.name .. (found.name == script and " " or ".")
    for key, item in pairs(found.value) do
      if type(key) == "string" or type(key) == "number" then
        reach(item, prefix .. key, found.distance + 1)
      end
    end
    reach(debug.getmetatable(found.value), prefix .. "(metatable)", found.distance + 1)
  end

  reach(result, script, 0)
  local tables_done, functions_done = 0, 0
  while tables_done < math.min(#named, MOST_TABLES) or functions_done < #functions do
    if tables_done < math.min(#named, MOST_TABLES) then
      tables_done = tables_done + 1
      local found = named[tables_done]
      if not seen[found.value] then
        seen[found.value] = true
        look_into(found)
      end
    else
      functions_done = functions_done + 1
      each_upvalue(functions[functions_done], reach_local)
    end
  end
  return named
end

return classes
