local field = require("field")
local rt = require("retrace")

local HITS, ENEMIES = field.HITS, { groups = { "enemy" } }

local Bullet = rt.behaviour({ properties = { damage = 1 }, state = { age = 0 } })

function Bullet:update()
  local object = self.object
  self.age = self.age + 1
  if HITS == "hand" then
    local x, y = object.x, object.y
    for _, enemy in ipairs(field.enemies) do
      if (enemy.x - x) ^ 2 + (enemy.y - y) ^ 2 < field.REACH ^ 2 then
        field.hits = field.hits + 1
      end
    end
  elseif HITS == "query" then
    field.hits = field.hits + #rt.physics.in_circle(object.position, field.BULLET_RADIUS, ENEMIES)
  end
  if self.age == field.LIFE then
    object:destroy()
  end
end

return Bullet
