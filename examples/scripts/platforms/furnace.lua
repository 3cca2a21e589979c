-- Draws the molten floor along the top of its rectangle: a glow, and two rolling waves.
local rt = require("retrace")

local STEP = 20 -- pixels between a wave's points
local GLOW_HEIGHT = 170

---@class PlatformsFurnace : retrace.Behaviour
local Furnace = rt.behaviour({})

---@param left number
---@param right number
---@param level number
---@param phase number
---@return number[] points
local function wave(left, right, level, phase)
  local points = {}
  for x = left - left % STEP, right + STEP, STEP do
    points[#points + 1] = x
    points[#points + 1] = level + 3 * math.sin(x / 47 + phase) + 2 * math.sin(x / 23 - 1.7 * phase)
  end
  return points
end

---@param points number[]
---@param bottom number
---@param style table
local function fill_under(points, bottom, style)
  local outline = { points[#points - 1], bottom, points[1], bottom }
  rt.draw.polygon(table.move(points, 1, #points, 5, outline), style)
end

function Furnace:draw()
  local object, time = self.object, rt.draw.time()
  local half = (object:get("shape").size or rt.vec(0, 0)) / 2
  local left, _, right = rt.draw.visible()
  left, right = math.max(left, object.x - half.x), math.min(right, object.x + half.x)
  if left >= right then
    return
  end
  local level, bottom = object.y - half.y, object.y + half.y
  rt.draw.gradient(left, level - GLOW_HEIGHT, right - left, GLOW_HEIGHT, "#ff6b6b00", "#ff6b6b38")
  fill_under(wave(left, right, level - 9, 2 - time), bottom, { color = "#8c3440" })
  local front = wave(left, right, level - 2, 1.3 * time)
  fill_under(front, bottom, { color = "#d9505a", to = "#3a1822" })
  rt.draw.polyline(front, { color = "#ff9b85", width = 2, glow = 6 })
end

return Furnace
