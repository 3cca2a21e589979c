-- Turns what features/save/encoder.lua wrote back into state. It takes any JSON at all: what makes
-- no sense becomes nil.
local ClassNames = require("retrace.features.save.class_names")
local classes = require("retrace.project.classes")
local color = require("retrace.base.color")
local dead_components = require("retrace.features.save.dead_components")
local json = require("retrace.base.json")
local keys = require("retrace.base.keys")
local log = require("retrace.base.log")
local numbers = require("retrace.base.numbers")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace.Decoder
---@field private records table[] the save's list of tables
---@field private objects table<any, retrace.Object> by what the save calls them
---@field private dead table<number, retrace.Object>
---@field private made table<integer, table> by place in the list
---@field private unfilled integer[] places of those that are still empty
---@field private mode "loading"|"reading"|"copying" what becomes of a table that a top level made
---@field private is_live table<table, true> those among the made tables that a top level made
---@field private names retrace.ClassNames
---@field is_complete? boolean whether every object and component has been made by now
local Decoder = {}
Decoder.__index = Decoder

local UNUSUAL_NUMBERS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 }
local NOTHING = {}

---One that changes nothing in the game.
---@param records any the save's `tables`
---@return retrace.Decoder
function Decoder.new(records)
  return setmetatable({
    records = type(records) == "table" and records or NOTHING,
    objects = NOTHING,
    mode = "reading",
    is_live = {},
    dead = {},
    made = {},
    unfilled = {},
    names = ClassNames.new(),
  }, Decoder)
end

---The place of a table in the list, if this is a reference to one.
---@private
---@param saved any
---@return integer?
function Decoder:place_of(saved)
  local place = type(saved) == "table" and saved["$table"]
  return type(self.records[place]) == "table" and place or nil
end

---One that puts saved data back into the tables that top levels made. Where state held a shared
---table, it gets the game's own.
---@param contents table the save's
---@param objects? table<any, retrace.Object> it may gain more while the decoder is in use
---@return retrace.Decoder
function Decoder.for_loading(contents, objects)
  local self = Decoder.new(contents.tables)
  self.mode, self.objects = "loading", objects or NOTHING
  for name, saved in pairs(contents.shared) do
    local place = self:place_of(saved)
    if place and type(name) == "string" then
      self.made[place] = shared.declare(name)
    end
  end
  return self
end

---@private
---@param saved table
---@return table?
function Decoder:class(saved)
  local name = saved["$class"]
  local class = self.names:find(name, saved.traits)
  if not class then
    local message = "the save has the class %s, which the game no longer has; its data is kept"
    log.warn(message:format(wording.show(name)))
  end
  return class
end

---An object that had been destroyed: it is not alive, and is no other.
---@private
---@param number any
---@return retrace.Object?
function Decoder:dead_object(number)
  if not numbers.is_finite(number) then
    return nil
  end
  self.dead[number] = self.dead[number] or store.Object(0, 1, number)
  return self.dead[number]
end

---@private
---@param saved table
---@param is_dead? boolean whether it is on no object, even if its own is alive
---@return retrace.Component?
function Decoder:component(saved, is_dead)
  local of, name = type(saved.of) == "table" and saved.of or NOTHING, saved["$component"]
  local object = self.objects[of["$object"]] or self:dead_object(of["$dead"])
  if not object or type(name) ~= "string" then
    return nil
  elseif is_dead or not store.is_alive(object) then
    return dead_components.new(name, object)
  end
  local component = store.components[object.slot][name]
  if not component and self.is_complete then
    local message = "the save refers to the component %s of %s, which no longer has one"
    log.warn(message:format(wording.show(name), store.label(object)))
  end
  return component
end

---The module or data that a record names, if the game still has it.
---@private
---@param record table
---@return table?
function Decoder:named(record)
  local named = self.names:find(record.name, record.traits)
  if named and classes.first_digest(named) then
    return named
  end
  -- A rolled table counts as changed, and need not be there each time.
  local is_rolled = type(record.traits) == "table" and record.traits.text
  if record.has_functions or (record.changed and not is_rolled) then
    local message = "the save has the table %s, which the game no longer has; its data is kept"
    log.warn(message:format(wording.show(record.name)))
  end
  return nil
end

---@param named table?
---@return table
local function functions_of(named)
  local functions = {}
  for key, item in pairs(named or NOTHING) do
    functions[key] = type(item) == "function" and item or nil
  end
  return functions
end

---@param named table
---@return table # empty but for those, and one that a later save can hold
local function copy_with_functions(named)
  local copy = functions_of(named)
  if classes.is_module(named) then
    classes.note_copy(copy, named)
  end
  return copy
end

---Whether a table is now as its record has it.
---@private
---@param named table
---@param record table
---@return boolean
function Decoder:is_as_saved(named, record)
  local copier = Decoder.new(self.records)
  copier.mode, copier.names = "copying", self.names
  local saved = copier:decode(record.contents)
  return type(saved) == "table"
    and plain.equal(tables.copy(functions_of(named), saved), tables.copy(named))
end

---@private
---@param place any
---@return table?
function Decoder:listed(place)
  local record = self.records[place or 0]
  if type(record) ~= "table" or self.made[place] then
    return self.made[place or 0]
  elseif type(record.contents) == "table" and record.contents["$color"] then
    self.made[place] = self:color(record.contents["$color"])
  elseif type(record.dead) == "table" then
    self.made[place] = self:component(record.dead, true)
    self.unfilled[#self.unfilled + 1] = self.made[place] and place
  else
    local named = self:named(record)
    if named and self.mode == "reading" and self:is_as_saved(named, record) then
      self.made[place] = named
      return named
    elseif named and self.mode == "loading" and not (record.is_copy or self.is_live[named]) then
      self.made[place], self.is_live[named] = named, true
    else
      self.made[place] = named and copy_with_functions(named) or {}
    end
    self.unfilled[#self.unfilled + 1] = place
  end
  return self.made[place or 0]
end

---@private
---@param result table
---@param saved table
---@return table result
function Decoder:fill(result, saved)
  if not saved["$pairs"] then
    for key, item in pairs(saved) do
      result[key] = self:value(item)
    end
    return result
  end
  for _, pair in ipairs(type(saved["$pairs"]) == "table" and saved["$pairs"] or NOTHING) do
    if type(pair) == "table" then
      local key = self:value(pair[1])
      if not rawequal(key, nil) and rawequal(key, key) then -- neither nil nor NaN can be a key
        result[key] = self:value(pair[2])
      end
    end
  end
  return result
end

---@private
---@param parts any
---@return retrace.Vec?
function Decoder:vec(parts)
  if type(parts) ~= "table" then
    return nil
  end
  local x, y, z = self:value(parts[1]), self:value(parts[2]), self:value(parts[3] or 0)
  local are_numbers = type(x) == "number" and type(y) == "number" and type(z) == "number"
  return are_numbers and vec(x, y, z) or nil
end

---@param saved any
---@return number?
local function number_of(saved)
  if type(saved) == "table" then
    return UNUSUAL_NUMBERS[saved["$number"]]
  end
  return type(saved) == "number" and saved or nil
end

---A script's own writes may have taken a channel out of range.
---@private
---@param parts any
---@return retrace.Color?
function Decoder:color(parts)
  if type(parts) ~= "table" then
    return color.convert(parts)
  end
  local r, g, b = number_of(parts[1]), number_of(parts[2]), number_of(parts[3])
  local a = number_of(parts[4] or 1)
  return r and g and b and a and color.new(r, g, b, a)
end

---@private
---@param saved any
---@return any
function Decoder:value(saved)
  if rawequal(saved, json.null) then
    return nil
  elseif type(saved) ~= "table" then
    return saved
  elseif saved["$number"] then
    return UNUSUAL_NUMBERS[saved["$number"]]
  elseif saved["$vec"] then
    return self:vec(saved["$vec"])
  elseif saved["$color"] then
    return self:color(saved["$color"])
  elseif saved["$object"] then
    return self.objects[saved["$object"]]
  elseif saved["$dead"] then
    return self:dead_object(saved["$dead"])
  elseif saved["$component"] then
    return self:component(saved)
  elseif saved["$table"] then
    return self:listed(saved["$table"])
  elseif saved["$class"] then
    return self:class(saved)
  elseif saved["$null"] then
    return json.null
  elseif saved["$declared"] then
    return self:value(saved.value)
  end
  return self:fill({}, saved)
end

---@private
---@param saved any
---@return table?
function Decoder:metatable(saved)
  if type(saved) ~= "table" then
    return nil
  elseif saved["$class"] then
    local class = self:class(saved)
    if class and saved.indexes_itself and rawget(class, "__index") == nil then
      rawset(class, "__index", class) -- as its `new` does, which may not have been called yet
    end
    return class
  end
  local index = self:value(saved.__index)
  return {
    __index = type(index) == "table" and index or nil,
    __mode = type(saved.__mode) == "string" and saved.__mode or nil,
  }
end

---Gives a table that a top level made its saved data. What the author has edited since stays: all
---of it if play had not changed the table, and otherwise the fields that are new.
---@param live table
---@param data table
---@param record table
local function put_back(live, data, record)
  local is_edited = classes.first_digest(live) ~= record.first
  if is_edited and not record.changed then
    return
  end
  for key, item in pairs(live) do
    if type(item) ~= "function" and not (is_edited and type(key) == "string") then
      rawset(live, key, nil)
    end
  end
  for key, item in pairs(data) do
    if type(rawget(live, key)) ~= "function" then
      rawset(live, key, item)
    end
  end
end

---@private
function Decoder:fill_listed()
  while self.unfilled[1] do
    local place = table.remove(self.unfilled)
    local record, made = self.records[place], self.made[place]
    local contents = type(record.contents) == "table" and record.contents or NOTHING
    if self.is_live[made] then
      put_back(made, self:fill({}, contents), record)
    elseif type(record.dead) == "table" then
      dead_components.fill(made, self:fill({}, contents))
    else
      debug.setmetatable(self:fill(made, contents), self:metatable(record.metatable))
    end
  end
end

---@param saved any
---@return any
function Decoder:decode(saved)
  local result = self:value(saved)
  if self.unfilled[1] then -- a loop here would keep every caller from being compiled
    self:fill_listed()
  end
  return result
end

---What a shared table is to hold, as a new table.
---@param saved any one of the save's `shared`
---@return any
function Decoder:decode_shared(saved)
  local place = self:place_of(saved)
  return self:decode(place and self.records[place].contents or saved)
end

---Gives the listed tables the order that they had as keys. Call it when all has been decoded.
function Decoder:finish()
  local places = {}
  for place in pairs(self.made) do
    local record = self.records[place]
    places[#places + 1] = numbers.is_finite(record.age) and not record.name and place or nil
  end
  table.sort(places, function(a, b)
    return self.records[a].age < self.records[b].age
  end)
  for _, place in ipairs(places) do
    keys.renumber(self.made[place])
  end
end

return Decoder
