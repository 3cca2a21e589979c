-- Checks the table of options that a script gives to a call. Every call of the API uses this.
local keys = require("retrace.base.keys")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

---Says what is wrong with an option's value, if anything.
---@alias retrace.OptionTest fun(value: any): string?

---The options that a call takes.
---@class retrace.Options
---@field private tests table<string, retrace.OptionTest>
---@field private accepts? fun(given: table): boolean made when it is first needed
---@field private fields table<string, retrace.Field>
local Options = {}
Options.__index = Options

---The test for an option whose value is checked where it is used.
---@type retrace.OptionTest
function Options.any(_)
  return nil
end

---@param field retrace.Field
---@return retrace.OptionTest
local function test_for(field)
  return function(value)
    local _, problem = types.check(field, value)
    return problem
  end
end

---@param declarations table<string, any> each is as for a behaviour's property, or is a test
---@return retrace.Options
function Options.new(declarations)
  local self = setmetatable({ tests = {}, fields = {} }, Options)
  for name, declaration in pairs(declarations) do
    if type(declaration) == "function" then
      self.tests[name] = declaration
    else
      self.fields[name] = schema.field(name, declaration)
      self.tests[name] = test_for(self.fields[name])
    end
  end
  return self
end

local OPENING = [[
local tests, count_keys, rawget, rawequal = ...
return function(given)
  local found, value = 0, nil
]]
local EACH_OPTION = [[
  value = rawget(given, %q)
  if not rawequal(value, nil) then
    if tests[%q](value) then return false end
    found = found + 1
  end
]]
local CLOSING = [[
  return found == count_keys(given)
end
]]

---Writes a function that says whether a table of options is right. It has no loop, which would end
---the trace of a script's loop that calls it.
---@param tests table<string, retrace.OptionTest>
---@return fun(given: table): boolean
local function compile(tests)
  local parts = { OPENING }
  for name in pairs(tests) do
    table.insert(parts, EACH_OPTION:format(name, name))
  end
  local chunk = assert(loadstring(table.concat(parts) .. CLOSING, "@retrace/options"))
  return chunk(tests, keys.count, rawget, rawequal)
end

---@param tests table<string, retrace.OptionTest>
---@param call string
---@param given table
local function raise_problem(tests, call, given)
  for name, value in pairs(given) do
    local test = tests[name]
    if not test then
      raise("%s: %s", call, wording.unknown("option", name, tests))
    end
    local problem = test(value)
    if problem then
      raise("%s: %s: %s", call, name, problem)
    end
  end
end

---Raises on an unknown option or a wrong value. It makes no garbage and lets its caller be compiled,
---so it suits calls that are made for every object in every tick.
---@param call string how the message names the call
---@param given any a table, or nil
function Options:check(call, given)
  if not given then
    return
  elseif type(given) ~= "table" then
    raise("%s: %s", call, wording.expected("a table of options", given))
  end
  if not self.accepts then
    self.accepts = compile(self.tests)
  end
  if not self.accepts(given) then
    raise_problem(self.tests, call, given)
  end
end

---Checks the options, and returns them in a new table: in their stored form, and with the defaults.
---@param call string
---@param given any
---@return table
function Options:read(call, given)
  self:check(call, given)
  local values = {}
  for name in pairs(self.tests) do
    local field, value = self.fields[name], nil
    if given then
      value = rawget(given, name)
    end
    if field and rawequal(value, nil) then
      value = plain.copy(field.default)
    elseif field then
      value = schema.value_of(types.check(field, value))
    end
    values[name] = value
  end
  return values
end

return Options
