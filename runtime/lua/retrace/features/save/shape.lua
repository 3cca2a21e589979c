-- What a save must be like before any of it is used.
local apart = require("retrace.base.apart")
local numbers = require("retrace.base.numbers")
local unrolled = require("retrace.base.unrolled")

local SAVE_TYPES = { version = "number", scene = "string", shared = "table", objects = "table" }
local WORLD_TYPES = { spawn_count = "number", state = "table", nodes = "table" }
local MOST_SPAWNS = 2 ^ 40

---@param value any
---@param expected table<string, string>
---@return string? key the first that has the wrong type
local function misfit(value, expected)
  for key, kind in pairs(expected) do
    if type(value) ~= "table" or type(value[key]) ~= kind then
      return key
    end
  end
  return nil
end

local has_wrong_component = unrolled.record(function(name, values)
  return type(name) ~= "string" or type(values) ~= "table"
end)

---@param record any
---@param may_be_part boolean a map's part has only a key and a number
---@return string? key
local function record_misfit(record, may_be_part)
  if type(record) ~= "table" or type(record.key) ~= "string" then
    return "key"
  elseif may_be_part and record.components == nil then
    return not record.number and "components" or record.spawned and "spawned" or nil
  elseif type(record.components) ~= "table" or has_wrong_component(record.components) then
    return "components"
  elseif type(record.fields) ~= "table" then
    return "fields"
  elseif record.removed and type(record.removed) ~= "table" then
    return "removed"
  elseif record.added and type(record.added) ~= "table" then
    return "added"
  end
  return nil
end

---@param value any
---@param above number
---@param most number
---@return boolean
local function is_count(value, above, most)
  return numbers.is_finite(value) and value % 1 == 0 and value > above and value <= most
end

---@param contents table
---@return string? key
local function header_misfit(contents)
  if contents.format == 1 then
    return misfit(contents, SAVE_TYPES) or misfit(contents, { destroyed = "table" })
  end
  local key = misfit(contents, SAVE_TYPES)
  if key or (contents.spawn_count == nil and not contents.objects[1]) then
    return key or (contents.state and "state")
  end
  return misfit(contents, WORLD_TYPES)
    or (not is_count(contents.spawn_count, -1, MOST_SPAWNS) and "spawn_count" or nil)
end

---@param contents table
---@return string? problem
return function(contents)
  local key = header_misfit(contents)
  if key then
    return ('"%s" is missing or wrong'):format(key)
  end
  local last_number, keys = 0, {}
  for at, record in ipairs(contents.objects) do
    key = apart(record_misfit, record, contents.format ~= 1)
    if not key and contents.format ~= 1 then
      local is_in_order = is_count(record.number, last_number, contents.spawn_count)
      key = not is_in_order and "number" or keys[record.key] and "key" or nil
      last_number, keys[record.key] = record.number, true
    end
    if key then
      return ('"%s" of object %d is missing or wrong'):format(key, at)
    end
  end
  return nil
end
