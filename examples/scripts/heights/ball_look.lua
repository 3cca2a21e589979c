-- Draws a spotted ball that rests on the origin.
local rt = require("retrace")

local draw = rt.draw
local SLANT = math.sqrt(0.5) -- we look down on it at 45 degrees

---@param direction retrace.Vec from its middle
---@param radius number
local function spot(direction, radius)
  local facing = (direction.y + direction.z) * SLANT
  if facing > 0.1 then
    local at = rt.vec(direction.x, (direction.y - direction.z) * SLANT) * radius * 0.9
    draw.push(at.x, at.y, at:angle())
    draw.ellipse(0, 0, radius * 0.33 * facing, radius * 0.33, "#fff6e8")
    draw.pop()
  end
end

---@param radius number
---@param a retrace.Vec two axes of its pattern, at right angles
---@param b retrace.Vec
return function(radius, a, b)
  local c = rt.vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
  draw.translate(0, -radius * 0.8)
  draw.circle(0, 0, radius + 1.5, "#4a1c3c")
  draw.circle(0, 0, radius, "#ff6b6b")
  for _, axis in ipairs({ a, b, c }) do
    spot(axis, radius)
    spot(-axis, radius)
  end
  draw.circle(0, 0, radius, { color = "#ffe0c020", to = "#40104058" })
  draw.ellipse(-radius * 0.35, -radius * 0.5, radius * 0.26, radius * 0.16, "#ffffffc0")
end
