-- Finds the fields of an object that differ from what its files say.
local ffi = require("ffi")
local fields = require("retrace.core.objects.fields")
local new_table = require("table.new")
local plain = require("retrace.core.schema.plain")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local walks = require("retrace.core.schema.walks")

local NO_TAGS = fields.schema.by_name.tags.default
local USUAL_COUNT = 3

local float32 = ffi.new("float[1]") --[[@as number[] ]]

---The store rounds to float32.
---@param live number
---@param authored number
---@return boolean
local function is_stored_as(live, authored)
  float32[0] = authored
  return live == authored or live == float32[0]
end

---@param live any
---@param authored any
---@return boolean
local function is_as_authored(live, authored)
  if type(live) == "number" then
    return is_stored_as(live, authored)
  elseif vec.is(live) then
    return is_stored_as(live.x, authored.x)
      and is_stored_as(live.y, authored.y)
      and is_stored_as(live.z, authored.z)
  end
  return plain.equal(live, authored)
end

-- The public getter of tags makes a copy.
local getters = tables.copy(fields.get, {
  tags = function(slot)
    return store.tags[slot] or NO_TAGS
  end,
})

---@param slot integer
---@param name string
---@return any
local function read(slot, name)
  return (getters[name](slot))
end

local walk = walks.new(function(field, value, authored, changed)
  if not is_as_authored(value, schema.pick(field, authored)) then
    changed[#changed + 1] = field
  end
end, read)(fields.schema)

---@param slot integer
---@param authored table the checked fields
---@return retrace.Field[]
return function(slot, authored)
  local changed = new_table(USUAL_COUNT, 0)
  walk(slot, authored, changed)
  return changed
end
