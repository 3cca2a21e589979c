-- The types that a field can have: how a value of each is checked, and read from text.
local color = require("retrace.base.color")
local json = require("retrace.base.json")
local numbers = require("retrace.base.numbers")
local plain = require("retrace.core.schema.plain")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local types = {}

---The largest number that the store's floats hold.
types.LARGEST = 3.4e38

---@class retrace.Type
---@field what string how messages describe it
---@field convert fun(value: any, field: retrace.Field): any the stored form, or nil if it is not one
---@field parse? fun(text: string): any
---@field zero? any the default where none is declared; with none, the field may be nil

---@param value any
---@return number?
local function finite(value)
  if numbers.is_finite(value) then
    return value
  end
  return nil
end

---@param text string
---@return any
local function parse_json(text)
  return (json.decode(text))
end

---@param text string "1, 2" or "[1, 2]"
---@return any
local function parse_list(text)
  local items = {}
  local without_brackets = text:gsub("^%s*%[(.*)%]%s*$", "%1")
  for part in (without_brackets .. ","):gmatch("([^,]*),") do
    items[#items + 1] = tonumber(part) or part
  end
  return items
end

---@param value any
---@return string?
local function text_only(value)
  if type(value) == "string" then
    return value
  end
  return nil
end

---@param value any
---@return string?
local function name_only(value)
  if type(value) == "string" and value ~= "" and not value:find("\0", 1, true) then
    return value
  end
  return nil
end

---@param value any
---@param field retrace.Field
---@return retrace.Vec?
local function convert_vec(value, field)
  local is_scalar = type(value) == "number" or type(value) == "string"
  if field.uniform and is_scalar and tonumber(value) then
    value = { tonumber(value), tonumber(value) }
  elseif type(value) == "string" then
    value = parse_list(value)
  end
  local result = vec.convert(value)
  if result and math.abs(result.x) + math.abs(result.y) + math.abs(result.z) <= types.LARGEST then
    return result
  end
  return nil
end

---@param value any
---@return number?
local function convert_angle(value)
  if type(value) ~= "string" then
    return finite(value)
  end
  local degrees = tonumber(value:match("^(.-)%s*deg$") or "")
  return finite(degrees and math.rad(degrees))
end

local BOOLEANS = { ["true"] = true, ["false"] = false }

---@type table<string, retrace.Type>
types.all = {
  number = { what = "a number", convert = finite, parse = tonumber, zero = 0 },
  integer = {
    what = "a whole number",
    convert = function(value)
      if numbers.is_finite(value) and value % 1 == 0 then
        return value
      end
    end,
    parse = tonumber,
    zero = 0,
  },
  boolean = {
    what = "true or false",
    convert = function(value)
      if type(value) == "boolean" then
        return value
      end
    end,
    parse = function(text)
      return BOOLEANS[text]
    end,
    zero = false,
  },
  string = { what = "text", convert = text_only, zero = "" },
  vec = {
    what = "a vec, [x, y] or [x, y, z] of finite numbers",
    convert = convert_vec,
    zero = vec.zero,
  },
  color = {
    what = color.FORMS,
    convert = color.convert,
    parse = function(text)
      return text:sub(1, 1) == "#" and text or parse_list(text)
    end,
    zero = "#ffffff",
  },
  angle = {
    what = 'an angle, in radians or as "45deg"',
    convert = convert_angle,
    parse = tonumber,
    zero = 0,
  },
  enum = {
    what = "one of the options",
    convert = function(value, field)
      if tables.index_of(field.options, value) then
        return value
      end
    end,
  },
  object = {
    what = "an object or its name",
    convert = function(value)
      if store.is_object(value) then
        return value
      end
      return name_only(value)
    end,
  },
  prefab = { what = "a prefab's name", convert = name_only },
  asset = { what = "a file's name under assets/", convert = name_only },
  table = {
    what = "a table of plain data",
    convert = function(value)
      if type(value) == "table" and not plain.problem(value) then
        return plain.copy(value)
      end
    end,
    parse = parse_json,
    zero = {},
  },
}

---What the field takes, for messages and the manual: "a number from 0 to 2000".
---@param field retrace.Field
---@return string
function types.describe(field)
  if field.options then
    local options = {}
    for index, option in ipairs(field.options) do
      options[index] = wording.show(option)
    end
    return "one of " .. table.concat(options, ", ")
  end
  local what = types.all[field.type].what
  if field.min and field.max then
    return ("%s from %s to %s"):format(what, field.min, field.max)
  elseif field.min then
    return ("%s of at least %s"):format(what, field.min)
  elseif field.max then
    return ("%s of at most %s"):format(what, field.max)
  end
  return what
end

-- The types besides `enum` whose stored form is as it is written, and so can be among `options`.
local HAS_OPTIONS = { string = true, number = true, integer = true }

---@param field retrace.Field
---@param value any
---@return boolean
local function in_range(field, value)
  local min, max = field.min or -math.huge, field.max or math.huge
  if field.type == "vec" then
    return math.min(value.x, value.y) >= min and math.max(value.x, value.y) <= max
  elseif
    field.options
    and HAS_OPTIONS[field.type]
    and not tables.index_of(field.options, value)
  then
    return false
  end
  return type(value) ~= "number" or (value >= min and value <= max)
end

---Checks a value from a file or a script, and returns it in its stored form. "No value" comes back
---as `json.null`, and an object may still be a name.
---@param field retrace.Field
---@param value any
---@return any checked nil if it is refused
---@return string? problem
function types.check(field, value)
  if field.optional and (rawequal(value, nil) or rawequal(value, json.null)) then
    return json.null
  end
  local checked = types.all[field.type].convert(value, field)
  if rawequal(checked, nil) or not in_range(field, checked) then
    local problem = field.type == "table" and plain.problem(value)
    return nil, problem or wording.expected(types.describe(field), value)
  elseif field.check then
    return field.check(checked)
  end
  return checked
end

---Checks a value typed on a command line.
---@param field retrace.Field
---@param text string
---@return any checked nil if it is refused
---@return string? problem
function types.parse(field, text)
  if field.optional and (text == "null" or text == "") and field.type ~= "string" then
    return json.null
  end
  local parse = types.all[field.type].parse
  if field.options and not tables.index_of(field.options, text) then
    parse = tonumber
  end
  local value = parse and parse(text)
  if value == nil then
    return types.check(field, text)
  end
  return types.check(field, value)
end

---Checks a value that may have been typed on a command line.
---@param field retrace.Field
---@param value any
---@param is_text? boolean
---@return any checked nil if it is refused
---@return string? problem
function types.read(field, value, is_text)
  if is_text then
    return types.parse(field, value)
  end
  return types.check(field, value)
end

return types
