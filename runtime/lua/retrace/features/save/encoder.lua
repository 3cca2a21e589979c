-- Turns state into JSON, with nothing lost. docs/saves.md lists the forms that start with `$`.
--
-- A table is written where it is held, unless it is held twice, is a key, has a metatable, was made
-- by a top level or lies very deep. Those go in the save's list of `tables`, and are referred to by their
-- place in it. So does a colour that is held twice or is a key, and a component that is on no object.
local ClassNames = require("retrace.features.save.class_names")
local classes = require("retrace.project.classes")
local color = require("retrace.base.color")
local components = require("retrace.core.objects.components")
local dead_components = require("retrace.features.save.dead_components")
local json = require("retrace.base.json")
local keys = require("retrace.base.keys")
local new_table = require("table.new")
local numbers = require("retrace.base.numbers")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")
local values = require("retrace.core.schema.values")

---@class retrace.Encoder
---@field tables table[] the records of the listed tables
---@field private sources table[] the tables that those describe
---@field private filled integer how many of the records have their contents
---@field private places table<table, integer> in the list
---@field private written table<table, table|true> the JSON of the others; true while it is being made
---@field private names retrace.ClassNames
---@field private refused? {value: any, what: string}
local Encoder = {}
Encoder.__index = Encoder

-- A level of `$pairs` takes three in the file, and the JSON reader stops at 200.
local MOST_INLINE_DEPTH = 40

---@return retrace.Encoder
function Encoder.new()
  local self =
    { tables = {}, sources = {}, filled = 0, places = {}, written = {}, names = ClassNames.new() }
  return setmetatable(self, Encoder)
end

---@private
---@param value any
---@param what string
---@return any
function Encoder:refuse(value, what)
  self.refused = self.refused or { value = value, what = what }
  return json.null
end

---@private
---@param source table
---@return table reference
function Encoder:list(source)
  if not self.places[source] then
    local place, inline = #self.tables + 1, self.written[source]
    self.tables[place], self.sources[place], self.places[source] = {}, source, place
    if type(inline) == "table" then
      self.tables[place].contents = tables.copy(inline)
      tables.refill(inline, { ["$table"] = place })
    end
  end
  return { ["$table"] = self.places[source] }
end

local DOLLAR = ("$"):byte()

local is_unusual_name = unrolled.list(function(key)
  return type(key) ~= "string" or key:byte(1) == DOLLAR
end)

---An empty table with room for the same keys, if JSON can have them.
---@param source table
---@return table?
local function room_for(source)
  if keys.is_sequence(source) then
    return new_table(#source, 0)
  end
  local names = keys.sorted(source)
  return not is_unusual_name(names) and new_table(0, #names) or nil
end

---@private
---@param source table
---@param depth integer
---@return table
function Encoder:contents(source, depth)
  local result = room_for(source)
  if result then
    for key, item in pairs(source) do
      result[key] = self:value(item, depth + 1)
    end
    return result
  end
  result = {}
  for key, item in pairs(source) do
    result[#result + 1] = { self:value(key, math.huge), self:value(item, depth + 1) }
  end
  return { ["$pairs"] = result }
end

---@private
---@param source table
---@param depth number
---@return table
function Encoder:table(source, depth)
  local is_special = debug.getmetatable(source) or classes.first_digest(source)
  if is_special or self.written[source] or self.places[source] or depth > MOST_INLINE_DEPTH then
    return self:list(source)
  end
  self.written[source] = true
  local result = self:contents(source, depth)
  if self.places[source] then -- it has turned out to contain itself
    self.tables[self.places[source]].contents = result
    return self:list(source)
  end
  self.written[source] = result
  return result
end

---@private
---@param class table
---@return any
function Encoder:class(class)
  local name, traits = self.names:name_of(class)
  if not name then
    return self:refuse(class, "a class that no script makes at its top level")
  end
  return { ["$class"] = name, traits = traits }
end

---Whether a value is its own JSON.
---@param value any
---@return boolean
function Encoder.is_as_it_is(value)
  return type(value) == "string" or type(value) == "boolean" or numbers.is_finite(value)
end

---@param number number
---@return number|table
local function number_form(number)
  return numbers.is_finite(number) and number or { ["$number"] = tostring(number) }
end

---@param source retrace.Color
---@return table
local function color_form(source)
  local r, g, b, a = source[1], source[2], source[3], source[4]
  return { ["$color"] = { number_form(r), number_form(g), number_form(b), number_form(a) } }
end

---@private
---@param source retrace.Color
---@param depth number
---@return table
function Encoder:color(source, depth)
  if self.written[source] or depth > MOST_INLINE_DEPTH or self.places[source] then
    return self:list(source)
  end
  local result = color_form(source)
  self.written[source] = result
  return result
end

---@param object retrace.Object
---@return table
local function object_reference(object)
  return { [store.is_alive(object) and "$object" or "$dead"] = object.spawn_number }
end

---@param component retrace.Component
---@return table
local function component_reference(component)
  local name = components.definition_of(component).name
  return { ["$component"] = name, of = object_reference(component.object) }
end

---@private
---@param value any
---@param depth number
---@return any
function Encoder:value(value, depth)
  local kind = values.kind(value)
  if kind == "number" then
    return number_form(value)
  elseif kind == "string" or kind == "boolean" then
    return value
  elseif kind == "vec" then
    local z = value.z ~= 0 and number_form(value.z) or nil
    return { ["$vec"] = { number_form(value.x), number_form(value.y), z } }
  elseif kind == "color" then
    return self:color(value, depth)
  elseif kind == "object" then
    return object_reference(value)
  elseif kind == "component" then
    return components.is_attached(value) and component_reference(value) or self:list(value)
  elseif kind == "table" then
    return self:table(value, depth)
  elseif kind == "class" then
    return self:class(value)
  elseif kind == "nil" then
    return json.null
  elseif rawequal(value, json.null) then
    return { ["$null"] = true }
  end
  return self:refuse(value, type(value) == "thread" and "a coroutine" or "a " .. type(value))
end

---A class by its name, or else a metatable of the instance's own, such as `{ __index = Class }`.
---@private
---@param metatable table
---@return any
function Encoder:metatable(metatable)
  if self.names:name_of(metatable) then
    local form = self:class(metatable)
    form.indexes_itself = rawequal(rawget(metatable, "__index"), metatable) or nil
    return form
  end
  local own = {}
  for key, item in pairs(metatable) do
    local is_simple = key == "__mode" or (key == "__index" and not rawequal(item, metatable))
    if not is_simple or type(item) == "function" then
      return self:class(metatable)
    end
    own[key] = classes.is_module(item) and self:class(item) or self:value(item, math.huge)
  end
  return json.object(own)
end

---Names a table that a top level made, and says whether play has changed it. One that a reload has
---replaced is saved as a copy, which gets the functions of the new one.
---@private
---@param record table
---@param source table
---@return table data what is to be written of it
function Encoder:describe_named(record, source)
  record.name, record.traits, record.is_copy = self.names:name_of(source)
  if not record.name and classes.is_module(source) then
    self:refuse(source, "a table with functions that a reload has taken out of its script")
    return {}
  elseif not record.name then
    return source
  elseif not record.is_copy then
    record.first = classes.first_digest(source)
    record.changed = classes.present_digest(source) ~= record.first or nil
  end
  if not classes.is_module(source) then
    return source
  end
  local data = {}
  for key, item in pairs(source) do
    if type(item) ~= "function" then
      data[key] = item
    end
  end
  record.has_functions = true
  return data
end

---@private
---@param record table
---@param source table
function Encoder:fill_record(record, source)
  if color.is(source) then
    record.contents = color_form(source)
  elseif values.kind(source) == "component" then
    record.dead = component_reference(source)
    record.contents = self:contents(dead_components.fields_of(source), 0)
  else
    local metatable = debug.getmetatable(source)
    local data = classes.first_digest(source) and self:describe_named(record, source) or source
    record.contents = record.contents or self:contents(data, 0)
    record.metatable = metatable and self:metatable(metatable)
  end
end

---@private
function Encoder:fill_list()
  while self.filled < #self.tables do
    self.filled = self.filled + 1
    self:fill_record(self.tables[self.filled], self.sources[self.filled])
  end
end

---The way from one value to another that it holds, such as ".bag[2].on_use".
---@param root any
---@param wanted any
---@return string
local function path_to(root, wanted)
  local queue, seen = { { value = root, path = "" } }, {}
  for _, each in ipairs(queue) do
    local value = each.value
    if rawequal(value, wanted) or rawequal(debug.getmetatable(value), wanted) then
      return each.path
    elseif values.has_contents(value) and not seen[value] then
      seen[value] = true
      for key, item in pairs(value) do
        local step = type(key) == "string" and "." .. key or "[a key]"
        step = type(key) == "number" and ("[%s]"):format(key) or step
        local path = (each.path .. step):sub(1, 200)
        queue[#queue + 1] = { value = item, path = path }
        queue[#queue + 1] = { value = key, path = path }
      end
    end
  end
  return ""
end

---@param value any
---@return any json
---@return string? problem with something that cannot be saved, after the way to it from the value
function Encoder:encode(value)
  local result = self:value(value, 0)
  if self.filled < #self.tables then -- a loop here would keep every caller from being compiled
    self:fill_list()
  end
  local refused = self.refused
  self.refused = nil
  if refused then
    local verb = rawequal(value, refused.value) and "is" or "holds"
    local path = path_to(value, refused.value)
    return result, ("%s %s %s"):format(path, path == "" and verb or "is", refused.what)
  end
  return result
end

---Whether the value is, or holds, a table that has been written.
---@param value any
---@return boolean
function Encoder:has_met(value)
  if type(value) ~= "table" then
    return false
  elseif self.written[value] or self.places[value] then
    return true
  elseif debug.getmetatable(value) then
    return false
  end
  for _, item in pairs(value) do
    if self:has_met(item) then
      return true
    end
  end
  return false
end

---Ends the list of tables. Each gets its `age`, since `pairs` orders keys by when they were made.
---@return table[]?
function Encoder:finish()
  local sorted = tables.copy(self.sources)
  table.sort(sorted, function(a, b)
    return keys.creation_number(a) < keys.creation_number(b)
  end)
  for age, source in ipairs(sorted) do
    self.tables[self.places[source]].age = age
  end
  return self.tables[1] and self.tables
end

return Encoder
