-- The tables that scripts make as they load: their classes, modules and data.
--
-- A class is code, so state only refers to it: it is not hashed or rewound, and a save holds its name.
-- A module is any other table with a function in it. Like plain data, it is state if state refers to
-- it, and a save holds its name and all but its functions.
local chunks = require("retrace.base.chunks")
local keys = require("retrace.base.keys")
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")
local own_data = require("retrace.project.own_data")
local tables = require("retrace.base.tables")
local traits = require("retrace.project.traits")

local next = language.interpret_this_file()

local classes = {}

---How many tables of one script are looked at.
classes.MOST_TABLES = 20000

---How many of them, the nearest, may be registries that other scripts put their own tables in.
local MOST_REGISTRIES = 32

---@type table<table, "class"|"module"|"data"|"state">
local kinds = setmetatable({}, { __mode = "k" })

---A table as its script's top level left it.
---@class retrace.AsMade
---@field digest? number see `first_digest`; a class has none
---@field has_two_keys? boolean in any one table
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

---A digest of a table's own data, in which each table that a top level made counts by its id.
---@param source table
---@return number
function classes.present_digest(source)
  return own_data(source, function(item)
    return classes.traits_of(item).id
  end)
end

---@param found any[] a script's tables and functions
---@param registries table[] older tables that it has added to
---@param rolling_text? string
---@return table[] tables those among the first
local function note_digests(found, registries, rolling_text)
  local list, made_tables = {}, {}
  for _, value in ipairs(found) do
    local made = as_made[value]
    if made then
      local is_class, count =
        kinds[value] == "class", keys.count(made.places) + (made.has_two_keys and 1 or 0)
      table.insert(made_tables, value)
      list[#list + 1] =
        { value = value, is_class = is_class, place_count = count, traits = made.traits }
    end
  end
  traits.note(list, tables.append(tables.copy(made_tables), registries), rolling_text)
  for _, made in ipairs(list) do
    as_made[made.value].digest = not made.is_class and classes.present_digest(made.value) or nil
  end
  return made_tables
end

---What is known of a top level that has just run.
---@class retrace.Loading
---@field defaults? table<string, table> those that it declared
---@field rolling_text? string its text, if it drew random numbers
---@field registries? table[] what `note` gave for the scripts that it required
---@field began? number the creation number from which tables in those are its own

---@param loading retrace.Loading
---@param value any
---@return boolean
local function is_made_by(loading, value)
  return type(value) == "table" and not kinds[value] and keys.creation_number(value) > loading.began
end

---@param loading retrace.Loading
---@return table[] registries those that it has put a table in
local function added_to(loading)
  local found = {}
  for _, registry in ipairs(loading.registries or {}) do
    for _, item in next, registry do
      if is_made_by(loading, item) then
        table.insert(found, registry)
        break
      end
    end
  end
  return found
end

---Notes what a script has made, once its top level has run.
---@param result any what it returned
---@param loading retrace.Loading
---@return table[] registries its tables that other scripts may add to
function classes.note(result, loading)
  local queue, seen = {}, {}
  local function reach(value, key, holder)
    local is_new = is_scripts_own(value) and not (seen[value] or kinds[value])
    if is_new and #queue < classes.MOST_TABLES then
      queue[#queue + 1], seen[value] = value, { places = {}, traits = {} }
    end
    if seen[value] and is_name(key) then
      local places, place = seen[value].places, holder or key
      seen[value].has_two_keys = seen[value].has_two_keys or (places[place] or key) ~= key
      places[place] = places[place] or key
    end
  end
  local function reach_local(value, name)
    reach(value, name)
  end
  reach(result)
  each_class_in(loading.defaults or {}, function(class)
    reach(class)
  end)
  for _, value in pairs(_G) do
    reach(value)
  end
  local registries = added_to(loading)
  for _, registry in ipairs(registries) do
    for key, item in pairs(registry) do
      reach(is_made_by(loading, item) and item, key, as_made[registry])
    end
  end
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      each_upvalue(value, reach_local)
    else
      kinds[value], as_made[value] = kind_by_contents(value), seen[value]
      reach(debug.getmetatable(value))
      for key, item in pairs(value) do
        reach(item, key, seen[value])
      end
    end
  end
  return table.move(
    note_digests(queue, registries, loading.rolling_text),
    1,
    MOST_REGISTRIES,
    1,
    {}
  )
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

---The places that a top level put a table in: its key by each holder's record, and its locals.
---@param source table
---@return retrace.AsMade?
function classes.as_made(source)
  return as_made[source]
end

---Whether a table is one that a top level made, or has code in it and so may have been.
---@param source table
---@return boolean
function classes.is_nameable(source)
  return kinds[source] ~= nil or kind_by_contents(source) ~= "data"
end

classes.is_scripts_own, classes.is_name = is_scripts_own, is_name
classes.each_upvalue, classes.each_class_in = each_upvalue, each_class_in

-- Every walk over the state asks these.
jit.on(classes.is_class)
jit.on(classes.is_module)
jit.on(classes.first_digest)
jit.on(classes.is_component_metatable)

return classes
