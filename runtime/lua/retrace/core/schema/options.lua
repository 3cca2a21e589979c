-- Checks the table of options that a script gives to a call. Every call of the API uses this.
local language = require("retrace.base.language")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

local next = language.interpret_this_file()

---Says what is wrong with an option's value, if anything.
---@alias retrace.OptionTest fun(value: any): string?

---The options that a call takes.
---@class retrace.Options
---@field private tests table<string, retrace.OptionTest>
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
  for name, declaration in next, declarations do
    if type(declaration) == "function" then
      self.tests[name] = declaration
    else
      self.fields[name] = schema.field(name, declaration)
      self.tests[name] = test_for(self.fields[name])
    end
  end
  return self
end

---Raises on an unknown option or a wrong value. It looks at just the options that are given, and
---makes no garbage, so it suits calls that are made for every object in every tick.
---@param call string how the message names the call
---@param given any a table, or nil
function Options:check(call, given)
  if not given then
    return
  elseif type(given) ~= "table" then
    raise("%s: %s", call, wording.expected("a table of options", given))
  end
  local tests = self.tests
  for name, value in next, given do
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

---Checks the options, and returns them in a new table: in their stored form, and with the defaults.
---@param call string
---@param given any
---@return table
function Options:read(call, given)
  self:check(call, given)
  local values = {}
  for name in next, self.tests do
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
