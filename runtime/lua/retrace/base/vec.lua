-- Immutable vectors. They are FFI values, so compiled code keeps them in registers.
--
-- No function here ends in a tail call to a built-in, hence `return (new(...))`. LuaJIT cannot compile
-- such a function by itself, and after a few tries it refuses every loop that calls it too.
local ffi = require("ffi")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

---An immutable vector. It has `+`, `-`, `*`, `/` and `==`.
---@class retrace.Vec
---@field x number
---@field y number
---@field z number
---@operator add(retrace.VecLike): retrace.Vec
---@operator sub(retrace.VecLike): retrace.Vec
---@operator mul(number|retrace.VecLike): retrace.Vec
---@operator div(number|retrace.VecLike): retrace.Vec
---@operator unm: retrace.Vec
local Vec = {}

---@alias retrace.VecLike retrace.Vec|number[]|{x: number, y: number, z: number?}

---Call it to make a vec: `rt.vec(x, y, z?)`.
---@class retrace.vec
---@overload fun(x: number, y: number, z?: number): retrace.Vec
local vec = {}

local istype, type = ffi.istype, type

---@type any
local new = ffi.typeof("struct { const double x, y, z; }")

---Whether the value is a vec.
---@param value any
---@return boolean
function vec.is(value)
  return (istype(new, value))
end

---The value as a vec, or nil if it is neither a vec nor `{x, y, z?}`.
---@param value any
---@return retrace.Vec?
function vec.convert(value)
  if istype(new, value) then
    return value
  elseif type(value) ~= "table" or value[4] ~= nil then
    return nil
  end
  local x, y, z = value[1] or value.x, value[2] or value.y, value[3] or value.z or 0
  if type(x) == "number" and type(y) == "number" and type(z) == "number" then
    return (new(x, y, z))
  end
  return nil
end

---The value as a vec. Anything but a vec or `{x, y, z?}` raises.
---@param value retrace.VecLike
---@return retrace.Vec
function vec.from(value)
  return vec.convert(value) or raise(wording.expected("a vec or {x, y}", value))
end

local from = vec.from

---The unit vector that points along an angle.
---@param angle number
---@return retrace.Vec
function vec.from_angle(angle)
  if type(angle) ~= "number" then
    raise("from_angle: %s", wording.expected("an angle in radians", angle))
  end
  return (new(math.cos(angle), math.sin(angle), 0))
end

---@return number
function Vec:length()
  return (math.sqrt(self.x * self.x + self.y * self.y + self.z * self.z))
end

---The same direction at length 1. Zero stays zero.
---@return retrace.Vec
function Vec:normalized()
  local length = self:length()
  local divisor = length > 0 and length or 1
  return (new(self.x / divisor, self.y / divisor, self.z / divisor))
end

---@param other retrace.VecLike
---@return number
function Vec:distance(other)
  return (self - other):length()
end

---@param other retrace.VecLike
---@return number
function Vec:dot(other)
  local b = from(other)
  return self.x * b.x + self.y * b.y + self.z * b.z
end

---Positive when the other lies clockwise of this one on screen.
---@param other retrace.VecLike
---@return number
function Vec:cross(other)
  local b = from(other)
  return self.x * b.y - self.y * b.x
end

---The direction in the plane: 0 is right, and a positive angle is clockwise.
---@return number
function Vec:angle()
  return (math.atan2(self.y, self.x))
end

---Turned in the plane; z stays.
---@param angle number
---@return retrace.Vec
function Vec:rotated(angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return (new(self.x * cos - self.y * sin, self.x * sin + self.y * cos, self.z))
end

---The point `t` of the way to the other.
---@param other retrace.VecLike
---@param t number
---@return retrace.Vec
function Vec:lerp(other, t)
  return self + (from(other) - self) * t
end

---@return number x
---@return number y
---@return number z
function Vec:unpack()
  return self.x, self.y, self.z
end

local operators = { __index = Vec }

function operators.__add(left, right)
  local a, b = from(left), from(right)
  return (new(a.x + b.x, a.y + b.y, a.z + b.z))
end

function operators.__sub(left, right)
  local a, b = from(left), from(right)
  return (new(a.x - b.x, a.y - b.y, a.z - b.z))
end

function operators.__mul(left, right)
  if type(right) == "number" then
    return (new(left.x * right, left.y * right, left.z * right))
  elseif type(left) == "number" then
    return (new(left * right.x, left * right.y, left * right.z))
  end
  local a, b = from(left), from(right)
  return (new(a.x * b.x, a.y * b.y, a.z * b.z))
end

-- A z of 0 stays 0, so that dividing by a vec in the plane gives no NaN.
function operators.__div(left, right)
  if type(right) == "number" then
    return (new(left.x / right, left.y / right, left.z == 0 and 0 or left.z / right))
  end
  local a, b = from(left), from(right)
  return (new(a.x / b.x, a.y / b.y, a.z == 0 and 0 or a.z / b.z))
end

function operators.__unm(a)
  return (new(0 - a.x, 0 - a.y, 0 - a.z))
end

function operators.__eq(a, b)
  return vec.is(a) and vec.is(b) and a.x == b.x and a.y == b.y and a.z == b.z
end

function operators.__tostring(a)
  return ("vec(%s, %s, %s)"):format(a.x, a.y, a.z)
end

function operators.__concat(left, right)
  return tostring(left) .. tostring(right)
end

ffi.metatype(new, operators)

setmetatable(vec --[[@as table]], {
  __call = function(_, x, y, z)
    if type(x) ~= "number" or type(y) ~= "number" or (z ~= nil and type(z) ~= "number") then
      raise("rt.vec: %s", wording.expected("the numbers x, y and perhaps z", { x, y, z }))
    end
    return (new(x, y, z or 0))
  end,
})

---(0, 0, 0).
---@type retrace.Vec
vec.zero = new(0, 0, 0)

return vec
