-- Dresses a moving floor: an arrow on its deck for each axis that it swings on, and a rotor.
local rt = require("retrace")

local draw = rt.draw

local INLAY = "#7a4a1c"

local Ferry = rt.behaviour({})

---@param angle number
local function arrows(angle)
  for turn = 0, 1 do
    draw.push(0, 0, angle + turn * math.pi)
    draw.polyline({ 24, -9, 33, 0, 24, 9 }, { color = INLAY, width = 4, round = true })
    draw.pop()
  end
end

---@param y number
local function rotor(y)
  draw.glow(0, y + 14, 46, "#3fd0c960")
  draw.polygon({ -14, y, 14, y, 4, y + 14, -4, y + 14 }, "#6a4420")
  draw.ellipse(0, y + 15, 34, 4, "#b8f5f150")
  draw.ellipse(0, y + 15, 34 * math.abs(math.cos(draw.time() * 17)), 2.5, "#d8fffc")
end

function Ferry:draw()
  local swing, height = self.object:get("oscillator"), self.object:get("body").height
  local half = self.object:get("shape").size / 2
  draw.push(self.object)
  rotor(half.y)
  for x = 12 - half.x, half.x, 18 do
    draw.circle(x, half.y - height / 2, 2, "#ffe6a0")
  end
  draw.translate(0, -height)
  draw.rect(
    6 - half.x,
    6 - half.y,
    2 * half.x - 12,
    2 * half.y - 12,
    { outline = INLAY .. "60", width = 2, radius = 6 }
  )
  if swing.frequency.x ~= 0 then
    arrows(0)
  end
  if swing.frequency.y ~= 0 then
    arrows(math.pi / 2)
  end
  if swing.frequency.z ~= 0 then
    draw.circle(0, 0, 14, { outline = INLAY, width = 3.5 })
    draw.circle(0, 0, 6, { color = "#3fd0c9", glow = 8 })
  end
end

return Ferry
