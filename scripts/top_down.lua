-- Walks in any direction, seen from above. It steers a dynamic body, so it slides along walls and
-- pushes what is loose.
local rt = require("retrace")
local steering = require("_stock.platformer.steering")

---@class TopDown : retrace.Behaviour
---@field speed number
---@field acceleration number
---@field face boolean
---@field player integer
---@field left string[]
---@field right string[]
---@field up string[]
---@field down string[]
---@field heading number
local TopDown = rt.behaviour({
  properties = {
    speed = { default = 240, min = 0, max = 5000, doc = "Pixels a second, diagonally too" },
    acceleration = { default = 2400, min = 0, max = 1e6, doc = "How fast it starts and stops" },
    face = { default = false, doc = "Turn the object to face the way it is steered" },
    player = { default = 0, type = "integer", min = 0, max = 8, doc = "Who steers it; 0 is anyone" },
    left = { default = { "move_left" }, doc = "Inputs or actions" },
    right = { default = { "move_right" }, doc = "Inputs or actions" },
    up = { default = { "move_up" }, doc = "Inputs or actions" },
    down = { default = { "move_down" }, doc = "Inputs or actions" },
  },
  state = {
    heading = { type = "angle", doc = "The way it was last steered" },
  },
})

function TopDown:start()
  steering.prepare_body(self.object)
  self.object:get("body").gravity_scale = 0
end

---@param dt number
function TopDown:update(dt)
  local object = self.object
  local wish = rt.vec(
    steering.axis(self.left, self.right, self.player),
    steering.axis(self.up, self.down, self.player)
  )
  if wish:length() > 1 then
    wish = wish:normalized()
  end
  if wish:length() > 0 then
    self.heading = wish:angle()
    if self.face then
      object.angle = self.heading
    end
  end

  local velocity = object.velocity
  local goal = rt.vec(wish.x * self.speed, wish.y * self.speed, velocity.z)
  local gap, step = goal:distance(velocity), self.acceleration * dt
  if gap > 0 then
    object.velocity = gap <= step and goal or velocity:lerp(goal, step / gap)
  end
end

return TopDown
