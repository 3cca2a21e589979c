-- The inspector's overlay of recorded paths.
local draw = require("retrace.features.display.draw_api")
local history = require("retrace.features.recall.api")

local GOLD = "#ffd166"
local MOST_OBJECTS = 200
local BRIEF_PATH = 120 -- samples, of any object but the selected one
local MOST_DOTS = 3600

---@param object retrace.Object
---@param limit integer
---@param style table
---@param dot_radius number?
local function draw_path(object, limit, style, dot_radius)
  if object.parent then
    draw.push(object.parent)
  else
    draw.push()
  end
  local points = {}
  for at, position in ipairs(object:recall_path(limit)) do
    points[2 * at - 1], points[2 * at] = position.x, position.y - position.z
    if dot_radius then
      draw.circle(position.x, position.y - position.z, dot_radius, GOLD)
    end
  end
  draw.polyline(points, style)
  draw.pop()
end

return {
  label = "History",
  doc = "The recent paths of recorded objects, and each sample of the selected one",
  draw = function(selected, pixel)
    local objects = history.objects()
    for at = 1, math.min(#objects, MOST_OBJECTS) do
      draw_path(objects[at], BRIEF_PATH, { color = GOLD, width = pixel, opacity = 0.5 })
    end
    if selected then
      draw_path(selected, MOST_DOTS, { color = GOLD, width = 1.5 * pixel }, 2 * pixel)
    end
  end,
}
