-- Puts Lua values on the rewind log, and takes them off again.
--
-- Numbers, text and vecs go into the log itself. Anything with an identity (a table, an object) is
-- kept alive here under a small number, for as long as a frame may mention it.
local color = require("retrace.base.color")
local ffi = require("ffi")
local native = require("retrace.base.native")
local vec = require("retrace.base.vec")

native.include("rewind/log.h")
local C = native.C

---@class retrace.Codec
---@field log any the `RewindLog *`
---@field tick integer the open frame's
---@field kept any[] by id
---@field ids table<any, integer>
---@field last_used integer[] the tick of the newest frame that mentions each id
---@field free_ids integer[]
local Codec = {}
Codec.__index = Codec

local NIL, FALSE, TRUE, NUMBER, TEXT, VEC, COLOR, FIRST_ID = 0, 1, 2, 3, 4, 5, 6, 7

-- About what one kept value takes in the tables here.
local BYTES_TO_KEEP = 64

---@param log any
---@param tick integer
---@return retrace.Codec
function Codec.new(log, tick)
  return setmetatable(
    { log = log, tick = tick, kept = {}, ids = {}, last_used = {}, free_ids = {} },
    Codec
  )
end

---Pushes a value by its identity. That is also the shortest form for text that comes often.
---@param value any
function Codec:push_reference(value)
  local id = self.ids[value]
  if not id then
    id = table.remove(self.free_ids) or #self.kept + 1
    self.kept[id] = value
    self.ids[value] = id
    self.last_used[id] = self.tick
    C.rewind_log_charge(self.log, BYTES_TO_KEEP)
  end
  self.last_used[id] = math.max(self.last_used[id], self.tick)
  C.rewind_log_push_count(self.log, FIRST_ID + id)
end

---@param value any
function Codec:push(value)
  local log, kind = self.log, type(value)
  if kind == "number" then
    C.rewind_log_push_number(log, value)
    C.rewind_log_push_count(log, NUMBER)
  elseif kind == "nil" then
    C.rewind_log_push_count(log, NIL)
  elseif kind == "boolean" then
    C.rewind_log_push_count(log, value and TRUE or FALSE)
  elseif kind == "string" then
    C.rewind_log_push(log, value, #value)
    C.rewind_log_push_count(log, #value)
    C.rewind_log_push_count(log, TEXT)
  elseif vec.is(value) then
    C.rewind_log_push_number(log, value.x)
    C.rewind_log_push_number(log, value.y)
    C.rewind_log_push_number(log, value.z)
    C.rewind_log_push_count(log, VEC)
  else
    self:push_reference(value)
  end
end

---Pushes just a colour's channels, for one whose identity no script can see.
---@param value retrace.Color
function Codec:push_color(value)
  local log = self.log
  C.rewind_log_push_number(log, value[1])
  C.rewind_log_push_number(log, value[2])
  C.rewind_log_push_number(log, value[3])
  C.rewind_log_push_number(log, value[4])
  C.rewind_log_push_count(log, COLOR)
end

---@param log any
---@return retrace.Color
local function pop_color(log)
  local alpha = C.rewind_log_pop_number(log)
  local blue = C.rewind_log_pop_number(log)
  local green = C.rewind_log_pop_number(log)
  return color.new(C.rewind_log_pop_number(log), green, blue, alpha)
end

---@param log any
---@return string
local function pop_text(log)
  local size = C.rewind_log_pop_count(log)
  local bytes = native.new("char[?]", size)
  C.rewind_log_pop(log, bytes, size)
  return ffi.string(bytes, size)
end

---@return any
function Codec:pop()
  local log = self.log
  local form = C.rewind_log_pop_count(log)
  if form == NIL then
    return nil
  elseif form == NUMBER then
    return C.rewind_log_pop_number(log)
  elseif form == TEXT then
    return pop_text(log)
  elseif form == VEC then
    local z = C.rewind_log_pop_number(log)
    local y = C.rewind_log_pop_number(log)
    local x = C.rewind_log_pop_number(log)
    return vec(x, y, z)
  elseif form == COLOR then
    return pop_color(log)
  elseif form > FIRST_ID then
    return self.kept[form - FIRST_ID]
  end
  return form == TRUE
end

---Lets go of what only frames before this tick mention.
---@param oldest integer
function Codec:forget_before(oldest)
  for id, value in ipairs(self.kept) do
    if value and self.last_used[id] < oldest then
      self.kept[id] = false
      self.ids[value] = nil
      self.free_ids[#self.free_ids + 1] = id
    end
  end
end

return Codec
