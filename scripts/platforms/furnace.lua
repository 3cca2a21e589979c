-- Draws the molten floor along the top of its rectangle: a glow, and two rolling waves.
local rt = require("retrace")

local STEP = 20 -- pixels between a wave's points
local GLOW_HEIGHT = 170

---@class PlatformsFurnace : retrace.Behaviour
local Furnace = rt.behaviour({})

---@param level number
---@param phase number
---@return number[] points across the part of the world that is in sight
local function wave(level, phase)
  local left, _, right = rt.draw.visible()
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
  local size = self.object:get("shape").size
  local left, _, right, bottom = rt.draw.visible()
  local level, time = self.object.y - (size and size.y / 2 or 0), rt.draw.time()
  if level + 10 > bottom or right - left > 100 * 1280 then
    return
  end
  rt.draw.gradient(left, level - GLOW_HEIGHT, right - left, GLOW_HEIGHT, "#ff6b6b00", "#ff6b6b38")
  fill_under(wave(level - 9, 2 - time), bottom, { color = "#8c3440" })
  local front = wave(level - 2, 1.3 * time)
  fill_under(front, bottom, { color = "#d9505a", to = "#3a1822" })
  rt.draw.polyline(front, { color = "#ff9b85", width = 2, glow = 6 })
end

return Furnace
