-- The tables that scripts make as they load: their classes, modules and data.
--
-- A class is code, so state only refers to it: it is not hashed or rewound, and a save holds its name.
-- A module is any other table with a function in it. Like plain data, it is state if state refers to
-- it, and a save holds its name and all but its functions.
local language = require("retrace.base.language")
local libraries = require("retrace.libraries")
local own_data = require("retrace.project.own_data")

local next = language.interpret_this_file()

local classes = {}

---@type table<table, "class"|"module"|"data"|"state">
local kinds = setmetatable({}, { __mode = "k" })

---A table as its script's top level left it.
---@class retrace.AsMade
---@field digest? number see `first_digest`; a class has none
---@field traits retrace.Traits

---@type table<table, retrace.AsMade>
local as_made = setmetatable({}, { __mode = "k" })

local NO_TRAITS = {}

---@param source table
---@return "class"|"module"|"data"
function classes.kind_by_contents(source)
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

---Whether the table is the metatable of a kind of component.
---@param metatable any
---@return boolean
function classes.is_component_metatable(metatable)
  local definition = type(metatable) == "table" and rawget(metatable, "definition")
  return type(definition) == "table" and rawequal(rawget(definition, "metatable"), metatable)
end

---Whether the value is a table that is neither the runtime's nor state.
---@param value any
---@return boolean
function classes.is_scripts_own(value)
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

---A digest of a table's own data, in which each table that a top level made counts by its id.
---@param source table
---@return number
function classes.present_digest(source)
  return own_data(source, function(item)
    return classes.traits_of(item).id
  end)
end

---Notes a table that a top level has just made.
---@param source table
---@return retrace.Traits # to be filled in
function classes.note(source)
  kinds[source], as_made[source] = classes.kind_by_contents(source), { traits = {} }
  return as_made[source].traits
end

---Call it once the tables in it have their traits.
---@param source table
function classes.note_digest(source)
  as_made[source].digest = kinds[source] ~= "class" and classes.present_digest(source) or nil
end

---@param value any
---@return boolean
function classes.is_noted(value)
  return kinds[value] ~= nil
end

---A table that has been given another's functions is of its kind, though no top level made it.
---@param copy table
---@param original table
function classes.note_copy(copy, original)
  kinds[copy], as_made[copy] = kinds[original], as_made[original]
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

return classes
