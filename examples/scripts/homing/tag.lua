-- Writes a chaser's name and settings under it, so that a change to them is seen to take.
local rt = require("retrace")

local Tag = rt.behaviour({})

local NAME = { size = 13, font = "bold", color = "#e8eef4", align = "center" }
local SETTINGS = { size = 11, font = "mono", color = "#8fa3b8", align = "center" }

function Tag:draw()
  local x, y = rt.draw.pose(self.object)
  local homing = self.object:get("homing")
  rt.draw.text(self.object.name, x, y + 22, NAME)
  rt.draw.text(("%s, %s, %d"):format(homing.follow, homing.mode, homing.speed), x, y + 39, SETTINGS)
end

return Tag
