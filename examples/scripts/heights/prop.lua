-- Something that stands on an island.
local kit = require("outdoors.kit")
local rt = require("retrace")

local draw = rt.draw

local PICTURES = { tree = kit.tree, lantern = kit.lantern }

function PICTURES.gate()
  draw.ellipse(0, 0, 62, 20, { color = "#cdb4c0", outline = "#9488cc", width = 3 })
  draw.circle(0, -56, 54, { color = "#1b1a4860", outline = "#9488cc", width = 11 })
  for stone = 1, 12 do
    local spot = rt.vec.from_angle(stone * math.pi / 6) * 48.5
    draw.circle(spot.x, spot.y - 56, 2.2, { color = "#b8f5f1", glow = 5 })
  end
end

---@class HeightsProp : retrace.Behaviour
---@field picture string
local Prop = rt.behaviour({
  properties = { picture = { type = "enum", options = { "tree", "lantern", "gate" } } },
})

function Prop:draw()
  draw.push(self.object)
  PICTURES[self.picture](draw.time(), "#ffd166")
end

return Prop
