-- Which tween moves each field of each target. It is an index that a queue keeps of its timers.
local keys = require("retrace.base.keys")
local tweens = require("retrace.core.timers.tweens")

---@class retrace.Claims
---@field private by_target table<any, table<any, retrace.Timer>> and then by field
local Claims = {}
Claims.__index = Claims

---@return retrace.Claims
function Claims.new()
  return setmetatable({ by_target = {} }, Claims)
end

function Claims:clear()
  self.by_target = {}
end

---@param timer retrace.Timer
---@param tween retrace.Tween its own
function Claims:add(timer, tween)
  local claims = self.by_target[tween.target.value] or {}
  self.by_target[tween.target.value] = claims
  for _, field in ipairs(tweens.fields_of(tween)) do
    claims[field] = timer
  end
end

---@param tween retrace.Tween
function Claims:remove(tween)
  local claims = self.by_target[tween.target.value] or {}
  for _, field in ipairs(tweens.fields_of(tween)) do
    claims[field] = nil
  end
  if keys.count(claims) == 0 then
    self.by_target[tween.target.value] = nil
  end
end

---The timers whose tweens move any of the same fields.
---@param tween retrace.Tween
---@return retrace.Timer[]
function Claims:rivals_of(tween)
  local claims, rivals, seen = self.by_target[tween.target.value], {}, {}
  for _, field in ipairs(claims and tweens.fields_of(tween) or {}) do
    local timer = claims[field]
    if timer and not seen[timer] then
      rivals[#rivals + 1], seen[timer] = timer, true
    end
  end
  return rivals
end

return Claims
