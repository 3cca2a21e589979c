-- The ways in which enemies shoot. A pattern is some volleys, a moment apart. Each enemy keeps an
-- instance in its state, so a pattern is rewound and saved halfway through.
local effects = require("delve.effects")
local rt = require("retrace")

local TAU = 2 * math.pi

---@class delve.Pattern
---@field volleys integer
---@field gap number seconds between them
---@field count integer bullets in a volley
---@field speed number
---@field spread number the angle between a fan's bullets
---@field twist number how far a ring turns from one volley to the next
---@field fired integer
---@field wait number
---@field aim? number
---@field fire fun(self: delve.Pattern, shoot: delve.Shoot, aim: number)
local Pattern = { volleys = 1, gap = 0 }
Pattern.__index = Pattern

---@alias delve.Shoot fun(angle: number, speed: number)

---@param class table what differs from this one
---@return delve.Pattern
function Pattern:extend(class)
  class.__index = class
  return setmetatable(class, self)
end

---@return delve.Pattern
function Pattern:new()
  return setmetatable({ fired = 0, wait = 0 }, self)
end

---@param dt number
---@param from retrace.Object
---@param aim number the angle toward its target
---@return boolean is_over
function Pattern:advance(dt, from, aim)
  self.wait = self.wait - dt
  if self.wait <= 0 then
    self:fire(function(angle, speed)
      local velocity = rt.vec(speed, 0):rotated(angle)
      rt.spawn({ prefab = "delve/bullet", position = { from.x, from.y, 6 }, velocity = velocity })
    end, aim)
    effects.sound("shoot")
    self.fired, self.wait = self.fired + 1, self.gap
  end
  return self.fired >= self.volleys
end

local Fan = Pattern:extend({ volleys = 2, gap = 0.3, count = 3, spread = 0.32, speed = 66 })

function Fan:fire(shoot, aim)
  for index = 1, self.count do
    shoot(aim + (index - (self.count + 1) / 2) * self.spread, self.speed)
  end
end

local Ring = Pattern:extend({ volleys = 3, gap = 0.45, count = 16, speed = 50, twist = TAU / 32 })

function Ring:fire(shoot)
  for index = 1, self.count do
    shoot(index * TAU / self.count + self.fired * self.twist, self.speed)
  end
end

-- No bullets, but a headlong run at where the hero stood.
local Rush = Pattern:extend({ gap = 0.55, speed = 210 })

function Rush:advance(dt, from, aim)
  self.aim, self.wait = self.aim or aim, self.wait + dt
  from.velocity = rt.vec(self.speed, 0):rotated(self.aim)
  return self.wait > self.gap
end

---@type table<string, delve.Pattern>
return {
  dart = Fan:extend({ volleys = 1, count = 1, speed = 85 }),
  fan = Fan,
  wall = Fan:extend({ volleys = 4, gap = 0.35, count = 9, spread = 0.17, speed = 72 }),
  splash = Ring:extend({ volleys = 1, count = 6, speed = 42 }),
  ring = Ring,
  spiral = Ring:extend({ volleys = 14, gap = 0.16, count = 3, speed = 46, twist = 0.27 }),
  storm = Ring:extend({ volleys = 26, gap = 0.12, count = 6, speed = 54, twist = -0.17 }),
  bloom = Ring:extend({ volleys = 5, gap = 0.3, count = 20, speed = 62, twist = TAU / 40 }),
  rush = Rush,
}
