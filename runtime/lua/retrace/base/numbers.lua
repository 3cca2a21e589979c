-- Small things to do with numbers.
local numbers = {}

---Whether the value is a number, and neither infinite nor NaN.
---@param value any
---@return boolean
function numbers.is_finite(value)
  return type(value) == "number" and value > -math.huge and value < math.huge
end

---The number, or else the nearer end of the range.
---@param number number
---@param min? number
---@param max? number
---@return number
function numbers.clamp(number, min, max)
  return (math.min(math.max(number, min or -math.huge), max or math.huge))
end

return numbers
