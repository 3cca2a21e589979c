-- Objects as plain tables with x and y.
local min, sin, sqrt, TAU = math.min, math.sin, math.sqrt, 2 * math.pi

local Swing = {}
Swing.__index = Swing

function Swing:update(dt)
  self.phase = self.phase + self.frequency * dt
  self.y = self.base + self.amplitude * sin(TAU * self.phase)
end

local Chase = {}
Chase.__index = Chase

function Chase:update(dt)
  local dx, dy = self.target.x - self.x, self.target.y - self.y
  local distance = sqrt(dx * dx + dy * dy)
  if distance > 0 then
    local share = min(self.speed * dt, distance) / distance
    self.x, self.y = self.x + dx * share, self.y + dy * share
  end
end

return {
  target = function()
    return { x = 0, y = 0 }
  end,
  swinger = function(x, y, phase)
    return setmetatable(
      { x = x, y = y, base = y, amplitude = 40, frequency = 0.5, phase = phase },
      Swing
    )
  end,
  chaser = function(x, y, target, speed)
    return setmetatable({ x = x, y = y, target = target, speed = speed }, Chase)
  end,
}
