-- What a light cannot see. Each edge that faces it is stretched away from it into a quad.
local shadows = {}

local FAR = 100 -- radii; the far side of a quad must clear the light even from very near an edge
local MOST_PIECES = 16 -- in the length of one radius

---The part of a segment within a circle round the origin, as distances from its start.
---@param x number its start
---@param y number
---@param along_x number its direction
---@param along_y number
---@param length number
---@param radius number
---@return number from
---@return number to not above `from` if there is none
local function span_within(x, y, along_x, along_y, length, radius)
  local nearest, gap = -(x * along_x + y * along_y), x * along_y - y * along_x
  local half = math.sqrt(math.max(radius * radius - gap * gap, 0))
  return math.max(nearest - half, 0), math.min(nearest + half, length)
end

---Adds the point at a distance along the ray from the light through (x, y), which is relative to it.
---@param quads number[]
---@param light table
---@param x number
---@param y number
---@param further number
local function add_corner(quads, light, x, y, further)
  local scale = 1 + further / math.max(math.sqrt(x * x + y * y), 1e-6)
  quads[light.count + 1], quads[light.count + 2] = light.x + x * scale, light.y + y * scale
  light.count = light.count + 2
end

---A shadow begins `depth` behind its edge along each ray. That is a curve, so the edge is cut up.
---@param quads number[]
---@param light table
---@param x number the edge's start, relative to the light
---@param y number
---@param dx number from there to its end
---@param dy number
local function add_edge(quads, light, x, y, dx, dy)
  local length = math.sqrt(dx * dx + dy * dy)
  dx, dy = dx / length, dy / length
  local from, to = span_within(x, y, dx, dy, length, light.radius)
  local pieces, far = math.ceil((to - from) / light.step), FAR * light.radius
  for piece = 1, pieces do
    local first, last =
      from + (to - from) * (piece - 1) / pieces, from + (to - from) * piece / pieces
    local x1, y1, x2, y2 = x + dx * first, y + dy * first, x + dx * last, y + dy * last
    add_corner(quads, light, x1, y1, light.depth)
    add_corner(quads, light, x2, y2, light.depth)
    add_corner(quads, light, x2, y2, far)
    add_corner(quads, light, x1, y1, far)
  end
end

---@param outlines number[][] each clockwise
---@param x number the light
---@param y number
---@param radius number
---@param depth number how far light goes into a wall
---@return number[] quads flat, four points each
function shadows.cast(outlines, x, y, radius, depth)
  local quads, step = {}, math.max(depth / 2, radius / MOST_PIECES)
  local light = { x = x, y = y, radius = radius, depth = depth, step = step, count = 0 }
  for _, points in ipairs(outlines) do
    local from_x, from_y = points[#points - 1] - x, points[#points] - y
    for at = 1, #points, 2 do
      local to_x, to_y = points[at] - x, points[at + 1] - y
      local faces_light = from_x * to_y - from_y * to_x < 0
      if faces_light then
        add_edge(quads, light, from_x, from_y, to_x - from_x, to_y - from_y)
      end
      from_x, from_y = to_x, to_y
    end
  end
  return quads
end

return shadows
