-- Gives a shader's uniforms the values in a script's table. Every one is set each time, so that what
-- an earlier user of the shader gave never shows through; C passes on only what has changed.
local assets = require("retrace.project.assets")
local canvas = require("retrace.features.display.canvas")
local canvases = require("retrace.features.display.canvases")
local color = require("retrace.base.color")
local ffi = require("ffi")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local pictures = require("retrace.features.display.pictures")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---@class retrace.Uniform
---@field index integer
---@field name string
---@field path (string|integer)[] the keys that lead to its value: "lamps[0].color" is in lamps[1].color
---@field length integer of an array; otherwise 1
---@field size integer how many numbers each item holds; 0 for a picture
---@field columns integer of a matrix; otherwise 1
---@field numbers any a `double *`, with room for them all

local uniforms = {}

local NOT_GIVEN = 0 / 0
local NONE = {}

---@param program any a `Shader *`
---@return retrace.Uniform[]
function uniforms.of(program)
  local list, found = {}, C.shader_uniform(program, 0)
  while found ~= nil do
    local uniform = { index = #list, name = ffi.string(found.name), path = {} }
    uniform.length, uniform.size, uniform.columns = found.length, found.size, found.columns
    uniform.numbers = native.new("double[?]", found.length * found.size)
    for key in uniform.name:gmatch("[%w_]+") do
      table.insert(uniform.path, key:find("^%d") and tonumber(key) + 1 or key)
    end
    list[#list + 1] = uniform
    found = C.shader_uniform(program, #list)
  end
  return list
end

---@param uniform retrace.Uniform
---@param values table
---@return any
local function value_of(uniform, values)
  local value = values[uniform.name]
  if not rawequal(value, nil) then
    return value
  elseif uniform.name == "time" then
    return canvas.time()
  end
  value = values
  for _, key in ipairs(uniform.path) do
    if type(value) ~= "table" then
      return nil
    end
    value = value[key]
  end
  return value
end

---@param value any
---@return number?
local function as_number(value)
  if type(value) == "boolean" then
    return value and 1 or 0
  end
  return type(value) == "number" and value or nil
end

---Writes one number or vector. What the value is too short for is 0.
---@param numbers any
---@param first integer
---@param size integer
---@param value any
---@return boolean is_understood
local function put_vector(numbers, first, size, value)
  local list = as_number(value) and { value } or vec.is(value) and { value.x, value.y, value.z }
  list = list or color.convert(value) or value
  if type(list) ~= "table" or not as_number(list[1]) then
    return false
  end
  for at = 1, size do
    numbers[first + at - 1] = as_number(list[at]) or 0
  end
  return true
end

---Writes an array or a matrix, from a flat list of numbers or from lists within lists.
---@param uniform retrace.Uniform
---@param first integer
---@param room integer how many numbers it may fill
---@param part integer how many of those each item fills, unless the list is flat
---@param list any
---@return boolean is_understood
local function put_list(uniform, first, room, part, list)
  local rows = uniform.size / uniform.columns
  if type(list) ~= "table" then
    return put_vector(uniform.numbers, first, rows, list)
  end
  local step = as_number(list[1]) and 1 or part
  for at = 1, math.min(#list, room / step) do
    local start = first + (at - 1) * step
    local is_understood = step > rows and put_list(uniform, start, step, rows, list[at])
      or step <= rows and put_vector(uniform.numbers, start, step, list[at])
    if not is_understood then
      return false
    end
  end
  return #list > 0 or next(list) == nil
end

---@param program any
---@param uniform retrace.Uniform
---@param value any
---@return boolean is_understood
local function send_numbers(program, uniform, value)
  local room, is_understood = uniform.length * uniform.size, true
  for at = 0, room - 1 do
    uniform.numbers[at] = NOT_GIVEN
  end
  -- A driver drops the end of an array that is not used, so a list may be for an array of one.
  local is_nested = type(value) == "table" and not as_number(value[1])
  if uniform.length > 1 or uniform.columns > 1 or is_nested then
    local is_one_matrix = uniform.length == 1 and uniform.columns > 1
    local part = is_one_matrix and uniform.size / uniform.columns or uniform.size
    is_understood = put_list(uniform, 0, room, part, rawequal(value, nil) and NONE or value)
  elseif not rawequal(value, nil) then
    is_understood = put_vector(uniform.numbers, 0, room, value)
  end
  C.shader_set(program, uniform.index, uniform.numbers)
  return is_understood
end

---@param name string
---@return any texture
local function texture_of(name)
  return (canvases.is_name(name) and canvases.get(name) or pictures.get(assets.file_of(name))).texture
end

---@param program any
---@param uniform retrace.Uniform
---@param value any
---@return boolean is_understood
local function send_pictures(program, uniform, value)
  local names, is_understood = type(value) == "table" and value or { value }, true
  for item = 1, uniform.length do
    local name = names[item]
    is_understood = is_understood and (rawequal(name, nil) or type(name) == "string")
    C.shader_set_picture(
      program,
      uniform.index,
      item - 1,
      type(name) == "string" and texture_of(name) or nil
    )
  end
  return is_understood
end

---A driver forgets the uniforms that are not used, so it is the source that says which there are.
---@param shader retrace.Shader
---@param name any
local function warn_if_unknown(shader, name)
  local word = tostring(name):match("^[%w_]*")
  if not shader.words[word] then
    local names = {}
    for index, uniform in ipairs(shader.uniforms) do
      names[index] = uniform.path[1]
    end
    log.warn(("%s: %s"):format(shader.file, wording.unknown("uniform", name, names)))
  end
  shader.words[name] = true
end

---@param shader retrace.Shader with a program
---@param values table<string, any>?
function uniforms.send(shader, values)
  for name in pairs(values or NONE) do
    if not shader.words[name] then
      warn_if_unknown(shader, name)
    end
  end
  for _, uniform in ipairs(shader.uniforms) do
    local is_picture = uniform.size == 0
    local send = is_picture and send_pictures or send_numbers
    if not send(shader.program, uniform, value_of(uniform, values or NONE)) then
      local wanted = is_picture and "an image's name"
        or "a number, boolean, vec, colour or list of them"
      log.warn(
        ("%s: uniform %s: expected %s"):format(shader.file, wording.show(uniform.name), wanted)
      )
    end
  end
end

return uniforms
