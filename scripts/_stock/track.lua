-- Draws the track of a behaviour that moves its object, for `draw_editor`.
local rt = require("retrace")

local COLOR, EDGE = "#ffd166", "#101820c0" -- the edge shows it against an object of any colour

local track = {}

---@param object retrace.Object
---@param at retrace.Vec
---@param pixel number
local function draw_stop(object, at, pixel)
  local shape, style = object:get("shape"), { outline = COLOR, width = pixel, opacity = 0.6 }
  rt.draw.circle(at.x, at.y, 3.5 * pixel, { color = COLOR, outline = EDGE, width = pixel })
  rt.draw.push(at.x, at.y, object.angle)
  rt.draw.scale(object.scale.x, object.scale.y)
  if shape and shape.size then
    rt.draw.rect(-shape.size.x / 2, -shape.size.y / 2, shape.size.x, shape.size.y, style)
  elseif shape and shape.radius then
    rt.draw.circle(0, 0, shape.radius, style)
  elseif shape and shape.points then
    rt.draw.polygon(shape.points, style)
  end
  rt.draw.pop()
end

---@param object retrace.Object
---@param points retrace.Vec[] in the space of its position
---@param stops retrace.Vec[] where its outline is shown
---@param pixel number one point of the screen, in the world
function track.draw(object, points, stops, pixel)
  if object.parent then
    rt.draw.push(object.parent)
  end
  if points[2] then
    rt.draw.polyline(points, { color = EDGE, width = 4 * pixel })
    rt.draw.polyline(points, { color = COLOR, width = 1.5 * pixel })
  end
  for _, at in ipairs(stops) do
    draw_stop(object, at, pixel)
  end
end

return track
