-- An oscillator's clock, which stands still for `pause` seconds each time the distance from the
-- start peaks. It runs backwards as well, to follow a Recall.
local clock = {}

local abs, max, min, sin = math.abs, math.max, math.min, math.sin

local LEVEL = 1e-5 -- a slope below this is on the peak, so that no peak is rested on twice
local INSTANT = 1e-7 -- seconds; sums of ticks are out by less
local SHORTEST_STRIDE = 0.001 -- seconds
local HALVINGS = 24

---@param self Oscillator
---@return number
local function top_frequency(self)
  local frequency = self.frequency
  return (max(abs(frequency.x), abs(frequency.y), abs(frequency.z)))
end

---@param frequency number
---@param phase number
---@param time number
---@return number
local function axis_slope(frequency, phase, time)
  if frequency == 0 then
    return 0
  end
  return frequency * sin(4 * math.pi * (phase + frequency * time))
end

---How fast the squared distance from the start is growing, scaled to about 1 at most.
---@param self Oscillator
---@param time number
---@return number
local function slope(self, time)
  local frequency, phase, offset = self.frequency, self.phase, self.offset
  local sum = axis_slope(frequency.x, offset + phase.x, time)
    + axis_slope(frequency.y, offset + phase.y, time)
    + axis_slope(frequency.z, offset + phase.z, time)
  return sum / top_frequency(self)
end

---How many seconds ahead the distance peaks, given that it does within the stride.
---@param self Oscillator
---@param stride number
---@param direction 1|-1
---@return number
local function seconds_to_peak(self, stride, direction)
  local before, after = 0, stride
  for _ = 1, HALVINGS do
    local middle = (before + after) / 2
    if direction * slope(self, self.time + direction * middle) > 0 then
      before = middle
    else
      after = middle
    end
  end
  return after
end

---Spends some of the seconds on resting, or on moving as far as the next peak.
---@param self Oscillator
---@param seconds number
---@param direction 1|-1
---@return number left
local function spend(self, seconds, direction)
  if self.resting then
    local rest = max(0, self.pause - self.rested)
    if seconds <= rest + INSTANT then
      self.rested = self.rested + seconds
      return 0
    end
    self.resting, self.rested = false, 0
    return seconds - rest
  end
  -- A stride this short cannot hold both a peak and a trough.
  local stride = min(seconds, max(1 / (16 * top_frequency(self)), SHORTEST_STRIDE))
  if
    direction * slope(self, self.time + direction * stride) <= LEVEL
    and direction * slope(self, self.time) > LEVEL
  then
    stride = seconds_to_peak(self, stride, direction)
    self.resting = true
  end
  self.time = self.time + direction * stride
  return seconds - stride
end

---@param self Oscillator
---@param seconds number
---@param direction 1|-1
local function run(self, seconds, direction)
  if (self.pause == 0 and not self.resting) or top_frequency(self) == 0 then
    self.time = self.time + direction * seconds
    return
  end
  -- Most ticks need one call, and compile better for not entering the loop.
  seconds = spend(self, seconds, direction)
  while seconds > 0 do
    seconds = spend(self, seconds, direction)
  end
end

---Seen from the other direction, what was left of a rest is what has been spent.
---@param self Oscillator
local function turn_round(self)
  if self.resting then
    self.rested = max(0, self.pause - self.rested)
  end
end

---@param self Oscillator
---@param seconds number
function clock.advance(self, seconds)
  run(self, seconds, 1)
end

---@param self Oscillator
---@param seconds number
function clock.go_back(self, seconds)
  turn_round(self)
  run(self, seconds, -1)
  turn_round(self)
end

return clock
