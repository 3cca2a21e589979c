-- An enemy's shot. A Recall turns it on its own side: it goes back to where it was fired from.
local Terrain = require("delve.terrain")
local look = require("delve.look")
local rt = require("retrace")
local space = require("delve.space")

local kit = require("delve.run").kit

local RECALL_SPEED = 3.5

---@class delve.Bullet : retrace.Behaviour
local Bullet = rt.behaviour({
  during_recall = true,
  state = { is_turned = false, seconds_left = 5 },
})

function Bullet:turn()
  self.is_turned, self.object.tags, kit.turned = true, {}, kit.turned + 1
  self.object:recall(RECALL_SPEED)
end

---@param dt number
function Bullet:update(dt)
  local object = self.object
  if self.is_turned then
    local enemy = space.enemy_at(object)
    if enemy then
      enemy:hurt(kit.damage, object.velocity:normalized() * 0.3)
    end
    if enemy or not object:recalling() then
      object:destroy()
    end
  else
    self.seconds_left = self.seconds_left - dt
    if self.seconds_left < 0 or Terrain.find():is_rock(object.x, object.y) then
      object:destroy()
    end
  end
end

function Bullet:draw()
  local x, y = rt.draw.pose(self.object)
  rt.draw.glow(x, y, 9, self.is_turned and "#35b6cf90" or "#f2455c70")
  look.icon(self.is_turned and "turned" or "bullet", x, y)
end

return Bullet
