-- Walks in any direction, seen from above. It steers a dynamic body, so it slides along walls and
-- pushes what is loose.
--
-- If its body has a height, it also falls, jumps and takes steps along z. It then sends `on_jump()`
-- and `on_land(speed)` to its own object.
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
---@field jump string[]
---@field jump_speed number
---@field step_height number
---@field coyote_time number
---@field heading number
---@field has_height boolean
---@field grounded boolean
---@field coyote number
---@field carried retrace.Vec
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
    jump = { default = { "jump" }, doc = "Inputs or actions; a jump needs a body with a height" },
    jump_speed = { default = 320, min = 0, max = 5000, doc = "Along z, at take-off; 0 is no jump" },
    step_height = { default = 8, min = 0, max = 1e6, doc = "The highest step that needs no jump" },
    coyote_time = { default = 0.1, min = 0, doc = "Seconds past an edge in which it can jump" },
  },
  state = {
    heading = { type = "angle", doc = "The way it was last steered" },
    has_height = { default = false, doc = "Whether its body has one" },
    grounded = { default = false, doc = "Whether it stands on a body with a height" },
    coyote = { default = 0, doc = "Seconds left in which to jump" },
    carried = { type = "vec", doc = "The velocity of the last ground, which it keeps in the air" },
  },
})

---A body with no height has no weight either.
---@param self TopDown
---@param body retrace.Component
local function fit_body(self, body)
  local has_height = body.height > 0
  if has_height ~= self.has_height then
    self.has_height, self.grounded, self.carried = has_height, false, rt.vec(0, 0)
    if has_height == (body.gravity_scale == 0) then
      body.gravity_scale = has_height and 1 or 0
    end
  end
  if has_height and body.step_height ~= self.step_height then
    body.step_height = self.step_height
  end
end

---A body's velocity is relative to what it stands on, so it changes as the body leaves or lands.
---@param self TopDown
local function leave_ground(self)
  if self.grounded then
    self.grounded = false
    self.object.velocity = self.object.velocity + self.carried
  end
end

---@param object retrace.Object
---@return retrace.BodyHit?
local function ground_underfoot(object)
  local ground = rt.physics.ground(object)
  return ground and ground.distance == 0 and object.velocity.z <= 0 and ground or nil
end

---@param self TopDown
local function feel(self)
  local object = self.object
  local ground = ground_underfoot(object)
  if not ground then
    return leave_ground(self)
  end
  local landed = not self.grounded
  self.carried = rt.physics.velocity_at(ground.object, object.world_position)
  self.grounded, self.coyote = true, self.coyote_time
  if landed then
    object.velocity = object.velocity - self.carried
    object:send("on_land", math.abs(object.velocity.z))
  end
end

---@param self TopDown
---@param body retrace.Component
---@param dt number
local function move_along_z(self, body, dt)
  local object = self.object
  if object.velocity.z > 0 then -- something has launched it
    leave_ground(self)
  end
  local gravity = rt.physics.gravity() * (body.gravity_scale * body.mass)
  local comes_down = gravity.z < 0
  local may_jump = comes_down and self.jump_speed > 0 and (self.grounded or self.coyote > 1e-6)
  if may_jump and steering.pressed(self.jump, self.player) then
    leave_ground(self)
    object.velocity = rt.vec(object.velocity.x, object.velocity.y, self.jump_speed)
    self.coyote = 0
    object:send("on_jump")
  elseif not self.grounded then
    self.coyote = math.max(self.coyote - dt, 0)
  end
  -- Only the z of gravity is to pull it.
  rt.physics.force(object, rt.vec(-gravity.x, -gravity.y))
end

function TopDown:start()
  steering.prepare_body(self.object)
  local body = self.object:get("body")
  if body.height == 0 then
    body.gravity_scale = 0
  end
  fit_body(self, body)
  self.grounded = self.has_height and ground_underfoot(self.object) ~= nil
end

---@param dt number
function TopDown:update(dt)
  local object = self.object
  local body = object:get("body")
  if body then
    fit_body(self, body)
    if self.has_height then
      move_along_z(self, body, dt)
    end
  end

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
  if self.has_height and not self.grounded then
    goal = goal + self.carried
  end
  local gap, step = goal:distance(velocity), self.acceleration * dt
  if gap > 0 then
    object.velocity = gap <= step and goal or velocity:lerp(goal, step / gap)
  end
end

---It feels for the ground after the physics step, since before it a lift may have moved without it.
function TopDown:late_update()
  if self.has_height and self.object:get("body") then
    feel(self)
  end
end

return TopDown
