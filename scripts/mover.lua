-- Moves in a straight line: for ever, or for a distance and then stops, starts again or comes back.
local rt = require("retrace")
local track = require("_stock.track")

---@class Mover : retrace.Behaviour
---@field velocity retrace.Vec
---@field distance number
---@field at_end "stop"|"restart"|"return"
---@field travelled number
---@field returning boolean
---@field x number
---@field y number
---@field z number
local Mover = rt.behaviour({
  properties = {
    velocity = { type = "vec", doc = "Pixels a second" },
    distance = { default = 0, min = 0, doc = "The length of the track; 0 goes on for ever" },
    at_end = {
      type = "enum",
      options = { "stop", "restart", "return" },
      doc = "Stay there, jump back to the start, or go to and fro",
    },
  },
  state = {
    travelled = { default = 0, doc = "How far along the track it is" },
    returning = false,
    -- The position in full precision. The object's own is rounded, which would add up to a drift.
    x = 0,
    y = 0,
    z = 0,
  },
})

local ROUNDING = 1e-7 -- the most that storing a coordinate changes it, as a share of its size
local AT_END = 1e-9 -- pixels; steps that should add up to the distance may fall short by this

---The precise coordinate, unless something else has moved the object since.
---@param precise number
---@param stored number
---@return number
local function refine(precise, stored)
  return math.abs(precise - stored) <= math.abs(stored) * ROUNDING and precise or stored
end

---@param self Mover
local function note_position(self)
  local object = self.object
  self.x, self.y, self.z = object.x, object.y, object.z
end

---Where on the track a step ends. Turns the mover round if the step passes an end.
---@param self Mover
---@param step number
---@return number travelled
local function follow_track(self, step)
  local travelled, distance = self.travelled, self.distance
  if distance == 0 then
    return travelled + step
  elseif self.at_end == "stop" then
    return (math.max(travelled, math.min(travelled + step, distance)))
  elseif self.at_end == "restart" then
    return (math.max(0, (travelled + step + AT_END) % distance - AT_END))
  elseif travelled - step > distance then -- the track was shortened behind it
    self.returning = true
    return travelled - step
  end
  local lap = ((self.returning and 2 * distance - travelled or travelled) + step) % (2 * distance)
  self.returning = lap >= distance
  return self.returning and 2 * distance - lap or lap
end

Mover.start = note_position
Mover.on_teleport = note_position

---@param dt number
function Mover:update(dt)
  local object, velocity = self.object, rt.vec.from(self.velocity)
  local speed = velocity:length()
  if speed == 0 then
    return
  end
  local travelled = follow_track(self, speed * dt)
  local restarts = self.at_end == "restart" and travelled < self.travelled
  local seconds = (travelled - self.travelled) / speed
  local x = refine(self.x, object.x) + velocity.x * seconds
  local y = refine(self.y, object.y) + velocity.y * seconds
  local z = refine(self.z, object.z) + velocity.z * seconds
  if restarts then
    object:teleport(rt.vec(x, y, z))
  else
    object.position = rt.vec(x, y, z)
  end
  self.x, self.y, self.z, self.travelled = x, y, z, travelled
end

---Shows the track in the editor: all of it, or a second's worth of an endless one.
---@param pixel number
function Mover:draw_editor(pixel)
  local velocity = rt.vec.from(self.velocity)
  local length = self.distance > 0 and self.distance or velocity:length()
  local from = self.object.position - velocity:normalized() * self.travelled
  local to = from + velocity:normalized() * length
  track.draw(self.object, { from, to }, { self.distance > 0 and to or nil }, pixel)
end

---Finds its place on the track again, and the way that it was going there.
---@param _ number
---@param motion retrace.Vec
function Mover:on_recall_end(_, motion)
  local moved = self.object.position - rt.vec(self.x, self.y, self.z)
  local travelled = math.max(0, self.travelled + moved:dot(rt.vec.from(self.velocity):normalized()))
  self.travelled = self.distance > 0 and math.min(travelled, self.distance) or travelled
  self.returning = self.at_end == "return" and motion:dot(self.velocity) < 0
  note_position(self)
end

return Mover
