-- Runs and jumps. It steers a dynamic body, so it pushes crates and is pushed by blocks.
--
-- On the ground it rides whatever is underfoot, and its speed is measured along that surface. After
-- each physics step it feels for the ground again, and follows it down slopes and over crests.
-- It sends `on_jump()` and `on_land(speed)` to its own object.
local rt = require("retrace")
local space = require("_stock.space")
local steering = require("_stock.platformer.steering")

local UP, DOWN = rt.vec(0, -1), rt.vec(0, 1)
local LANDING_REACH = 0.1 -- pixels below its feet at which a fall ends
local GROUND_REACH = 3 -- and at which the ground still counts, when it is standing
local FOOTING = 0.05 -- pixels that it settles into the ground, to stay in contact
local TAKE_OFF_SPEED = 60 -- leaving the ground faster than this is a launch, not a bump
local DROP_SECONDS = 0.15 -- at the most
local DROP_DEPTH = 2.5 -- pixels into a one-way platform, past which it no longer holds

---@class Platformer : retrace.Behaviour
---@field speed number
---@field acceleration number
---@field air_acceleration number
---@field jump_speed number
---@field jump_cut number
---@field fall_gravity number
---@field max_fall_speed number
---@field coyote_time number
---@field jump_buffer number
---@field max_slope number
---@field player integer
---@field left string[]
---@field right string[]
---@field jump string[]
---@field down string[]
---@field grounded boolean
---@field ground retrace.Object?
---@field normal retrace.Vec
---@field run number
---@field carried retrace.Vec
---@field blocked number
---@field facing number
---@field rising boolean
---@field coyote number
---@field buffered number
---@field dropping number
---@field dropped number
---@field felt_velocity retrace.Vec
local Platformer = rt.behaviour({
  order = 100, -- after whatever else moves it or its platform
  properties = {
    speed = { default = 280, min = 0, max = 5000, doc = "Pixels a second" },
    acceleration = { default = 2600, min = 0, max = 1e6, doc = "How fast it starts and stops" },
    air_acceleration = { default = 1800, min = 0, max = 1e6, doc = "The same, in the air" },
    jump_speed = { default = 640, min = 0, max = 5000, doc = "Pixels a second, at take-off" },
    jump_cut = { default = 0.45, min = 0, max = 1, doc = "The share of its rise kept on release" },
    fall_gravity = { default = 1.3, min = 0, max = 10, doc = "Times gravity, on the way down" },
    max_fall_speed = { default = 1000, min = 0, max = 1e5, doc = "Pixels a second" },
    coyote_time = { default = 0.1, min = 0, doc = "Seconds past an edge in which it can jump" },
    jump_buffer = { default = 0.12, min = 0, doc = "Seconds for which an early press is kept" },
    max_slope = { type = "angle", default = "50deg", min = 0, max = 1.4, doc = "Steeper is a wall" },
    player = { default = 0, type = "integer", min = 0, max = 8, doc = "Who steers it; 0 is anyone" },
    left = { default = { "move_left" }, doc = "Inputs or actions" },
    right = { default = { "move_right" }, doc = "Inputs or actions" },
    jump = { default = { "jump" }, doc = "Inputs or actions" },
    down = { default = { "move_down" }, doc = "These drop it through a one-way platform" },
  },
  state = {
    grounded = false,
    ground = { type = "object", doc = "What it stands on" },
    normal = { default = UP, doc = "Of the ground" },
    run = { default = 0, doc = "Its speed along the ground" },
    carried = { type = "vec", doc = "The velocity of the last ground, which a jump keeps" },
    blocked = { default = 0, doc = "-1 or 1 when a steep slope stands on that side" },
    facing = { default = 1, doc = "-1 or 1" },
    rising = { default = false, doc = "In a jump that a release would cut short" },
    coyote = { default = 0, doc = "Seconds left in which to jump" },
    buffered = { default = 0, doc = "Seconds for which a press still counts" },
    dropping = { default = 0, doc = "Seconds left of passing one-way platforms" },
    dropped = { default = 0, doc = "Pixels that it has sunk into the one that it drops through" },
    felt_velocity = { type = "vec", doc = "Its velocity when it last felt for the ground" },
  },
})

local has_warned = false -- not play state: it only keeps the log short

local function warn_of_no_gravity()
  has_warned = true
  io.stderr:write(
    "platformer: there is no gravity, so it floats; ",
    'give the scene one, as in "gravity": [0, 1600]\n'
  )
end

---The direction along a surface that leads right.
---@param normal retrace.Vec
---@return retrace.Vec
local function along(normal)
  return rt.vec(-normal.y, normal.x)
end

---@param self Platformer
---@param hit retrace.BodyHit
---@return boolean
local function is_walkable(self, hit)
  return -hit.normal.y >= math.cos(self.max_slope) - 1e-6
end

---Walkable ground within reach below it.
---@param self Platformer
---@return retrace.BodyHit?
local function find_ground(self)
  local reach = LANDING_REACH
  if self.grounded then
    reach = GROUND_REACH + math.abs(self.run) / 60 * 2 * math.tan(self.max_slope)
  end
  local hit = rt.physics.sweep(self.object, DOWN * reach)
  self.blocked = 0
  if not hit or is_walkable(self, hit) then
    return hit
  end

  -- It leans on a steep slope, which may hide the floor at its foot or the other side of a notch.
  local side = hit.normal.x > 0 and 1 or -1
  local below = rt.physics.sweep(self.object, along(hit.normal) * side)
  if below and below.normal.y < 0 then
    self.blocked = -side
    below.distance, below.normal = 0, is_walkable(self, below) and below.normal or UP
    return below
  end
  return nil
end

---@param self Platformer
local function leave_ground(self)
  self.grounded, self.ground = false, nil
end

---Works out whether it is standing, on what, and how fast it is going there.
---@param self Platformer
local function feel(self)
  local object = self.object
  local fall_speed, velocity = self.felt_velocity.y, space.world_velocity(object)
  self.felt_velocity = velocity
  local hit = find_ground(self)
  if not hit then
    return leave_ground(self)
  end
  local carried = rt.physics.velocity_at(hit.object, object.world_position)
  local relative = velocity - carried
  local leaving = relative:dot(hit.normal)
  if self.grounded then
    -- At a crest or a dip, it is still going along one of the two surfaces.
    leaving = math.min(leaving, relative:dot(self.normal)) - TAKE_OFF_SPEED
  end
  if leaving > 1 then
    return leave_ground(self)
  end

  if hit.distance > 0 then
    object.world_position = object.world_position + DOWN * (hit.distance + FOOTING)
  end
  local landed = not self.grounded
  self.run = landed and relative.x or relative:dot(along(self.normal))
  self.grounded, self.ground, self.normal, self.carried = true, hit.object, hit.normal, carried
  self.rising, self.coyote = false, self.coyote_time
  if landed then
    object:send("on_land", math.max(fall_speed - carried.y, 0))
  end
end

---@param self Platformer
local function take_off(self)
  local object = self.object
  local sideways = space.world_velocity(object).x
  if self.grounded then
    sideways = self.carried.x + self.run
  end
  space.set_world_velocity(object, rt.vec(sideways, math.min(self.carried.y, 0) - self.jump_speed))
  leave_ground(self)
  self.rising, self.coyote, self.buffered = true, 0, 0
  object:send("on_jump")
end

---@param self Platformer
---@param dt number
local function drop_through(self, dt)
  if self.dropping > 0 then
    self.dropped = self.dropped + (space.world_velocity(self.object).y - self.carried.y) * dt
    self.dropping = self.dropped < DROP_DEPTH and math.max(self.dropping - dt, 0) or 0
    self.object:get("body").falls_through = self.dropping > 0
  elseif
    self.ground
    and steering.pressed(self.down, self.player)
    and self.ground:get("body").one_way
  then
    self.dropping, self.dropped, self.coyote = DROP_SECONDS, 0, 0
    self.object:get("body").falls_through = true
    leave_ground(self)
  end
end

---@param self Platformer
---@param wish number
---@param dt number
local function walk(self, wish, dt)
  self.run = steering.approach(self.run, wish * self.speed, self.acceleration * dt)
  if self.run * self.blocked > 0 then
    self.run = 0
  end
  -- Its weight presses square on the ground, so it never slides down a slope.
  local weight = self.normal * (-rt.physics.gravity():length() * dt)
  rt.physics.ride(
    self.object,
    self.ground --[[@as retrace.Object]],
    along(self.normal) * self.run + weight
  )
end

---@param self Platformer
---@param wish number
---@param dt number
local function fly(self, wish, dt)
  if not has_warned and rt.physics.gravity():length() == 0 then
    warn_of_no_gravity()
  end
  local velocity = space.world_velocity(self.object)
  local goal = wish * self.speed + self.carried.x
  local x, y = steering.approach(velocity.x, goal, self.air_acceleration * dt), velocity.y
  if y > 0 then
    local gravity = rt.physics.gravity().y * dt
    y = math.min(y + gravity * (self.fall_gravity - 1), self.max_fall_speed - gravity)
    self.rising = false
  elseif self.rising and not steering.down(self.jump, self.player) then
    y, self.rising = y * self.jump_cut, false
  end
  space.set_world_velocity(self.object, rt.vec(x, y))
end

function Platformer:start()
  steering.prepare_body(self.object)
  feel(self)
end

---@param dt number
function Platformer:update(dt)
  local ground = self.ground
  local ground_lost = self.grounded and not (ground and ground:alive() and ground:get("body"))
  if ground_lost or space.world_velocity(self.object) ~= self.felt_velocity then
    feel(self) -- something else has had a say since the last step
  end
  local wish = steering.axis(self.left, self.right, self.player)
  if wish ~= 0 then
    self.facing = wish > 0 and 1 or -1
  end

  drop_through(self, dt)
  local pressed = steering.pressed(self.jump, self.player)
  self.buffered = pressed and self.jump_buffer or math.max(self.buffered - dt, 0)
  if (pressed or self.buffered > 0) and (self.grounded or self.coyote > 1e-6) then
    take_off(self)
  elseif self.grounded then
    walk(self, wish, dt)
  else
    self.coyote = math.max(self.coyote - dt, 0)
    fly(self, wish, dt)
  end
end

function Platformer:late_update()
  feel(self)
end

function Platformer:on_teleport()
  leave_ground(self)
  self.carried, self.run, self.rising, self.coyote = rt.vec(0, 0), 0, false, 0
end

return Platformer
