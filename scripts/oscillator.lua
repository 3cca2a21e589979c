-- Swings to and fro about where it started. On each axis that has a frequency,
--
--   position = start + amplitude * sin(2 pi (offset + frequency * time))
--
-- and the other axes are left alone. The position is worked out afresh each tick, so it never drifts.
local clock = require("_stock.oscillator.clock")
local rt = require("retrace")
local track = require("_stock.track")

local TURN = 2 * math.pi
local ON_TRACK = 0.002 -- pixels; a stored position is rounded by less
local NEAR_TRACK = 0.1 -- of the amplitude; interpolating between samples cuts corners by less
local SLACK_KEPT = 0.8 -- each tick

---@class Oscillator : retrace.Behaviour
---@field frequency retrace.Vec
---@field amplitude number
---@field offset number
---@field pause number
---@field origin retrace.Vec
---@field time number
---@field resting boolean
---@field rested number
---@field phase retrace.Vec
---@field tuned retrace.Vec
---@field slack retrace.Vec
---@field teleported_at number
local Oscillator = rt.behaviour({
  properties = {
    frequency = { type = "vec", doc = "Round trips a second on each axis" },
    amplitude = { default = 100, doc = "Pixels from the start to either end" },
    offset = { default = 0, doc = "How far through a round trip it begins, from 0 to 1" },
    pause = { default = 0, min = 0, doc = "Seconds of rest at each end" },
  },
  state = {
    origin = { type = "vec", doc = "The middle of the track" },
    time = { default = 0, doc = "Seconds spent moving" },
    resting = false,
    rested = { default = 0, doc = "Seconds spent in this rest" },
    phase = { type = "vec", doc = "Added to the offset, so that a new frequency makes no jump" },
    tuned = { type = "vec", doc = "The frequency that the phase was worked out for" },
    slack = { type = "vec", doc = "How far off the track a Recall left it; this fades" },
    teleported_at = { default = -1, doc = "The time of the last teleport" },
  },
})

---How far one axis is from the origin.
---@param self Oscillator
---@param axis "x"|"y"|"z"
---@return number
local function swing(self, axis)
  local trips = self.offset + self.phase[axis] + self.tuned[axis] * self.time
  return self.amplitude * math.sin(TURN * trips)
end

---@param self Oscillator
---@param axis "x"|"y"|"z"
local function place_axis(self, axis)
  if self.tuned[axis] ~= 0 then
    self.object[axis] = self.origin[axis] + swing(self, axis) + self.slack[axis]
  end
end

---@param self Oscillator
local function place(self)
  place_axis(self, "x")
  place_axis(self, "y")
  place_axis(self, "z")
end

---@param of_axis fun(axis: "x"|"y"|"z"): number
---@return retrace.Vec
local function each_axis(of_axis)
  return rt.vec(of_axis("x"), of_axis("y"), of_axis("z"))
end

---Takes up a new frequency from the present phase. An axis that was idle starts from where it is.
---@param self Oscillator
local function retune(self)
  local old = self.tuned
  self.frequency = rt.vec.from(self.frequency) -- a script may have written {x, y}
  self.phase = self.phase + (old - self.frequency) * self.time
  self.tuned = self.frequency
  self.origin = each_axis(function(axis)
    return old[axis] == 0 and self.object[axis] - swing(self, axis) or self.origin[axis]
  end)
end

---How far the object is from where the clock puts it.
---@param self Oscillator
---@return retrace.Vec
local function miss(self)
  return each_axis(function(axis)
    return self.tuned[axis] ~= 0 and self.object[axis] - self.origin[axis] - swing(self, axis) or 0
  end)
end

---Which way the clock has it going.
---@param self Oscillator
---@return retrace.Vec
local function course(self)
  return each_axis(function(axis)
    local trips = self.offset + self.phase[axis] + self.tuned[axis] * self.time
    return self.amplitude * self.tuned[axis] * math.cos(TURN * trips)
  end)
end

---Sets each axis's phase from where the object is and which way it was going.
---@param self Oscillator
---@param motion retrace.Vec
local function find_phase(self, motion)
  self.resting, self.rested = false, 0
  self.phase = each_axis(function(axis)
    if self.tuned[axis] == 0 or self.amplitude == 0 then
      return self.phase[axis]
    end
    local sine = (self.object[axis] - self.origin[axis]) / self.amplitude
    local trips = math.asin(math.max(-1, math.min(sine, 1))) / TURN
    if motion[axis] * self.amplitude * self.tuned[axis] < 0 then
      trips = 0.5 - trips
    end
    return trips - self.offset - self.tuned[axis] * self.time
  end)
end

function Oscillator:start()
  self.origin, self.tuned = self.object.position, self.frequency
  place(self)
end

---@param dt number
function Oscillator:update(dt)
  if self.frequency ~= self.tuned then
    retune(self)
  end
  local slack = self.slack:length()
  if slack > 0 then
    self.slack = self.slack * (slack > ON_TRACK and SLACK_KEPT or 0)
  end
  clock.advance(self, dt)
  place(self)
end

---@param delta retrace.Vec
function Oscillator:on_teleport(delta)
  self.origin, self.teleported_at = self.origin + delta, self.time
end

---Shows the track in the editor, with the object's outline at either end.
---@param pixel number
function Oscillator:draw_editor(pixel)
  local trips = 1 / math.max(math.abs(self.tuned.x), math.abs(self.tuned.y), math.abs(self.tuned.z))
  local is_straight = self.tuned.x * self.tuned.y == 0 or self.tuned.x == self.tuned.y
  local points, count = {}, is_straight and 64 or 256
  local has_one_axis = self.tuned.x * self.tuned.y == 0 and self.tuned.z == 0
  local stride = has_one_axis and 32 or 1 -- a line needs only its ends
  for step = 0, trips < math.huge and count or -1, stride do
    local time = (step / 64 + 0.25 - self.offset) * trips
    local at = self.origin
      + each_axis(function(axis)
        local turn = TURN * (self.offset + self.phase[axis] + self.tuned[axis] * time)
        return self.tuned[axis] ~= 0 and self.amplitude * math.sin(turn) or 0
      end)
    table.insert(points, rt.vec(at.x, at.y - at.z))
  end
  track.draw(self.object, points, { points[1], points[1 + 32 / stride] }, pixel)
end

---Turns the clock back as far as Recall took the object.
---@param seconds number
---@param motion retrace.Vec
function Oscillator:on_recall_end(seconds, motion)
  retune(self)
  clock.go_back(self, seconds)
  self.time = math.max(0, self.time)
  if self.teleported_at >= 0 and self.time < self.teleported_at + 1e-6 then
    self.origin = self.origin + miss(self) -- the track goes back with it
  end
  local off_by = miss(self):length()
  local lost = off_by > NEAR_TRACK * math.abs(self.amplitude) or course(self):dot(motion) < 0
  if off_by > ON_TRACK and lost then
    find_phase(self, motion) -- it was retuned or switched off in the time that was recalled
  end
  self.slack = miss(self):length() > ON_TRACK and miss(self) or rt.vec(0, 0)
end

return Oscillator
