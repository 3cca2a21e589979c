-- Objects whose position is an instance of a vector class, of the kinds that LÖVE games use: a table,
-- or with VECTOR=ffi in the environment a C struct.
local ffi = require("ffi")

local min, sin, sqrt, TAU = math.min, math.sin, math.sqrt, 2 * math.pi

local Vector = {}
Vector.__index = Vector

local function table_vector(x, y)
  return setmetatable({ x = x, y = y }, Vector)
end

local Struct = os.getenv("VECTOR") == "ffi" and ffi.typeof("struct { double x, y; }")
local vector = Struct or table_vector

function Vector.__add(a, b)
  return vector(a.x + b.x, a.y + b.y)
end

function Vector.__sub(a, b)
  return vector(a.x - b.x, a.y - b.y)
end

function Vector.__mul(a, factor)
  return vector(a.x * factor, a.y * factor)
end

function Vector:length()
  return sqrt(self.x * self.x + self.y * self.y)
end

function Vector:normalized()
  local length = self:length()
  return self * (length > 0 and 1 / length or 0)
end

if Struct then
  ffi.metatype(Struct, Vector)
end

local DOWN = vector(0, 1)

local Swing = {}
Swing.__index = Swing

function Swing:update(dt)
  self.phase = self.phase + self.frequency * dt
  local swing = self.amplitude * sin(TAU * self.phase)
  self.position = vector(self.position.x, self.base) + DOWN * swing
end

local Chase = {}
Chase.__index = Chase

function Chase:update(dt)
  local offset = self.target - self.position
  self.position = self.position + offset:normalized() * min(self.speed * dt, offset:length())
end

return {
  target = function()
    return vector(0, 0)
  end,
  swinger = function(x, y, phase)
    local swinger =
      { position = vector(x, y), base = y, amplitude = 40, frequency = 0.5, phase = phase }
    return setmetatable(swinger, Swing)
  end,
  chaser = function(x, y, target, speed)
    return setmetatable({ position = vector(x, y), target = target, speed = speed }, Chase)
  end,
}
