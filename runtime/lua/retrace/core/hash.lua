-- A digest of the simulation's state, for telling whether two runs agree.
local components = require("retrace.core.objects.components")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")

native.include("base/hash.h")
local C = native.C

local TAGS = { ["nil"] = 1, [true] = 2, [false] = 3, vec = 4, object = 5, table = 6, opaque = 7 }

-- The running digest. It is kept in C memory, since a 64-bit value in Lua is an allocation.
local digest = native.new("uint64_t[1]")

---@param number number
local function fold_number(number)
  digest[0] = C.hash_number(digest[0], number)
end

---@param tag integer
---@param number number
local function fold_tagged(tag, number)
  digest[0] = C.hash_integer(C.hash_number(digest[0], number), tag)
end

-- A table is folded as its number in the order of meeting, and its contents once, at the end. So
-- cycles, shared parts and long chains all take time in proportion to their size.
local met, numbers = {}, {}

---@param value any
local function fold(value)
  local kind = type(value)
  if kind == "number" then
    fold_number(value)
  elseif kind == "string" then
    digest[0] = C.hash_bytes(digest[0], value, #value)
  elseif vec.is(value) then
    fold_number(value.x)
    fold_number(value.y)
    fold_tagged(TAGS.vec, value.z)
  elseif store.is_object(value) then
    fold_tagged(TAGS.object, value.spawn_number)
  elseif plain.is_table(value) then
    if not numbers[value] then
      table.insert(met, value)
      numbers[value] = #met
    end
    fold_tagged(TAGS.table, numbers[value])
  elseif kind == "boolean" then
    fold_tagged(TAGS[value], 0)
  else
    fold_tagged(TAGS[kind] or TAGS.opaque, 0)
  end
end

---Folds the contents of the tables met so far, and forgets them.
local function fold_tables()
  for _, each in ipairs(met) do
    for key, value in pairs(each) do
      fold(key)
      fold(value)
    end
    fold_tagged(TAGS.table, 0)
  end
  if met[1] then
    met, numbers = {}, {}
  end
end

---@param component retrace.Component
local function fold_component(component)
  local definition, values = components.definition_of(component), components.values(component)
  fold(definition.name)
  -- What steers a rewind is no part of the state that it returns to.
  if definition.during_rewind then
    return
  end
  for _, field in ipairs(definition.schema.fields) do
    fold(rawget(values, field.name))
    fold_tables()
  end
end

---@param slot integer
local function fold_object(slot)
  local tags = store.tags[slot]
  fold(store.names[slot] or false)
  if tags and #tags > 0 then
    fold(tags)
  else
    fold(false)
  end
  fold_tables()
  for _, component in ipairs(store.components[slot]) do
    fold_component(component)
  end
end

-- Only what differs from its default counts, so it does not matter which scripts have been loaded.
local function fold_shared()
  for name, declared in pairs(shared.tables) do
    for key in pairs(tables.copy(declared.values, declared.fields)) do
      local field = declared.fields[key]
      if not plain.equal(declared.values[key], field and field.default) then
        fold({ name, key, declared.values[key] })
        fold_tables()
      end
    end
  end
end

---A digest of the simulation's state, without the tick count or input.
---@return string
return function()
  digest[0] = C.world_hash(store.world, 0)
  local order = C.world_in_spawn_order(store.world)
  for at = 0, order.count - 1 do
    fold_object(order.slots[at])
  end
  for name, declared in pairs(state.tables) do
    fold(name)
    fold(declared.hashed and declared.hashed(declared.values) or declared.values)
    fold_tables()
  end
  fold_shared()
  return bit.tohex(digest[0], 16)
end
