local field = require("field")
local rt = require("retrace")

local Enemy = rt.behaviour({ order = -2, state = { touching = 0 } })

function Enemy:on_contact()
  self.touching = self.touching + 1
end

function Enemy:on_separate()
  self.touching = self.touching - 1
end

function Enemy:update()
  field.hits = field.hits + self.touching
end

return Enemy
