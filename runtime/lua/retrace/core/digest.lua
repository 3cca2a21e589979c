-- Folds values of the simulation's state into one running digest.
local apart = require("retrace.base.apart")
local keys = require("retrace.base.keys")
local native = require("retrace.base.native")
local store = require("retrace.core.store")
local unrolled = require("retrace.base.unrolled")
local values = require("retrace.core.schema.values")

native.include("base/hash.h")
local C = native.C

local digest = {}

local TAGS = {
  ["nil"] = 1,
  [true] = 2,
  [false] = 3,
  vec = 4,
  object = 5,
  table = 6,
  opaque = 7,
  color = 8,
  component = 9,
  class = 10,
  instance = 11,
}

---It is kept in C memory, since a 64-bit value in Lua is an allocation.
local running = native.new("uint64_t[1]")

-- A table is folded as its number in the order of meeting, and its contents once. So cycles, shared
-- parts and long chains all take time in proportion to their size.
local met, numbers, met_count, done = {}, {}, 0, 0

---@param number number
local function fold_number(number)
  running[0] = C.hash_number(running[0], number)
end

---@param tag integer
---@param number number
local function fold_tagged(tag, number)
  running[0] = C.hash_integer(C.hash_number(running[0], number), tag)
end

---@param value any
local function fold(value)
  local kind = values.kind(value)
  if kind == "number" then
    fold_number(value)
  elseif kind == "string" then
    running[0] = C.hash_bytes(running[0], value, #value)
  elseif kind == "vec" then
    fold_number(value.x)
    fold_number(value.y)
    fold_tagged(TAGS.vec, value.z)
  elseif kind == "color" then
    fold_number(value[1])
    fold_number(value[2])
    fold_number(value[3])
    fold_tagged(TAGS.color, value[4])
  elseif kind == "object" then
    fold_tagged(TAGS.object, value.spawn_number)
  elseif kind == "component" then
    local name = getmetatable(value).definition.name
    running[0] = C.hash_bytes(running[0], name, #name)
    fold_tagged(TAGS.component, value.object.spawn_number)
  elseif kind == "table" then
    if not numbers[value] then
      met_count = met_count + 1
      met[met_count], numbers[value] = value, met_count
    end
    fold_tagged(TAGS.table, numbers[value])
  else
    running[0] = C.hash_integer(running[0], kind == "boolean" and TAGS[value] or TAGS[kind])
  end
end

---@param key any
---@param value any
local function fold_entry(key, value)
  fold(key)
  fold(value)
end

local fold_record = unrolled.record(fold_entry)

local fold_list = unrolled.list(function(item, at)
  fold_entry(at, item)
end)

---Folds the contents of the tables that have been met since the last call.
local function fold_tables()
  while done < met_count do
    done = done + 1
    local each = met[done]
    if keys.is_sequence(each) then
      fold_list(each)
    else
      fold_record(each)
    end
    fold_tagged(debug.getmetatable(each) and TAGS.instance or TAGS.table, 0)
  end
end

---Forgets the tables that have been met. Call it before and after a walk.
function digest.forget()
  met, numbers, met_count, done = {}, {}, 0, 0
end

---Whether the table has been folded since `forget`.
---@param value table
---@return boolean
function digest.has_met(value)
  return numbers[value] ~= nil
end

---@param start any the digest to go on from, a `uint64_t`
function digest.begin(start)
  running[0] = start
end

---Folds a value, with all that it holds and that has not been met yet.
---@param value any
function digest.add(value)
  fold(value)
  if done < met_count then
    apart(fold_tables) -- or it would make the trace of a walk over many fields too long
  end
end

---@return string
function digest.text()
  return bit.tohex(running[0], 16)
end

---@return number # 52 bits of it
function digest.number()
  return tonumber(bit.rshift(running[0], 12)) --[[@as number]]
end

---The same, of one value by itself. It ends any walk.
---@param value any
---@return number
function digest.of(value)
  digest.forget()
  digest.begin(0)
  digest.add(value)
  digest.forget()
  return digest.number()
end

---Folds what the C store has of an object: its number, parent, flags, transform and velocity.
---@param slot integer
function digest.add_columns(slot)
  running[0] = C.world_hash_object(store.world, slot, running[0])
end

return digest
