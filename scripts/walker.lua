-- Walks where the player clicks, by the shortest path, and uses the `interactable` that was clicked.
--
-- A walk has three phases. Moving: at full speed, turning toward its heading. Slowing: within
-- `stopping_distance` it eases off and turns to the facing that its target asks for. Stopping:
-- within a tenth of that it steps exactly onto the spot.
--
-- One that is an `obstacle` is a `passing` one while it walks. Walkers plan round those only from
-- close by, and only once waiting has not cleared the way, so a crowd seldom changes the mesh.
local rt = require("retrace")

local TURN = 2 * math.pi
local CLOSE = 0.01 -- pixels; a stored position is rounded by less
local REVIEW = 30 -- ticks between new plans, while the shapes keep changing
local FORESIGHT = 4 -- ticks of its walk that it checks meanwhile
local SIGHT = 0.2 -- seconds of its walk within which it heeds passing obstacles
local PATIENCE = 8 -- ticks for which it gives way to them, at the least
local LONGEST_WAIT = 120 -- ticks, when there is no way round them
local CALMING = 0.25 -- ticks of waiting that each free step makes up for

---@class Walker : retrace.Behaviour
---@field path retrace.Vec[]
---@field target retrace.Object?
---@field sequence retrace.Object?
local Walker = rt.behaviour({
  properties = {
    speed = { default = 200, min = 0, doc = "Pixels a second" },
    radius = { default = 16, min = 0, doc = "How far it keeps from walls" },
    stopping_distance = { default = 24, min = 0, doc = "How far from the end it starts to slow" },
    slowing_speed = { default = 60, min = 0, doc = "The speed that it slows to" },
    turn_smoothing = { default = 15, min = 0, doc = "How quickly it turns; 0 turns at once" },
    input_hold = { default = 0.5, min = 0, doc = "Seconds without clicks after an interaction" },
    sample_distance = { default = 200, min = 0, doc = "How far off the mesh a click may be" },
    clicks = { default = true, doc = "Whether the player steers it" },
    rotate = { default = true, doc = "Turn the object. If not, its sprite is flipped to face left" },
    walk_animation = { default = "", doc = "Its sprite's animation while it walks" },
    idle_animation = { default = "", doc = "Its sprite's animation at rest" },
  },
  state = {
    phase = { type = "enum", options = { "idle", "moving", "slowing", "stopping" } },
    pace = { default = 0, doc = "Its present speed" },
    heading = { type = "angle", optional = true, doc = "The way it faces, in world space" },
    goal = { type = "vec", doc = "Where it was sent" },
    path = { default = {}, doc = "The corners that are still ahead" },
    plan = { default = {}, doc = "What the path was worked out from" },
    unsettled = { type = "integer", doc = "Ticks for which a change of the shapes is not news" },
    waited = { default = 0, doc = "Ticks for which it has lately been held up" },
    target = { type = "object", doc = "What it is on its way to use" },
    item = { type = "string", optional = true, doc = "What it will use on the target" },
    hold = { type = "integer", doc = "Ticks for which clicks are still ignored" },
    used = { type = "object", doc = "What it has just used" },
    sequence = { type = "object", doc = "Clicks are ignored while this lives" },
  },
})

---@param point retrace.VecLike
---@return retrace.Vec
local function on_ground(point)
  local given = rt.vec.from(point)
  return rt.vec(given.x, given.y)
end

---The enabled `interactable` of an object that is still in the game.
---@param object retrace.Object?
---@return Interactable?
local function interactable_of(object)
  local interactable = object and object:alive() and object.active and object:get("interactable")
  return interactable and interactable.enabled and interactable or nil
end

---Whether the object is playing an animation that will end, or says that it is busy.
---@param object retrace.Object?
---@return boolean
local function is_performing(object)
  if not (object and object:alive() and object.active) then
    return false
  end
  local sprite = object:get("sprite")
  local is_playing = sprite and sprite.enabled and sprite.speed > 0 and (sprite.repeats or 0) > 0
  return (is_playing and not sprite:finished()) or object:send("is_busy") == true
end

function Walker:start()
  self.heading = self.heading or self.object.world_angle
end

---Whether a click would be obeyed now.
---@return boolean
function Walker:takes_clicks()
  local is_free = self.hold == 0 and not self.used and not (self.sequence and self.sequence:alive())
  return self.enabled and self.clicks and is_free
end

---Sets off for a point, or the nearest place to it within `sample_distance`.
---@param point retrace.VecLike
---@return boolean is_reachable
function Walker:walk_to(point)
  local is_point, problem = pcall(rt.vec.from, point)
  if not is_point then
    error("walk_to: " .. tostring(problem):gsub("^.-:%d+: ", ""), 2)
  end
  local had_target = self.target ~= nil
  self.target, self.item = nil, nil
  local found = self:find_way(on_ground(point))
  if not found and had_target then
    self:stop()
  end
  return found
end

---Sets off to use an object that has an `interactable`.
---@param object retrace.Object
---@param item? string what to use on it
---@return boolean is_reachable
function Walker:use(object, item)
  if type(object) ~= "cdata" then
    error(("use: expected an object, as from rt.find, got %s"):format(tostring(object)), 2)
  elseif not object:get("interactable") then
    error(("use: %s has no interactable component"):format(tostring(object)), 2)
  end
  self.target, self.item = object, item
  return self:replan()
end

---Halts where it is, and forgets its target.
function Walker:stop()
  self.phase, self.pace, self.path, self.target, self.item = "idle", 0, {}, nil, nil
  self.unsettled, self.waited = 0, 0
  self:set_passing(false)
end

---@param is_passing boolean
function Walker:set_passing(is_passing)
  local obstacle = self.object:get("obstacle")
  if obstacle and obstacle.passing ~= is_passing then
    obstacle.passing = is_passing
  end
end

---How near a passing obstacle must be for it to take notice.
---@return number
function Walker:sight()
  return 2 * self.radius + self.speed * SIGHT
end

---The shortest path to the place nearest a goal, if that place will do.
---@param here retrace.Vec
---@param goal retrace.Vec
---@param sight number
---@return retrace.Vec[]?
function Walker:search(here, goal, sight)
  local radius, agent = self.radius, self.object
  local from = rt.nav.nearest(here, radius, agent, sight)
  local to = rt.nav.nearest(goal, radius, agent, sight)
  if not (from and to) or from:distance(here) > self.sample_distance + self.radius + CLOSE then
    return nil
  end
  local interactable = interactable_of(self.target)
  local will_do
  if interactable then
    will_do = interactable:is_reached_from(to, self.radius)
  else
    will_do = to:distance(goal) <= self.sample_distance + CLOSE
  end
  return will_do and rt.nav.path(from, to, radius, agent, sight) or nil
end

---Takes up the shortest path, if there is one.
---@param goal retrace.Vec
---@param sight? number within which to go round passing obstacles; 0 by default
---@return boolean
function Walker:find_way(goal, sight)
  local here = on_ground(self.object.world_position)
  local path = self:search(here, goal, sight or 0)
  if path then
    self.goal, self.path, self.phase = goal, path, "moving"
    self.plan = { revision = rt.nav.revision(self.object, 0), radius = self.radius, at = here }
    self:set_passing(true)
  end
  return path ~= nil
end

---Stops, and sends `on_blocked(target)`.
function Walker:give_up()
  local target = interactable_of(self.target) and self.target
  self:stop()
  self.object:send("on_blocked", target)
end

---Finds a new way to its target or goal, or else gives up.
---@return boolean
function Walker:replan()
  local target, interactable = self.target, interactable_of(self.target)
  if interactable and self:find_way(on_ground(interactable:spot())) then
    return true
  elseif not target and self:find_way(self.goal) then
    return true
  end
  self:give_up()
  return false
end

---Whether it can follow its path for the next few ticks.
---@param dt number
---@param sight number
---@return boolean
function Walker:is_way_clear(dt, sight)
  local from, ahead, agent = self.plan.at, self.speed * dt * FORESIGHT, self.object
  for _, corner in ipairs(self.path) do
    local length = corner:distance(from)
    if length >= ahead then
      local last = length > 0 and from:lerp(corner, ahead / length) or corner
      return rt.nav.is_clear(from, last, self.radius, agent, sight)
    elseif not rt.nav.is_clear(from, corner, self.radius, agent, sight) then
      return false
    end
    from, ahead = corner, ahead - length
  end
  return true
end

---Whether the shapes have changed enough to plan again. One change, such as a door, is enough. While
---they keep changing it plans only when it is blocked, or when its turn comes round.
---@param dt number
---@return boolean
function Walker:has_ground_changed(dt)
  local plan, revision, was_settled =
    self.plan, rt.nav.revision(self.object, 0), self.unsettled == 0
  if revision == plan.revision then
    self.unsettled = math.max(0, self.unsettled - 1)
    return false
  end
  self.unsettled = REVIEW
  local now = math.floor(rt.time() / dt + 0.5) -- a rewind or a load does not take `rt.tick` back
  local is_its_turn = (now + self.object.spawn_number) % REVIEW == 0
  return was_settled or is_its_turn or not self:is_way_clear(dt, 0)
end

---Whether the ground, the target or the walker itself has changed since the path was found.
---@param dt number
---@return boolean
function Walker:is_plan_stale(dt)
  local plan, interactable = self.plan, interactable_of(self.target)
  return plan.radius ~= self.radius
    or plan.at ~= on_ground(self.object.world_position)
    or (self.target ~= nil and not (interactable and on_ground(interactable:spot()) == self.goal))
    or self:has_ground_changed(dt)
end

---Whether a passing obstacle is in its way.
---@param dt number
---@return boolean
function Walker:is_held_up(dt)
  local agent, sight = self.object, self:sight()
  local sees_any = rt.nav.revision(agent, sight) ~= rt.nav.revision(agent, 0)
  return sees_any and not self:is_way_clear(dt, sight)
end

---Takes a step, or gives way. Of two that hold each other up, the less patient goes round.
---@param dt number
function Walker:go_on(dt)
  if not self:is_held_up(dt) then
    self.waited = math.max(0, self.waited - CALMING)
    return self:advance(dt)
  end
  local patience = PATIENCE + self.object.spawn_number % PATIENCE
  self.waited, self.pace = self.waited + 1, 0
  if self.waited > patience and self:find_way(self.goal, self:sight()) then
    self.waited = patience
    self:advance(dt)
  elseif self.waited > LONGEST_WAIT then
    self:give_up()
  end
end

---@param dt number
function Walker:update(dt)
  if self:takes_clicks() and rt.input.pressed("mouse_left") then
    self:walk_to(rt.input.pointer())
  end
  self.hold = math.max(0, self.hold - 1)
  if self.phase ~= "idle" and (not self:is_plan_stale(dt) or self:replan()) then
    self:go_on(dt)
  end
  if self.used and not (is_performing(self.used) or is_performing(self.object)) then
    self.used = nil
  end
  if self.object:alive() then
    self:animate()
  end
end

---The phase and the length of this tick's step.
---@param left number the length of the path ahead
---@param dt number
---@return string phase
---@return number step
function Walker:stride(left, dt)
  local zone, full = self.stopping_distance, self.speed * dt
  if left <= zone / 10 then
    return "stopping", full
  elseif left > zone then
    -- However fast it is, it does not leap over the slowing zone.
    return "moving", math.min(full, left - zone / 2)
  end
  local slowest = math.min(self.slowing_speed * dt, full)
  return "slowing", math.min(slowest + (full - slowest) * left / zone, left / 2)
end

---@param dt number
function Walker:advance(dt)
  local object, path = self.object, self.path
  local here, left = on_ground(object.world_position), 0
  for at, corner in ipairs(path) do
    left = left + corner:distance(path[at - 1] or here)
  end
  local phase, step = self:stride(left, dt)
  local lift, spot = rt.vec(0, 0, object.world_position.z), path[#path] or here
  if step >= left - CLOSE then
    object.world_position = spot + lift
    return self:arrive()
  end

  self.phase, self.pace = phase, step / dt
  local unspent = step
  while path[1]:distance(here) <= unspent do
    unspent = unspent - path[1]:distance(here)
    here = table.remove(path, 1)
  end
  local way = path[1] - here
  object.world_position = here + way:normalized() * unspent + lift
  self.plan.at = on_ground(object.world_position)

  local smoothly = self.turn_smoothing > 0 and 1 - math.exp(-self.turn_smoothing * dt) or 1
  local interactable = phase ~= "moving" and interactable_of(self.target)
  local facing = interactable and interactable:facing_from(spot)
  if facing then
    self:turn(facing, math.max(smoothly, step / left))
  elseif way:length() > CLOSE then
    self:turn(way:angle(), smoothly)
  end
end

---Turns part of the short way round to an angle.
---@param angle number
---@param share number from 0 to 1
function Walker:turn(angle, share)
  self:face(self.heading + ((angle - self.heading + math.pi) % TURN - math.pi) * share)
end

---@param angle number
function Walker:face(angle)
  self.heading = angle
  if self.rotate then
    self.object.world_angle = angle
  end
end

function Walker:arrive()
  local object, target, item = self.object, self.target, self.item
  local interactable = interactable_of(target)
  self:stop()
  local facing = interactable and interactable:facing_from(object.world_position)
  if facing then
    local unwinds = self.rotate and math.abs(facing - self.heading) > math.pi
    self:face(facing)
    if unwinds then
      object:teleport(object.position) -- or it would be drawn spinning through the whole turns
    end
  end
  object:send("on_arrive", target)
  if target and interactable and target:alive() and object:alive() then
    self.hold, self.used = math.ceil(self.input_hold * 60 - 1e-6), target
    target:send("on_interact", object, item)
  end
end

function Walker:animate()
  local sprite = self.object:get("sprite")
  if not sprite then
    return
  end
  local sideways = math.cos(self.heading)
  if not self.rotate and math.abs(sideways) > 0.1 then
    sprite.flip_x = sideways < 0
  end
  local is_walking = self.phase ~= "idle"
  if self.walk_animation == "" or (not is_walking and is_performing(self.object)) then
    return
  end
  local wanted = is_walking and self.walk_animation or self.idle_animation
  if wanted ~= "" and sprite.animation ~= wanted then
    sprite:play(wanted, 0)
  end
  local at_rest = wanted == "" and 0 or 1
  sprite.speed = is_walking and self.pace / math.max(self.speed, CLOSE) or at_rest
end

return Walker
