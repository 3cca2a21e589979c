-- Gives a table of functions some fields whose reads and writes run code.
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

---@class retrace.Accessor
---@field declared any as for a behaviour's property
---@field get fun(): any
---@field set fun(value: any) is given a value that has been checked

---@param owner table
---@param name string how messages refer to it
---@param accessors table<string, retrace.Accessor>
local function settable(owner, name, accessors)
  local fields = {}
  for key, accessor in next, accessors do
    fields[key] = schema.field(key, accessor.declared)
  end

  local function accessor_of(key)
    return accessors[key]
      or raise("%s: %s", name, wording.unknown("field", key, tables.copy(accessors, owner))) --[[@as any]]
  end

  setmetatable(owner, {
    __index = function(_, key)
      return accessor_of(key).get()
    end,
    __newindex = function(_, key, value)
      local accessor = accessor_of(key)
      local checked, problem = types.check(fields[key], value)
      if problem then
        raise("%s.%s: %s", name, key, problem)
      end
      accessor.set(schema.value_of(checked))
    end,
  })
end

return settable
