-- What a piece's `draw` paints with. Lengths are in cells, from the middle of the piece's own.
local rt = require("retrace")

---@class connect.Pen
local pen = {}

local size = 1 -- of a cell, in pixels

local HEART = {}
for step = 0, 31 do
  local t = step / 32 * 2 * math.pi
  local y = 13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
  table.insert(HEART, math.sin(t) ^ 3)
  table.insert(HEART, -(y + 1.5) / 16)
end

---@param pixels number
function pen.set_cell_size(pixels)
  size = pixels
end

function pen.line(x1, y1, x2, y2, width, color)
  local style = { color = color, width = width * size, round = true }
  rt.draw.line(x1 * size, y1 * size, x2 * size, y2 * size, style)
end

function pen.disc(x, y, radius, color)
  rt.draw.circle(x * size, y * size, radius * size, color)
end

function pen.ring(x, y, radius, width, color)
  rt.draw.circle(x * size, y * size, radius * size, { outline = color, width = width * size })
end

local function rounded(x, y, width, height, style)
  style.radius = math.min(0.09, width / 4, height / 4) * size
  rt.draw.rect((x - width / 2) * size, (y - height / 2) * size, width * size, height * size, style)
end

---A rounded rectangle, centred on x, y.
function pen.box(x, y, width, height, color)
  rounded(x, y, width, height, { color = color })
end

---The outline of a box.
function pen.frame(x, y, width, height, thickness, color)
  rounded(x, y, width, height, { outline = color, width = thickness * size })
end

---@param points number[] x, y, x, y...
function pen.polygon(points, color)
  local scaled = {}
  for index, value in ipairs(points) do
    scaled[index] = value * size
  end
  rt.draw.polygon(scaled, color)
end

function pen.heart(x, y, radius, color)
  local points = {}
  for index = 1, #HEART, 2 do
    points[index], points[index + 1] = x + HEART[index] * radius, y + HEART[index + 1] * radius
  end
  pen.polygon(points, color)
end

---Soft light, added to what is under it.
function pen.glow(x, y, radius, color, strength)
  rt.draw.glow(x * size, y * size, radius * size, { color = color, opacity = strength })
end

return pen
