-- Checks what scripts pass to rt.physics. A mistake raises, and names the call and the argument.
local Options = require("retrace.core.schema.options")
local groups = require("retrace.features.physics.groups")
local json = require("retrace.base.json")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("physics/queries.h")

local arguments = {}

---@class retrace.BodyFilter
---@field groups? string[] only bodies in these groups; all by default
---@field ignore? retrace.Object
---@field sensors? boolean whether sensors count; false by default
---@field z? number the level at which to look for bodies with a height; by default, the point's z
---@field height? number how far above that to look too; 0 by default
---@field any_height? boolean whether to find bodies at every level
---@field radius? number for a ray: cast a circle of this size

---@param list any
---@return string?
local function groups_problem(list)
  if rawequal(list, json.null) then
    return nil
  end
  return groups.list_problem(list)
end

local AREA_FIELDS = {
  groups = groups_problem,
  ignore = { type = "object" },
  sensors = false,
  z = 0,
  height = { default = 0, min = 0 },
  any_height = false,
}
local AREA_OPTIONS = Options.new(AREA_FIELDS)
local RAY_OPTIONS = Options.new(tables.copy(AREA_FIELDS, { radius = { default = 0, min = 0 } }))
local NO_OPTIONS = {}

local FULL_NAMES = {}
for _, call in ipairs({ "ray", "at_point", "in_circle", "in_box", "in_polygon", "overlapping" }) do
  FULL_NAMES[call] = "rt.physics." .. call
end

local filter = native.new("BodyFilter")

---@param call string
---@param name string
---@param problem string
function arguments.refuse(call, name, problem)
  raise("rt.physics.%s: %s: %s", call, name, problem)
end

local refuse = arguments.refuse

---@param call string
---@param name string
---@param value any
---@return number
function arguments.number(call, name, value)
  if not numbers.is_finite(value) then
    refuse(call, name, wording.expected("a finite number", value))
  end
  return value
end

---@param call string
---@param name string
---@param value any
---@return number
function arguments.length(call, name, value)
  if type(value) ~= "number" or value ~= value or value < 0 then
    refuse(call, name, wording.expected("a number of at least 0", value))
  end
  return (math.min(value, types.LARGEST))
end

---@param call string
---@param name string
---@param value any
---@return retrace.Vec
function arguments.vec(call, name, value)
  local result = vec.convert(value)
  if
    not (result and math.abs(result.x) + math.abs(result.y) + math.abs(result.z) <= types.LARGEST)
  then
    refuse(call, name, wording.expected("a vec of finite numbers", value))
  end
  return result --[[@as retrace.Vec]]
end

---@param call string
---@param name string
---@param value any
---@return integer slot
function arguments.object(call, name, value)
  if not store.is_object(value) then
    refuse(call, name, wording.expected("an object", value))
  end
  return (store.slot_of(value))
end

---@param call string
---@param name string
---@param value any an object that has a body
---@return integer slot
function arguments.body(call, name, value)
  local slot = arguments.object(call, name, value)
  if not store.components[slot].body then
    raise('rt.physics.%s: %s has no body; give it a "body" component', call, store.label(value))
  end
  return slot
end

---@param call string
---@param options retrace.BodyFilter?
---@param z number? the level to look at, unless the options give one; with neither, every level
---@param height number? likewise
---@return any filter a C `BodyFilter`, valid until the next call
---@return number radius
function arguments.filter(call, options, z, height)
  local known = call == "ray" and RAY_OPTIONS or AREA_OPTIONS
  known:check(FULL_NAMES[call], options)
  local checked = options or NO_OPTIONS
  local ignore = checked.ignore
  filter.ignore = 0
  if ignore and not (store.is_object(ignore) and not store.is_readable(ignore)) then
    filter.ignore = arguments.object(call, "ignore", ignore)
  end
  filter.groups = groups.mask(schema.value_of(checked.groups))
  filter.sensors = checked.sensors or false
  z = checked.z or z
  if z and not checked.any_height then
    filter.low, filter.high = z, z + (checked.height or height or 0)
  else
    filter.low, filter.high = -math.huge, math.huge
  end
  return filter, checked.radius or 0
end

return arguments
