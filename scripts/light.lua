-- A light at its object: a torch, a lamp, or with `spread` a beam. It shows where the scene has a
-- `lighting`.
local rt = require("retrace")
local shadows = require("_stock.lighting.shadows")

---@class Light : retrace.Behaviour
---@field radius number
---@field color retrace.Color
---@field intensity number
---@field falloff number
---@field offset retrace.Vec
---@field spread number
---@field direction number
---@field flicker number
---@field shadows boolean
---@field image string?
local Light = rt.behaviour({
  properties = {
    radius = { default = 100, min = 0, doc = "How far it reaches" },
    color = { type = "color", default = "#ffe9c4", doc = "Its colour" },
    intensity = { default = 1.2, min = 0, doc = "Above 1, more of it is at full brightness" },
    falloff = { default = 1, min = 0, doc = "Above 1 it fades sooner, and 0 does not fade" },
    offset = { default = rt.vec(0, 0), doc = "From the object, along the world's axes" },
    spread = { type = "angle", default = 2 * math.pi, min = 0, doc = "How wide its cone is" },
    direction = { type = "angle", doc = "Where the cone points, added to the object's angle" },
    flicker = { default = 0, min = 0, max = 1, doc = "How much it wavers, as a flame does" },
    shadows = { default = true, doc = "Whether walls block it" },
    image = { type = "asset", doc = "A picture that it shines through" },
  },
})

local SQUARE = { -1, -1, 1, -1, 1, 1, -1, 1 }
local UVS = { 0, 0, 1, 0, 1, 1, 0, 1 }

---From -1 to 1. Waves of unrelated lengths look random, and each light has its own phase.
---@param self Light
---@return number
local function waver(self)
  local t = rt.draw.time() + self.object.spawn_number * 1.37
  return 0.5 * math.sin(t * 7.3) + 0.3 * math.sin(t * 13.1) + 0.2 * math.sin(t * 23.7)
end

---Where it is in this frame.
---@return number x
---@return number y
---@return number angle
function Light:pose()
  local x, y, angle = rt.draw.pose(self.object)
  return x + self.offset.x, y + self.offset.y, angle + self.direction
end

---Paints its pool of light. `lighting` calls it.
---@param lighting Lighting
---@param walls number[][] outlines
function Light:shine(lighting, walls)
  local x, y, angle = self:pose()
  local dimming = self.flicker * (1 + waver(self)) / 2
  rt.draw.push()
  rt.draw.clip(x - self.radius, y - self.radius, 2 * self.radius, 2 * self.radius)
  local hidden = self.shadows and shadows.cast(walls, x, y, self.radius, lighting.depth)
  if hidden and hidden[1] then
    rt.draw.mask(function()
      rt.draw.mesh(hidden, { mode = "quads" })
    end, { invert = true })
  end
  rt.draw.push(x, y, angle, self.radius * (1 - 0.2 * dimming))
  rt.draw.shader("shaders/light.glsl", {
    intensity = self.intensity * (1 - 0.5 * dimming),
    falloff = self.falloff,
    spread = self.spread,
    bands = lighting.bands,
  })
  rt.draw.mesh(
    SQUARE,
    { mode = "quads", uvs = UVS, image = self.image, color = self.color, blend = "screen" }
  )
  rt.draw.pop()
  rt.draw.pop()
end

return Light
