-- Chases an object or the pointer, and turns to face where it is going.
--
-- Run `retrace run homing`, change something here and save: the chase changes as you watch.
-- For a start, add `way = way:rotated(1)` above the call to `turn`, and see everything spiral in.
local rt = require("retrace")
local space = require("_stock.space")

local ARRIVED = 0.001 -- pixels; any nearer and there is no telling which way to face

---@class Homing : retrace.Behaviour
---@field follow "target"|"pointer"
---@field target retrace.Object?
---@field speed number
---@field mode "move"|"velocity"
---@field stop_distance number
---@field face boolean
---@field face_offset number
---@field turn_rate number
---@field heading number
local Homing = rt.behaviour({
  properties = {
    follow = { type = "enum", options = { "target", "pointer" }, doc = "What to chase" },
    target = { type = "object", doc = "With no living target, it flies straight on" },
    speed = { default = 200, min = 0, doc = "Pixels a second" },
    mode = {
      type = "enum",
      options = { "move", "velocity" },
      doc = "Set the position, or set the velocity so that a body collides on the way",
    },
    stop_distance = { default = 0, min = 0, doc = "How far short of the goal to stop" },
    face = { default = true, doc = "Turn the object to face its motion" },
    face_offset = { type = "angle", doc = "Added to the angle, for art that does not face right" },
    turn_rate = { type = "angle", min = 0, doc = "Radians a second; 0 turns at once" },
  },
  state = {
    heading = { type = "angle", doc = "The way it is going, in world space" },
  },
})

function Homing:start()
  self.heading = self.object.world_angle - self.face_offset
end

---@param dt number
function Homing:update(dt)
  local step = self.speed * dt
  local goal = self:goal()
  if not goal then
    return self:move(rt.vec.from_angle(self.heading) * step, dt)
  end

  local way = goal - self.object.world_position
  local distance = way:length()
  local gap = distance - self.stop_distance
  if gap < ARRIVED then
    return self:move(rt.vec.zero, dt)
  end

  self:turn(way:angle(), dt)
  if self.turn_rate > 0 and gap > step then
    self:move(rt.vec.from_angle(self.heading) * step, dt) -- a missile goes the way it points
  else
    self:move(way * (math.min(step, gap) / distance), dt) -- the last step lands exactly
  end
end

---Where to go, at this object's own height, or nil with nothing to chase.
---@return retrace.Vec?
function Homing:goal()
  local goal
  if self.follow == "pointer" then
    goal = rt.input.pointer()
  elseif self.target and self.target:alive() then
    goal = self.target.world_position
  else
    return nil
  end
  return rt.vec(goal.x, goal.y, self.object.world_position.z)
end

---Swings the heading the short way round, no faster than `turn_rate`.
---@param wanted number
---@param dt number
function Homing:turn(wanted, dt)
  local turn = (wanted - self.heading + math.pi) % (2 * math.pi) - math.pi
  if self.turn_rate > 0 then
    local most = self.turn_rate * dt
    turn = math.max(-most, math.min(turn, most))
  end
  self.heading = self.heading + turn
end

---@param step retrace.Vec how far to go in this tick
---@param dt number
function Homing:move(step, dt)
  local object = self.object
  if self.mode == "velocity" then
    space.set_world_velocity(object, step / dt)
  else
    object.world_position = object.world_position + step
  end
  if self.face then
    object.world_angle = self.heading + self.face_offset
  end
end

---@param name string
function Homing:on_property(name)
  if name == "mode" then
    self.object.velocity = rt.vec.zero -- or the last one that it set would go on moving it
  end
end

---Carries on the way it was going at the moment that Recall took it back to.
---@param _ number
---@param motion retrace.Vec
function Homing:on_recall_end(_, motion)
  if self.face then
    self.heading = self.object.world_angle - self.face_offset
  elseif motion:length() > 0 then
    self.heading = motion:angle()
  end
end

return Homing
