-- What the stock controllers share: reading lists of inputs, and easing a speed.
local rt = require("retrace")

local steering = {}

---@param player integer? 0 or nil is anyone
---@return retrace.input|retrace.PlayerInput
local function input_of(player)
  return player and player > 0 and rt.input.player(player) or rt.input
end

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
---@param player? integer
---@return boolean
function steering.down(names, player)
  return any(input_of(player).down, names)
end

---Whether any of them was pressed in this tick.
---@param names string[]
---@param player? integer
---@return boolean
function steering.pressed(names, player)
  return any(input_of(player).pressed, names)
end

---From -1 to 1. A stick gives the values in between.
---@param negative string[]
---@param positive string[]
---@param player? integer
---@return number
function steering.axis(negative, positive, player)
  return steering.strength(positive, player) - steering.strength(negative, player)
end

---How hard the strongest of these is held, from 0 to 1.
---@param names string[]
---@param player? integer
---@return number
function steering.strength(names, player)
  local strongest = 0
  for index = 1, #names do
    strongest = math.max(strongest, input_of(player).strength(names[index]))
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
