-- Hue, saturation and value, all in 0..1, to and from red, green and blue.
local hsv = {}

---@param hue number
---@param saturation number
---@param value number
---@return number[] rgb
function hsv.to_rgb(hue, saturation, value)
  local rgb = {}
  for channel, phase in ipairs({ 5, 3, 1 }) do
    local sector = (phase + hue * 6) % 6
    rgb[channel] = value * (1 - saturation * math.max(0, math.min(sector, 4 - sector, 1)))
  end
  return rgb
end

---@param r number
---@param g number
---@param b number
---@return number? hue nil for a grey, which has none
---@return number saturation
---@return number value
function hsv.from_rgb(r, g, b)
  local value = math.max(r, g, b)
  local spread = value - math.min(r, g, b)
  if spread == 0 then
    return nil, 0, value
  end
  local sector
  if value == r then
    sector = (g - b) / spread
  elseif value == g then
    sector = 2 + (b - r) / spread
  else
    sector = 4 + (r - g) / spread
  end
  return sector / 6 % 1, spread / value, value
end

return hsv
