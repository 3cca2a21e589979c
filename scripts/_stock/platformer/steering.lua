-- What the stock controllers share: reading lists of inputs, and easing a speed.
local rt = require("retrace")

local steering = {}

---@param test fun(name: string): boolean
---@param names string[]
---@return boolean
local function any(test, names)
  for index = 1, #names do
    if test(names[index]) then
      return true
    end
  end
  return false
end

---Whether any of these inputs or actions is held.
---@param names string[]
---@return boolean
function steering.down(names)
  return any(rt.input.down, names)
end

---Whether any of them was pressed in this tick.
---@param names string[]
---@return boolean
function steering.pressed(names)
  return any(rt.input.pressed, names)
end

---From -1 to 1. A stick gives the values in between.
---@param negative string[]
---@param positive string[]
---@return number
function steering.axis(negative, positive)
  return steering.strength(positive) - steering.strength(negative)
end

---How hard the strongest of these is held, from 0 to 1.
---@param names string[]
---@return number
function steering.strength(names)
  local strongest = 0
  for index = 1, #names do
    strongest = math.max(strongest, rt.input.strength(names[index]))
  end
  return strongest
end

---The value, moved toward the goal by no more than a step.
---@param value number
---@param goal number
---@param step number
---@return number
function steering.approach(value, goal, step)
  return math.max(value - step, math.min(goal, value + step))
end

---The object's body, made fit for a character: upright, and not sticking to walls.
---@param object retrace.Object
function steering.prepare_body(object)
  local body = object:get("body") or object:add("body")
  body.fixed_rotation, body.friction = true, 0
end

return steering
