-- Darkens all that is drawn before it, but where a `light` shines. Give its object a layer above the
-- world's; what is on a higher one is not darkened.
local rt = require("retrace")

---@class Lighting : retrace.Behaviour
---@field ambient retrace.Color
---@field casters string[]
---@field depth number
---@field bands integer
local Lighting = rt.behaviour({
  properties = {
    ambient = { type = "color", default = "#262a44", doc = "The light where no other reaches" },
    casters = {
      default = { "map_solid", "casts_shadow" },
      doc = "The shapes of objects with these tags cast shadows; a map's solid tiles have the first",
    },
    depth = {
      default = 8,
      min = 0,
      doc = "How far light goes into a wall, so that its face is seen",
    },
    bands = { type = "integer", min = 0, doc = "Steps of brightness, for pixel art; 0 is smooth" },
  },
})

---@param object retrace.Object?
---@return boolean
local function is_shown(object)
  return not object or (object.active and object.visible and is_shown(object.parent))
end

---@return Light[] lights that reach into the picture
---@return number reach the largest radius of those with shadows
local function lights_in_sight()
  local left, top, right, bottom = rt.draw.visible()
  local lights, reach = {}, 0
  for _, object in ipairs(rt.having("light")) do
    local light = object:get("light") --[[@as Light]]
    local x, y = light:pose()
    local gap = math.max(left - x, x - right, top - y, y - bottom, 0)
    if gap < light.radius and light.enabled and is_shown(object) then
      lights[#lights + 1] = light
      reach = math.max(reach, light.shadows and light.radius or 0)
    end
  end
  return lights, reach
end

---The outlines that can cast a shadow into the picture.
---@param self Lighting
---@param reach number
---@return number[][]
local function walls_in_sight(self, reach)
  local left, top, right, bottom = rt.draw.visible()
  local box = { left - reach, top - reach, right - left + 2 * reach, bottom - top + 2 * reach }
  local walls = {}
  for _, tag in ipairs(self.casters) do
    local outlines = rt.draw.outlines(rt.tagged(tag), box)
    table.move(outlines, 1, #outlines, #walls + 1, walls)
  end
  return walls
end

function Lighting:draw()
  local lights, reach = lights_in_sight()
  local walls = reach > 0 and walls_in_sight(self, reach) or {}
  rt.draw.group({ background = self.ambient, blend = "multiply" }, function()
    for _, light in ipairs(lights) do
      light:shine(self, walls)
    end
  end)
end

return Lighting
