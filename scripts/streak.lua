-- A fading tail behind a moving object, drawn from its history.
local rt = require("retrace")
local space = require("_stock.space")

---@class Streak : retrace.Behaviour
---@field samples integer
---@field width number
---@field color retrace.Color
---@field end_color retrace.Color
local Streak = rt.behaviour({
  properties = {
    samples = { type = "integer", default = 20, min = 2, max = 3600, doc = "The tail's length" },
    width = { default = 4, min = 0, doc = "At the object; it tapers to nothing" },
    color = { type = "color", default = "#e0a030", doc = "At the object" },
    end_color = { type = "color", default = "#e0a03000", doc = "At the far end" },
  },
})

---Gives the object a history if the scene did not.
function Streak:start()
  if not self.object:get("history") then
    self.object:add("history", { max_samples = self.samples })
  end
end

function Streak:draw()
  local object = self.object
  local x, y = rt.draw.pose(object)
  local points = { x, y }
  local parent, origin_x, origin_y = object.parent, 0, 0 -- poses are in the parent's space
  if parent then
    origin_x, origin_y = rt.draw.pose(parent)
  end
  local poses = object:recall_poses(self.samples)
  for index = 2, #poses do
    if poses[index - 1].teleported then
      break
    end
    local position = space.offset_to_world(parent, poses[index].position)
    points[2 * index - 1], points[2 * index] =
      origin_x + position.x, origin_y + position.y - position.z
  end
  if #points > 2 then
    rt.draw.polyline(points, {
      color = self.color,
      to = self.end_color,
      width = self.width,
      end_width = 0,
      blend = "add",
    })
  end
end

return Streak
