-- Lights the edges of a piece of ground that can be walked on, and bolts them down.
local rt = require("retrace")

local EDGE = { color = "#8fa3b8", width = 3, round = true }
local BOLT, BOLT_SPACING = "#3f5670", 44

---@class PlatformsTread : retrace.Behaviour
local Tread = rt.behaviour({})

---@param from retrace.Vec
---@param to retrace.Vec
local function draw_edge(from, to)
  rt.draw.line(from, to, EDGE)
  local count = math.min(math.floor(from:distance(to) / BOLT_SPACING), 200)
  for bolt = 1, count do
    local at = from:lerp(to, (bolt - 0.5) / count)
    rt.draw.circle(at.x, at.y + 16, 2.5, BOLT)
  end
end

function Tread:draw()
  local shape = self.object:get("shape")
  local points, size = shape.points, shape.size
  rt.draw.push(self.object)
  if size and size.x > size.y then
    draw_edge(rt.vec(3 - size.x / 2, -size.y / 2), rt.vec(size.x / 2 - 3, -size.y / 2))
  end
  -- An outline that runs clockwise goes to the right along its top.
  for index = 2, points and #points or 0 do
    if points[index].x > points[index - 1].x then
      draw_edge(points[index - 1], points[index])
    end
  end
end

return Tread
